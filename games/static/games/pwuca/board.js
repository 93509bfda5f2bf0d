import { pageAlphabet, toLetters } from "../../site/alphabet.js";
import { askFor, find, findAll, make, onClick, onGameKey, whileBusy } from "../../site/dom.js";
import { announce, choose, confirmed, showRefusal, showRefusalAt } from "../../site/feedback.js";
import { getJson } from "../../site/http.js";
import { gettext } from "../../site/i18n.js";
import { playTune } from "../sounds.js";
import { mountEnding } from "./ending.js";
import { isLesson, lessonMove, mountPuzzle } from "./puzzle.js";
import { describe } from "./telling.js";

/**
 * @typedef {object} View
 * @property {string} fragment
 * @property {string[]} penalties
 * @property {string} letters
 * @property {number[]} order
 * @property {number[]} out
 * @property {number} round
 * @property {number} min_length
 * @property {number | null} last_player
 * @property {"left" | "right" | null} last_side
 * @property {number | null} challenger
 * @property {Json | null} last_round
 * @property {{day: string, fragment: string, kind?: string} | null} puzzle
 * @property {"both" | "classic" | "flip"} [variant] from version 2 of the rules
 */

/**
 * @param {HTMLElement} root
 * @param {Table} table
 * @returns {Board<View>}
 */
