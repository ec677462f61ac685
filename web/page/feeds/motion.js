// Tells whether anything has moved between a camera's frames, from a few thousand of their pixels.

/** @import { Pixels } from "../protocol.js" */

const [ACROSS, DOWN] = [96, 54];
/** A change of more levels than this is no noise, and so many such are no flicker. */
const NOISE = 14;
const LEAST_CHANGED = 3;

export class Motion {
  #levels = new Uint8Array(ACROSS * DOWN);

  /** @param {Pixels} image */
  isIn({ data, width, height, coding }) {
    // Brightness is the first plane, and green stands for it in RGBA.
    const [stride, offset] = coding ? [1, 0] : [4, 1];
    let changed = 0;
    for (let row = 0, index = 0; row < DOWN; row++) {
      const start = Math.floor(((row + 0.5) * height) / DOWN) * width;
      for (let column = 0; column < ACROSS; column++, index++) {
        const level = data[stride * (start + Math.floor(((column + 0.5) * width) / ACROSS)) + offset];
        if (Math.abs(level - this.#levels[index]) > NOISE) changed++;
        this.#levels[index] = level;
      }
    }
    return changed >= LEAST_CHANGED;
  }
}
