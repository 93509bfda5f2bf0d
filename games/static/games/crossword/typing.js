// Walking the board with the arrows, and typing a word from a square.
import { findAll, onGameKey } from "../../site/dom.js";
import { toast } from "../../site/feedback.js";
import { gettext } from "../../site/i18n.js";
import { ARROWS } from "./carrying.js";
import { BLANK } from "./draft.js";

/**
 * @param {CrosswordHand} hand
 * @param {() => void} play
 */
export function listenToTyping(hand, play) {
  const { grid } = hand;
  /** @type {{to: TilePlace | null, letters: string[]}} What the cursor last jumped over. */
  let jump = { to: null, letters: [] };

  /** @param {BoardPlace} place */
  function letterAt(place) {
    return (hand.draft?.at(place)?.letter ?? [...grid.board[place.row]][place.col]).toUpperCase();
  }

  /** @param {BoardPlace} place */
  function walkTo(place) {
    if (!grid.cell(place)) return;
    grid.cell(place)?.focus();
    if (hand.draft) hand.point(place);
  }

  // The board is one stop for Tab, on the square that was last used.
  grid.element.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLElement && target.dataset.square)) return;
    for (const old of findAll(grid.element, '[tabindex="0"]')) old.tabIndex = -1;
    target.tabIndex = 0;
  });

  grid.element.addEventListener("keydown", (event) => {
    const { target, key } = event;
    const here = target instanceof HTMLElement && target.dataset.square && grid.placeOf(target);
    const arrow = ARROWS[key];
    if (!here || event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) walkTo({ ...here, row: here.row + arrow[0], col: here.col + arrow[1] });
    else if (key !== " " || !hand.draft) return;
    else if (hand.held) hand.move(hand.held, here);
    else hand.turnCursor(here);
    event.preventDefault();
    event.stopPropagation();
  });

  /**
   * @param {BoardPlace} start
   * @param {string} letter
   * @param {boolean} prefersBlank
   */
  async function type(start, letter, prefersBlank) {
    // Whoever spells the whole word types the letters that are on the board too.
    if (jump.to === start && jump.letters.shift() === letter) return;
    jump.letters = [];
    let place = start;
    // A word may be typed from a tile that is on the board already.
    if (grid.cell(place) && !grid.isFree(place)) {
      if (letterAt(place) === letter) return walkTo(hand.along(place, 1));
      while (grid.cell(place) && !grid.isFree(place)) place = hand.along(place, 1);
    }
    const spare = [
      ...(hand.draft?.inZone("rack") ?? []),
      ...(hand.draft?.inZone("exchange") ?? []),
    ];
    const [own, blank] = [letter, BLANK].map((face) => spare.find((tile) => tile.face === face));
    const tile = prefersBlank ? (blank ?? own) : (own ?? blank);
    if (!tile) return toast(gettext("Your rack lacks %(letters)s.", { letters: letter }));
    hand.cursor = place;
    await hand.moveToCursor(tile, letter);
    const to = hand.cursor;
    if (to?.zone !== "board") return;
    const between = Math.max(0, to.row - place.row + to.col - place.col - 1);
    const letters = Array.from({ length: between }, (_, at) => letterAt(hand.along(place, at + 1)));
    jump = { to, letters };
    walkTo(to);
  }

  /**
   * @param {BoardPlace} start
   * @param {string[]} letters
   * @param {boolean} prefersBlank
   */
  async function typeAll(start, [letter, ...rest], prefersBlank) {
    await type(start, letter, prefersBlank);
    if (rest.length && hand.cursor?.zone === "board")
      await typeAll(hand.cursor, rest, prefersBlank);
  }

  /** @param {BoardPlace} from */
  function takeBack(from) {
    let place = hand.draft?.at(from) ? from : hand.along(from, -1);
    while (grid.cell(place) && !grid.isFree(place)) place = hand.along(place, -1);
    const tile = hand.draft?.at(place);
    if (tile) hand.move(tile, { zone: "rack" });
    walkTo(place);
  }

  onGameKey((event) => {
    const { key, target } = event;
    if (!hand.draft || !(target instanceof HTMLElement)) return;
    const focused = target.dataset.square ? grid.placeOf(target) : null;
    const place = hand.cursor?.zone === "board" ? hand.cursor : focused;
    const tile = hand.tileOf(target);
    const isErasing = key === "Backspace" || key === "Delete";
    if (key === "Escape") hand.point(null);
    else if (key === "Enter" && (focused || tile || target === document.body)) play();
    else if (isErasing && tile && !place) hand.move(tile, { zone: "rack" });
    else if (isErasing && place) takeBack(place);
    else if (place && hand.typedBy(key).length) typeAll(place, hand.typedBy(key), event.shiftKey);
    else return;
    event.preventDefault();
  });
}
