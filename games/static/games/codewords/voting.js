// A guesser's votes, and everybody's tally of them.
import { find, make, onClick } from "../../site/dom.js";
import { showRefusal } from "../../site/feedback.js";
import { gettext, listOf } from "../../site/i18n.js";

/**
 * @param {HTMLElement} root
 * @param {Table} table
 * @param {{redraw(): void, focusCards(): void}} board
 */
export function mountVoting(root, table, board) {
  const controls = find(root, "[data-controls]");
  const confirm = find(controls, "[data-confirm-choice]");
  const endTurn = find(controls, "[data-end-turn]");
  const settle = find(controls, "[data-settle]", HTMLButtonElement);
  const tally = find(root, "[data-tally]");
  /** @type {Codewords.View} */
  let view;
  /** @type {Codewords.Role} */
  let role;
  /**
   * A choice that the server has not stored: it awaits a confirmation, or is on its way.
   * @type {{index: Codewords.Choice} | null}
   */
  let pending = null;
  const shown = { position: "", tally: "" };

  const myChoice = () => pending ?? view.votes.find(({ seat }) => seat === role.seat);
  /** @param {Codewords.Choice} index */
  const isChosen = (index) => myChoice()?.index === index;
  /** @param {Codewords.Choice} choice */
  const voters = (choice) =>
    view.votes.filter(({ index }) => index === choice).map(({ seat }) => table.name(seat));
  /** @param {Codewords.Choice} index */
  const nameOf = (index) =>
    index === null ? gettext("End turn") : view.cards[index].word.toUpperCase();

  /** @param {Codewords.Choice} index */
  function choose(index) {
    const isUndoing = isChosen(index);
    pending = isUndoing ? null : { index };
    board.redraw();
    if (pending && role.decidesAlone) confirm.focus();
    else if (pending) send(pending);
    else if (!role.decidesAlone || isChosen(index)) {
      table.act({ type: "retract" }).catch(showRefusal);
    }
  }

  /** @param {{index: Codewords.Choice}} choice */
  async function send(choice) {
    const { index } = choice;
    controls.ariaBusy = "true";
    const action = index === null ? { type: "end_turn" } : { type: "vote", index };
    await table.act(action).catch(showRefusal);
    controls.ariaBusy = null;
    if (pending === choice) pending = null;
    board.redraw();
  }

  onClick(controls, "[data-end-turn]", () => choose(null));
  onClick(controls, "[data-confirm-choice]", () => {
    if (pending && !controls.ariaBusy) send(pending);
    board.focusCards();
  });
  onClick(controls, "[data-settle]", () => {
    table.act({ type: "settle" }).catch(showRefusal);
    board.focusCards();
  });
  root.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !pending || !role.decidesAlone) return;
    choose(pending.index);
    board.focusCards();
  });

  function drawSettle() {
    settle.hidden = !role?.mayVote || !view.leading;
    if (settle.hidden || !view.leading) return;
    const seconds = Math.ceil((view.settle_at ?? 0) - table.now());
    settle.disabled = seconds > 0;
    settle.textContent =
      seconds > 0
        ? gettext("Settle in %(seconds)s s", { seconds })
        : gettext("Settle: %(choice)s", { choice: nameOf(view.leading.index) });
  }

  function drawTally() {
    // Screen readers hear this list, so it is left alone unless it changed.
    if (shown.tally === JSON.stringify(view.votes)) return;
    shown.tally = JSON.stringify(view.votes);
    const choices = [...new Set(view.votes.map(({ index }) => index))];
    tally.replaceChildren(
      ...choices.map((index) =>
        make("li", {}, make("b", {}, nameOf(index)), " ", listOf(voters(index))),
      ),
    );
  }

  if (table.isLive) setInterval(drawSettle, 500);

  return {
    /**
     * @param {Codewords.View} nextView
     * @param {Codewords.Role} nextRole
     */
    draw(nextView, nextRole) {
      [view, role] = [nextView, nextRole];
      const position = JSON.stringify([view.hint, view.turn, role.mayVote, role.decidesAlone]);
      if (position !== shown.position) pending = null;
      shown.position = position;
      controls.hidden = !role.mayVote;
      endTurn.ariaPressed = `${isChosen(null)}`;
      confirm.hidden = !pending || !role.decidesAlone;
      confirm.textContent =
        !pending || pending.index === null
          ? gettext("Yes, end our turn")
          : gettext("Turn %(card)s", { card: nameOf(pending.index) });
      drawSettle();
      drawTally();
    },
    tap: choose,
    isChosen,
    voters,
  };
}
