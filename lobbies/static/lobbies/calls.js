// On any page, tells a seated player that their game has begun.
import { find, findAll, make } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { listen } from "../site/me.js";
import { tabStore } from "../site/storage.js";

const followed = document.querySelector('[data-region="facts"]')?.getAttribute("data-lobby-id");
/** @type {Set<string> | null} The games that need no banner, or no second one. */
let known = null;

/** @param {Json[]} calls */
function show(calls) {
  // A game that begins later is news here, even if another tab has gone to it.
  known ??= new Set(calls.filter(({ opened }) => opened).map(({ game_id }) => game_id));
  for (const old of findAll(document, "[data-call]"))
    if (!calls.some(({ game_id }) => game_id === old.dataset.call)) old.remove();
  for (const call of calls) {
    const isSkipped = `${call.lobby}` === followed || tabStore.get(`called:${call.game_id}`, false);
    if (!isSkipped && !known.has(call.game_id)) find(document, "#notices").append(banner(call));
    known.add(call.game_id);
  }
}

/** @param {Json} call */
function banner({ game_id, text, link }) {
  const later = make("button", { class: "button small" }, gettext("Later"));
  const go = make("a", { class: "button small primary", href: link }, gettext("Go to the table"));
  const element = make(
    "div",
    { class: "banner", "data-call": game_id },
    make("p", { role: "alert" }, text),
    make("div", { class: "row" }, go, later),
  );
  later.addEventListener("click", () => {
    tabStore.set(`called:${game_id}`, true);
    element.remove();
  });
  return element;
}

listen("calls", ({ calls }) => show(calls));
