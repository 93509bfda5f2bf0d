// Mouse and finger: drag a tile, tap a tile and then a place, or tap a place and then tiles.
import { findAll } from "../../site/dom.js";

const DRAG_AFTER_PIXELS = 6;

/** @param {CrosswordHand} hand */
export function listenToPointers(hand) {
  let hasDragged = false;

  hand.root.addEventListener("pointerdown", (down) => {
    const tile = hand.tileOf(down.target);
    if (!down.isPrimary || down.button) return;
    hasDragged = false;
    if (tile) drag(hand, tile, down, () => (hasDragged = true));
  });

  hand.root.addEventListener("click", (event) => {
    // A drag can end in a click. One with no detail comes from a key or a screen reader.
    if (hand.draft && !(hasDragged && event.detail)) tap(hand, event);
  });

  // With no tiles to lay, a click must not take the arrow keys from a replay.
  hand.grid.element.addEventListener("mousedown", (event) => {
    if (!hand.draft) event.preventDefault();
  });
}

/**
 * @param {CrosswordHand} hand
 * @param {MouseEvent} click
 */
function tap(hand, click) {
  const { held, cursor } = hand;
  const tile = hand.tileOf(click.target);
  const place = hand.placeOf(/** @type {Element} */ (click.target), click);
  if (!place) return;
  if (tile && (tile === held || (!held && place.zone === "exchange"))) {
    hand.move(tile, { zone: "rack" });
  } else if (held && !(tile && place.zone === "rack")) {
    if (hand.accepts(place)) hand.move(held, place);
  } else if (tile && cursor && hand.accepts(cursor) && place.zone === "rack") {
    hand.moveToCursor(tile);
  } else if (tile) {
    hand.cursor = null;
    hand.held = tile;
    hand.draw();
  } else if (place.zone === "board" && hand.accepts(place)) {
    hand.turnCursor(place);
  } else {
    hand.point(place.zone === "exchange" && cursor?.zone !== "exchange" ? place : null);
  }
}

/**
 * The tile stays where it is until it is dropped. A copy follows the pointer.
 * @param {CrosswordHand} hand
 * @param {DraftTile} tile
 * @param {PointerEvent} down
 * @param {() => void} onStart
 */
function drag(hand, tile, down, onStart) {
  const button = /** @type {HTMLElement} */ (down.target);
  const copy = copyOf(button, "is-dragged");
  const listening = new AbortController();

  /** @param {PointerEvent} event */
  function follow(event) {
    const { clientX, clientY, pointerId, type } = event;
    if (pointerId !== down.pointerId) return;
    const distance = Math.hypot(clientX - down.clientX, clientY - down.clientY);
    if (!copy.isConnected && distance > DRAG_AFTER_PIXELS) {
      document.body.append(copy);
      button.classList.add("is-lifted");
      hand.point(null);
      onStart();
    }
    const place =
      copy.isConnected && hand.placeOf(document.elementFromPoint(clientX, clientY), event);
    for (const old of findAll(hand.root, ".is-target")) old.classList.remove("is-target");
    if (type === "pointermove") {
      Object.assign(copy.style, { left: `${clientX}px`, top: `${clientY}px` });
      if (place && hand.accepts(place)) hand.elementOf(place)?.classList.add("is-target");
      return;
    }
    listening.abort();
    if (copy.isConnected && type === "pointerup") hand.move(tile, place || { zone: "rack" });
    copy.remove();
    button.classList.remove("is-lifted");
  }

  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"]))
    document.addEventListener(type, follow, { signal: listening.signal });
}

/**
 * A picture of a tile on the move.
 * @param {HTMLElement} button
 * @param {string} className
 */
export function copyOf(button, className) {
  const copy = document.createElement("span");
  copy.className = `${button.className} ${className}`;
  copy.dataset.value = button.dataset.value;
  copy.textContent = button.textContent;
  copy.ariaHidden = "true";
  return copy;
}
