import { askFor, find, findAll, make, onClick, onGameKey, whileBusy } from "../../site/dom.js";
import { announce, choose, confirmed, showRefusal, showRefusalAt } from "../../site/feedback.js";
import { gettext } from "../../site/i18n.js";
import { definitionOf } from "../../site/words.js";
import { describe, roundEnding } from "./telling.js";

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
 * @property {{day: string, fragment: string} | null} puzzle
 */

/**
 * @param {HTMLElement} root
 * @param {Table} table
 * @returns {Board<View>}
 */
export function mount(root, table) {
  const fragment = find(root, "[data-fragment]");
  const defence = find(root, "[data-defence]", HTMLFormElement);
  const answer = find(defence, "input", HTMLInputElement);
  /** @type {Snapshot<View>} */
  let now;
  let chosen = "";
  const shown = { fragment: "?", ending: "" };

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
    drawControls();
    drawEnding();
    if (letter) announce(letter.toUpperCase());
  }

  /** @param {string} side */
  function place(side) {
    if (mayPlay() && chosen) send({ type: "letter", letter: chosen, side }).catch(showRefusal);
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
    if (/^[a-z]$/i.test(key)) pick(key.toLowerCase());
    else if (key === "Backspace" || key === "Escape") pick("");
    else if (key === "?") challenge();
    else if (chosen && (key === "ArrowLeft" || key === "ArrowRight"))
      place(key.slice(5).toLowerCase());
    else if (chosen && key === "Enter" && !now.view.fragment && event.target === document.body)
      place("right");
    else return;
    event.preventDefault();
  });

  function drawFragment() {
    const { fragment: letters, last_side } = now.view;
    if (letters === shown.fragment) return;
    shown.fragment = letters;
    chosen = "";
    const newest = last_side && (last_side === "left" ? 0 : letters.length - 1);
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
    const letters = now.view.fragment;
    if (!mayPlay()) chosen = "";
    for (const slot of findAll(root, "[data-side]")) {
      const isLeft = slot.dataset.side === "left";
      const result = (isLeft ? chosen + letters : letters + chosen).toUpperCase();
      slot.hidden = now.status !== "playing" || (letters ? !mayPlay() : isLeft);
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
    find(root, "[data-prompt]").textContent = prompt();
    find(root, ".pwuca-stage").hidden = now.status !== "playing" && !letters;
    find(root, "[data-farewell]").hidden = now.status === "playing";
  }

  function prompt() {
    const { fragment: letters, challenger, last_player, round } = now.view;
    if (challenger !== null && last_player !== null) {
      const names = { name: table.name(challenger), other: table.name(last_player) };
      return gettext("%(name)s challenged %(other)s.", names);
    }
    if (now.view.puzzle && !mayPlay()) return "";
    if (!mayPlay()) return gettext("Round %(round)s", { round });
    if (!chosen)
      return letters ? gettext("Pick a letter, or challenge.") : gettext("Pick a letter to open.");
    return letters
      ? gettext("Which end? Tap it, or press ← or →.")
      : gettext("Tap the tile to play it, or press →.");
  }

  function drawDefence() {
    if (defence.hidden === !isDefending()) return;
    defence.hidden = !isDefending();
    defence.reset();
    find(defence, "[data-error]").textContent = "";
    const params = { count: now.view.min_length, fragment: now.view.fragment.toUpperCase() };
    find(defence, "label").textContent = gettext(
      "A word of %(count)s letters or more with %(fragment)s in it",
      params,
    );
    if (isDefending()) askFor(answer);
  }

  function drawPuzzle() {
    const { puzzle, fragment: letters, out } = now.view;
    find(root, "[data-puzzle]").hidden = !puzzle;
    if (!puzzle) return;
    const format = new Intl.DateTimeFormat(document.documentElement.lang, {
      dateStyle: "long",
      timeZone: "UTC",
    });
    find(root, "[data-puzzle-day]").textContent = format.format(new Date(puzzle.day));
    const [isStart, isOver] = [letters === puzzle.fragment, out.length > 0];
    const stage = isOver ? (out[0] === 0 ? "failed" : "solved") : isStart ? "start" : "going";
    for (const line of findAll(root, "[data-puzzle-stage]"))
      line.hidden = line.dataset.puzzleStage !== stage;
  }

  function drawEnding() {
    const event = now.view.last_round;
    const card = find(root, "[data-ending]");
    card.hidden = !event;
    // Fresh news takes the empty stage's place, where a phone shows it and the keys stay put.
    card.classList.toggle("is-fresh", !now.view.fragment && !chosen);
    if (shown.ending === JSON.stringify(event)) return;
    shown.ending = JSON.stringify(event);
    card.replaceChildren(...(event ? roundEnding(event, table) : []));
    const word = event?.verdict?.valid ? event.word : event?.example;
    const meaning = word ? [make("b", {}, word.toUpperCase()), definitionOf(word)] : [];
    find(root, "[data-meaning]").replaceChildren(...meaning);
  }

  return {
    render(snapshot) {
      now = snapshot;
      drawFragment();
      drawControls();
      drawDefence();
      drawPuzzle();
      drawEnding();
    },
    describe: (event) => describe(event, table),
    heading: ({ round }) => gettext("Round %(round)s", { round }),
    seatOrder: ({ view }) => view.order,
    isOut: ({ view }, seat) => view.out.includes(seat),
    status({ view, status, waiting_on, mode }) {
      if (status === "finished" && view.puzzle)
        return view.out[0] === 0 ? gettext("Not this time") : gettext("Puzzle solved!");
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
