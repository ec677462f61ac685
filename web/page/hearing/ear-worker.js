// Loads the speech model from this site, says "ready", and answers each block of sound with what it heard,
// or the recording of a word with how it is spelt.

import { Hearer } from "../engine/pugeye.js";
import { model } from "../host.js";
import { load } from "../load.js";
import { fetchModel } from "./model.js";

async function start() {
  const { tokens, weights } = await fetchModel();
  model.weights = weights;
  await load();
  const hearer = new Hearer(weights.size, new Uint8Array(await tokens.arrayBuffer()));
  addEventListener("message", ({ data: { samples, rate, vocabulary, isSpeaking, word } }) => {
    try {
      const answer = word
        ? hearer.learn(word, samples, rate, vocabulary)
        : hearer.hear(samples, rate, vocabulary, isSpeaking);
      postMessage(JSON.parse(answer));
    } catch {
      postMessage("failed");
    }
  });
  postMessage("ready");
}

start().catch(() => postMessage("failed"));
