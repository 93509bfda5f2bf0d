// The Five Letters board: one's own grid and keyboard, and everyone's grids for those who look on.
import { animate, find, findAll, make, onClick, whileBusy } from "../../site/dom.js";
import { face } from "../../site/faces.js";
import { confirmed, Refusal, showRefusal, toast } from "../../site/feedback.js";
import { gettext, withNodes } from "../../site/i18n.js";
import { share } from "../../site/sharing.js";
import { deviceStore, tabStore } from "../../site/storage.js";
import { wordLink } from "../../site/words.js";
import { isCrowd } from "../crowd.js";
import { drawGrid, flipRow, miniature, settled } from "./grid.js";
import { layOutKeys, markKeys } from "./keyboard.js";
import { LENGTH } from "./letters.js";
import { showResult } from "./result.js";
import { bestFirst, isSeries, isWordOpen, mountSeries, moveOn, standing } from "./series.js";
import { gridToShare, progressOf, readRow, statusOf, totalOf } from "./telling.js";
import { Typing } from "./typing.js";

const CONTRAST = "fiveletters:contrast";
const DRAFT = "fiveletters:draft";

/** @type {Mount} */
export function mount(root, table) {
  const grid = find(root, "[data-grid]");
  const keys = find(root, "[data-keys]");
  const field = find(root, "[data-entry]", HTMLInputElement);
  const dialog = find(root, "[data-result]", HTMLDialogElement);
  const unlisted = find(root, "[data-unlisted]");
  const drawSeries = mountSeries(root, table);
  const typing = new Typing(field, keys, { changed: drawOwnGrid, submit });
  /** @type {Snapshot<FiveLetters.View>} */
  let shown;

  /** Whose grid is the large one: the viewer's own, or the only player's. */
  const featured = () => shown.view.players[shown.my_seats[0] ?? 0];
  const draftKey = () => `${shown.id}:${shown.view.round}:${featured().rows.length}`;

  function drawOwnGrid() {
    drawGrid(grid, featured().rows, shown.view.tries, field.hidden ? null : typing.draft);
    grid.classList.toggle("is-sending", typing.isSending);
    if (field.hidden || unlisted.dataset.unlisted !== typing.draft) unlisted.replaceChildren();
    if (!field.hidden) tabStore.set(DRAFT, { [draftKey()]: typing.draft });
  }

  /**
   * Ask before a try is spent on what is probably a slip.
   * @param {string} word
   */
  async function isMeant(word) {
    const params = { word: word.toUpperCase(), typed: typing.uncut.toUpperCase() };
    const question = featured().rows.some((row) => row.word === word)
      ? gettext("You have tried %(word)s already. Spend a try on it again?", params)
      : typing.uncut !== word &&
        gettext("%(typed)s has more than five letters. Spend a try on %(word)s?", params);
    return !question || confirmed(question, gettext("Guess it"));
  }

  /**
   * It stays until the guess is changed, so that there is time to follow its link.
   * @param {string} word
   */
  function showUnlisted(word) {
    const params = { word: wordLink(word) };
    const line = withNodes(gettext("%(word)s is not in the word list."), params);
    unlisted.dataset.unlisted = word;
    unlisted.replaceChildren(make("p", { class: "banner" }, make("span", {}, line)));
  }

  /** @param {string} word */
  async function submit(word) {
    const row = grid.children[featured().rows.length];
    try {
      if (word.length < LENGTH) toast(gettext("Not enough letters."));
      else if (await isMeant(word)) return await table.act({ type: "guess", word });
    } catch (error) {
      if (error instanceof Refusal && error.code === "not_a_word") showUnlisted(word);
      else showRefusal(error);
    }
    animate(row, "shake");
  }

  /** @param {Snapshot<FiveLetters.View>} snapshot */
  function render(snapshot) {
    const isSameWord = shown?.id === snapshot.id && shown.view.round === snapshot.view.round;
    const before = isSameWord ? shown : null;
    const rowsBefore = before && featured().rows.length;
    shown = snapshot;
    const { view, my_seats, status, seats } = snapshot;
    const isSeated = my_seats.length > 0;
    const isOver = status === "finished";
    const { rows } = featured();

    find(root, "[data-own]").hidden = !isSeated && seats.length > 1;
    find(root, "[data-after]").hidden = !(isSeated && isOver);
    find(root, "[data-alone]").hidden = !isSeated || seats.length > 1 || !!view.set_words;
    root.classList.toggle("is-set", !!view.set_words);
    drawSeries(snapshot);
    keys.hidden = !isSeated || status !== "playing" || !isWordOpen(view);
    field.hidden = keys.hidden || featured().status !== "playing";
    keys.inert = field.hidden;
    grid.style.setProperty("--tries", `${view.tries}`);
    if (!before) startAfresh();
    if (rows.length !== rowsBefore && rows.at(-1)?.word === typing.draft) typing.set("");
    drawOwnGrid();
    if (rowsBefore !== null && rows.length === rowsBefore + 1) flipRow(grid, rowsBefore);
    markKeys(keys, view.rows);
    for (const line of findAll(root, "[data-answer]"))
      line.replaceChildren(view.spelling ? answerLine(view.spelling) : "");
    drawEveryone(find(root, "[data-everyone]"), snapshot);
    if (isSeated && isOver && before?.status !== status) {
      settled(grid).then(() => shown.id === snapshot.id && tellResult());
    }
  }

  function tellResult() {
    find(root, "[data-own]").classList.add("is-told");
    showResult(dialog, shown, table);
  }

  function startAfresh() {
    layOutKeys(keys);
    dialog.close();
    typing.set(tabStore.get(DRAFT, /** @type {Json} */ ({}))[draftKey()] ?? "");
    if (matchMedia("(pointer: fine)").matches) field.focus({ preventScroll: true });
  }

  /** @param {string} spelling */
  function answerLine(spelling) {
    return withNodes(gettext("The word was %(word)s."), { word: wordLink(spelling) });
  }

  /** @param {Json} event */
  function describe({ type, seat, word, marks }) {
    if (type === "answer") return answerLine(word);
    if (type === "next") return null;
    const name = table.name(seat);
    if (type === "give_up") return gettext("%(name)s gave up the word.", { name });
    if (type === "resign") return gettext("%(name)s gave up.", { name });
    if (type === "timeout") return gettext("%(name)s ran out of time.", { name });
    const row = { word, marks };
    return make(
      "span",
      { class: "five-move" },
      miniature([row], 1),
      word ? wordLink(word) : "",
      " ",
      shown?.seats.length === 1 ? "" : make("bdi", { class: "hint" }, name),
      make("span", { class: "visually-hidden" }, `: ${readRow(row)}.`),
    );
  }

  onClick(root, "[data-again]", async (button) => {
    if (document.querySelector(".next-game")) {
      return find(document, ".next-game button.primary").click();
    }
    await whileBusy(button, table.playAgain).catch(showRefusal);
  });
  onClick(root, "[data-show-result]", tellResult);
  onClick(root, "[data-share-grid]", () => share(gridToShare(shown.view, isHighContrast())));
  onClick(root, "[data-contrast]", () => setContrast(root, !isHighContrast()));
  setContrast(root, deviceStore.get(CONTRAST, false));

  return {
    render,
    describe,
    heading: ({ round }) => (round ? gettext("Word %(round)s", { round }) : null),
    status: statusOf,
    badge,
    isOut,
    seatOrder: (snapshot) => (isCrowd(snapshot) ? bestFirst(snapshot) : [...snapshot.seats.keys()]),
    standing,
    moveOn,
    hasLeft: ({ view }, seat) => view.players[seat].status === "resigned",
    hasAnswered: ({ view }, seat) => ["solved", "failed"].includes(view.players[seat].status),
    isAside: ({ type }) => type !== "answer",
    isHostPaced: ({ view }) => !!view.host_paced,
  };
}

