// A photo or a clip that the user chose. The browser decodes it, and turns it upright.

/** @import { Outlet } from "./feed.js" */

import { filming } from "./filming.js";
import { grab, shrunkTo } from "./grab.js";

const PHOTO_SIDE = 2048;
const CLIP_SIDE = 1280;
/** A video shows frames only as often as the screen does, so it is slowed for none to be missed. */
const PLAYBACK_RATE = 0.5;
const USUAL_FPS = 30;

/** @param {"photo" | "clip"} kind @param {Blob} file @param {Outlet} outlet */
export async function runMedia(kind, file, outlet) {
  const address = URL.createObjectURL(file);
  try {
    await (kind === "photo" ? showPhoto(address, outlet) : stepThrough(file, address, outlet));
    outlet.tell({ event: "ended" });
  } catch {
    outlet.tell({ event: "trouble", trouble: "unreadable" });
  } finally {
    URL.revokeObjectURL(address);
  }
}

/** @param {string} src @param {Outlet} outlet */
async function showPhoto(src, outlet) {
  const photo = Object.assign(new Image(), { src });
  await photo.decode();
  await outlet.deliver({ t: 0, image: await grab(photo, shrunkTo(photo, PHOTO_SIDE)) });
}

/** @param {Blob} clip @param {string} src @param {Outlet} outlet */
async function stepThrough(clip, src, outlet) {
  const { fps, slowed } = await filming(clip);
  if (fps) await outlet.tell({ event: "filmed", fps });
  const video = Object.assign(document.createElement("video"), {
    muted: true,
    playsInline: true,
    preload: "auto",
    src,
  });
  video.defaultPlaybackRate = video.playbackRate = PLAYBACK_RATE;
  outlet.mount(video);
  let mayPlay = true;
  /** @param {number} last */
  const nextFrame = async (last) => {
    try {
      if (mayPlay) return await playOn(video);
    } catch (error) {
      if (/** @type {Error} */ (error).name !== "NotAllowedError") throw error;
      mayPlay = false;
    }
    return seekOn(video, last, fps ? slowed / fps : 1 / USUAL_FPS);
  };
  for (let t, last = -1; !outlet.stop.aborted && !video.ended && (t = await nextFrame(last)) !== undefined; last = t) {
    const grabbing = grab(video, shrunkTo({ width: video.videoWidth, height: video.videoHeight }, CLIP_SIDE));
    video.pause();
    const image = await grabbing;
    if (t > last) await outlet.deliver({ t: t / slowed, image });
  }
}

/** Gives the next frame's time, or nothing at the end. @param {HTMLVideoElement} video @returns {Promise<number | undefined>} */
function playOn(video) {
  return new Promise((resolve, reject) => {
    video.requestVideoFrameCallback((_, { mediaTime }) => resolve(mediaTime));
    video.onended = () => resolve(undefined);
    video.onerror = reject;
    // A browser that lacks the picture's codec plays the sound alone.
    video.onloadedmetadata = () => video.videoWidth || reject(new Error("no picture"));
    video.play().catch((error) => error.name === "AbortError" || reject(error));
  });
}

/**
 * The same, more slowly, for an iPhone in Low Power Mode, which plays a video only just after a tap.
 * @param {HTMLVideoElement} video @param {number} last the last frame's time @param {number} stepS
 */
async function seekOn(video, last, stepS) {
  /** @param {"onloadedmetadata" | "onseeked"} handler */
  const until = (handler) =>
    new Promise((resolve, reject) => Object.assign(video, { [handler]: resolve, onerror: reject }));
  if (!video.readyState && !video.error) await until("onloadedmetadata");
  if (!video.videoWidth) throw new Error("no picture");
  const t = Math.max(0, last + stepS);
  // At a frame's very start, rounding could give the one before.
  const middle = t + stepS / 2;
  if (middle >= video.duration) return undefined;
  video.currentTime = middle;
  await until("onseeked");
  return t;
}
