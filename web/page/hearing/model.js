// Fetches the speech model from this site, once, and not with the rest of it.

import { MODEL } from "./parts.js";

const urlOf = (/** @type {string} */ hash) => new URL(`${hash}.bin`, import.meta.url).href;

/** @param {Blob} blob */
async function sha256(blob) {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A host or a school's filter may answer with a page of its own, so only what has the right hash is kept.
 * @param {string} hash @param {Cache} cache */
async function fetchPart(hash, cache) {
  const kept = await cache.match(urlOf(hash));
  if (kept) return kept.blob();
  const part = await (await fetch(urlOf(hash), { cache: "no-store" })).blob();
  if ((await sha256(part)) !== hash) throw new Error("a part of the speech model came damaged");
  // With no room to keep it, it still serves this visit.
  await cache.put(urlOf(hash), new Response(part)).catch(() => {});
  return part;
}

export async function fetchModel() {
  const cache = await caches.open("pugeye hearing");
  // Other sites may share this origin's caches.
  const [folder, wanted] = [new URL(".", import.meta.url).href, [...MODEL.tokens, ...MODEL.weights].map(urlOf)];
  for (const { url } of await cache.keys())
    if (url.startsWith(folder) && !wanted.includes(url)) await cache.delete(url);
  const join = async (/** @type {string[]} */ hashes) => {
    const parts = [];
    for (const hash of hashes) parts.push(await fetchPart(hash, cache));
    return new Blob(parts);
  };
  return { tokens: await join(MODEL.tokens), weights: await join(MODEL.weights) };
}