/**
 * A race's grids side by side: for onlookers, and for its players once it is over.
 * @param {HTMLElement} place
 * @param {Snapshot<FiveLetters.View>} snapshot
 */
function drawEveryone(place, snapshot) {
  const { view, seats } = snapshot;
  place.hidden = seats.length === 1 || isRacing(snapshot);
  const drawn = isCrowd(snapshot) ? bestFirst(snapshot).slice(0, 5) : [...seats.keys()];
  const cards = (place.hidden ? [] : drawn).map((seat) => {
    const player = view.players[seat];
    const grid = make("div", { class: "five-grid" });
    drawGrid(grid, player.rows, view.tries);
    const name = make("bdi", {}, seats[seat].name);
    return make(
      "figure",
      {},
      make(
        "figcaption",
        {},
        face(seats[seat].face ?? "nobody"),
        name,
        make("small", {}, isSeries(view) ? totalOf(player) : progressOf(player)),
      ),
      grid,
    );
  });
  place.style.setProperty("--across", `${isCrowd(snapshot) ? 5 : Math.min(seats.length, 4)}`);
  place.replaceChildren(...cards);
}

/** @param {Snapshot} snapshot */
function isRacing({ my_seats, status }) {
  return my_seats.length > 0 && status === "playing";
}

/**
 * @param {Snapshot<FiveLetters.View>} snapshot
 * @param {number} seat
 */
function badge(snapshot, seat) {
  const player = snapshot.view.players[seat];
  if (isSeries(snapshot.view) && (isCrowd(snapshot) || !isWordOpen(snapshot.view)))
    return make("span", { role: "img", "aria-label": totalOf(player) }, `${player.solved}`);
  const colours = miniature(player.rows, snapshot.view.tries);
  colours.role = "img";
  colours.ariaLabel = progressOf(player);
  return colours;
}

/**
 * @param {Snapshot<FiveLetters.View>} snapshot
 * @param {number} seat
 */
function isOut({ view }, seat) {
  if (isSeries(view)) return !!view.players[seat].left;
  return !["playing", "solved"].includes(view.players[seat].status);
}

function isHighContrast() {
  return document.documentElement.classList.contains("five-contrast");
}

/**
 * @param {HTMLElement} root
 * @param {boolean} isHigh
 */
function setContrast(root, isHigh) {
  document.documentElement.classList.toggle("five-contrast", isHigh);
  find(root, "[data-contrast]").ariaPressed = `${isHigh}`;
  deviceStore.set(CONTRAST, isHigh || null);
}
