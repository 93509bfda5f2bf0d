// What happened, in words.
import { make } from "../../site/dom.js";
import { gettext, listOf, ngettext, withNodes } from "../../site/i18n.js";
import { wordLink } from "../../site/words.js";

/**
 * @param {Json} event
 * @param {Table} table
 * @returns {HTMLElement | null} null for an event that is not this game's
 */
export function describe(event, table) {
  const sentence = typeof event.seat === "number" ? sentenceOf(event, table) : null;
  if (sentence === null) return null;
  const remarks = [event.bonus ? gettext("Bingo!") : null, ...doubts(event)];
  const rest = remarks.flatMap((remark) => (remark ? [" ", remark] : []));
  return make("span", {}, sentence, ...rest);
}

/**
 * What a list, a moderator or a file's note has to say of an event.
 * @param {Json} event
 */
export function doubts({ verdicts, remark }) {
  const all = [...judgements(verdicts ?? []), remark ? make("em", {}, remark) : null];
  return all.flatMap((each) => each ?? []);
}

/**
 * @param {Json} play
 * @param {Table} table
 */
export function wordsOf({ words, verdicts }, table) {
  // A look-up one tap away would settle every challenge.
  return linked(words, table.isLive && verdicts?.length === 0);
}

/**
 * `describe`, with the running total for the move list.
 * @param {Json} event
 * @param {Table} table
 */
export function listEntry(event, table) {
  const text = describe(event, table);
  if (!text || !event.score) return text;
  const label = make("span", { class: "visually-hidden" }, ` ${gettext("Total:")} `);
  const total = make("b", { class: "number" }, label, `${event.total}`);
  return make("span", { class: "crossword-entry" }, text, total);
}

/** @param {number} count */
export function points(count) {
  return ngettext("%(count)s point", "%(count)s points", count);
}

/**
 * @param {Json} event
 * @param {Table} table
 */
function sentenceOf(event, table) {
  const name = table.name(event.seat);
  const params = { name, points: points(Math.abs(event.score)), tiles: event.tiles };
  switch (event.type) {
    case "play":
      return withNodes(gettext("%(name)s played %(words)s at %(position)s for %(points)s."), {
        ...params,
        words: wordsOf(event, table),
        position: event.position,
      });
    case "exchange":
      return event.letters
        ? gettext("%(name)s exchanged %(tiles)s.", { name, tiles: event.letters })
        : ngettext(
            "%(name)s exchanged %(count)s tile.",
            "%(name)s exchanged %(count)s tiles.",
            event.count,
            params,
          );
    case "pass":
      return event.timed_out
        ? gettext("%(name)s ran out of time, and passed.", params)
        : gettext("%(name)s passed.", params);
    case "accept":
      return event.timed_out
        ? gettext("%(name)s ran out of time, so the play stands.", params)
        : gettext("%(name)s accepted the play.", params);
    case "withdrawn":
      return event.challenger === undefined
        ? gettext("%(name)s took the play back.", params)
        : gettext("%(other)s challenged, and %(name)s took the play back.", {
            name,
            other: table.name(event.challenger),
          });
    case "challenge_failed":
      return event.keeps_turn
        ? withNodes(gettext("%(name)s challenged %(words)s in vain."), {
            name,
            words: linked(event.verdicts),
          })
        : gettext("%(name)s challenged a good play, and lost the turn.", params);
    case "challenge_bonus":
      return event.score
        ? gettext("%(name)s gained %(points)s from a challenge.", params)
        : gettext("The play of %(name)s stood a challenge.", params);
    case "time_penalty":
      return gettext("%(name)s lost %(points)s on time.", params);
    case "rack_gained":
      return gettext("%(name)s went out, and gained %(points)s.", params);
    case "rack_lost":
      return gettext("%(name)s was left with %(tiles)s, and lost %(points)s.", params);
    case "resign":
      return gettext("%(name)s resigned.", params);
    default:
      return null;
  }
}

/**
 * Who judged which words. Those that are simply in the list go without saying.
 * @param {Json[]} verdicts
 */
function judgements(verdicts) {
  /** @type {Record<string, string | undefined>} */
  const lists = {
    tiles: gettext("Not in the tiles list: %(words)s."),
    standard: gettext("Not in the standard list: %(words)s."),
    full: gettext("Not in the full list: %(words)s."),
  };
  const listed = verdicts.filter(({ source }) => source !== "ruling");
  const ruled = verdicts.filter(({ source }) => source === "ruling");
  /** @type {(said: Json[], isValid: boolean, text: string) => HTMLElement | null} */
  const sentence = (said, isValid, text) => {
    const words = said.filter(({ valid }) => valid === isValid);
    const style = { class: !isValid && "crossword-unlisted" };
    return words.length ? make("span", style, withNodes(text, { words: linked(words) })) : null;
  };
  const ownList = gettext("Not in this game’s list: %(words)s.");
  return [
    sentence(listed, false, lists[listed[0]?.list] ?? ownList),
    sentence(ruled, false, gettext("Ruled out by a moderator: %(words)s.")),
    sentence(ruled, true, gettext("Allowed by a moderator: %(words)s.")),
  ];
}

/**
 * @param {Json[]} words
 * @param {boolean} [isPlain]
 */
function linked(words, isPlain = false) {
  const links = words.flatMap(({ word }) => [
    ", ",
    isPlain ? make("b", {}, word.toUpperCase()) : wordLink(word.toLowerCase()),
  ]);
  return make("span", {}, ...links.slice(1));
}

/** @param {{words: string[], score: number}} play */
export function playQuestion({ words, score }) {
  return gettext("Play %(words)s for %(points)s?", { words: listOf(words), points: points(score) });
}
