// The tiles that the viewer has not seen, with the vowels and consonants among them.
import { pageAlphabet } from "../../site/alphabet.js";
import { find, make } from "../../site/dom.js";
import { ngettext } from "../../site/i18n.js";
import { BLANK } from "./draft.js";
import { inOrder } from "./tiles.js";

/**
 * On a desktop it stands open, below the players or the score sheet. Elsewhere it is folded.
 * @param {HTMLElement} root
 */
export function tileTracker(root) {
  const tracker = find(root, "[data-tracker]", HTMLDetailsElement);
  const folded = tracker.parentElement;
  const besideSheet = document.querySelector("aside [data-moves]")?.parentElement;
  const players = document.querySelector(".columns:not(.screen) > .table > [data-players]");
  const [desktop, wide] = ["56rem", "76rem"].map((width) => matchMedia(`(min-width: ${width})`));
  const vowels = (pageAlphabet().settings.vowels ?? "aeiou").toUpperCase();

  function place() {
    tracker.open = desktop.matches;
    if (wide.matches && players) players.after(tracker);
    else (desktop.matches && besideSheet ? besideSheet : folded)?.append(tracker);
  }
  for (const query of [desktop, wide]) query.addEventListener("change", place);
  if (players)
    new ResizeObserver(() =>
      tracker.style.setProperty("--players-height", `${players.clientHeight}px`),
    ).observe(players);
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
    const spans = kinds.flatMap((text) => [" · ", make("span", {}, text)]);
    find(tracker, "[data-kinds]").replaceChildren(...spans.slice(1));
  };
}
