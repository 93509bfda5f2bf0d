// The end of a round: the fatal word, the letter flying to its owner, and the pwuca's reaction.
import { animate, find, make } from "../../site/dom.js";
import { getJson } from "../../site/http.js";
import { gettext, withNodes } from "../../site/i18n.js";
import { definitionOf, wordLink } from "../../site/words.js";
import { playTune } from "../sounds.js";
import { describe, example, penalty, reason, source, withReversal } from "./telling.js";

/**
 * @param {HTMLElement} root
 * @param {Table} table
 * @returns {(snapshot: Snapshot) => void}
 */
export function mountEnding(root, table) {
  const card = find(root, "[data-ending]");
  const story = find(card, "[data-story]");
  const meaning = find(root, "[data-meaning]");
  /** @type {string | null} */
  let shown = null;

  return ({ id, view, mode, my_seats }) => {
    const event = view.last_round;
    card.hidden = !event;
    if (shown === JSON.stringify(event)) return;
    const isNews = shown !== null && table.isLive;
    shown = JSON.stringify(event);
    const isMe = (/** @type {number} */ seat) => mode !== "keyboard" && my_seats.includes(seat);
    const word = event?.verdict?.valid ? event.word : event?.example;
    meaning.replaceChildren(
      ...(word ? [make("b", {}, word.toUpperCase()), definitionOf(word)] : []),
    );
    find(root, "[data-advice]").replaceChildren();
    if (event?.type !== "penalty") {
      story.replaceChildren(event ? make("p", {}, describe(event, table) ?? "") : "");
      return;
    }
    const isMine = isMe(event.seat);
    story.replaceChildren(...tell(event, table, isMe));
    card.dataset.mood = isMine || mode === "keyboard" ? "gleeful" : "cross";
    if (isMine && table.isLive && root.querySelector("[data-hint]") && !view.puzzle)
      advise(id, event, find(root, "[data-advice]"));
    if (!isNews) return;
    playTune(isMine ? [392, 330, 247] : [523, 659, 784]);
    animate(find(card, ".creature"), "is-reacting");
    // The players are drawn after the board.
    requestAnimationFrame(() => fly(story, event.seat));
  };
}

/**
 * @param {Json} event
 * @param {Table} table
 * @param {(seat: number) => boolean} isMe
 */
function tell(event, table, isMe) {
  const word = event.word ?? event.fragment;
  const from = word.indexOf(event.fragment);
  const tiles = [...word].map((letter, at) => {
    const wasPlayed = at >= from && at < from + event.fragment.length;
    return make("span", { class: wasPlayed ? "tile" : "tile is-added" }, letter);
  });
  const line = make("div", { class: "tiles", "aria-hidden": "true" }, ...tiles);
  line.style.setProperty("--count", `${word.length}`);
  const taken = make("span", { class: "tile penalty-tile", "aria-hidden": "true" }, event.letter);
  // No ruling touches a person's own list, which is the one list that has no name.
  const isOwnList = event.verdict?.source === "list" && !event.verdict.list;
  const link = event.verdict && !isOwnList ? wordLink(event.word, gettext("Appeal")) : "";
  const appeal = event.verdict ? make("small", {}, source(event), " ", link) : "";
  return [
    word.length <= 20 ? line : "",
    make("h2", {}, taken, penalty(event, table, isMe(event.seat))),
    make(
      "p",
      {},
      ...[reason(event, table, isMe(event.defender ?? event.seat)), example(event), appeal].flatMap(
        (part) => [part, " "],
      ),
    ),
  ];
}

/**
 * @param {HTMLElement} story
 * @param {number} seat
 */
function fly(story, seat) {
  const from = story.querySelector(".penalty-tile")?.getBoundingClientRect();
  const held = [...document.querySelectorAll(`.player[data-seat="${seat}"] .is-held`)].at(-1);
  if (!from || !held || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const to = held.getBoundingClientRect();
  const offset = `${from.x + from.width / 2 - to.x}px, ${from.y + from.height / 2 - to.y}px`;
  const flight = make("span", { class: "tile penalty-tile is-flying", "aria-hidden": "true" });
  flight.textContent = held.textContent;
  Object.assign(flight.style, { left: `${to.x}px`, top: `${to.y}px` });
  document.body.append(flight);
  const path = [
    { transform: `translate(${offset}) scale(2)` },
    { transform: `translate(${offset}) scale(3.4) rotate(-14deg)`, offset: 0.3 },
    { transform: "rotate(360deg)" },
  ];
  const landing = flight.animate(path, { duration: 1100, easing: "ease-in-out" });
  landing.onfinish = landing.oncancel = () => flight.remove();
}

/**
 * One line on what would have saved a round that was lost to the computer.
 * @param {string} gameId
 * @param {Json} event
 * @param {HTMLElement} line
 */
async function advise(gameId, event, line) {
  // The game goes on without it.
  const found = await getJson(`/pwuca/lost-round/${gameId}`).catch(() => null);
  const isToldAlready = event.example && found?.turning_point?.word === event.example;
  if (found && found.round === event.round && !isToldAlready)
    line.replaceChildren(adviceOn(found.turning_point));
}

/** @param {Json | null} slip */
function adviceOn(slip) {
  if (!slip) return gettext("No letter could have saved that round.");
  if (!slip.is_common) return gettext("Only a rare word could have saved that round.");
  const fragment = slip.fragment.toUpperCase();
  if (slip.remedy === "defend")
    return withNodes(gettext("%(word)s would have worked."), { word: wordLink(slip.word) });
  if (slip.remedy === "wait") return gettext("It was someone else’s turn, and their risk to take.");
  if (slip.remedy === "challenge")
    return gettext("A challenge would have won: no word could defend %(fragment)s.", { fragment });
  const [better] = slip.better;
  const sentence = slip.was_won
    ? gettext("%(fragment)s would have won, leading to %(word)s.")
    : gettext("%(fragment)s, as in %(word)s, would have kept the round going.");
  const params = { fragment: better.fragment.toUpperCase(), word: wordLink(better.word) };
  return withReversal(better, withNodes(sentence, params));
}
