// The cards. They are made once and then updated, so the focus stays where it is.
import { animate, find, make, onClick } from "../../site/dom.js";
import { gettext, listOf } from "../../site/i18n.js";
import { lettering } from "./lettering.js";
import { cardLabel } from "./telling.js";

/**
 * @typedef {object} Marks
 * @property {(index: number) => boolean} isOpen whether a tap does anything
 * @property {(index: number) => boolean} isChosen
 * @property {(index: number) => string[]} voters
 */

/**
 * @param {HTMLElement} grid
 * @param {boolean} takesArrows false where the arrow keys step through a replay
 * @param {(index: number) => void} onTap
 */
export function mountGrid(grid, takesArrows, onTap) {
  /** @type {HTMLButtonElement[]} */
  let buttons = [];

  /** @param {Codewords.View} view */
  function build({ cards, columns, language }) {
    buttons = cards.map(({ word, revealed }, index) =>
      make(
        "button",
        {
          type: "button",
          class: revealed ? "cw-card is-turned" : "cw-card",
          "data-card": index,
          tabindex: takesArrows && index ? -1 : 0,
        },
        lettering(word, language),
        make("span", { class: "cw-votes", hidden: true }),
      ),
    );
    grid.replaceChildren(...buttons);
    grid.style.setProperty("--columns", `${columns}`);
    grid.style.setProperty("--rows", `${cards.length / columns}`);
  }

  /** @param {KeyboardEvent} event */
  function moveFocus(event) {
    // A phone folds a wide grid into fewer columns.
    const columns = getComputedStyle(grid).gridTemplateColumns.split(" ").length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!step || event.altKey || !(event.target instanceof HTMLButtonElement)) return;
    event.preventDefault();
    buttons[buttons.indexOf(event.target) + step]?.focus();
  }

  onClick(grid, '[data-card][aria-disabled="false"]', ({ dataset }) => onTap(Number(dataset.card)));
  if (takesArrows) {
    grid.addEventListener("keydown", moveFocus);
    grid.addEventListener("focusin", ({ target }) => {
      for (const button of buttons) button.tabIndex = button === target ? 0 : -1;
    });
  }

  return {
    /**
     * @param {Codewords.View} view
     * @param {Marks} marks
     */
    draw(view, marks) {
      if (!buttons.length) build(view);
      for (const [index, card] of view.cards.entries()) {
        const button = buttons[index];
        if (card.revealed && !button.matches(".is-turned")) animate(button, "is-turning");
        button.classList.toggle("is-turned", card.revealed);
        button.classList.toggle("is-latest", index === view.last_turned);
        if (card.colour) button.dataset.colour = card.colour;
        else delete button.dataset.colour;
        button.ariaLabel = cardLabel(card);
        button.ariaDisabled = `${!marks.isOpen(index)}`;
        button.ariaPressed = marks.isChosen(index) ? "true" : null;
        drawVotes(button, marks.voters(index), view.votes_needed);
      }
    },
    /** Returns to the card that last had the focus. */
    focus: () => buttons.find((button) => button.tabIndex === 0)?.focus({ preventScroll: true }),
  };
}

/**
 * @param {HTMLElement} button
 * @param {string[]} names
 * @param {number} needed
 */
function drawVotes(button, names, needed) {
  const badge = find(button, ".cw-votes");
  badge.hidden = !names.length;
  badge.dataset.count = `${names.length}/${needed}`;
  if (names.length) button.title = gettext("Votes: %(names)s", { names: listOf(names) });
  else button.removeAttribute("title");
}
