import { make } from "./dom.js";
import { toast } from "./feedback.js";
import { gettext } from "./i18n.js";

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Plain HTTP has no clipboard API.
    const focused = document.activeElement;
    const box = make("textarea", { class: "visually-hidden", readonly: true }, text);
    (document.querySelector("dialog[open]") ?? document.body).append(box);
    box.select();
    const isCopied = document.execCommand("copy");
    box.remove();
    if (focused instanceof HTMLElement) focused.focus();
    if (!isCopied) return toast(gettext("This browser would not copy. Select the text instead."));
  }
  toast(gettext("Copied."));
}

/**
 * The phone's share sheet where there is one, and otherwise the clipboard.
 * @param {string} text
 */
export async function share(text) {
  if (!navigator.share || !matchMedia("(pointer: coarse)").matches) return copy(text);
  await navigator
    .share({ text })
    .catch((error) => (error.name === "AbortError" ? undefined : copy(text)));
}
