// The page's end of the line to the engine.

/** @import { Frame, PageEvent, Parcel, Reply, View } from "./protocol.js" */

import { describeDevice, hasRoomForAHelper } from "./device.js";
import { recycle } from "./feeds/grab.js";

export class Link {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #sent = 0;
  #handled = 0;
  /** @type {Map<number, (value?: undefined) => void>} */
  #waiting = new Map();

  /** @param {(effects: Parcel[], view: View | undefined) => void} onReply @param {(cause: string) => void} onStop */
  constructor(onReply, onStop) {
    this.#worker.onerror = (event) => onStop(event.message ?? "");
    this.#worker.onmessage = (/** @type {MessageEvent<Reply>} */ { data }) => {
      if ("stopped" in data) return onStop(data.stopped);
      this.#handled = data.number;
      if (data.spare) recycle(data.spare);
      onReply(data.effects, data.view);
      this.#waiting.get(data.number)?.();
      this.#waiting.delete(data.number);
    };
    this.#request({ start: navigator.languages, device: describeDevice(), hasHelper: hasRoomForAHelper(navigator) });
  }

  /** The number of the last request. */
  get sent() {
    return this.#sent;
  }

  /** @param {number} number */
  hasHandled(number) {
    return number <= this.#handled;
  }

  /** @param {PageEvent} event @param {{ bytes?: Uint8Array, feed?: string }} [more] */
  tell(event, more) {
    return this.#request({ event, ...more });
  }

  /** @param {Frame} frame @param {string} feed */
  show(frame, feed) {
    // An ImageData is copied even when its memory is handed over, and each copy waits to be collected.
    const { data, width, height, coding } = frame.image;
    return this.#request({ frame: { ...frame, image: { data, width, height, coding } }, feed }, [data.buffer]);
  }

  /** Resolves once it is handled. @param {object} request @param {Transferable[]} transfer @returns {Promise<void>} */
  #request(request, transfer = []) {
    this.#worker.postMessage({ number: ++this.#sent, ...request }, transfer);
    return new Promise((resolve) => this.#waiting.set(this.#sent, resolve));
  }
}
