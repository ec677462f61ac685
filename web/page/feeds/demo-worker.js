// Answers each message with the demo's next frame, or with null at its end.

import { Film } from "../engine/pugeye.js";
import { load } from "../load.js";

const ready = load();
/** @type {Film | undefined} */
let film;

/** @param {{ game: string, seed: number }} demo */
async function shoot({ game, seed }) {
  await ready;
  film ??= new Film(game, seed);
  const pixels = film.shoot();
  if (!pixels) return postMessage(null);
  const rgba = new Uint8ClampedArray(/** @type {ArrayBuffer} */ (pixels.buffer));
  postMessage({ t: film.t, image: new ImageData(rgba, film.width) }, { transfer: [rgba.buffer] });
}

addEventListener("message", ({ data }) => shoot(data).catch(reportError));
