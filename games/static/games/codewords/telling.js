// Codewords in words: the status line, the log, and what screen readers hear.
import { isSpelt, pageAlphabet } from "../../site/alphabet.js";
import { make } from "../../site/dom.js";
import { gettext, ngettext, withNodes } from "../../site/i18n.js";
import { wordLink } from "../../site/words.js";

/** @param {number} team */
const teamName = (team) => [gettext("Red"), gettext("Blue")][team];

/** @param {Codewords.Colour} colour */
function colourName(colour) {
  return {
    red: gettext("red"),
    blue: gettext("blue"),
    white: gettext("white"),
    black: gettext("black, an assassin"),
  }[colour];
}

/** @param {Codewords.Card} card */
export function cardLabel({ word, colour, revealed }) {
  const side = revealed ? gettext("turned") : gettext("not turned");
  return [word.toUpperCase(), ...(colour ? [colourName(colour)] : []), side].join(", ");
}

/**
 * @param {Snapshot<Codewords.View>} snapshot
 * @param {Codewords.Role} role
 */
export function statusOf({ view: { phase, turn, ending, teams }, seats, my_seats }, role) {
  const team = teamName(ending?.winner ?? turn);
  const rank = seats[my_seats[0]]?.rank;
  if (ending && rank)
    return rank === 1
      ? gettext("You win the round with %(team)s!", { team })
      : gettext("You lost the round. %(team)s wins.", { team });
  if (ending) return gettext("%(team)s wins the round!", { team });
  if (role.mayHint) return gettext("Your turn: give a hint");
  if (role.mayVote) return gettext("Your turn: guess");
  if (phase === "hint") return gettext("%(team)s awaits a hint", { team });
  if (phase === "guess") return gettext("%(team)s is guessing", { team });
  if (phase === "needs_master") return gettext("%(team)s needs a game master", { team });
  const short = teams.findIndex(
    ({ master, guessers }) => guessers.length < (master === null ? 2 : 1),
  );
  return gettext("%(team)s needs another player", { team: teamName(short) });
}

/**
 * What stands above the cards while there is no hint to show.
 * @param {Codewords.View} view
 * @param {Table} table
 */
export function newsOf({ phase, turn, teams, ending }, table) {
  const { master } = teams[turn];
  if (ending) return endingOf(ending);
  if (phase === "needs_player") return gettext("Anyone who is watching can join the team.");
  if (master === null) return gettext("The game master has left.");
  return gettext("%(name)s is thinking of a hint…", { name: table.name(master) });
}

/** @param {Codewords.View} view */
export function meaningLines({ meanings = [], cards, teams, language }) {
  return meanings.map(({ team, word, count, cards: meant }) =>
    make(
      "li",
      {},
      make("span", { class: "visually-hidden" }, `${teamName(team)} `),
      make(
        "b",
        { class: "cw-symbol", "data-colour": teams[team].colour, lang: language },
        `${word.toUpperCase()}, ${count ?? "∞"}`,
      ),
      " → ",
      make("span", { lang: language }, meant.map((at) => cards[at].word.toUpperCase()).join(", ")),
    ),
  );
}

/** @param {{winner: number | null, reason: string}} ending */
function endingOf({ winner, reason }) {
  if (winner === null) return gettext("A team was short of players, so nobody gains a point.");
  const names = { team: teamName(winner), other: teamName(1 - winner) };
  if (reason === "short_handed")
    return gettext("%(other)s has too few players left. A point for %(team)s!", names);
  return reason === "assassin"
    ? gettext("%(other)s turned an assassin. A point for %(team)s!", names)
    : gettext("All cards found. A point for %(team)s!", names);
}

/**
 * @param {Codewords.View} view
 * @param {Codewords.Role} role
 */
export function promptOf({ votes_needed }, role) {
  if (role.team === null) return "";
  const team = teamName(role.team);
  if (role.mayHint) return gettext("Tap the cards that you mean, to count them. Only you see it.");
  if (role.isMaster)
    return gettext("You are game master for %(team)s. Give nothing away!", { team });
  if (!role.mayVote) return gettext("You guess for %(team)s.", { team });
  if (role.decidesAlone) return gettext("Tap a card, then confirm it.");
  return ngettext(
    "Tap a card to vote, and again to take it back. %(count)s vote turns it.",
    "Tap a card to vote, and again to take it back. %(count)s votes turn it.",
    votes_needed,
  );
}

/**
 * @param {Json} event
 * @param {Table} table
 */
export function describe(event, table) {
  const team = teamName(event.team);
  const name = event.seat === undefined ? "" : table.name(event.seat);
  const word = () =>
    isSpelt(event.word, pageAlphabet())
      ? wordLink(event.word)
      : make("b", {}, event.word.toUpperCase());
  switch (event.type) {
    case "hint": {
      const count = event.count ?? gettext("unlimited");
      const params = { name, team, word: word(), count };
      const line = withNodes(gettext("%(name)s hints to %(team)s: %(word)s, %(count)s"), params);
      return make(
        "span",
        { class: "cw-log-hint", "data-colour": event.team ? "blue" : "red" },
        line,
      );
    }
    case "guess": {
      const attributes = { class: "cw-symbol", "data-colour": event.colour };
      const params = {
        team,
        word: word(),
        colour: make("b", attributes, colourName(event.colour)),
      };
      return event.settled
        ? withNodes(gettext("%(team)s settles for %(word)s: %(colour)s"), params)
        : withNodes(gettext("%(team)s turns %(word)s: %(colour)s"), params);
    }
    case "turn_ended":
      if (event.reason === "chosen") return gettext("%(team)s ends its turn.", { team });
      if (event.reason === "timeout") return gettext("%(team)s ran out of time.", { team });
      if (event.reason === "limit") return gettext("%(team)s has no guesses left.", { team });
      return null;
    case "round_ended":
      return endingOf({ winner: event.winner, reason: event.reason });
    case "join":
      return gettext("%(name)s joins %(team)s.", { name, team });
    case "take_over":
      return gettext("%(name)s is now game master for %(team)s.", { name, team });
    case "resign":
      return gettext("%(name)s has left the round.", { name });
    default:
      return null;
  }
}
