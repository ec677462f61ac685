// The frames that came while the engine was busy. A slow phone may take seconds over a drop, and a child may pull
// meanwhile, so they are held and judged late. The engine catches up where it says that little can happen.

/** @import { Wants } from "../protocol.js" */

const MOST_BYTES = 80e6;
/** The longest step between frames at each tempo. @type {Record<Wants["tempo"], number>} */
const STEPS_S = { race: 0.04, reaching: 0.07, handling: 0.14, waiting: 0.21, steering: Infinity };
/** An engine that is only a little behind steps by no more than this share of that. */
const STEP_PER_LAG = 0.15;
/** Beyond this lag the steps grow whatever the tempo, and a call that comes later than the second is no use. */
const PATIENCE_S = 3.5;
const MOST_LAG_S = 8;
/** When memory runs short, a gap in which nothing moves counts as this share of its length. */
const STILL_SHARE = 0.2;

/** @template {{ t: number }} F */
export class Backlog {
  /** @type {{ frame: F, bytes: number, moves: boolean }[]} */
  #held = [];
  #takenT = -Infinity;
  #onSkip;

  /** @param {(frame: F) => void} onSkip */
  constructor(onSkip) {
    this.#onSkip = onSkip;
  }

  /** @param {F} frame @param {number} bytes @param {boolean} moves whether anything has since the frame before */
  add(frame, bytes, moves) {
    const held = this.#held;
    if (frame.t <= (held.at(-1)?.frame.t ?? this.#takenT)) return this.#onSkip(frame);
    held.push({ frame, bytes, moves });
    while (frame.t - held[0].frame.t > MOST_LAG_S) this.#drop(0, 1);
    while (held.length > 1 && held.reduce((sum, { bytes }) => sum + bytes, 0) > MOST_BYTES) this.#thin();
  }

  /** The frame that goes is the one that leaves the least gap. */
  #thin() {
    const held = this.#held;
    const gaps = held.slice(1).map((next, index) => {
      const gapS = next.frame.t - (held[index - 1]?.frame.t ?? this.#takenT);
      return gapS * (held[index].moves || next.moves ? 1 : STILL_SHARE);
    });
    const least = gaps.indexOf(Math.min(...gaps));
    held[least + 1].moves ||= held[least].moves;
    this.#drop(least, 1);
  }

  /** @param {Wants["tempo"]} tempo @returns {F | undefined} */
  take(tempo) {
    const last = this.#held.at(-1)?.frame;
    if (!last) return;
    const lagS = last.t - Math.max(this.#takenT, last.t - MOST_LAG_S);
    const longestS = STEPS_S[tempo] * Math.max(1, (lagS / PATIENCE_S) ** 2);
    const due = this.#takenT + (tempo === "steering" ? longestS : Math.min(STEP_PER_LAG * lagS, longestS));
    const chosen = this.#held.findLastIndex(({ frame }) => frame.t <= due);
    this.#drop(0, Math.max(0, chosen));
    this.#takenT = this.#held[0].frame.t;
    return this.#held.shift()?.frame;
  }

  clear() {
    this.#drop(0, Infinity);
  }

  /** @param {number} first @param {number} count */
  #drop(first, count) {
    for (const { frame } of this.#held.splice(first, count)) this.#onSkip(frame);
  }
}
