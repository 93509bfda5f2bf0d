import { animate, find, make } from "./dom.js";

/** The server said no. */
export class Refusal extends Error {
  /** @param {{code: string, message: string}} error */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/**
 * A short message that goes away by itself, and that screen readers hear.
 * @param {string} text
 */
export function toast(text) {
  const note = make("p", { class: "toast" }, text);
  const tray = find(document, "#toasts");
  // An open dialog covers everything outside it.
  const dialog = document.querySelector("dialog[open]");
  if (dialog) dialog.append(make("div", { class: "toasts", role: "alert" }, note));
  else tray.replaceChildren(...[...tray.children].slice(-1), note);
  setTimeout(() => note.remove(), 3000 + 40 * text.length);
}

/**
 * For a promise's `catch`.
 * @param {unknown} error
 */
export function showRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
  toast(error.message);
}

/**
 * Tell screen readers alone.
 * @param {string} text
 */
export function announce(text) {
  const region = find(document, "#announcer");
  region.append(make("p", {}, text));
  while (region.children.length > 6) region.firstElementChild?.remove();
}

/**
 * Ask in the page.
 * @param {string} question
 * @param {string[]} answers
 * @returns {Promise<number | null>} which answer, or null if the dialog was dismissed
 */
export function choose(question, answers) {
  const dialog = find(document, "#question", HTMLDialogElement);
  find(dialog, "h2").textContent = question;
  const kind = answers.length === 1 ? "button primary" : "button";
  const buttons = answers.map((text, value) => make("button", { class: kind, value }, text));
  find(dialog, "[data-answers]").replaceChildren(...buttons);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    const answer = () => resolve(dialog.returnValue === "" ? null : Number(dialog.returnValue));
    dialog.addEventListener("close", answer, { once: true });
  });
}

/**
 * @param {string} question
 * @param {string} yes
 */
export async function confirmed(question, yes) {
  return (await choose(question, [yes])) !== null;
}

/**
 * Show a refusal in a form's `[data-error]`, and shake the field that it is about.
 * @param {unknown} error
 * @param {HTMLInputElement} field
 */
export function showRefusalAt(error, field) {
  if (!(error instanceof Refusal && field.form)) throw error;
  find(field.form, "[data-error]").textContent = error.message;
  animate(field, "shake");
}
