// Safari asks for the camera again after a minute without it. So between screens it stays open, with its picture off.

import { isSafari } from "../device.js";

export const LONGEST_STANDBY_MS = 10 * 60_000;

/** @type {{ source: string, stream: MediaStream, timer: number } | undefined} */
let waiting;

/** @param {MediaStream} stream */
export const stopStream = (stream) => stream.getTracks().forEach((track) => track.stop());

/** @param {string} source @param {MediaStream} stream */
export function standBy(source, stream) {
  endStandby();
  if (!isSafari()) return stopStream(stream);
  stream.getVideoTracks()[0].enabled = false;
  waiting = { source, stream, timer: window.setTimeout(endStandby, LONGEST_STANDBY_MS) };
}

/** Gives that camera if it is waiting and still works. Any other is closed. @param {string} source */
export function wake(source) {
  const track = waiting?.stream.getVideoTracks()[0];
  if (waiting?.source !== source || track?.readyState !== "live" || track.muted) return void endStandby();
  const { stream, timer } = waiting;
  clearTimeout(timer);
  waiting = undefined;
  track.enabled = true;
  return stream;
}

export function endStandby() {
  if (!waiting) return;
  clearTimeout(waiting.timer);
  stopStream(waiting.stream);
  waiting = undefined;
}

globalThis.document?.addEventListener("visibilitychange", endStandby);
