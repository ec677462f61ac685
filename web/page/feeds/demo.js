// The simulated table, filmed by a worker of its own. No frame is skipped, so a slow phone plays it slowly.

/** @import { Outlet } from "./feed.js" */

import { contextOf } from "./grab.js";
import { pause } from "./pause.js";

/** @param {{ game: string, seed: number }} demo @param {Outlet} outlet */
export async function runDemo(demo, outlet) {
  const worker = new Worker(new URL("demo-worker.js", import.meta.url), { type: "module" });
  outlet.stop.addEventListener("abort", () => worker.terminate());
  /** @returns {Promise<{ t: number, image: ImageData } | null>} */
  const shoot = () =>
    new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = () => resolve(null);
      worker.postMessage(demo);
    });

  const sheet = document.createElement("canvas");
  outlet.mount(sheet);
  let [next, lastT, shownAt] = [shoot(), 0, 0];
  for (let shot; (shot = await next); lastT = shot.t) {
    next = shoot();
    await pause(shownAt + 1000 * (shot.t - lastT) - performance.now());
    shownAt = performance.now();
    contextOf(sheet, shot.image).putImageData(shot.image, 0, 0);
    await outlet.deliver(shot);
  }
  outlet.tell({ event: "ended" });
}
