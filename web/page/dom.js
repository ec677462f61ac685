// Brings the document into line with the engine's tree. Elements are kept wherever they can be, and with them the
// focus and a screen reader's place. Words only ever become text.

/** @import { Tree } from "./protocol.js" */

const SVG = "http://www.w3.org/2000/svg";
const FOCUSABLE = "button:not([aria-disabled]), input, textarea";

/** The address of each picture that the engine has handed over. @type {Map<string, string>} */
export const pictures = new Map();
/** When each element came into the document. @type {WeakMap<Element, number>} */
export const appearedAt = new WeakMap();
/** @type {WeakMap<Element, Tree>} */
const shown = new WeakMap();

/** @param {Tree | undefined} tree */
const identity = (tree) => `${tree?.tag} ${tree?.attributes?.["data-key"] ?? tree?.attributes?.class}`;

/** @param {HTMLElement} root @param {Tree} tree @param {(control: Element) => boolean} isBeingEdited */
export function render(root, tree, isBeingEdited) {
  const [focused, screen] = [document.activeElement, root.querySelector("main")];
  const around = [];
  for (let inner = focused; inner?.parentElement; inner = inner.parentElement) {
    around.push({ outer: inner.parentElement, place: [...inner.parentElement.children].indexOf(inner) });
  }
  patchChildren(root, tree.children ?? [], isBeingEdited);

  if (screen && !screen.isConnected) {
    scrollTo(0, 0);
    root.querySelector("h1")?.focus();
  } else if (focused && !focused.isConnected && document.activeElement === document.body) {
    // The focus goes to whatever took the control's place, or else to the nearest.
    const places = around
      .filter(({ outer }) => outer.isConnected)
      .flatMap(({ outer, place }) => [outer.children[place], outer]);
    const heir = places.map((near) => (near?.matches(FOCUSABLE) ? near : near?.querySelector(FOCUSABLE))).find(Boolean);
    if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  }
  for (const dialog of root.querySelectorAll("dialog")) if (!dialog.open) dialog.showModal();
}

/** @param {Element} parent @param {Tree[]} trees @param {(control: Element) => boolean} isBeingEdited */
function patchChildren(parent, trees, isBeingEdited) {
  const spare = [...parent.children];
  const elements = trees.map((tree) => {
    const index = spare.findIndex((element) => identity(shown.get(element)) === identity(tree));
    if (index >= 0) return spare.splice(index, 1)[0];
    const isDrawn = tree.tag === "svg" || parent.namespaceURI === SVG;
    const element = isDrawn ? document.createElementNS(SVG, tree.tag) : document.createElement(tree.tag);
    appearedAt.set(element, performance.now());
    return element;
  });
  for (const element of spare) {
    // Closing gives the focus back to what opened it.
    if (element instanceof HTMLDialogElement) element.close();
    element.remove();
  }
  elements.forEach((element, index) => {
    patch(element, trees[index], isBeingEdited);
    if (parent.children[index] !== element) parent.insertBefore(element, parent.children[index] ?? null);
  });
}

/** @param {Element} element @param {Tree} tree @param {(control: Element) => boolean} isBeingEdited */
function patch(element, tree, isBeingEdited) {
  const { attributes: before = {}, text: said } = shown.get(element) ?? {};
  const { attributes = {}, text, children = [] } = tree;
  shown.set(element, tree);
  for (const name of Object.keys(before)) if (!(name in attributes)) element.removeAttribute(name);
  for (const [name, value] of Object.entries(attributes)) if (before[name] !== value) set(element, name, value);
  if (text !== said) element.textContent = text ?? "";
  if (text === undefined) patchChildren(element, children, isBeingEdited);

  if (!("value" in element) || element instanceof HTMLButtonElement || isBeingEdited(element)) return;
  if ("value" in attributes && element.value !== attributes.value) element.value = attributes.value;
  if (element instanceof HTMLInputElement) element.checked = "checked" in attributes;
}

/** @param {Element} element @param {string} name @param {string} value */
function set(element, name, value) {
  // The content security policy lets a script set a style, but not the attribute.
  if (name === "style" && element instanceof HTMLElement) element.style.cssText = value;
  else if (name === "src") element.setAttribute(name, pictures.get(value) ?? "");
  else element.setAttribute(name, value);
}
