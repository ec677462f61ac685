// Opens the microphone, with its sound left as it is.

import { claimMicrophone } from "../audio-session.js";

/** Echo cancelling or gain control puts Android into call mode, and the ear judges words by their loudness. */
const UNTREATED = { channelCount: 1, echoCancellation: false, autoGainControl: false, noiseSuppression: false };

export async function openMicrophone() {
  const release = claimMicrophone();
  try {
    const stream = await navigator.mediaDevices.getUserMedia({ audio: UNTREATED });
    const close = () => {
      stream.getTracks().forEach((track) => track.stop());
      release();
    };
    return { stream, close };
  } catch (error) {
    release();
    throw error;
  }
}

/** Passes on its sound, a block at a time, until `stop`.
 * @param {AbortSignal} stop @param {(samples: Float32Array, rate: number) => void} take */
export async function tapMicrophone(stop, take) {
  const microphone = await openMicrophone();
  const audio = new AudioContext();
  const close = () => {
    microphone.close();
    audio.close();
  };
  if (stop.aborted) return close();
  stop.addEventListener("abort", close);
  // After a reload or a phone call, it runs only from the next touch.
  addEventListener("click", () => audio.resume(), { signal: stop });
  await audio.audioWorklet.addModule(new URL("blocks.js", import.meta.url));
  const blocks = new AudioWorkletNode(audio, "blocks", { numberOfOutputs: 0 });
  blocks.port.onmessage = ({ data }) => take(data, audio.sampleRate);
  audio.createMediaStreamSource(microphone.stream).connect(blocks);
}
