// The tiles that the viewer has not seen, with the vowels and consonants among them.
import { pageAlphabet } from "../../site/alphabet.js";
import { find, make } from "../../site/dom.js";
import { ngettext } from "../../site/i18n.js";
import { BLANK } from "./draft.js";
import { inOrder } from "./tiles.js";

/**
 * On a desktop it stands open beside the score sheet, and elsewhere folded beside the board.
 * @param {HTMLElement} root
 */
export function tileTracker(root) {
  const tracker = find(root, "[data-tracker]", HTMLDetailsElement);
  const folded = tracker.parentElement;
  const beside = document.querySelector("aside [data-moves]")?.parentElement;
  const desktop = matchMedia("(min-width: 56rem)");
  const vowels = (pageAlphabet().settings.vowels ?? "aeiou").toUpperCase();

  function place() {
    tracker.open = desktop.matches;
    if (desktop.matches && beside) beside.append(tracker);
    else folded?.append(tracker);
  }
  desktop.addEventListener("change", place);
  place();

  /**
   * @param {Record<string, number>} counts
   * @param {number} inBag
   */
  return function draw(counts, inBag) {
    const tiles = inOrder(Object.keys(counts));
    const sum = (/** @type {string[]} */ some) => some.reduce((n, tile) => n + counts[tile], 0);
    const [total, blanks] = [sum(tiles), counts[BLANK] ?? 0];
    const vowelCount = sum(tiles.filter((tile) => vowels.includes(tile.normalize("NFD")[0])));
    const kinds = [
      ngettext("%(count)s vowel", "%(count)s vowels", vowelCount),
      ngettext("%(count)s consonant", "%(count)s consonants", total - vowelCount - blanks),
      ngettext("%(count)s blank", "%(count)s blanks", blanks),
    ];
    find(tracker, "[data-bag]").replaceChildren(
      make("span", {}, ngettext("%(count)s in the bag,", "%(count)s in the bag,", inBag)),
      " ",
      make("span", {}, ngettext("%(count)s unseen", "%(count)s unseen", total)),
    );
    const items = tiles.map((tile) =>
      make("li", { class: !counts[tile] && "is-gone" }, make("b", {}, tile), ` ${counts[tile]}`),
    );
    find(tracker, "[data-unseen]").replaceChildren(...items);
    find(tracker, "[data-kinds]").textContent = kinds.join(" · ");
  };
}
