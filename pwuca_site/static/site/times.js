import { findAll } from "./dom.js";

// The browser's own variant of the page's language, which knows how its dates are written.
const language = document.documentElement.lang;
const locale = navigator.languages.find((each) => each.startsWith(language)) ?? language;

/**
 * By the reader's own clock, which the server does not know on a first visit.
 * @param {ParentNode} part
 */
export function showTimes(part) {
  const style = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
  for (const time of findAll(part, "time[datetime]"))
    time.textContent = new Date(time.getAttribute("datetime") ?? "").toLocaleString(locale, style);
}
