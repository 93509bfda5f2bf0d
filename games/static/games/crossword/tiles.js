// How a tile looks and what it is called.
import { pageAlphabet } from "../../site/alphabet.js";
import { make } from "../../site/dom.js";
import { gettext, ngettext } from "../../site/i18n.js";
import { BLANK } from "./draft.js";

/**
 * @param {HTMLElement} element
 * @param {string} tile a capital, a small letter for a played blank, or ? for one on the rack
 * @param {Record<string, number>} values
 */
export function paintTile(element, tile, values) {
  const isBlank = isBlankTile(tile);
  element.classList.add("tile", "crossword-tile");
  element.classList.toggle("is-blank", isBlank);
  element.dataset.tile = tile;
  element.dataset.value = isBlank ? "" : `${values[tile] ?? ""}`;
  element.textContent = tile === BLANK ? "" : tile.toUpperCase();
  return element;
}

/**
 * A tile that is only looked at.
 * @param {string} tile
 * @param {Record<string, number>} values
 */
export function stillTile(tile, values) {
  const element = make("span", { role: "img", "aria-label": tileName(tile, values) });
  return paintTile(element, tile, values);
}

/**
 * @param {string} tile
 * @param {Record<string, number>} values
 */
export function tileName(tile, values) {
  const letter = tile.toUpperCase();
  if (tile === BLANK) return gettext("Blank");
  if (isBlankTile(tile)) return gettext("Blank as %(letter)s", { letter });
  return ngettext(
    "%(letter)s, %(count)s point",
    "%(letter)s, %(count)s points",
    values[tile] ?? 0,
    { letter },
  );
}

/** @param {string} tile */
function isBlankTile(tile) {
  return tile === tile.toLowerCase();
}

/**
 * As the game's language orders them, with the blank last.
 * @param {string[]} tiles
 * @param {string} [language]
 */
export function inOrder(tiles, language = pageAlphabet().code) {
  const letters = tiles.filter((tile) => tile !== BLANK).sort(new Intl.Collator(language).compare);
  return tiles.includes(BLANK) ? [...letters, BLANK] : letters;
}