export function mount(root, table) {
  const language = pageAlphabet();
  const widestRow = Math.max(10, ...language.keyboard.map((row) => row.length));
  root.style.setProperty("--keys-in-row", `${widestRow}`);
  const fragment = find(root, "[data-fragment]");
  const defence = find(root, "[data-defence]", HTMLFormElement);
  const answer = find(defence, "input", HTMLInputElement);
  /** @type {Snapshot<View>} */
  let now;
  let chosen = "";
  let isFlipped = false;
  let hintText = "";
  /** @type {Json | null} */
  let hinted = null;
  const shown = { fragment: "?", version: -1 };
  const drawEnding = mountEnding(root, table);
  const drawPuzzle = mountPuzzle(root, table);
  /** The fragment as the player has turned it. */
  const reading = () => (isFlipped ? [...now.view.fragment].reverse().join("") : now.view.fragment);

  const isActive = () => now.status === "playing" && !now.clock.paused_at;
  const isWaitedOn = () => isActive() && now.my_seats.includes(now.waiting_on[0]);
  const mayPlay = () => isWaitedOn() && now.view.challenger === null;
  const isDefending = () => isWaitedOn() && now.view.challenger !== null;

  function challengers() {
    const { last_player, challenger, out, order } = now.view;
    if (!isActive() || last_player === null || challenger !== null) return [];
    return order.filter(
      (seat) => now.my_seats.includes(seat) && seat !== last_player && !out.includes(seat),
    );
  }

  /**
   * @param {Json} action
   * @param {number} [seat]
   */
  function send(action, seat) {
    return whileBusy(root, () => table.act(action, seat));
  }

  /** @param {string} letter */
  function pick(letter) {
    if (!mayPlay() || root.ariaBusy) return;
    chosen = letter;
    [hintText, hinted] = ["", null];
    drawControls();
    if (letter) announce(letter.toUpperCase());
  }

  /** @param {string} side */
  function place(side) {
    const action = { type: "letter", letter: chosen, side, ...(isFlipped && { flip: true }) };
    if (mayPlay() && chosen) send(action).catch(showRefusal);
  }

  function flip() {
    if (!mayPlay() || now.view.variant !== "flip") return;
    isFlipped = !isFlipped;
    [hintText, hinted] = ["", null];
    drawFragment();
    drawControls();
    announce(fragment.getAttribute("aria-label") ?? "");
  }

  async function hint() {
    const { action, fragment: made, word, version } = await getJson(`/pwuca/hint/${now.id}`);
    if (version !== now.version) return;
    [hintText, hinted] = [hintLine(action.type, made, word), action];
    if (action.type === "letter") [chosen, isFlipped] = [action.letter, Boolean(action.flip)];
    drawFragment();
    drawControls();
    announce(hintText);
  }

  async function challenge() {
    const seats = challengers();
    if (!seats.length) return;
    const isShared = now.mode === "keyboard";
    const index = isShared
      ? await choose(gettext("Who is challenging?"), seats.map(table.name))
      : 0;
    if (index !== null) send({ type: "challenge" }, seats[index]).catch(showRefusal);
  }

  onClick(root, "[data-letter]", ({ dataset }) => pick(dataset.letter ?? ""));
  onClick(root, "[data-side]", ({ dataset }) => place(dataset.side ?? ""));
  onClick(root, "[data-challenge]", challenge);
  onClick(root, "[data-flip]", flip);
  onClick(root, "[data-hint]", (button) => whileBusy(button, hint).catch(showRefusal));
  onClick(root, "[data-concede]", async () => {
    if (await confirmed(gettext("Concede, and take the letter?"), gettext("Concede"))) {
      send({ type: "concede" }).catch(showRefusal);
    }
  });
  defence.addEventListener("submit", (event) => {
    event.preventDefault();
    send({ type: "defend", word: answer.value }).catch((error) => showRefusalAt(error, answer));
  });
  onGameKey((event) => {
    const { key } = event;
    if (!table.isLive) return;
    const letter = key.length === 1 ? toLetters(key, language) : "";
    if (letter.length === 1) pick(letter);
    else if (key === "Backspace" || key === "Escape") pick("");
    else if (key === "?") challenge();
    else if (key === "<") flip();
    else if (chosen && (key === "ArrowLeft" || key === "ArrowRight"))
      place(key.slice(5).toLowerCase());
    else if (chosen && key === "Enter" && !now.view.fragment && event.target === document.body)
      place("right");
    else return;
    event.preventDefault();
  });

  function drawFragment() {
    const [letters, { last_side }] = [reading(), now.view];
    if (letters === shown.fragment) return;
    shown.fragment = letters;
    const newest = !isFlipped && last_side && (last_side === "left" ? 0 : letters.length - 1);
    const tiles = [...letters].map((letter, at) =>
      make("span", { class: at === newest ? "tile is-new" : "tile" }, letter),
    );
    fragment.replaceChildren(...tiles);
    fragment.hidden = !letters;
    fragment.ariaLabel = gettext("Fragment: %(letters)s", {
      letters: [...letters.toUpperCase()].join(" "),
    });
    root.style.setProperty("--count", `${letters.length + 2}`);
  }

  function drawControls() {
    const letters = reading();
    const hasTwoEnds = letters !== "" && now.view.variant !== "classic";
    for (const slot of findAll(root, "[data-side]")) {
      const isLeft = slot.dataset.side === "left";
      const result = (isLeft ? chosen + letters : letters + chosen).toUpperCase();
      slot.hidden =
        now.status !== "playing" || (isLeft && !hasTwoEnds) || (letters !== "" && !mayPlay());
      slot.textContent = chosen;
      slot.toggleAttribute("disabled", !chosen);
      const plain = isLeft ? gettext("The start") : gettext("The end");
      slot.ariaLabel = chosen ? gettext("Play %(fragment)s", { fragment: result }) : plain;
    }
    for (const key of findAll(root, "[data-letter]")) {
      key.ariaDisabled = `${!mayPlay()}`;
      key.ariaPressed = `${key.dataset.letter === chosen}`;
    }
    const isIn = now.my_seats.some((seat) => !now.view.out.includes(seat));
    find(root, "[data-controls]").hidden = now.status !== "playing" || !isIn || isDefending();
    find(root, "[data-challenge]").toggleAttribute("disabled", !challengers().length);
    const flipper = find(root, "[data-flip]");
    flipper.hidden = now.view.variant !== "flip";
    flipper.toggleAttribute("disabled", !mayPlay() || letters.length < 2);
    flipper.ariaPressed = `${isFlipped}`;
    for (const button of findAll(root, "[data-hint]")) {
      button.hidden = Boolean(now.view.puzzle);
      button.toggleAttribute("disabled", !isWaitedOn());
    }
    find(root, "[data-prompt]").textContent = hintText || prompt();
    drawSuggestion();
    // Fresh news takes the empty stage's place, where a phone shows it and the keys stay put.
    find(root, "[data-ending]").classList.toggle("is-fresh", !letters && !chosen);
    find(root, ".pwuca-stage").hidden =
      now.status !== "playing" && !letters && now.view.last_round !== null;
  }

  function drawSuggestion() {
    const move = mayPlay() ? (hinted ?? lessonMove(now.view)) : null;
    for (const control of findAll(root, "[data-letter], [data-side], [data-challenge]")) {
      const { letter, side, challenge } = control.dataset;
      const isNext =
        move?.type === "letter"
          ? chosen === move.letter
            ? side === move.side
            : letter === move.letter
          : move?.type === "challenge" && challenge !== undefined;
      control.classList.toggle("is-suggested", isNext);
    }
  }

  function prompt() {
    const { fragment: letters, challenger, last_player, round } = now.view;
    if (challenger !== null && last_player !== null) {
      const names = { name: table.name(challenger), other: table.name(last_player) };
      return gettext("%(name)s challenged %(other)s.", names);
    }
    if (now.status !== "playing") return gettext("The pwuca has had its fun.");
    if (now.view.puzzle && !mayPlay()) return "";
    if (!mayPlay()) return gettext("Round %(round)s", { round });
    if (!chosen && !letters) return gettext("Pick any letter. Whoever finishes a word loses.");
    if (!chosen && now.view.variant === "classic")
      return gettext("It must begin a word. Add a letter at the end, or challenge.");
    if (!chosen) return gettext("Add a letter without finishing a word, or challenge.");
    return letters && now.view.variant !== "classic"
      ? gettext("Which end? Tap it, or press ← or →.")
      : gettext("Tap the tile to play it, or press →.");
  }

  function drawDefence() {
    if (defence.hidden === !isDefending()) return;
    defence.hidden = !isDefending();
    defence.reset();
    find(defence, "[data-error]").textContent = "";
    const params = { count: now.view.min_length, fragment: now.view.fragment.toUpperCase() };
    find(defence, "label").textContent =
      now.view.variant === "classic"
        ? gettext("A word of %(count)s letters or more that begins with %(fragment)s", params)
        : gettext("A word of %(count)s letters or more with %(fragment)s in it", params);
    if (isDefending()) askFor(answer);
  }

  return {
    render(snapshot) {
      const hasChanged = !now || now.view.fragment !== snapshot.view.fragment;
      if (now && hasChanged && snapshot.view.fragment && table.isLive) playTune([440], 0.08);
      now = snapshot;
      if (hasChanged || !mayPlay()) [chosen, isFlipped] = ["", false];
      if (shown.version !== now.version)
        [shown.version, hintText, hinted] = [now.version, "", null];
      drawFragment();
      drawEnding(now);
      drawControls();
      drawDefence();
      drawPuzzle(now);
    },
    describe: (event) => describe(event, table),
    heading: ({ round }) => gettext("Round %(round)s", { round }),
    seatOrder: ({ view }) => view.order,
    isOut: ({ view }, seat) => view.out.includes(seat),
    status({ view, status, waiting_on, mode }) {
      if (status === "finished" && view.puzzle)
        return view.out[0] === 0
          ? gettext("Not this time")
          : isLesson(view.puzzle)
            ? gettext("Well done!")
            : gettext("Puzzle solved!");
      if (status !== "playing" || view.challenger === null) return null;
      return isDefending() && mode === "online"
        ? gettext("Challenged! Name your word")
        : gettext("%(name)s must name a word", { name: table.name(waiting_on[0]) });
    },
    badge({ view }, seat) {
      const held = view.penalties[seat];
      const label = held
        ? gettext("Has %(letters)s", { letters: [...held].join(" ") })
        : gettext("No letters");
      const letters = [...view.letters].map((letter, at) =>
        make(
          "span",
          { class: at < held.length ? "is-held" : null },
          at < held.length ? letter : "",
        ),
      );
      return make("span", { class: "penalties", role: "img", "aria-label": label }, ...letters);
    },
  };
}

/**
 * @param {string} action
 * @param {string | undefined} made the fragment that the letter makes
 * @param {string | null} word
 */
function hintLine(action, made, word) {
  const params = { fragment: made?.toUpperCase() ?? "", word: word?.toUpperCase() ?? "" };
  if (action === "challenge") return gettext("No word can defend this. Challenge it!");
  if (action === "concede") return gettext("No word can defend this. You have been caught.");
  if (action === "defend") return gettext("Try %(word)s.", params);
  return word
    ? gettext("Try %(fragment)s, as in %(word)s.", params)
    : gettext("No letter is safe. Bluff with %(fragment)s?", params);
}
