// A frame at half its size, in RGBA, for the photo finish.

/** @import { Coding, Pixels } from "./protocol.js" */

/** Levels are whole numbers, with this many bits after the point. */
const BITS = 16;

/** @param {number} level */
const byte = (level) => (level >>> (BITS + 8) ? (level < 0 ? 0 : 255) : level >> BITS);

/** Each pixel is the mean of two that lie corner to corner. @param {Pixels} image @param {Int32Array} half */
export function halve({ data, width, height, coding }, half) {
  if (coding) return halvePlanes(data, width, coding, half);
  const [from, across] = [new Int32Array(data.buffer), width >> 1];
  for (let y = 0; y < height >> 1; y++) {
    for (let x = 0; x < across; x++) {
      const one = from[2 * (y * width + x)];
      const other = from[2 * (y * width + x) + width + 1];
      half[y * across + x] = (one & other) + (((one ^ other) >>> 1) & 0x7f7f7f7f);
    }
  }
}

/** @param {Uint8ClampedArray} planes @param {number} width @param {Coding} coding @param {Int32Array} half */
function halvePlanes(planes, width, { isInterleaved, isBt709, isFullRange }, half) {
  // The shares of red and of blue in brightness.
  const [r, b] = isBt709 ? [0.2126, 0.0722] : [0.299, 0.114];
  const [black, lightGain, colorGain] = isFullRange ? [0, 1, 2] : [16, 255 / 219, 255 / 112];
  const whole = (/** @type {number} */ factor) => Math.round(factor * 2 ** BITS) | 0;
  const [redV, blueU] = [1 - r, 1 - b].map((factor) => whole(colorGain * factor));
  const [greenV, greenU] = [r, b].map((share) => whole((colorGain * share * (share - 1)) / (1 - r - b)));
  const [gain, offset] = [whole(lightGain / 2), whole(0.5 - black * lightGain)];
  const area = 4 * half.length;
  const [step, toV] = isInterleaved ? [2, 1] : [1, half.length];

  for (let row = 0, color = area, to = 0; row < area; row += 2 * width) {
    for (let at = row; at < row + width; at += 2, color += step) {
      const u = planes[color] - 128;
      const v = planes[color + toV] - 128;
      const light = (offset + Math.imul(gain, planes[at] + planes[at + width + 1])) | 0;
      const red = byte(light + Math.imul(redV, v));
      const green = byte(light + Math.imul(greenU, u) + Math.imul(greenV, v));
      half[to++] = red | (green << 8) | (byte(light + Math.imul(blueU, u)) << 16) | (255 << 24);
    }
  }
}
