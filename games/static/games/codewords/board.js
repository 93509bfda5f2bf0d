import { find, findAll, make, onClick } from "../../site/dom.js";
import { confirmed, showRefusal } from "../../site/feedback.js";
import { gettext, ngettext } from "../../site/i18n.js";
import { openWord } from "../../site/words.js";
import { mountGrid } from "./grid.js";
import { mountHinting } from "./hinting.js";
import { describe, meaningLines, newsOf, promptOf, statusOf } from "./telling.js";
import { mountVoting } from "./voting.js";

/**
 * @param {HTMLElement} root
 * @param {Table} table
 * @returns {Board<Codewords.View>}
 */
export function mount(root, table) {
  /** @type {Snapshot<Codewords.View>} */
  let now;
  const grid = mountGrid(find(root, "[data-grid]"), table.isLive, tap);
  const hinting = mountHinting(find(root, "[data-hint-form]", HTMLFormElement), table);
  const voting = mountVoting(root, table, { redraw: draw, focusCards: grid.focus });

  /** After the round, and in its replay, a card opens the dictionary. */
  const isBrowsing = () =>
    roleOf(now).team === null && now.view.cards.every(({ colour }) => colour);

  /** @param {number} index */
  function tap(index) {
    if (isBrowsing()) openWord(now.view.cards[index].word);
    else if (roleOf(now).mayVote) voting.tap(index);
    else {
      hinting.tap(index);
      draw();
    }
  }

  onClick(root, "[data-take-over]", async () => {
    const question = gettext("You will see the solution, and cannot guess again in this round.");
    if (await confirmed(question, gettext("Take over"))) {
      table.act({ type: "take_over" }).catch(showRefusal);
    }
  });
  onClick(root, "[data-redeal]", async () => {
    const question = gettext("End this round with no point, so that the host can deal again?");
    if (await confirmed(question, gettext("End the round"))) {
      table.act({ type: "redeal" }).catch(showRefusal);
    }
  });

  function draw() {
    const { view } = now;
    const role = roleOf(now);
    hinting.draw(view, role);
    voting.draw(view, role);
    drawScore(root, now);
    drawStage(root, now, role, table);
    const canBrowse = isBrowsing();
    grid.draw(view, {
      isOpen(index) {
        const { revealed, colour } = view.cards[index];
        const isMine = role.mayHint && colour === view.teams[view.turn].colour;
        return canBrowse || (!revealed && (role.mayVote || isMine));
      },
      isChosen: (index) => voting.isChosen(index) || hinting.isMarked(index),
      voters: voting.voters,
    });
    find(root, "[data-prompt]").textContent = promptOf(view, role);
    find(root, "[data-meanings]").hidden = !view.meanings;
    find(root, "[data-meaning-lines]").replaceChildren(...meaningLines(view));
  }

  return {
    render(snapshot) {
      now = snapshot;
      draw();
    },
    describe: (event) => describe(event, table),
    status: (snapshot) => statusOf(snapshot, roleOf(snapshot)),
    seatOrder: ({ view }) =>
      view.teams.flatMap(({ master, guessers, gone }) =>
        [master, ...guessers, ...gone].filter((seat) => seat !== null),
      ),
    mayChat: ({ view, my_seats }) => !my_seats.some((seat) => view.seen_solution.includes(seat)),
    isOut: ({ view }, seat) => view.teams.some(({ gone }) => gone.includes(seat)),
    badge({ view, seats }, seat) {
      const { master, colour } = view.teams[seats[seat].team ?? 0];
      const team = colour === "red" ? gettext("Red") : gettext("Blue");
      return make(
        "small",
        { class: "cw-symbol", "data-colour": colour },
        make("span", { class: "visually-hidden" }, `${team} `),
        master === seat ? gettext("Game master") : "",
      );
    },
  };
}

/**
 * @param {Snapshot<Codewords.View>} snapshot
 * @returns {Codewords.Role}
 */
function roleOf({ view, seats, my_seats, status, clock }) {
  const seat = status === "playing" ? (my_seats[0] ?? -1) : -1;
  const team = view.teams.findIndex((each) => each.master === seat || each.guessers.includes(seat));
  const isIn = team >= 0;
  const isMaster = isIn && view.teams[team].master === seat;
  const mayAct = isIn && !clock.paused_at;
  const isOurTurn = mayAct && team === view.turn;
  const people = isIn ? view.teams[team].guessers.filter((each) => !seats[each].bot) : [];
  return {
    seat: isIn ? seat : null,
    team: isIn ? team : null,
    isMaster,
    mayHint: isOurTurn && isMaster && view.phase === "hint",
    mayVote: isOurTurn && !isMaster && view.phase === "guess",
    // Computers second the vote of a team's only person.
    decidesAlone: view.votes_needed === 1 || people.length === 1,
    mayTakeOver: mayAct && view.teams[team].master === null && view.teams[team].guessers.length > 1,
    mayRedeal: mayAct && view.phase === "needs_player",
  };
}

/**
 * @param {HTMLElement} root
 * @param {Snapshot<Codewords.View>} snapshot
 */
function drawScore(root, snapshot) {
  const { teams, round, turn, ending } = snapshot.view;
  for (const [team, panel] of findAll(root, ".cw-team").entries()) {
    const left = teams[team].cards_left;
    panel.classList.toggle("is-lit", team === (ending ? ending.winner : turn));
    find(panel, "[data-left]").textContent = `${left}`;
    find(panel, "[data-standing]").replaceChildren(
      make("span", { class: "visually-hidden" }, `${left} `),
      ngettext("card left", "cards left", left),
    );
  }
  const [red, blue] = teams.map(({ points }) => points);
  const points = find(root, "[data-points]");
  points.textContent = `${red} : ${blue}`;
  points.ariaLabel = gettext("Points: Red %(red)s, Blue %(blue)s", { red, blue });
  find(root, "[data-round]").textContent = gettext("Round %(round)s", { round });
}

/**
 * The strip above the cards: the hint, or why there is none.
 * @param {HTMLElement} root
 * @param {Snapshot<Codewords.View>} snapshot
 * @param {Codewords.Role} role
 * @param {Table} table
 */
function drawStage(root, { view, status }, role, table) {
  const hint = find(root, "[data-hint]");
  const news = find(root, "[data-news]");
  hint.hidden = view.phase !== "guess";
  hint.dataset.colour = view.teams[view.turn].colour;
  hint.replaceChildren(...hintParts(view));
  news.hidden = !hint.hidden || role.mayHint || (status !== "playing" && !view.ending);
  news.textContent = newsOf(view, table);
  find(root, "[data-take-over]").hidden = !role.mayTakeOver;
  find(root, "[data-redeal]").hidden = !role.mayRedeal;
}

/** @param {Codewords.View} view */
function hintParts({ hint, guesses_left, language }) {
  if (!hint) return [];
  const count =
    hint.count === null
      ? make("b", { class: "tile", role: "img", "aria-label": gettext("Unlimited") }, "∞")
      : make("b", { class: "tile" }, `${hint.count}`);
  const parts = [make("bdi", { lang: language }, hint.word), " ", count];
  if (guesses_left === null) return parts;
  const limit = ngettext("%(count)s guess left", "%(count)s guesses left", guesses_left);
  return [...parts, " ", make("small", {}, limit)];
}
