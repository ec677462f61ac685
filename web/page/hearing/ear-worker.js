// Loads the speech model from this site, says "ready", and answers each block of sound with what it heard.

import init, { Hearer } from "../engine/pugeye.js";
import { model } from "../host.js";
import { fetchModel } from "./model.js";

async function start() {
  const { tokens, weights } = await fetchModel();
  model.weights = weights;
  await init();
  const hearer = new Hearer(weights.size, new Uint8Array(await tokens.arrayBuffer()));
  addEventListener("message", ({ data: { samples, rate, vocabulary, isSpeaking } }) => {
    try {
      postMessage(JSON.parse(hearer.hear(samples, rate, vocabulary, isSpeaking)));
    } catch {
      postMessage("failed");
    }
  });
  postMessage("ready");
}

start().catch(() => postMessage("failed"));
