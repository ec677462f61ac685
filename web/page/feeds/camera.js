// The camera: opened, watched for stalls, and opened again after a phone call.

/** @import { Trouble } from "../protocol.js" */
/** @import { Outlet } from "./feed.js" */
/** @import { Size } from "./grab.js" */
/** @typedef {(video: HTMLVideoElement, ms: number, facesUser: boolean) => Promise<void>} Capture */

import { grab, shrunkTo } from "./grab.js";
import { HalfTheTime } from "./half-the-time.js";
import { pause } from "./pause.js";
import { standBy, stopStream, wake } from "./standby.js";

const LONGEST_SIDE = 1280;
const STALLED_MS = 4000;
const RETRY_MS = 2000;
/** The screen and the camera's frames do not turn at the same instant. */
const TURNING_MS = 700;

/** @type {Record<string, Trouble>} */
const TROUBLES = { NotAllowedError: "refused", SecurityError: "refused", NotFoundError: "missing" };

let turnedAt = -Infinity;
const noteTurn = () => (turnedAt = performance.now());
globalThis.screen?.orientation?.addEventListener("change", noteTurn);
globalThis.addEventListener?.("orientationchange", noteTurn);

/** An iPad's `screen.orientation` counts the other way round from its frames. The older angle is right on every phone. */
const screenAngle = () => ((window.orientation ?? screen.orientation?.angle ?? 0) + 360) % 360;

/**
 * A phone turns its frames with its screen, even while it hangs still over a table. This many quarter turns
 * anticlockwise fix them to the phone again, long side across, so that the seats stay where they are.
 * @param {number} angle the screen's @param {boolean} isWide @param {boolean} facesUser
 */
export function quarterTurns(angle, isWide, facesUser) {
  const quarters = angle / 90;
  const turns = ((quarters + Number(!isWide)) % 2) - quarters;
  return ((facesUser ? -turns : turns) + 4) % 4;
}

/** A match goes on after its camera has given way to a photo, so every camera has this clock. @type {number | undefined} */
let originMs;

/** @param {{ source: string, mirrored: boolean }} camera @param {Outlet} outlet */
export async function runCamera({ source, mirrored }, outlet) {
  if (!navigator.mediaDevices) return outlet.tell({ event: "trouble", trouble: "insecure" });
  /** The first frame's time and size hold for all. @type {{ ms: number, size: Size } | undefined} */
  let first;
  let lastMs = -Infinity;
  const share = new HalfTheTime();

  /** @type {Capture} */
  const capture = async (video, ms, facesUser) => {
    const sides = [video.videoWidth, video.videoHeight];
    const turns = quarterTurns(screenAngle(), sides[0] >= sides[1], facesUser);
    Object.assign(video.dataset, { turns, mirrored });
    if (!outlet.wantsFrame || ms <= lastMs || performance.now() - turnedAt < TURNING_MS) return;
    if (!share.isFree(performance.now())) return;
    const startMs = performance.now();
    first ??= {
      ms: ms - (startMs - (originMs ??= startMs)),
      size: shrunkTo({ width: Math.max(...sides), height: Math.min(...sides) }, LONGEST_SIDE),
    };
    lastMs = ms;
    outlet.offer({
      t: (ms - first.ms) / 1000,
      image: await grab(video, first.size, turns, mirrored),
      quarterTurns: turns,
    });
    share.note(startMs, performance.now());
  };

  while (!outlet.stop.aborted) {
    /** @type {Trouble} */
    let trouble = "stopped";
    try {
      if (!document.hidden) await film(source, wake(source) ?? (await open(source)), capture, outlet);
    } catch (error) {
      trouble = TROUBLES[/** @type {Error} */ (error).name] ?? "busy";
    }
    await outlet.tell({ event: "trouble", trouble });
    // Asking again unbidden would only bring the browser's question back.
    if (trouble === "refused") await permission(outlet.stop);
    else await pause(RETRY_MS);
  }
}

/** A camera's id may be forgotten by the next visit, so it is only a wish. @param {string} source */
async function open(source) {
  const picture = { width: { ideal: 1280 }, height: { ideal: 720 }, frameRate: { ideal: 30 } };
  const any = () => navigator.mediaDevices.getUserMedia({ video: { ...picture, facingMode: "environment" } });
  if (!source) return any();
  return navigator.mediaDevices.getUserMedia({ video: { ...picture, deviceId: { exact: source } } }).catch((error) => {
    if (TROUBLES[error.name] === "refused") throw error;
    return any();
  });
}

/**
 * Returns when the pictures stop.
 * @param {string} source
 * @param {MediaStream} stream
 * @param {Capture} capture
 * @param {Outlet} outlet
 */
async function film(source, stream, capture, outlet) {
  const [track] = stream.getVideoTracks();
  const facesUser = track.getSettings().facingMode === "user";
  const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
  video.srcObject = stream;
  outlet.mount(video);
  let seenAt = performance.now();
  /** @type {VideoFrameRequestCallback} */
  const onFrame = (_, { captureTime, presentationTime }) => {
    video.requestVideoFrameCallback(onFrame);
    // A phone call leaves the track muted, with black frames.
    if (track.muted) return;
    seenAt = performance.now();
    // A frame that cannot be copied is one more that is skipped.
    capture(video, captureTime ?? presentationTime, facesUser).catch(() => {});
  };
  // The next screen may take the stream up again before this has returned.
  let isHandedOn = false;
  const handOn = () => {
    isHandedOn = true;
    standBy(source, stream);
  };
  outlet.stop.addEventListener("abort", handOn);
  try {
    video.requestVideoFrameCallback(onFrame);
    video.play().catch(() => {});
    const devices = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
    outlet.tell({ event: "cameras", cameras: devices.map(({ deviceId, label }) => ({ id: deviceId, label })) });
    const isLive = () => track.readyState === "live" && !document.hidden && performance.now() - seenAt < STALLED_MS;
    while (!outlet.stop.aborted && isLive()) await pause(250);
  } finally {
    outlet.stop.removeEventListener("abort", handOn);
    if (!isHandedOn) stopStream(stream);
    video.srcObject = null;
  }
}

/** Resolves when the browser's setting changes, or "Try again" is pressed. @param {AbortSignal} stop */
function permission(stop) {
  return new Promise((resolve) => {
    stop.addEventListener("abort", resolve);
    addEventListener("retry", resolve, { once: true });
    navigator.permissions?.query({ name: "camera" }).then(
      (status) => (status.onchange = resolve),
      () => {},
    );
  });
}
