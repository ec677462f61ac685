// Runs the one source of frames that the engine has asked for, at the pace that it has asked for.

/** @import { FeedOrder, Frame, PageEvent, Wants } from "../protocol.js" */
/** @import { Link } from "../link.js" */
/** @import { Monitor } from "../monitor.js" */

import { Backlog } from "./backlog.js";
import { runCamera } from "./camera.js";
import { runDemo } from "./demo.js";
import { recycle } from "./grab.js";
import { runMedia } from "./media.js";
import { Motion } from "./motion.js";
import { pause } from "./pause.js";

/** The rest between frames that each cause slow work, which leaves the engine time for taps. */
const SELDOM_MS = 1200;

/** Where one source's frames go, until it is stopped. */
export class Outlet {
  #link;
  #monitor;
  #stopper = new AbortController();
  /** @type {Backlog<Frame>} */
  #backlog = new Backlog(({ image }) => recycle(image.data.buffer));
  #motion = new Motion();
  #sending = 0;
  stop = this.#stopper.signal;
  /** @type {Wants["pace"]} */
  pace = "none";
  /** @type {Wants["tempo"]} */
  tempo = "waiting";
  holdsTurn = false;

  /** @param {string} order as JSON @param {Link} link @param {Monitor} monitor */
  constructor(order, link, monitor) {
    this.order = order;
    this.#link = link;
    this.#monitor = monitor;
  }

  close() {
    this.#stopper.abort();
    this.#backlog.clear();
  }

  /** @param {PageEvent} event */
  async tell(event) {
    if (event.event === "trouble") this.#backlog.clear();
    if (!this.stop.aborted) await this.#link.tell(event, { feed: this.order });
  }

  /** @param {HTMLElement} surface what shows the feed */
  mount(surface) {
    if (!this.stop.aborted) this.#monitor.mount(surface);
  }

  /** Whether a live frame is worth taking now. */
  get wantsFrame() {
    return !this.stop.aborted && (this.pace === "steady" || (this.pace !== "none" && !this.#sending));
  }

  /** A recording's frame, which waits for the engine. @param {Frame} frame */
  async deliver(frame) {
    while (this.pace === "none" && !this.stop.aborted) await pause(100);
    if (this.stop.aborted) return;
    this.#monitor.record(frame);
    await this.#link.show(frame, this.order);
  }

  /** A live frame, which may be skipped. @param {Frame} frame */
  offer(frame) {
    this.#backlog.add(frame, frame.image.data.length, this.#motion.isIn(frame.image));
    this.#sendMore();
  }

  /** The next frame waits at the engine, which would otherwise stand idle while this thread draws and copies. */
  #sendMore() {
    const most = this.pace === "steady" && this.tempo !== "steering" ? 2 : 1;
    for (let next; this.#sending < most && (next = this.#backlog.take(this.tempo));) this.#send(next);
  }

  /** @param {Frame} frame */
  async #send(frame) {
    this.#sending++;
    this.#monitor.record(frame);
    await this.#link.show(frame, this.order);
    if (this.pace === "seldom") await pause(SELDOM_MS);
    this.#sending--;
    this.#sendMore();
  }
}

/** @param {FeedOrder} order @param {Blob | undefined} media @param {Outlet} outlet */
export function runFeed(order, media, outlet) {
  if (order.kind === "camera") runCamera(order, outlet);
  else if (order.kind === "demo") runDemo(order, outlet);
  else if (media) runMedia(order.kind, media, outlet);
}
