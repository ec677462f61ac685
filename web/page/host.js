// What the engine calls. Its wishes are collected here until the call into it returns.

/** @import { Parcel } from "./protocol.js" */

/** The files that have changed, with `undefined` for one that is deleted. @type {Map<string, Uint8Array | undefined>} */
export const changes = new Map();
/** @type {Parcel[]} */
export const effects = [];
export let panic = "";
let hasChanged = false;
let hasDeleted = false;

/** @param {string} path @param {Uint8Array | undefined} contents */
export function store(path, contents) {
  changes.set(path, contents);
  hasChanged = true;
}

export function noteDeletion() {
  hasChanged = hasDeleted = true;
}

/** Whether a file has changed since this was last asked, and whether that was to delete something for the user. */
export function takeNews() {
  const news = { hasChanged, hasDeleted };
  hasChanged = hasDeleted = false;
  return news;
}

/** @param {number} unixMs */
export function utcOffsetS(unixMs) {
  return -60 * new Date(unixMs).getTimezoneOffset();
}

/** @param {string} effect @param {Uint8Array} bytes */
export function emit(effect, bytes) {
  effects.push({ ...JSON.parse(effect), bytes: bytes.slice() });
}

/** @param {string} message */
export function reportPanic(message) {
  panic = message;
}

/** The speech model, in the worker that hears. */
export const model = { weights: new Blob() };

/** @param {number} start @param {Uint8Array} buffer */
export function readModel(start, buffer) {
  const bytes = new Uint8Array(
    new FileReaderSync().readAsArrayBuffer(model.weights.slice(start, start + buffer.length)),
  );
  buffer.set(bytes);
  return bytes.length;
}
