// How fast an MP4 or MOV clip was filmed, which a browser does not tell. It follows the native program's rules.

/** No slow motion is filmed more slowly than this, or played back as fast. */
const HIGH_SPEED_FPS = 90;
const MOST_INDEX_BYTES = 64 << 20;
const [TEXT, FLOAT] = [1, 23];

/** @typedef {{ kind: string, body: Blob }} Box */

/** @param {Blob} blob @param {number} start @param {number} end */
const view = async (blob, start, end) => new DataView(await blob.slice(start, end).arrayBuffer());

/** The boxes that follow each other in it. Only their headers are read. @param {Blob} blob */
async function boxesIn(blob) {
  /** @type {Box[]} */
  const boxes = [];
  for (let at = 0; at + 8 <= blob.size;) {
    const header = await view(blob, at, at + 16);
    const isLong = header.getUint32(0) === 1;
    const length = isLong ? Number(header.getBigUint64(8)) : header.getUint32(0) || blob.size - at;
    if (length < 8) break;
    const kind = String.fromCharCode(...new Uint8Array(header.buffer, 4, 4));
    boxes.push({ kind, body: blob.slice(at + (isLong ? 16 : 8), at + length) });
    at += length;
  }
  return boxes;
}

/** The body of the first box along a path such as `mdia/hdlr`, or nothing. @param {Blob} blob @param {string} path */
async function find(blob, path) {
  for (const kind of path.split("/")) {
    blob = (await boxesIn(blob)).find((box) => box.kind === kind)?.body ?? new Blob();
    // `meta` starts with a version in MP4, and with its first box in MOV.
    if (kind === "meta" && (await blob.slice(0, 4).text()) === "\0\0\0\0") blob = blob.slice(4);
  }
  return blob;
}

/** @param {Blob} meta */
async function statedFps(meta) {
  const keys = await Promise.all((await boxesIn((await find(meta, "keys")).slice(8))).map(({ body }) => body.text()));
  const number = keys.indexOf("com.android.capture.fps") + 1;
  const item = (await boxesIn(await find(meta, "ilst"))).find(
    ({ kind }) => kind === String.fromCharCode(0, 0, 0, number),
  );
  if (!item) return undefined;
  const data = await find(item.body, "data");
  const start = await view(data, 0, 12);
  const type = start.getUint32(0);
  return type === FLOAT ? start.getFloat32(8) : type === TEXT ? Number(await data.slice(8).text()) : undefined;
}

/** @param {Blob} index */
async function playingFps(index) {
  for (const { kind, body } of await boxesIn(index)) {
    if (kind !== "trak" || (await (await find(body, "mdia/hdlr")).slice(8, 12).text()) !== "vide") continue;
    const clock = await view(await find(body, "mdia/mdhd"), 0, 24);
    const runs = await view(await find(body, "mdia/minf/stbl/stts"), 8, MOST_INDEX_BYTES);
    let [frames, ticks] = [0, 0];
    for (let at = 0; at + 8 <= runs.byteLength; at += 8) {
      frames += runs.getUint32(at);
      ticks += runs.getUint32(at) * runs.getUint32(at + 4);
    }
    return (frames * clock.getUint32(clock.getUint8(0) === 1 ? 20 : 12)) / ticks;
  }
  return NaN;
}

/**
 * Its frames a second, if they are known, and how many times slower than life it plays.
 * @param {Blob} clip @returns {Promise<{ fps?: number, slowed: number }>}
 */
export async function filming(clip) {
  try {
    const index = await find(clip, "moov");
    const playing = await playingFps(index);
    const stated = (await statedFps(await find(index, "meta"))) ?? (await statedFps(await find(index, "udta/meta")));
    if (!Number.isFinite(playing) || playing <= 0) return { slowed: 1 };
    if (!stated || !Number.isFinite(stated)) return { fps: playing >= HIGH_SPEED_FPS ? playing : undefined, slowed: 1 };
    // A phone in dim light falls short of the rate that it states, without slowing time.
    return { fps: stated, slowed: stated >= HIGH_SPEED_FPS && stated > 1.5 * playing ? stated / playing : 1 };
  } catch {
    // Whether it can be played is for the browser to say.
    return { slowed: 1 };
  }
}
