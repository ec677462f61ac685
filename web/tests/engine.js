// The page's engine without a browser, where no frame is skipped.

import { readFile } from "node:fs/promises";
import path from "node:path";

import { SITE } from "./site.js";

/** @import { Tree } from "../page/protocol.js" */

/** @type {typeof import("../page/engine/pugeye.js")} */
const engine = await import(path.join(SITE, "engine/pugeye.js"));
/** @type {typeof import("../page/host.js")} */
const host = await import(path.join(SITE, "host.js"));
await engine.default({ module_or_path: await readFile(path.join(SITE, "engine/plain.wasm")) });

export const { Film, holdFile } = engine;

/** @param {Tree} tree @returns {Tree[]} */
const everyNode = (tree) => [tree, ...(tree.children ?? []).flatMap(everyNode)];

export class BarePage extends engine.Page {
  /** The key of the last one. */
  #caption = "";

  /** @param {string} name */
  tap(name) {
    const isIt = (/** @type {Tree} */ node) =>
      node.tag === "button" && (node.attributes?.["aria-label"] ?? node.text) === name;
    const key = everyNode(JSON.parse(this.view()).tree).find(isIt)?.attributes?.["data-key"];
    this.handle(JSON.stringify({ event: "control", key, value: "" }), new Uint8Array());
    this.view();
  }

  /** Its caption, if that is new since the last time. The voice would word it by the clock. */
  said() {
    const news = everyNode(JSON.parse(this.view()).tree).find((node) => node.attributes?.class === "news");
    const [last, words] = [this.#caption, news?.children?.[0]];
    host.effects.length = 0;
    this.#caption = words?.attributes?.["data-key"] ?? last;
    return (this.#caption !== last && words?.text) || "";
  }
}
