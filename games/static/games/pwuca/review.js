// Round by round: the letters, the bluffs, and where it was lost.
import { findAll, make, onClick } from "../../site/dom.js";
import { gettext, withNodes } from "../../site/i18n.js";
import { wordLink } from "../../site/words.js";
import { reason, withReversal } from "./telling.js";

/** @type {MountReview} */
export function mount(root, review, replay) {
  const name = (/** @type {number} */ seat) => replay.snapshot.seats[seat].name;
  /** @type {Json[]} */
  const rounds = review.rounds;
  const isMine = (/** @type {Json} */ { penalty }) =>
    replay.snapshot.my_seats.includes(penalty?.seat);
  // The reader's own last defeat is what they came for.
  const opened = rounds.filter(isMine).at(-1) ?? rounds.at(-1);
  root.append(...rounds.map((round) => roundPart(round, name, round === opened)));
  if (!opened) root.append(make("p", { class: "hint" }, gettext("No letter was played.")));

  onClick(root, "[data-go]", ({ dataset }) => replay.goTo(Number(dataset.go)));
  replay.onPosition((version) => {
    for (const step of findAll(root, ".pwuca-steps [data-go]"))
      step.ariaCurrent = Number(step.dataset.go) === version ? "true" : null;
  });
}

/**
 * @param {Json} round
 * @param {(seat: number) => string} name
 * @param {boolean} isOpen
 */
function roundPart(round, name, isOpen) {
  const { penalty, turning_point: slip } = round;
  /** @type {Json[]} */
  const letters = round.letters;
  const title = penalty
    ? gettext("Round %(round)s: %(name)s lost", { round: round.round, name: name(penalty.seat) })
    : gettext("Round %(round)s: not finished", { round: round.round });
  const parts = [
    letters.length > 0 &&
      make("ol", { class: "pwuca-steps" }, ...letters.map((letter) => step(letter, slip, name))),
    penalty && make("p", {}, reason(penalty, { name })),
    slip && turningPoint(slip, round.players, name),
    penalty && !slip?.was_won && make("p", { class: "hint" }, noWin(round, name(penalty.seat))),
    ...letters.filter(({ bluff }) => bluff).map((letter) => bluffLine(letter, name)),
    round.lists_overruled &&
      make(
        "p",
        { class: "hint" },
        gettext(
          "A ruling or the Free Dictionary judged a word here otherwise than the built-in lists, which this review goes by.",
        ),
      ),
  ];
  const body = make("div", { class: "stack tight" }, ...parts.filter(Boolean));
  const part = make("details", { class: "pwuca-round" }, make("summary", {}, title), body);
  part.toggleAttribute("open", isOpen);
  return part;
}

/**
 * @param {Json} played
 * @param {Json | null} slip
 * @param {(seat: number) => string} name
 */
function step(played, slip, name) {
  const isSlip = played.move === slip?.move;
  const mark = played.bluff ? gettext("bluff") : isSlip ? gettext("mistake") : "";
  const button = make(
    "button",
    { type: "button", "data-go": played.move, class: mark ? "is-marked" : null },
    make("small", {}, make("bdi", {}, name(played.seat))),
    " ",
    spelled(played),
    " ",
    mark && make("small", { class: "pwuca-mark" }, mark),
  );
  return make("li", {}, button);
}

/**
 * A fragment, with its newest letter lit.
 * @param {Json} grown
 */
function spelled({ letter, side, fragment }) {
  const lit = make("mark", {}, letter.toUpperCase());
  const whole = fragment.toUpperCase();
  const parts = side === "left" ? [lit, whole.slice(1)] : [whole.slice(0, -1), lit];
  return make("b", { class: "pwuca-spelled" }, ...parts);
}

/**
 * @param {Json} slip
 * @param {number} players
 * @param {(seat: number) => string} name
 */
function turningPoint(slip, players, name) {
  const params = {
    name: name(slip.seat),
    letter: slip.letter?.toUpperCase() ?? "",
    made: slip.made?.toUpperCase() ?? "",
    fragment: slip.fragment.toUpperCase(),
  };
  const show = { type: "button", class: "button small", "data-go": slip.move - 1 };
  return make(
    "div",
    { class: "pwuca-lesson stack tight", "data-turning-point": true },
    make("p", {}, make("b", {}, withNodes(mistake(slip), params))),
    ...remedies(slip, players).map((remedy) => make("p", {}, remedy)),
    make("button", show, gettext("Show the position")),
  );
}

/** @param {Json} slip */
function mistake({ action, remedy, was_won }) {
  if (remedy === "defend") return gettext("%(name)s could have defended %(fragment)s.");
  if (action === "timeout") return gettext("%(name)s let the clock run out.");
  if (action === "challenge") return gettext("%(name)s should not have challenged %(fragment)s.");
  return was_won
    ? gettext("%(name)s threw it away with the %(letter)s of %(made)s.")
    : gettext("%(name)s had a safer letter than the %(letter)s of %(made)s.");
}

/**
 * @param {Json} slip
 * @param {number} players
 * @returns {(string | Node)[]}
 */
function remedies({ remedy, word, better, was_won, fragment }, players) {
  if (remedy === "defend")
    return [withNodes(gettext("%(word)s would have worked."), { word: wordLink(word) })];
  if (remedy === "wait") return [gettext("It was someone else’s turn, and their risk to take.")];
  if (remedy === "challenge") {
    const text = gettext("A challenge would have won: no word could defend %(fragment)s.", {
      fragment: fragment.toUpperCase(),
    });
    return [text];
  }
  if (!better.length) return [gettext("The only way out needed a rare word.")];
  const winning =
    players === 2
      ? gettext("%(fragment)s would have won, leading to %(word)s.")
      : gettext("%(fragment)s was a sure escape, leading to %(word)s.");
  const sentence = was_won
    ? winning
    : gettext("%(fragment)s, as in %(word)s, would have kept the round going.");
  return better.map((/** @type {Json} */ grown) =>
    withReversal(
      grown,
      withNodes(sentence, { fragment: spelled(grown), word: wordLink(grown.word) }),
    ),
  );
}

/**
 * @param {Json} round
 * @param {string} name
 */
function noWin({ players }, name) {
  return players === 2
    ? gettext("%(name)s never had a winning move in this round.", { name })
    : gettext("With so many players, no letter made %(name)s sure to escape.", { name });
}

/**
 * @param {Json} played
 * @param {(seat: number) => string} name
 */
function bluffLine({ bluff, seat, fragment }, name) {
  const params = { name: name(seat), fragment: fragment.toUpperCase() };
  const text =
    bluff === "called"
      ? gettext("%(name)s bluffed with %(fragment)s, and was challenged.", params)
      : gettext("%(name)s bluffed with %(fragment)s, and went unchallenged.", params);
  return make("p", { "data-bluff": bluff }, text);
}
