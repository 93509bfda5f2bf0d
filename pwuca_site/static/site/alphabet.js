// A game's language, as its declaration gives it. The server folds text the same way, and has the last word.

/**
 * @typedef {object} Alphabet
 * @property {string} code
 * @property {string} name in the reader's language
 * @property {string} alphabet its small letters, in order
 * @property {string[]} keyboard the same letters, in rows
 * @property {Record<string, string>} folding
 * @property {Json} settings what the language declares for this game
 */

/**
 * The language of the game on this page, which games/table.html writes there.
 * @returns {Alphabet}
 */
export function pageAlphabet() {
  return JSON.parse(document.getElementById("alphabet")?.textContent ?? "");
}

/**
 * The letters that typed or pasted text spells. Whatever is no letter is dropped.
 * @param {string} text
 * @param {Alphabet} language
 */
export function toLetters(text, { alphabet, folding }) {
  return [...text.toLowerCase().normalize("NFC")]
    .flatMap((char) =>
      alphabet.includes(char) ? char : [...(folding[char] ?? char.normalize("NFKD"))],
    )
    .filter((char) => alphabet.includes(char))
    .join("");
}

/**
 * Whether every character of a word or phrase is a letter of the language, or folds to one.
 * @param {string} text
 * @param {Alphabet} language
 */
export function isSpelt(text, language) {
  return [...text.normalize("NFC")].every(
    (char) => " '-".includes(char) || toLetters(char, language),
  );
}
