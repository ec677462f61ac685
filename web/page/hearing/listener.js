// The microphone, open only while the engine has words to listen for. Its sound goes to the ear's worker and no further.

/** @import { Link } from "../link.js" */
/** @import { Microphone, RecordOrder } from "../protocol.js" */

import { openMicrophone, tapMicrophone } from "./microphone.js";
import { record } from "./recorder.js";

/** Sound that the ear is this many blocks behind is dropped. */
const MOST_BLOCKS = 50;

export class Listener {
  #link;
  /** It outlasts a match, since the model takes long to load. @type {Promise<Worker> | undefined} */
  #ear;
  /** @type {AbortController | undefined} */
  #open;
  #vocabulary = "";
  /** The length of each block that the ear has yet to answer. @type {number[]} */
  #waitingS = [];

  /** @param {Link} link */
  constructor(link) {
    this.#link = link;
  }

  /** @param {object | null} vocabulary */
  follow(vocabulary) {
    if (vocabulary) this.#vocabulary = JSON.stringify(vocabulary);
    if (Boolean(vocabulary) === Boolean(this.#open)) return;
    this.#open?.abort();
    this.#open = vocabulary ? new AbortController() : undefined;
    if (!this.#open) return;
    this.#tell("starting");
    this.#listen(this.#open.signal).catch((error) => {
      this.#ear = undefined;
      this.#fail(error);
    });
  }

  /** Has the browser ask now, while a grown-up holds the phone, and not in the middle of a match. */
  askLeave() {
    openMicrophone().then(
      (microphone) => microphone.close(),
      (error) => this.#fail(error),
    );
  }

  /** Gives the engine a name as it was said, or has the ear spell a word.
   * @param {RecordOrder} order @param {() => Promise<unknown>} signal */
  async record({ seconds, word, vocabulary }, signal) {
    try {
      const { samples, rate } = await record(seconds, signal);
      if (word === null) return this.#link.tell({ event: "recorded", rate }, { bytes: new Uint8Array(samples.buffer) });
      const ear = await (this.#ear ??= this.#load());
      ear.postMessage({ samples, rate, vocabulary: JSON.stringify(vocabulary), word });
    } catch {
      this.#link.tell({ event: "unrecorded" });
    }
  }

  /** @param {Error | undefined} error */
  #fail(error) {
    this.#tell(error?.name === "NotAllowedError" ? "refused" : "failed");
  }

  /** @param {Microphone} microphone */
  #tell(microphone) {
    this.#link.tell({ event: "microphone", microphone });
  }

  /** @returns {Promise<Worker>} */
  #load() {
    const worker = new Worker(new URL("ear-worker.js", import.meta.url), { type: "module" });
    return new Promise((resolve, reject) => {
      worker.onerror = reject;
      worker.onmessage = ({ data }) => {
        if (data === "ready") return resolve(worker);
        if (data === "failed") {
          worker.terminate();
          [this.#ear, this.#waitingS] = [undefined, []];
          return this.#tell(data);
        }
        if ("lesson" in data) return this.#link.tell({ event: "taught", lesson: data.lesson });
        this.#waitingS.shift();
        const now_s = this.#waitingS.reduce((sum, lengthS) => sum + lengthS, data.now_s);
        this.#link.tell({ event: "heard", heard: data.heard, now_s });
      };
    });
  }

  /** @param {AbortSignal} stop */
  async #listen(stop) {
    const ear = await (this.#ear ??= this.#load());
    if (stop.aborted) return;
    await tapMicrophone(stop, (samples, rate) => {
      if (this.#waitingS.length >= MOST_BLOCKS) return;
      this.#waitingS.push(samples.length / rate);
      const isSpeaking = Boolean(globalThis.speechSynthesis?.speaking);
      ear.postMessage({ samples, rate, vocabulary: this.#vocabulary, isSpeaking });
    });
    if (!stop.aborted) this.#tell("listening");
  }
}
