// Answers each of the engine's jobs.

import { help } from "./engine/pugeye.js";
import { load } from "./load.js";

const ready = load();

/** @param {{ game: string, order: string, width: number, pixels: Uint8Array }} job */
async function answer({ game, order, width, pixels }) {
  await ready;
  postMessage(help(game, order, width, pixels));
}

addEventListener("message", ({ data }) => answer(data).catch(reportError));
