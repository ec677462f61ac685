// Answers each of the engine's jobs.

import { help } from "./engine/pugeye.js";
import { load } from "./load.js";

const ready = load();

/** @param {{ game: string, order: string, width: number, pixels: Uint8Array }} job */
async function answer({ game, order, width, pixels }) {
  await ready;
  const start = performance.now();
  postMessage(help(game, order, width, pixels));
  performance.clearMeasures("help");
  performance.measure("help", { start });
}

addEventListener("message", ({ data }) => answer(data).catch(reportError));
