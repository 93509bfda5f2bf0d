import { find } from "./dom.js";
import { getMarkup } from "./http.js";
import { listen } from "./me.js";

/** Draw the list again when an item comes or a game stops waiting, but not as items are read. */
listen("inbox", async ({ items }) => {
  const list = find(document, "#inbox");
  /** @type {string[]} */
  const ids = items.map((/** @type {Json} */ { id }) => `item-${id}`);
  const isBehind =
    ids.some((id) => !document.getElementById(id)) ||
    [...list.querySelectorAll("[data-waiting]")].some(({ id }) => !ids.includes(id));
  const page = isBehind && (await getMarkup("/inbox").catch(() => null));
  if (page) list.replaceChildren(...find(page, "#inbox").children);
});
