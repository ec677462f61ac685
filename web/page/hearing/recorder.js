// Records a few seconds from the microphone: a child's name, or their way of saying a word.

import { tapMicrophone } from "./microphone.js";

/**
 * `signal` tells the child to speak, once the microphone is open.
 * @param {number} seconds @param {() => Promise<unknown>} signal
 * @returns {Promise<{ samples: Float32Array<ArrayBuffer>, rate: number }>}
 */
export async function record(seconds, signal) {
  const stop = new AbortController();
  /** @type {(samples: Float32Array, rate: number) => void} */
  let take = () => {};
  try {
    await tapMicrophone(stop.signal, (samples, rate) => take(samples, rate));
    await signal();
    return await new Promise((resolve, reject) => {
      /** @type {number[]} */
      const all = [];
      take = (samples, rate) => {
        if (all.push(...samples) >= seconds * rate) resolve({ samples: new Float32Array(all), rate });
      };
      // A phone call takes the microphone away without a word.
      setTimeout(reject, 10_000 * seconds, new Error("the microphone gave no sound"));
    });
  } finally {
    stop.abort();
  }
}
