// Shows the live picture, and holds its last seconds, in memory only, for the photo finish.

/** @import { Frame, Wants } from "./protocol.js" */

import { contextOf } from "./feeds/grab.js";
import { halve } from "./halving.js";

const KEPT_S = 12;
/** A phone that cannot compress frames as fast as they come keeps fewer. */
const MOST_AT_ONCE = 2;

export class Monitor {
  /** What the feed plays on. @type {HTMLElement | undefined} */
  #surface;
  #small = document.createElement("canvas");
  /** @type {{ t: number, jpeg: Promise<Blob | null> }[]} */
  #stills = [];
  #half = new ImageData(1, 1);
  #compressing = 0;
  /** @type {Pick<Wants, "replay" | "finish">} */
  #wants = { replay: false, finish: null };
  /** The still that each canvas shows, or is about to. @type {WeakMap<Element, object>} */
  #chosen = new WeakMap();

  /** @param {HTMLElement} surface */
  mount(surface) {
    this.#surface?.remove();
    this.#surface = Object.assign(surface, { className: "surface", ariaHidden: "true" });
    this.#place();
  }

  /** A video plays only while it is in the document, so it waits out of sight when no screen has a place for it. */
  #place() {
    const place = document.querySelector(".live") ?? document.body;
    if (this.#surface && this.#surface.parentElement !== place) place.append(this.#surface);
  }

  /** @param {Frame} frame */
  record({ t: now, image }) {
    if (!this.#wants.replay || this.#compressing >= MOST_AT_ONCE) return;
    const [width, height] = [image.width >> 1, image.height >> 1];
    if (this.#half.width !== width || this.#half.height !== height) this.#half = new ImageData(width, height);
    halve(image, new Int32Array(this.#half.data.buffer));
    contextOf(this.#small, this.#half).putImageData(this.#half, 0, 0);
    this.#compressing++;
    /** @type {Promise<Blob | null>} */
    const jpeg = new Promise((resolve) => this.#small.toBlob(resolve, "image/jpeg", 0.8));
    jpeg.then(() => this.#compressing--);
    const [from, to] = this.#wants.finish ?? [0, -1];
    this.#stills = this.#stills.filter(({ t }) => now - t < KEPT_S || (from <= t && t <= to));
    this.#stills.push({ t: now, jpeg });
  }

  forget() {
    this.#surface?.remove();
    [this.#surface, this.#stills] = [undefined, []];
  }

  /** Gives each canvas that names a time the last still from before it. @param {Wants} wants */
  follow(wants) {
    this.#wants = wants;
    this.#place();
    for (const canvas of document.querySelectorAll("canvas")) {
      const still = this.#stills.findLast(({ t }) => t < Number(canvas.dataset.before)) ?? this.#stills[0];
      if (!canvas.dataset.before || !still || this.#chosen.get(canvas) === still) continue;
      this.#chosen.set(canvas, still);
      still.jpeg.then(async (jpeg) => {
        const bitmap = jpeg && (await createImageBitmap(jpeg));
        if (bitmap && this.#chosen.get(canvas) === still) contextOf(canvas, bitmap).drawImage(bitmap, 0, 0);
        bitmap?.close();
      });
    }
  }
}
