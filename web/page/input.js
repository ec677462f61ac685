// Passes taps, typing, keys and chosen files to the engine.

/** @import { Link } from "./link.js" */

import { Taps } from "./taps.js";

/** One more than the engine takes, so that it can say that a file is too large. */
const MOST_FILE_BYTES = (16 << 20) + 1;

export class Input {
  #link;
  #taps = new Taps();
  #isStepping = false;
  /** The number of the request that carried each control's last edit. @type {WeakMap<Element, number>} */
  #edits = new WeakMap();
  /** The photo or clip that was chosen last. It never goes to the engine whole. @type {File | undefined} */
  media;

  /** @param {HTMLElement} root @param {Link} link */
  constructor(root, link) {
    this.#link = link;
    root.addEventListener("click", (event) => (this.#taps.admits(event) ? this.#click(event) : event.preventDefault()));
    root.addEventListener("input", ({ target }) => this.#edit(/** @type {HTMLInputElement} */ (target)));
    root.addEventListener("change", ({ target }) => this.#choose(/** @type {HTMLInputElement} */ (target)));
    root.addEventListener("cancel", (event) => this.#cancel(event), true);
    document.addEventListener("keydown", (event) => this.#press(event));
    root.addEventListener(
      "keyup",
      ({ key, target }) => key === "Tab" && this.#name(/** @type {HTMLElement} */ (target)),
    );
    addEventListener("popstate", () => this.#goBack());
  }

  /** Whether the engine has yet to hear of an edit, so that its view is behind. @param {Element} control */
  isBeingEdited = (control) => !this.#link.hasHandled(this.#edits.get(control) ?? 0);

  /** @param {HTMLElement} control @param {string} value @param {Uint8Array} [bytes] */
  #send(control, value = "", bytes) {
    return this.#link.tell({ event: "control", key: control.dataset.key ?? "", value }, { bytes });
  }

  /** @param {MouseEvent} event */
  async #click({ target, clientX, clientY }) {
    const control = target instanceof Element && target.closest("button, [data-pointable]");
    if (!(control instanceof HTMLElement) || control.matches("[aria-disabled], .waiting")) return;
    const { left, top, width, height } = control.getBoundingClientRect();
    // While the engine is busy, the tap shows that it was felt, and a second one is not counted.
    control.classList.add("waiting");
    await this.#send(control, JSON.stringify([(clientX - left) / width, (clientY - top) / height]));
    control.classList.remove("waiting");
  }

  /** @param {HTMLInputElement} control */
  #edit(control) {
    if (control.type === "file") return;
    this.#send(control, control.type === "checkbox" ? String(control.checked) : control.value);
    this.#edits.set(control, this.#link.sent);
  }

  /** @param {HTMLInputElement} control */
  async #choose(control) {
    const files = [...(control.files ?? [])];
    if (files.length) control.value = "";
    for (const file of files) {
      if ("media" in control.dataset) {
        this.media = file;
        const isClip = file.type.startsWith("video/") || /\.(mp4|mov|m4v|webm|mkv|avi|3gp)$/i.test(file.name);
        await this.#send(control, isClip ? "clip" : "photo");
      } else {
        await this.#send(control, file.name, new Uint8Array(await file.slice(0, MOST_FILE_BYTES).arrayBuffer()));
      }
    }
  }

  /** @param {HTMLElement} control */
  #name(control) {
    const name = control.ariaLabel ?? (control.closest("label") ?? control).textContent ?? "";
    const isChosen = control.matches("[aria-pressed=true], [aria-current]") || null;
    this.#link.tell({
      event: "focus",
      name,
      is_on: control.matches("[type=checkbox]") ? control.matches(":checked") : isChosen,
    });
  }

  /** Gives the browser's Back one step of ours to take, for as long as there is anywhere to go back to. */
  guardBack() {
    const isAway = document.querySelector("dialog, #app main:not(.home)") !== null;
    if (this.#isStepping || isAway === Boolean(history.state)) return;
    if (isAway) return history.pushState(true, "");
    this.#isStepping = true;
    history.back();
  }

  async #goBack() {
    const [wasOurs, dialog] = [this.#isStepping, [...document.querySelectorAll("dialog")].at(-1)];
    this.#isStepping = true;
    if (!wasOurs) await (dialog ? this.#send(dialog) : this.#link.tell({ event: "key", key: "back", covered: false }));
    this.#isStepping = false;
    this.guardBack();
  }

  /** @param {Event} event */
  #cancel(event) {
    if (!(event.target instanceof HTMLDialogElement)) return;
    event.preventDefault();
    this.#send(event.target);
  }

  /** @param {KeyboardEvent} event */
  #press({ key, code, target, ctrlKey, metaKey, altKey, repeat }) {
    const isTyping = target instanceof Element && target.matches("textarea, input[type=text]");
    if (isTyping || altKey || metaKey || repeat || key.length > 1) return;
    // A French keyboard gives its digits only with Shift.
    const plain = code.match(/^Digit(\d)$/)?.[1] ?? key.toLowerCase();
    const covered = document.querySelector("dialog") !== null;
    this.#link.tell({ event: "key", key: ctrlKey ? `ctrl+${plain}` : plain, covered });
  }
}
