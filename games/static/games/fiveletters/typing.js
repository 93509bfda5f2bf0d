// Turns keys, taps, dead keys and pastes into the guess that is being typed.
import { pageAlphabet, toLetters } from "../../site/alphabet.js";
import { onClick, onGameKey } from "../../site/dom.js";
import { LENGTH } from "./letters.js";

// A quick typist gets a moment ahead of the server. Keys from longer ago were pressed blind.
const TYPE_AHEAD_MS = 3000;
const MAX_UNCUT = 16;

export class Typing {
  draft = "";
  /** The draft, and the letters that found no tile. */
  uncut = "";
  language = pageAlphabet();
  isSending = false;
  /** @type {{at: number, run(): void}[]} */
  #ahead = [];

  /**
   * @param {HTMLInputElement} field unseen, and hidden when no guess is wanted. Browsers compose
   *   accents only in a field, and screen readers pass letters on only to one.
   * @param {HTMLElement} keys
   * @param {{changed(): void, submit(word: string): Promise<void>}} board
   */
  constructor(field, keys, board) {
    this.field = field;
    this.board = board;

    onClick(keys, "[data-key]", ({ dataset }) => this.#press(dataset.key ?? ""));
    // A clicked key must not take the focus, or Enter would press it again.
    keys.addEventListener("mousedown", (event) => event.preventDefault());

    onGameKey((event) => this.#keyDown(event));
    field.addEventListener("keydown", (event) => {
      if (!(event.ctrlKey || event.metaKey || event.altKey)) this.#keyDown(event);
    });
    const readField = () => {
      if (!this.isSending) return this.set(field.value);
      const added = field.value.slice(this.draft.length);
      field.value = this.draft;
      this.#press(toLetters(added, this.language));
    };
    field.addEventListener("compositionend", readField);
    field.addEventListener("input", (event) => event.isComposing || readField());
    document.addEventListener("paste", (event) => {
      const isElsewhere = document.querySelector("dialog[open], :is(input, textarea):focus");
      if (field.hidden || (isElsewhere && isElsewhere !== field)) return;
      event.preventDefault();
      field.focus({ preventScroll: true });
      const pasted = toLetters(event.clipboardData?.getData("text") ?? "", this.language);
      this.#inTurn(() => this.set(pasted.length < LENGTH ? this.draft + pasted : pasted));
    });
  }

  /** @param {string} text */
  set(text) {
    this.uncut = toLetters(text, this.language).slice(0, MAX_UNCUT);
    this.draft = this.uncut.slice(0, LENGTH);
    this.field.value = this.draft;
    this.board.changed();
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const { key, target } = event;
    if (this.field.hidden || event.isComposing || event.keyCode === 229) return;
    if (key === "Dead") return this.field.focus({ preventScroll: true });
    const isLetter = key.length === 1 && toLetters(key, this.language) !== "";
    const isOnControl = target instanceof Element && target.closest("a, button, summary");
    if (!(isLetter || key === "Backspace" || (key === "Enter" && !isOnControl))) return;
    event.preventDefault();
    this.field.focus({ preventScroll: true });
    if (!(key === "Enter" && event.repeat)) this.#press(key);
  }

  /** @param {string} key a letter, Enter or Backspace */
  #press(key) {
    this.#inTurn(() => {
      if (key === "Enter") this.#send();
      else this.set(key === "Backspace" ? this.draft.slice(0, -1) : this.uncut + key);
    });
  }

  /** @param {() => void} run */
  #inTurn(run) {
    if (this.isSending) this.#ahead.push({ at: performance.now(), run });
    else if (!this.field.hidden) run();
  }

  async #send() {
    this.isSending = true;
    this.board.changed();
    try {
      await this.board.submit(this.draft);
    } finally {
      this.isSending = false;
      this.board.changed();
    }
    const ahead = this.#ahead.splice(0);
    if (ahead.some(({ at }) => performance.now() - at > TYPE_AHEAD_MS)) return;
    for (const { run } of ahead) this.#inTurn(run);
  }
}
