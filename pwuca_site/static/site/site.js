// What every page does, by data attributes.
import { find, findAll, onClick, whileBusy } from "./dom.js";
import { confirmed, showRefusal, toast } from "./feedback.js";
import { formKey, getMarkup, renewFormKey, sendForm } from "./http.js";
import { copy, share } from "./sharing.js";
import { tabStore } from "./storage.js";
import { showTimes } from "./times.js";
import { openWord } from "./words.js";

/**
 * Keep something that the server needs to draw pages.
 * @param {string} name
 * @param {string | undefined} value
 */
function setCookie(name, value) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP
  document.cookie = `${name}=${value}; path=/; max-age=31536000; samesite=lax`;
}

setCookie("zone", Intl.DateTimeFormat().resolvedOptions().timeZone);

if (tabStore.get("queued", false)) import("../friends/queue.js");

onClick(document, "[data-word]", (link, event) => {
  event.preventDefault();
  openWord(link.dataset.word ?? "", link.getAttribute("href") ?? undefined);
});

onClick(document, "[data-share]", (button) => share(button.dataset.share ?? ""));

onClick(document, "[data-copy]", (button) => copy(button.dataset.copy ?? ""));

// The server knows neither the fragment, such as a replay's move, nor where a script has gone since.
document.addEventListener("submit", ({ target: form }) => {
  const field = form instanceof HTMLFormElement && form.querySelector("[data-here]");
  if (field) field.setAttribute("value", location.pathname + location.search + location.hash);
});

onClick(document, "[data-open]", (button, event) => {
  event.preventDefault();
  find(document, `#${button.dataset.open}`, HTMLDialogElement).showModal();
});

onClick(document, "[data-back]", (_link, event) => {
  if (history.length < 2) return;
  event.preventDefault();
  history.back();
});

onClick(document, "[data-set-theme]", (button) => {
  const theme = button.dataset.setTheme;
  setCookie("theme", theme);
  document.documentElement.dataset.theme = theme;
  for (const each of findAll(document, "[data-set-theme]")) each.ariaPressed = `${each === button}`;
});

document.addEventListener("click", ({ target }) => {
  // A dialog's own padding is inside a child, so a click on the dialog is on its backdrop.
  if (target instanceof HTMLDialogElement) target.close();
  for (const menu of findAll(document, "details.menu[open]")) {
    if (target instanceof Element && !menu.querySelector("summary")?.contains(target)) {
      menu.removeAttribute("open");
    }
  }
});

// A menu near the bottom would open out of sight. The event does not bubble.
document.addEventListener(
  "toggle",
  ({ target }) => {
    if (target instanceof HTMLDetailsElement && target.open && target.matches(".menu")) {
      target.lastElementChild?.scrollIntoView({ block: "nearest" });
    }
  },
  true,
);

document.addEventListener("keydown", ({ key }) => {
  const menu = document.querySelector("details.menu[open]");
  if (key !== "Escape" || !menu) return;
  menu.removeAttribute("open");
  menu.querySelector("summary")?.focus();
});

// A form marked data-inline is sent without leaving the page, and a refusal becomes a toast.
document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement && "inline" in form.dataset)) return;
  event.preventDefault();
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  // Not multipart, which Django cannot read when it has no fields.
  const body = new URLSearchParams(
    [...new FormData(form)].map(([name, value]) => [name, `${value}`]),
  );
  if (submitter instanceof HTMLButtonElement && submitter.name)
    body.append(submitter.name, submitter.value);
  const question = submitter?.dataset.confirm;
  if (form.ariaBusy || (question && !(await confirmed(question, submitter.textContent.trim()))))
    return;
  await whileBusy(form, async () => {
    const { message, to } = await sendForm(url, body);
    if (message) toast(message);
    if (to) location.assign(to);
    if (form.dataset.inline === "remove") form.remove();
    // The part of the page that the form changes says where it is drawn afresh.
    const part = form.closest("[data-redraw]");
    if (part) part.replaceWith(await getMarkup(part.getAttribute("data-redraw") ?? ""));
  }).catch(showRefusal);
});

showTimes(document);

// Back shows a form with its old CSRF token, so the key tells a new game from a second copy.
document.addEventListener("submit", ({ target: form, defaultPrevented }) => {
  if (!(form instanceof HTMLFormElement) || form.method !== "post" || defaultPrevented) return;
  form.addEventListener("formdata", ({ formData }) => formData.set("form_key", formKey()), {
    once: true,
  });
});

// A page that was not reached by Back is an answer, or a fresh start.
const [arrival] = performance.getEntriesByType("navigation");
if (!(arrival instanceof PerformanceNavigationTiming && arrival.type === "back_forward")) {
  renewFormKey();
}

// It is missing on plain HTTP, and a private window may refuse. The site works without it.
addEventListener("load", () =>
  navigator.serviceWorker?.register("/service-worker.js").catch(() => {}),
);
