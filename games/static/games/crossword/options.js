// Beside the options form: the board and the tiles that it comes to.
import { find, make, onClick } from "../../site/dom.js";
import { Refusal } from "../../site/feedback.js";
import { request } from "../../site/http.js";
import { gettext } from "../../site/i18n.js";
import "./club.js";
import { Grid } from "./grid.js";
import { inOrder, stillTile } from "./tiles.js";

const SYMBOLS = ".dtDT";

const preview = find(document, "[data-preview]");
const form = /** @type {HTMLFormElement} */ (preview.closest("form"));
const layoutBox = find(form, '[name="option-layout"]', HTMLTextAreaElement);
const tilesBox = find(form, '[name="option-tiles"]', HTMLTextAreaElement);
const widthMenu = find(form, '[name="option-width"]', HTMLSelectElement);
const heightMenu = find(form, '[name="option-height"]', HTMLSelectElement);
const languageMenu = find(form, '[name="option-language"]', HTMLSelectElement);
const leftOut = make("p", { class: "hint", "data-left-out": true });
const tilesPreview = find(preview, "[data-preview-tiles]");
const grid = new Grid(find(preview, "[data-grid]"));
const error = find(preview, "[data-error]");
let tilesText = "";
let asked = 0;
let timer = 0;

async function refresh() {
  const mine = ++asked;
  const options = [...new FormData(form)].filter(([name]) => name.startsWith("option-"));
  const body = new URLSearchParams(options.map(([name, value]) => [name, `${value}`]));
  try {
    const response = await request(preview.dataset.preview ?? "", { method: "POST", body });
    const equipment = await response.json();
    if (mine === asked) show(equipment);
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    if (mine !== asked) return;
    error.textContent = refusal.message;
    (refusal.code === "bad_tiles" ? tilesBox : layoutBox).after(error);
  }
}

/** @param {CrosswordEquipment & {counts: Record<string, number>, tiles: string, left_out: string[]}} equipment */
function show({ layout, values, counts, tiles, bingo_bonus, left_out }) {
  error.textContent = "";
  tilesText = tiles;
  leftOut.textContent = left_out.length
    ? gettext("Tiles of two letters (%(tiles)s) are left out. Spell them with single tiles.", {
        tiles: left_out.join(", "),
      })
    : "";
  leftOut.hidden = !left_out.length;
  preview.style.setProperty("--cols", `${layout[0].length}`);
  grid.lay(layout);
  if (layoutBox.value.trim()) showSize(layout);
  const items = inOrder(Object.keys(values), languageMenu.value).map((tile) =>
    make("li", {}, stillTile(tile, values), `×${counts[tile]}`),
  );
  find(tilesPreview, "ul").replaceChildren(...items);
  find(preview, "[data-figures]").textContent = gettext(
    "%(width)s by %(height)s squares, %(count)s tiles, and %(bonus)s points for a bingo.",
    {
      width: layout[0].length,
      height: layout.length,
      count: Object.values(counts).reduce((sum, count) => sum + count, 0),
      bonus: bingo_bonus,
    },
  );
}

/**
 * A layout of one's own sets the board's size, so the menus follow it.
 * @param {string[]} layout
 */
function showSize(layout) {
  widthMenu.value = `${layout[0].length}`;
  heightMenu.value = `${layout.length}`;
}

/** The layout at the menus' size: cut, or grown with plain squares, around its centre. */
function resizedLayout() {
  const [width, height] = [Number(widthMenu.value), Number(heightMenu.value)];
  const top = (grid.layout.length - height) / 2;
  const left = (grid.layout[0].length - width) / 2;
  return Array.from({ length: height }, (_row, row) =>
    Array.from({ length: width }, (_col, col) => grid.layout[top + row]?.[left + col] ?? "."),
  ).map((row) => row.join(""));
}

/** @param {string[]} layout */
function writeLayout(layout) {
  showSize(layout);
  layoutBox.value = layout.join("\n");
  layoutBox.rows = layout.length;
  preview.style.setProperty("--cols", `${layout[0].length}`);
  grid.lay(layout);
  refresh();
}

onClick(preview, "[data-square]", (cell) => {
  const place = grid.placeOf(cell);
  // A layout that is half typed is not written over.
  if (!place || error.textContent) return;
  const rows = grid.layout.map((row) => [...row]);
  const at = SYMBOLS.indexOf(rows[place.row][place.col]);
  rows[place.row][place.col] = SYMBOLS[(at + 1) % SYMBOLS.length];
  writeLayout(rows.map((row) => row.join("")));
});
onClick(form, "[data-copy-layout]", () => {
  writeLayout(grid.layout);
  layoutBox.focus();
});
onClick(form, "[data-copy-tiles]", () => {
  tilesBox.value = tilesText;
  tilesBox.focus();
  refresh();
});
form.addEventListener("input", ({ target }) => {
  if (!(target instanceof Element && target.matches('[name^="option-"]'))) return;
  clearTimeout(timer);
  const isSize = target === widthMenu || target === heightMenu;
  if (isSize && layoutBox.value.trim() && !error.textContent) writeLayout(resizedLayout());
  else timer = setTimeout(refresh, isSize ? 0 : 250);
});

layoutBox.classList.add("crossword-text");
layoutBox.closest(".field")?.before(preview);
tilesBox.closest(".field")?.before(tilesPreview);
leftOut.hidden = true;
languageMenu.after(leftOut);
preview.hidden = false;
refresh();
