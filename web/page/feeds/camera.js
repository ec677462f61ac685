// The camera: opened, watched for stalls, and opened again after a phone call.

/** @import { Trouble } from "../protocol.js" */
/** @import { Outlet } from "./feed.js" */
/** @import { Size } from "./grab.js" */
/** @typedef {(video: HTMLVideoElement, ms: number, facesUser: boolean) => Promise<void>} Capture */

import { grab, shrunkTo } from "./grab.js";
import { HalfTheTime } from "./half-the-time.js";
import { pause } from "./pause.js";
import { standBy, stopStream, wake } from "./standby.js";

/** The source that stands for whichever camera faces the screen's way. */
const FRONT = "facing-user";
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
 * anticlockwise put them back as they were, so that the seats stay where they are.
 * @param {number} angle the screen's @param {number} heldAngle what it was @param {boolean} facesUser
 */
export function quarterTurns(angle, heldAngle, facesUser) {
  return (((facesUser ? angle - heldAngle : heldAngle - angle) + 360) % 360) / 90;
}

/**
 * From the table's edge the far pieces need 1080p, which costs a third more time and twice the memory.
 * Only Chromium tells its memory, and the phones that have other browsers are mostly quick.
 * @param {{ hardwareConcurrency: number, deviceMemory?: number }} device @returns {Size}
 */
export function pictureFor({ hardwareConcurrency, deviceMemory = 8 }) {
  return hardwareConcurrency >= 4 && deviceMemory >= 8 ? { width: 1920, height: 1080 } : { width: 1280, height: 720 };
}

/** A match goes on after its camera has given way to a photo, so every camera has this clock. @type {number | undefined} */
let originMs;

/** @param {{ source: string, mirrored: boolean }} camera @param {Outlet} outlet */
export async function runCamera({ source, mirrored }, outlet) {
  if (!navigator.mediaDevices) return outlet.tell({ event: "trouble", trouble: "insecure" });
  /** The first frame's time and longest side hold for all. @type {{ ms: number, side: number } | undefined} */
  let first;
  let lastMs = -Infinity;
  let heldAngle = screenAngle();
  const share = new HalfTheTime();

  /** @type {Capture} */
  const capture = async (video, ms, facesUser) => {
    const sides = [video.videoWidth, video.videoHeight];
    if (!outlet.holdsTurn) heldAngle = screenAngle();
    const turns = quarterTurns(screenAngle(), heldAngle, facesUser);
    Object.assign(video.dataset, { turns, mirrored });
    if (!outlet.wantsFrame || ms <= lastMs || performance.now() - turnedAt < TURNING_MS) return;
    if (!share.isFree(performance.now())) return;
    const startMs = performance.now();
    const [width, height] = turns % 2 ? sides.reverse() : sides;
    first ??= {
      ms: ms - (startMs - (originMs ??= startMs)),
      side: Math.min(Math.max(width, height), pictureFor(navigator).width),
    };
    lastMs = ms;
    const size = shrunkTo({ width, height }, first.side);
    outlet.offer({ t: (ms - first.ms) / 1000, image: await grab(video, size, turns, mirrored) });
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
  const { width, height } = pictureFor(navigator);
  const picture = { width: { ideal: width }, height: { ideal: height }, frameRate: { ideal: 30 } };
  const facingMode = source === FRONT ? "user" : "environment";
  const any = () => navigator.mediaDevices.getUserMedia({ video: { ...picture, facingMode } });
  if (!source || source === FRONT) return any();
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
