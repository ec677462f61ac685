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
