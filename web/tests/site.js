// The built site in a real browser, served as a plain host would: under a sub-path, with no special headers.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";

import axe from "axe-core";
import { chromium } from "playwright-core";

import { SETTLING_MS } from "../page/taps.js";

/** @import { AddressInfo } from "node:net" */
/** @import { Browser, BrowserContextOptions, Locator, Page } from "playwright-core" */

export const TARGET = path.resolve(import.meta.dirname, "../..", process.env.CARGO_TARGET_DIR ?? "target");
export const SITE = path.join(TARGET, "web");
export const UPRIGHT = { width: 360, height: 640 };
export const SIDEWAYS = { width: 640, height: 360 };
export const TWO_PLAYERS = {
  "config/settings.toml": `version = 1
    camera = { source = "" }
    dog_rush.players = [{ name = "Ana", seat = 9 }, { name = "Ben", seat = 3 }]`,
};
const SUB_PATH = "/family/pugeye/";
/** Nothing waits this long unless it has failed, however slow the machine. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 180_000);

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export const onPath = (/** @type {string} */ program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

/** `extras` are further files, by name: each a path, or the contents. @param {Record<string, string | Buffer>} extras */
export async function serve(extras = {}) {
  /** @type {string[]} */
  const missing = [];
  const server = createServer(async ({ url = "" }, response) => {
    const name = path.normalize(url.split("?")[0]).slice(SUB_PATH.length) || "index.html";
    const file = extras[name] ?? path.join(SITE, name);
    const body = url.startsWith(SUB_PATH) && (typeof file === "string" ? await readFile(file).catch(() => null) : file);
    if (!body) missing.push(url);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[path.extname(name)] ?? "application/octet-stream" });
    response.end(body || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}`;
  return { origin, url: origin + SUB_PATH, missing, close: () => server.close().closeAllConnections() };
}

/** With neither, the camera and the microphone are refused.
 * @param {string} [film] a .y4m file @param {string} [sound] a .wav file */
export function launchChromium(film, sound) {
  const args = ["--disable-gpu", "--disable-quic", "--use-fake-device-for-media-stream"];
  if (film || sound) args.push("--use-fake-ui-for-media-stream");
  if (film) args.push(`--use-file-for-fake-video-capture=${film}`);
  if (sound) args.push(`--use-file-for-fake-audio-capture=${sound}`);
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium"), args });
}

/** Notes what the page says, and whether it keeps the screen on, in place of a voice and a screen. */
function standIn() {
  const notes = { spoken: /** @type {string[]} */ ([]), locks: 0 };
  Object.assign(globalThis, { notes });
  const voice = (/** @type {string} */ lang) => ({ lang, localService: true, default: false, name: "", voiceURI: "" });
  speechSynthesis.getVoices = () => ["en-GB", "fr-FR"].map(voice);
  // An utterance takes only the browser's own voices.
  Object.defineProperty(SpeechSynthesisUtterance.prototype, "voice", { value: null, writable: true });
  speechSynthesis.speak = (utterance) => {
    notes.spoken.push(utterance.text);
    setTimeout(() => utterance.dispatchEvent(new Event("end")));
  };
  const request = async () => {
    notes.locks++;
    return { released: false, release: async () => void notes.locks-- };
  };
  Object.defineProperty(navigator, "wakeLock", { value: { request }, configurable: true });
}

/** A script for a phone that says it has so many cores, and too little memory for 1080p. @param {number} count */
export const withCores = (count) =>
  `Object.defineProperties(navigator, { hardwareConcurrency: { value: ${count} }, deviceMemory: { value: 4 } });`;

/** One phone, with the page open. */
export class Phone {
  /** @type {string[]} */
  requests = [];
  /** @type {string[]} */
  errors = [];

  /** @param {Browser} browser @param {Page} page @param {Awaited<ReturnType<typeof serve>>} host */
  constructor(browser, page, host) {
    this.browser = browser;
    this.page = page;
    this.host = host;
    page.context().on("request", (request) => this.requests.push(request.url()));
    page.on("pageerror", (error) => this.errors.push(String(error)));
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
    page.setDefaultTimeout(PATIENCE_MS);
  }

  /** @param {{ film?: string, browser?: Browser, extras?: Record<string, string | Buffer>, files?: Record<string, string>, script?: string | (() => void) } & BrowserContextOptions} options */
  static async open({ film, browser, extras, files, script, ...options } = {}) {
    browser ??= await launchChromium(film);
    const context = await browser.newContext({ viewport: UPRIGHT, hasTouch: true, locale: "en-GB", ...options });
    const page = await context.newPage();
    const phone = new Phone(browser, page, await serve(extras));
    await page.addInitScript(standIn);
    if (script) await page.addInitScript(script);
    await page.goto(phone.host.url);
    if (files) {
      await phone.button("History").waitFor();
      await phone.store(files);
      await page.reload();
    }
    return phone;
  }

  /** Opens a phone for one test, which fails too if the page goes anywhere else, logs an error or fails an inspection.
   * @param {Parameters<typeof Phone.open>[0]} options @param {(phone: Phone) => Promise<void>} use */
  static async during(options, use) {
    const phone = await Phone.open(options);
    try {
      await use(phone);
      assert.deepEqual([...phone.errors, ...phone.host.missing], []);
      assert(
        phone.requests.some((url) => url.endsWith(".wasm")),
        "the worker's requests are seen too",
      );
      assert.deepEqual(
        phone.requests.filter((url) => new URL(url).origin !== phone.host.origin),
        [],
      );
    } catch (error) {
      console.error(phone.errors, await phone.page.locator("body").ariaSnapshot(), await phone.spoken());
      throw error;
    } finally {
      await phone.close();
    }
  }

  async close() {
    await this.browser.close();
    this.host.close();
  }

  /** In the dialog, if one is open. @param {string | RegExp} name */
  button(name) {
    const within = this.page.locator("dialog[open], #app:not(:has(dialog[open]))").last();
    return within.getByRole("button", { name, exact: true }).first();
  }

  /** Presses each in turn, and waits for the engine to have taken it. @param {(string | RegExp)[]} names */
  async tap(...names) {
    for (const name of names) {
      await this.#aimAt(this.button(name));
      await this.page.locator(".waiting").waitFor({ state: "detached" });
    }
  }

  /** @param {string} label of a checkbox */
  async tick(label) {
    await this.#aimAt(this.page.getByText(label, { exact: true }));
    await this.page.getByLabel(label).and(this.page.locator(":checked")).waitFor();
  }

  /** As a person does, who sees a control before tapping it. @param {Locator} control */
  async #aimAt(control) {
    for (let seen; !(await seen?.evaluate((element) => element.isConnected)); await pause(SETTLING_MS + 50))
      seen = await control.elementHandle();
    await control.click();
  }

  /** @param {string | RegExp} text */
  sees(text) {
    return this.page.getByText(text).first().waitFor({ state: "attached" });
  }

  /** @returns {Promise<string[]>} */
  spoken() {
    return this.page.evaluate("notes.spoken");
  }

  /** The voice follows the caption a sentence at a time. @param {RegExp} words */
  hears(words) {
    return this.until(`${words}.test(notes.spoken.join(" "))`);
  }

  /** The page's security policy forbids Playwright's own way of waiting for an expression. @param {string} expression */
  async until(expression) {
    for (const end = Date.now() + PATIENCE_MS; !(await this.page.evaluate(expression)); await pause(100))
      assert(Date.now() < end, `it never came true that ${expression}`);
  }

  scores() {
    return this.page.locator(".scores .unseen").allTextContents();
  }

  /** The page's files, by path. @returns {Promise<Record<string, string>>} */
  stored() {
    return this.page.evaluate(async (url) => {
      /** @type {typeof import("../page/store.js")} */
      const store = await import(url);
      return Object.fromEntries(
        (await store.readAll()).map(([name, bytes]) => [name, new TextDecoder().decode(bytes)]),
      );
    }, `${this.host.url}store.js`);
  }

  /** Puts files there for the next time that the page opens. @param {Record<string, string>} files */
  store(files) {
    return this.page.evaluate(
      async ({ url, files }) => {
        /** @type {typeof import("../page/store.js")} */
        const store = await import(url);
        await store.write(new Map(Object.entries(files).map(([name, text]) => [name, new TextEncoder().encode(text)])));
      },
      { url: `${this.host.url}store.js`, files },
    );
  }

  /** @param {string} name of the button @returns {Promise<string>} the file that it saves */
  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.tap(name)]);
    return readFile(await download.path(), "utf8");
  }

  /** Holds the screen, upright and sideways, to axe and to its size. SCREENSHOTS names a folder for its pictures.
   * @param {string} name */
  async inspect(name) {
    for (const viewport of [SIDEWAYS, UPRIGHT]) {
      await this.page.setViewportSize(viewport);
      const folder = process.env.SCREENSHOTS;
      if (folder)
        await this.page.screenshot({ path: `${folder}/${name}-${viewport.width}.png`, animations: "disabled" });
      for (const misfit of await this.page.evaluate(misfits))
        this.errors.push(`${name}, ${viewport.width} wide: ${misfit}`);
    }
    await this.page.evaluate(axe.source);
    /** @type {axe.AxeResults} */
    const { violations } = await this.page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })");
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    for (const { id, nodes } of serious)
      this.errors.push(`${name}: ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
  }
}

