// Word Wheel in words: the status line, the verdict on a word, and the move list.
import { icon, make } from "../../site/dom.js";
import { gettext, ngettext, withNodes } from "../../site/i18n.js";
import { wordLink } from "../../site/words.js";
import { isCrowd, someOf } from "../crowd.js";
import { topicName } from "./topics.js";

/** @type {Record<WheelResult, string>} */
const MARKS = {
  right: "check",
  wrong: "close",
  opened: "close",
  timeout: "close",
  gave_up: "close",
  left: "",
};

/** @param {Snapshot<WheelView>} snapshot */
export function status({ view, status, my_seats, waiting_on, seats, seat }) {
  const me = view.players[my_seats[0]];
  if (status === "finished") {
    if (view.race) return null;
    return me
      ? gettext("You finished with a total of %(total)s", { total: view.score })
      : gettext("Finished with a total of %(total)s", { total: view.score });
  }
  if (!me || me.resigned) {
    if (!view.round) return gettext("Waiting for the first spin");
    return view.in_round ? null : gettext("Waiting for the next spin");
  }
  if (view.in_round && !me.result) return gettext("What is the word?");
  const news = me.result ? ownResult(me) : "";
  if (view.in_round) {
    const names = someOf(waiting_on.map((each) => seats[each].name));
    return `${news} ${gettext("Waiting for %(names)s", { names })}`;
  }
  if (view.host_paced && view.host !== seat) return news || gettext("Waiting for the first spin");
  return news || (view.topic ? gettext("Spin the wheel!") : gettext("Choose a topic, then spin"));
}

/** @param {WheelPlayer} player */
function ownResult({ result, change }) {
  if (result === "right") return gettext("Right, +%(points)s!", { points: change });
  if (result === "wrong") return change ? gettext("Wrong. Back to zero.") : gettext("Wrong.");
  if (result === "opened" || result === "gave_up")
    return gettext("No points, but your total is safe.");
  return result === "timeout" ? gettext("Out of time. Your total is safe.") : "";
}

/**
 * @param {Snapshot<WheelView>} snapshot
 * @param {number} seat
 */
export function badge(snapshot, seat) {
  const { total, result } = snapshot.view.players[seat];
  const mark = !isCrowd(snapshot) && result && MARKS[result];
  const label = result === "right" ? gettext("right") : gettext("missed");
  return make("span", { class: `wheel-${result}` }, `${total} `, mark ? icon(mark, label) : "");
}

/**
 * What follows the tiles once the word is shown.
 * @param {Snapshot<WheelView>} snapshot
 * @returns {Node[]}
 */
export function verdict(snapshot) {
  const { view, seats, status } = snapshot;
  if (view.word === null) return [];
  const link = wordLink(
    view.word,
    gettext("%(word)s in the dictionary", { word: upper(view.word) }),
  );
  const wrong = [...view.players.entries()].filter(([, { result }]) => result === "wrong");
  let answers = wrong.map(([seat, { answer }]) =>
    gettext("%(name)s said “%(answer)s”.", { name: seats[seat].name, answer: answer ?? "" }),
  );
  if (!view.race || isCrowd(snapshot)) {
    const own = wrong.filter(([seat]) => !view.race || seat === snapshot.seat);
    answers = own.map(([, { answer }]) =>
      gettext("The answer given was “%(answer)s”.", { answer: answer ?? "" }),
    );
  }
  if (isCrowd(snapshot)) {
    const count = view.players.filter(({ result }) => result === "right").length;
    const size = view.players.filter(({ result }) => result !== "left").length;
    answers.push(gettext("Right: %(count)s of %(size)s.", { count, size }));
  }
  const lines = [make("p", {}, link), make("p", { class: "hint" }, answers.join(" "))];
  if (status === "finished" && !view.race) {
    const { right, peak } = view.players[0];
    const summary = gettext("Words right: %(right)s of %(count)s. Highest total: %(peak)s.", {
      right,
      count: view.round,
      peak,
    });
    lines.push(make("p", {}, make("b", {}, summary)));
  }
  return lines;
}

/**
 * Whose definition it is. Its source gets a link once that no longer gives the word away.
 * @param {WheelView["clue_credit"]} credit
 * @returns {(Node | string)[]}
 */
export function source(credit) {
  if (!credit) return [];
  /** @type {(text: string, href?: string) => Node | string} */
  const link = (text, href) =>
    href ? make("a", { href, target: "_blank", rel: "noreferrer" }, text) : text;
  const more = credit.urls.slice(1).flatMap((url, at) => [" ", link(`[${at + 2}]`, url)]);
  const licence = link(credit.licence, credit.licence_url);
  return [link(credit.name, credit.urls[0]), ...more, " · ", licence];
}

/** @param {string} name */
export function exhaustion(name) {
  return gettext("No words are left in “%(topic)s”.", { topic: topicName(name) });
}

/** @param {number} count */
export function skipping(count) {
  return ngettext(
    "%(count)s word was skipped: it has no clue and no definition.",
    "%(count)s words were skipped: they have no clue and no definition.",
    count,
  );
}

/**
 * @param {Json} event
 * @param {Table} table
 * @param {boolean} isRace
 * @returns {string | Node | null}
 */
export function describe(event, table, isRace) {
  const name = event.seat === undefined ? "" : table.name(event.seat);
  switch (event.type) {
    case "topic":
      return gettext("Topic: %(topic)s.", { topic: topicName(event.topic) });
    case "clues":
      return event.written_only
        ? gettext("Written clues only, from the next word.")
        : gettext("Dictionary definitions, from the next word.");
    case "spin":
      return make(
        "span",
        { class: "definition" },
        `${event.clue} `,
        ngettext("(%(count)s letter)", "(%(count)s letters)", event.letters),
        make("small", {}, ...source(event.credit)),
      );
    case "skipped":
      return skipping(event.count);
    case "exhausted":
      return exhaustion(event.topic);
    case "result":
      return isRace ? `${name}: ${resultLine(event)}` : resultLine(event);
    case "reveal":
      return withNodes(gettext("The word was %(word)s."), { word: wordLink(event.word) });
    case "resign":
      return isRace ? gettext("%(name)s left the race.", { name }) : gettext("Finished.");
    default:
      return null;
  }
}

/** @param {Json} event */
function resultLine({ result, change, total }) {
  if (result === "right") return gettext("Right, +%(change)s. Total %(total)s.", { change, total });
  if (result === "wrong") return gettext("Wrong. Total %(total)s.", { total });
  if (result === "gave_up") return gettext("No answer. Total %(total)s.", { total });
  return result === "opened"
    ? gettext("Opened every tile. Total %(total)s.", { total })
    : gettext("Out of time. Total %(total)s.", { total });
}

/** @param {string} word */
const upper = (word) => word.toUpperCase();
