// Moving a tile by keys: Space picks it up, arrows move it, Space drops it.
import { announce } from "../../site/feedback.js";
import { gettext } from "../../site/i18n.js";
import { copyOf } from "./pointing.js";

/** @type {Record<string, number[] | undefined>} */
export const ARROWS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** @param {CrosswordHand} hand */
export function listenToCarrying(hand) {
  /**
   * The draft changes only at the drop, so a reload puts the tile back.
   * @type {{tile: DraftTile, place: TilePlace, copy: HTMLElement, button: HTMLElement} | null}
   */
  let carried = null;

  function letGo() {
    carried?.copy.remove();
    carried?.button.classList.remove("is-lifted");
    carried = null;
  }

  /** @param {DraftTile} tile */
  function pickUp(tile) {
    const button = /** @type {HTMLElement} */ (hand.buttonOf(tile));
    hand.point(null);
    const place = tile.place.zone === "rack" ? slotOf(hand, tile) : tile.place;
    carried = { tile, place, button, copy: copyOf(button, "is-carried") };
    button.classList.add("is-lifted");
    hand.elementOf(place)?.append(carried.copy);
    announce(gettext("Picked up. Arrows move it, Space drops it, Escape puts it back."));
  }

  hand.root.addEventListener("keydown", (event) => {
    const [tile, { key }] = [hand.tileOf(event.target), event];
    if (carried?.tile !== tile) letGo();
    if (!tile || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!carried) {
      if (key !== " ") return;
      if (!event.repeat) pickUp(tile);
    } else if (ARROWS[key]) {
      carried.place = nextPlace(hand, tile, carried.place, key);
      hand.elementOf(carried.place)?.append(carried.copy);
      carried.copy.scrollIntoView({ block: "nearest", inline: "nearest" });
      announce(hand.nameOf(carried.place));
    } else if (key === "Escape") {
      letGo();
      announce(gettext("Put back."));
    } else if (key !== " " && key !== "Enter") {
      return;
    } else if (!hand.accepts(carried.place)) {
      announce(gettext("That square has a tile."));
    } else if (!event.repeat) {
      const { place } = carried;
      letGo();
      hand.move(tile, place);
    }
    event.preventDefault();
    event.stopPropagation();
  });
  // Firefox clicks a button when Space comes up, whatever became of the key going down.
  hand.root.addEventListener("keyup", (event) => {
    if (event.key === " " && hand.tileOf(event.target)) event.preventDefault();
  });
  hand.root.addEventListener("focusout", letGo);
  hand.root.addEventListener("pointerdown", letGo);
  return letGo;
}

/**
 * @param {CrosswordHand} hand
 * @param {DraftTile} tile
 * @returns {TilePlace}
 */
function slotOf(hand, tile) {
  return { zone: "rack", slot: hand.draft?.tiles.indexOf(tile) };
}

/**
 * @param {CrosswordHand} hand
 * @param {DraftTile} tile
 * @param {TilePlace} place
 * @param {string} key
 * @returns {TilePlace}
 */
function nextPlace(hand, tile, place, key) {
  const { centre } = hand.grid;
  if (place.zone === "exchange") return key === "ArrowUp" ? slotOf(hand, tile) : place;
  if (place.zone === "rack") {
    if (key === "ArrowUp") return { ...centre, row: centre.row * 2 };
    if (key === "ArrowLeft") return { ...centre, col: centre.col * 2 };
    if (key === "ArrowDown") return { zone: "exchange" };
    return { zone: "rack", slot: ((place.slot ?? 0) + 1) % (hand.draft?.tiles.length ?? 1) };
  }
  const [down, across] = ARROWS[key] ?? [0, 0];
  const next = { ...place, row: place.row + down, col: place.col + across };
  if (hand.grid.cell(next)) return next;
  return down + across > 0 ? slotOf(hand, tile) : place;
}