/** What is too small for a child's finger, or does not fit the screen. */
function misfits() {
  const { scrollWidth, scrollHeight, dataset } = document.documentElement;
  const targets = [...document.querySelectorAll("#app :is(button:not(.piece), label, select, [type=text])")];
  const isSmall = (/** @type {DOMRect} */ { width, height }) => width > 0 && Math.min(width, height) < 43.5;
  const found = targets.filter((target) => isSmall(target.getBoundingClientRect())).map((target) => target.outerHTML);
  if (scrollWidth > innerWidth) found.push("it scrolls sideways");
  if (document.querySelector(".play") && scrollHeight > innerHeight) found.push("the match scrolls");
  // A notice and large text may leave too little room for every answer at once.
  if (dataset.text === "100" && !document.querySelector(".notice > *"))
    for (const { className, scrollHeight, clientHeight } of document.querySelectorAll(
      ":is(.stage, .table):has(button)",
    ))
      if (scrollHeight > clientHeight + 4) found.push(`the ${className} scrolls`);
  const notice = document.querySelector(".notice")?.getBoundingClientRect().bottom ?? 0;
  for (const part of document.querySelectorAll(".scores, .caption")) {
    const { top, bottom } = part.getBoundingClientRect();
    if (top < notice || bottom > innerHeight) found.push(`the ${part.className} is out of view`);
  }
  return found;
}
