// Takes a picture's pixels, laid out the way that the engine reads them.

/** @typedef {{ width: number, height: number }} Size */

/** @import { Coding, Pixels } from "../protocol.js" */

/** A camera that names no matrix uses the last of these. */
const MATRICES = ["bt709", "bt470bg", "smpte170m"];
const MOST_SPARES = 3;
const LONGEST_UNSHRUNK = 1920;
/** @type {HTMLCanvasElement | undefined} */
let sheet;
/** @type {ArrayBuffer[]} */
const spares = [];

/** Frames come faster than they would be collected, so each one's memory is used again or given up at once.
 * @param {ArrayBuffer & { transfer?(length: number): void }} buffer */
export function recycle(buffer) {
  if (spares.length < MOST_SPARES) spares.push(buffer);
  else buffer.transfer?.(0);
}

/** @param {HTMLCanvasElement} canvas @param {Size} size */
export function contextOf(canvas, { width, height }) {
  // Setting a canvas's size wipes it, even to the size that it has.
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
}

/**
 * @param {HTMLVideoElement | HTMLImageElement} picture @param {Size} size @param {number} quarterTurns anticlockwise
 * @returns {Promise<Pixels>}
 */
export async function grab(picture, { width, height }, quarterTurns = 0, mirrored = false) {
  const copying = picture instanceof HTMLVideoElement && !quarterTurns && !mirrored && copy(picture, { width, height });
  if (copying) return copying;
  const context = contextOf((sheet ??= document.createElement("canvas")), { width, height });
  const [across, down] = quarterTurns % 2 ? [height, width] : [width, height];
  context.setTransform(mirrored ? -1 : 1, 0, 0, 1, width / 2, height / 2);
  context.rotate((-quarterTurns * Math.PI) / 2);
  context.drawImage(picture, -across / 2, -down / 2, across, down);
  return context.getImageData(0, 0, width, height);
}

/**
 * Copies a frame that is in memory, and lies as it is wanted. With no graphics processor, Chromium takes several
 * times as long to draw one, and caches hundreds of megabytes of them. Its planes also take less than half the room.
 * A camera that has only a larger size is shrunk by the browser as it is drawn, so such a frame is copied unshrunk.
 * @param {HTMLVideoElement} video @param {Size} size
 */
function copy(video, size) {
  // A browser that does not tell how a frame is turned may turn it all the same.
  if (!globalThis.VideoFrame || !("rotation" in VideoFrame.prototype)) return;
  const frame = /** @type {VideoFrame & { rotation: number, flip: boolean }} */ (new VideoFrame(video));
  const { width, height } = frame.visibleRect ?? size;
  const isOfItsShape = width * size.height === height * size.width;
  const fits = isOfItsShape && (width === size.width || Math.max(width, height) <= LONGEST_UNSHRUNK);
  const coding = codingOf(frame);
  if (!fits || frame.rotation || frame.flip || !coding || (width | height) % 2) return frame.close();
  const spare = spares.pop();
  const planes = spare?.byteLength === frame.allocationSize() ? spare : new ArrayBuffer(frame.allocationSize());
  const copied = frame.copyTo(planes).finally(() => frame.close());
  return copied.then(() => ({ data: new Uint8ClampedArray(planes), width, height, coding }));
}

/**
 * Nothing, if the engine cannot read such planes.
 * @param {{ format: string | null, colorSpace: { matrix: string | null, fullRange: boolean | null } }} frame
 * @returns {Coding | undefined}
 */
export function codingOf({ format, colorSpace: { matrix, fullRange } }) {
  if ((format !== "I420" && format !== "NV12") || (matrix && !MATRICES.includes(matrix))) return;
  return { isInterleaved: format === "NV12", isBt709: matrix === "bt709", isFullRange: Boolean(fullRange) };
}

/** @param {Size} size @param {number} longest @returns {Size} */
export function shrunkTo({ width, height }, longest) {
  const zoom = Math.min(1, longest / Math.max(width, height));
  return { width: Math.max(1, Math.round(width * zoom)), height: Math.max(1, Math.round(height * zoom)) };
}
