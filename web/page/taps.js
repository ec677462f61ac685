// Keeps a tap from landing on something that the user has not seen yet. Keys and screen readers are not held up.

import { appearedAt } from "./dom.js";

/** A second tap comes sooner than this, and nobody aims at something so soon after it appears. */
export const SETTLING_MS = 450;
/** A finger that comes down again lands this near. */
const NEAR_PX = 48;

export class Taps {
  #last = { ms: -Infinity, x: 0, y: 0 };

  /** @param {MouseEvent} click */
  admits({ target, detail, timeStamp: ms, clientX: x, clientY: y }) {
    const control = target instanceof Element && target.closest("button, label, [data-pointable]");
    // A key's click has no count, and a label passes its own on to its input.
    if (!control || detail === 0 || (target instanceof HTMLInputElement && ms === this.#last.ms)) return true;
    const last = this.#last;
    this.#last = { ms, x, y };
    const isSecond = ms - last.ms < SETTLING_MS && Math.hypot(x - last.x, y - last.y) < NEAR_PX;
    return ms - (appearedAt.get(control) ?? 0) >= SETTLING_MS && (!isSecond || control.matches(".step"));
  }
}
