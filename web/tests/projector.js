// A film as the camera, for a browser that cannot be given one. It waits for the engine at each frame, so that a slow
// machine takes longer over the same game.

import { execFileSync } from "node:child_process";

/** The clip's frames as JPEG files, one after another. @param {string} clip */
export function reelOf(clip) {
  return execFileSync("ffmpeg", ["-v", "error", "-i", clip, ..."-q:v 3 -f mjpeg -".split(" ")], { maxBuffer: 1 << 28 });
}

/** Runs in the page before its own scripts. It shows the first frame of the reel in the cache until `film.isRolling`.
 * @param {number} fps */
export function projector(fps) {
  const film = { isRolling: false, at: 0, ms: 0, overByS: 0 };
  Object.assign(globalThis, { film });
  /** @type {Blob[]} */
  const frames = [];
  /** @type {ImageBitmap} */
  let picture;

  async function load() {
    const bytes = new Uint8Array(await /** @type {Response} */ (await caches.match("reel")).arrayBuffer());
    for (let start = 0, at = 0; (at = bytes.indexOf(0xff, at) + 1);)
      if (bytes[at] === 0xd9) frames.push(new Blob([bytes.subarray(start, (start = at + 1))], { type: "image/jpeg" }));
    picture = await createImageBitmap(frames[0]);
  }

  async function step() {
    if (film.at + 1 === frames.length) film.overByS += 1 / fps;
    else if (film.isRolling) film.at++;
    const next = await createImageBitmap(frames[film.at]);
    picture.close();
    [picture, film.ms] = [next, film.ms + 1000 / fps];
  }

  /** @type {Promise<void> | undefined} */
  let loading;
  const getUserMedia = async () => {
    await (loading ??= load());
    const track = { readyState: "live", getSettings: () => ({}), stop: () => (track.readyState = "ended") };
    return { getTracks: () => [track], getVideoTracks: () => [track] };
  };
  Object.defineProperty(navigator, "mediaDevices", { value: { getUserMedia, enumerateDevices: async () => [] } });

  // WebKitGTK plays a stream through GStreamer, which is not Safari's way and gives few frames with no graphics
  // processor. So the video is stood in for too. The page takes a frame only if its time is new.
  Object.defineProperties(HTMLVideoElement.prototype, {
    srcObject: { value: null, writable: true },
    videoWidth: { get: () => picture.width },
    videoHeight: { get: () => picture.height },
    play: { value: async () => {} },
    requestVideoFrameCallback: {
      /** @this {HTMLVideoElement} @param {(now: number, frame: object) => void} callback */
      value(callback) {
        setTimeout(() => this.srcObject && callback(performance.now(), { captureTime: film.ms }), 10);
      },
    },
  });
  const { drawImage } = CanvasRenderingContext2D.prototype;
  /** @this {CanvasRenderingContext2D} @param {CanvasImageSource} source @param {number[]} place */
  CanvasRenderingContext2D.prototype.drawImage = function (source, ...place) {
    Reflect.apply(drawImage, this, [source instanceof HTMLVideoElement ? picture : source, ...place]);
  };

  const { postMessage } = Worker.prototype;
  /** @param {MessageEvent} reply */
  const stepIfFrameIsBack = ({ data }) => void (data.spare && step());
  /** @this {Worker} @param {unknown} request @param {any} [transfer] */
  Worker.prototype.postMessage = function (request, transfer) {
    this.addEventListener("message", stepIfFrameIsBack);
    postMessage.call(this, request, transfer);
  };
}
