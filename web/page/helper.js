// The engine's end of the line to a second worker, which takes the looks that can wait. The engine never waits for it.

/** @import { Job } from "./engine/pugeye.js" */

/** Its memory is only given back when it is closed. */
const IDLE_MS = 60_000;

export class Helper {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #closing;

  /** Resolves to the answer, or to nothing if there is none to be had. @param {Job} job @returns {Promise<string | undefined>} */
  ask(job) {
    const { game, order, width, pixels } = job;
    job.free();
    clearTimeout(this.#closing);
    const worker = (this.#worker ??= new Worker(new URL("helper-worker.js", import.meta.url), { type: "module" }));
    worker.postMessage({ game, order, width, pixels }, [pixels.buffer]);
    return new Promise((resolve) => {
      worker.onmessage = ({ data }) => {
        this.#closing = setTimeout(() => this.#close(), IDLE_MS);
        resolve(data);
      };
      worker.onerror = (event) => {
        // Left alone, the error would stop the engine too.
        event.preventDefault();
        this.#close();
        resolve(undefined);
      };
    });
  }

  #close() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
