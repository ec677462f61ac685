// Joins the engine to the document, the camera and the voice. It decides nothing about any game.

/** @import { Parcel, View, Wants } from "./protocol.js" */

import { keepAwake } from "./awake.js";
import { BUILD } from "./build.js";
import { followCaption } from "./captions.js";
import { pictures, render } from "./dom.js";
import { Outlet, runFeed } from "./feeds/feed.js";
import { endStandby } from "./feeds/standby.js";
import { Listener } from "./hearing/listener.js";
import { Input } from "./input.js";
import { Link } from "./link.js";
import { Monitor } from "./monitor.js";
import { Speech } from "./speech.js";

const TICK_MS = 100;
const SECOND_TAB_MS = 1500;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [app, porch] = [byId("app"), byId("porch")];
const darkness = matchMedia("(prefers-color-scheme: dark)");

/** @param {string} id of the words to show while the engine is not running */
function tellOnPorch(id) {
  for (const each of ["loading", "second-tab", "stopped"]) byId(each).hidden = each !== id;
}

class App {
  #link = new Link(this.#follow.bind(this), this.#stop.bind(this));
  #input = new Input(app, this.#link);
  #speech = new Speech();
  #listener = new Listener(this.#link);
  #monitor = new Monitor();
  #outlet = new Outlet("null", this.#link, this.#monitor);
  /** @type {View | undefined} */
  #view;
  #isTicking = false;

  constructor() {
    darkness.onchange = () => this.#dress();
  }

  /** @param {Parcel[]} effects @param {View | undefined} view */
  #follow(effects, view) {
    for (const effect of effects) this.#carryOut(effect);
    if (!view) return;
    if (!this.#view) {
      porch.hidden = true;
      // Only now, so that the engine is not downloaded twice at once.
      navigator.serviceWorker?.register(`offline.js?${BUILD}`).catch(() => {});
    }
    this.#view = view;
    this.#dress();
    render(app, view.tree, this.#input.isBeingEdited);
    followCaption();
    this.#input.guardBack();
    this.#provide(view.wants);
  }

  #dress() {
    const root = document.documentElement;
    for (const [name, value] of Object.entries(this.#view?.root ?? {})) root.setAttribute(name, value);
    if (root.dataset.look === "system" && darkness.matches) root.dataset.look = "dark";
  }

  /** @param {Wants} wants */
  #provide(wants) {
    const order = JSON.stringify(wants.feed);
    const isNew = order !== this.#outlet.order;
    if (isNew) {
      this.#outlet.close();
      this.#monitor.forget();
      this.#outlet = new Outlet(order, this.#link, this.#monitor);
    }
    this.#outlet.pace = wants.pace;
    this.#outlet.tempo = wants.tempo;
    this.#outlet.holdsTurn = wants.holds_turn;
    if (isNew && wants.feed) runFeed(wants.feed, this.#input.media, this.#outlet);
    if (!wants.standby) endStandby();
    this.#monitor.follow(wants);
    this.#listener.follow(wants.vocabulary);
    keepAwake(wants.awake);
    if (wants.ticks && !this.#isTicking) this.#tick();
  }

  async #tick() {
    this.#isTicking = true;
    for (let last = performance.now(); this.#view?.wants.ticks;) {
      await new Promise((resolve) => setTimeout(resolve, TICK_MS));
      const elapsed_s = (performance.now() - last) / 1000;
      last = performance.now();
      // The clock stands still during a phone call.
      if (!document.hidden) await this.#link.tell({ event: "tick", elapsed_s: Math.min(elapsed_s, 1) });
    }
    this.#isTicking = false;
  }

  /** @param {Parcel} parcel */
  #carryOut(parcel) {
    const address = (/** @type {string} */ type) => URL.createObjectURL(new Blob([parcel.bytes], { type }));
    switch (parcel.effect) {
      case "picture":
        return pictures.set(parcel.name, address(parcel.type));
      case "forget":
        URL.revokeObjectURL(pictures.get(parcel.name) ?? "");
        return pictures.delete(parcel.name);
      case "download": {
        const link = Object.assign(document.createElement("a"), { href: address(parcel.type), download: parcel.name });
        link.click();
        return setTimeout(URL.revokeObjectURL, 60_000, link.href);
      }
      case "retry":
        return dispatchEvent(new Event("retry"));
      case "ask-for-microphone":
        return this.#listener.askLeave();
      case "record":
        return this.#listener.record(parcel, () => this.#speech.signal(parcel.cue, parcel.volume));
      case "persist":
        return navigator.storage?.persist?.().catch(() => {});
      case "scroll-up":
        return scrollTo(0, 0);
      case "sound":
        return this.#speech.keep(parcel.name, new Float32Array(parcel.bytes.buffer), parcel.rate);
      case "cue":
        return this.#speech.play(parcel.name, parcel.volume);
      case "speak":
        return this.#speech
          .say(parcel)
          .then((voiced) => this.#link.tell({ event: "spoken", number: parcel.number, voiced }));
    }
  }

  /** @param {string} cause */
  #stop(cause) {
    this.#outlet.close();
    endStandby();
    this.#listener.follow(null);
    keepAwake(false);
    app.replaceChildren();
    porch.hidden = false;
    byId("cause").textContent = cause;
    tellOnPorch("stopped");
  }
}

// Two tabs would each write their own idea of the same match.
const waiting = setTimeout(tellOnPorch, SECOND_TAB_MS, "second-tab");
function start() {
  clearTimeout(waiting);
  tellOnPorch("loading");
  new App();
  return new Promise(() => {});
}
if (navigator.locks) navigator.locks.request("pugeye", start);
else start();
