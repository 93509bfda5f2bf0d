import { deviceStore } from "./storage.js";

/**
 * The element that the page's markup promises.
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} [type]
 * @returns {T}
 */
export function find(root, selector, type) {
  const found = root.querySelector(selector);
  if (!found || (type && !(found instanceof type))) throw new Error(`Missing ${selector}`);
  return /** @type {T} */ (found);
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
export function findAll(root, selector) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * A new element. Strings become text, never markup; false and null attributes are left out.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number | boolean | null>} [attributes]
 * @param {...(string | Node)} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null && value !== false)
      element.setAttribute(name, value === true ? "" : `${value}`);
  }
  element.append(...children);
  return element;
}

/**
 * One of site/icons.css. With no label, it is only decoration.
 * @param {string} name
 * @param {string} [label]
 */
export function icon(name, label) {
  return make("span", {
    class: `icon icon-${name}`,
    ...(label && { role: "img", "aria-label": label }),
  });
}

/**
 * Handle clicks on whatever matches `selector` inside `root`, now or later.
 * @param {HTMLElement | Document} root
 * @param {string} selector
 * @param {(target: HTMLElement, event: Event) => void} handler
 */
export function onClick(root, selector, handler) {
  root.addEventListener("click", (event) => {
    const target = event.target instanceof Element && event.target.closest(selector);
    if (target instanceof HTMLElement) handler(target, event);
  });
}

/**
 * Handle keys that are meant for the game: not shortcuts, typing in a field, or a dialog's.
 * @param {(event: KeyboardEvent) => void} handler
 */
export function onGameKey(handler) {
  document.addEventListener("keydown", (event) => {
    // Ctrl with Alt is AltGr, which types letters.
    const isShortcut = event.metaKey || event.ctrlKey !== event.altKey;
    const isTyping =
      event.target instanceof Element && event.target.closest("input, textarea, select");
    const isOnBoard = event.target instanceof Element && event.target.closest(".board");
    // Speech input can type stray letters, so those outside the board can be turned off.
    if (event.key.length === 1 && !isOnBoard && !deviceStore.get("typing", true)) return;
    if (!isShortcut && !isTyping && !document.querySelector("dialog[open]")) handler(event);
  });
}

/**
 * Focus the field that the game now waits on. Whoever is in mid-sentence in the chat gets there
 * when that message is sent.
 * @param {HTMLInputElement} field
 */
export function askFor(field) {
  const active = document.activeElement;
  if (active instanceof HTMLInputElement && active.type === "text" && active.value.trim())
    active.form?.addEventListener("submit", () => field.focus(), { once: true });
  else field.focus();
}

/**
 * Play a CSS animation, even if it has just played.
 * @param {Element} element
 * @param {string} className
 */
export function animate(element, className) {
  element.classList.remove(className);
  element.getBoundingClientRect();
  element.classList.add(className);
  element.addEventListener("animationend", function stop({ target }) {
    // The event bubbles, and a child's animation may end first.
    if (target !== element) return;
    element.classList.remove(className);
    element.removeEventListener("animationend", stop);
  });
}

/**
 * Mark `element` as busy while `work` runs. If it is busy already, as on a double tap, do nothing.
 * @param {Element} element
 * @param {() => Promise<unknown>} work
 */
export async function whileBusy(element, work) {
  if (element.ariaBusy) return;
  element.ariaBusy = "true";
  try {
    await work();
  } finally {
    element.ariaBusy = null;
  }
}
