// PWUCA's events in words.
import { make } from "../../site/dom.js";
import { gettext, withNodes } from "../../site/i18n.js";
import { wordLink } from "../../site/words.js";

/**
 * @param {Json} event
 * @param {Table} table
 * @returns {string | Node | null}
 */
export function describe(event, table) {
  const name = table.name(event.seat);
  switch (event.type) {
    case "letter": {
      const params = {
        name,
        letter: event.letter.toUpperCase(),
        fragment: event.fragment.toUpperCase(),
      };
      const text =
        event.fragment.length === 1
          ? gettext("%(name)s opened with %(letter)s.", params)
          : event.flip
            ? gettext("%(name)s reversed it and added %(letter)s: %(fragment)s.", params)
            : gettext("%(name)s added %(letter)s: %(fragment)s.", params);
      return event.api_unavailable ? `${text} ${apiUnavailable()}` : text;
    }
    case "challenge":
      return gettext("%(name)s challenged %(other)s.", { name, other: table.name(event.defender) });
    case "resign":
      return gettext("%(name)s left the game.", { name });
    case "restart":
      return gettext("The round starts again, with no penalty.");
    case "penalty": {
      const parts = [
        reason(event, table),
        make("b", {}, penalty(event, table)),
        example(event),
        source(event),
      ];
      return make("span", {}, ...parts.flatMap((part) => (part ? [part, " "] : [])));
    }
    default:
      return null;
  }
}

/**
 * @param {Json} event
 * @param {Table} table
 * @param {boolean} [isMe]
 */
export function penalty({ seat, letter, out }, table, isMe) {
  const params = { name: table.name(seat), letter };
  if (isMe)
    return out
      ? gettext("You take the %(letter)s, and vanish.", params)
      : gettext("Oops! You take the %(letter)s.", params);
  return out
    ? gettext("%(name)s takes the letter %(letter)s and is out.", params)
    : gettext("%(name)s takes the letter %(letter)s.", params);
}

/**
 * @param {Json} event
 * @param {Pick<Table, "name">} table
 * @param {boolean} [isMe]
 */
export function reason(event, table, isMe) {
  /** @type {Record<string, string>} */
  const sentences = {
    completed: gettext("%(name)s completed %(word)s."),
    defended: gettext("%(name)s defended %(fragment)s with %(word)s."),
    named_fragment: gettext("%(name)s named %(word)s itself, and so had completed a word."),
    not_a_word: gettext("%(name)s named %(word)s, which does not count."),
    concede: gettext("%(name)s had no word for %(fragment)s."),
    timeout: gettext("%(name)s ran out of time."),
  };
  /** @type {Record<string, string>} */
  const own = {
    completed: gettext("You finished %(word)s."),
    defended: gettext("You defended %(fragment)s with %(word)s."),
    named_fragment: gettext("You named %(word)s itself, so you had finished a word."),
    not_a_word: gettext("You named %(word)s, which does not count."),
    concede: gettext("You had no word for %(fragment)s."),
    timeout: gettext("You ran out of time."),
  };
  return withNodes((isMe ? own : sentences)[event.reason], {
    name: table.name(event.defender ?? event.seat),
    fragment: event.fragment.toUpperCase(),
    word: event.word ? wordLink(event.word) : "",
  });
}

/**
 * A better letter makes no sense without the reversal that it needs.
 * @param {Json} grown
 * @param {string | Node} sentence
 */
export function withReversal({ flip }, sentence) {
  return flip ? make("span", {}, gettext("Reverse it first:"), " ", sentence) : sentence;
}

/** @param {Json} event */
export function example({ example }) {
  return example
    ? withNodes(gettext("%(word)s would have worked."), { word: wordLink(example) })
    : "";
}

/** @param {Json} event */
export function source({ verdict }) {
  if (!verdict) return "";
  if (verdict.api_unavailable) return apiUnavailable();
  /** @type {Record<string, string>} */
  const sources = {
    ruling: gettext("By a moderator’s ruling."),
    api: gettext("By the Free Dictionary."),
    list: gettext("By this game’s own list."),
    everyday: gettext("By the everyday list."),
    standard: gettext("By the standard list."),
    full: gettext("By the full list."),
  };
  return sources[verdict.list ?? verdict.source];
}

function apiUnavailable() {
  return gettext("The Free Dictionary gave no answer, so the built-in list decided.");
}
