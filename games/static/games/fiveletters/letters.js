// Each language's keyboard and alphabet. The server folds a guess the same way, and has the last word.

export const LENGTH = 5;

/** @type {Record<FiveLetters.Language, string[]>} */
export const LAYOUTS = {
  en: ["qwertyuiop", "asdfghjkl", "zxcvbnm"],
  es: ["qwertyuiop", "asdfghjklñ", "zxcvbnm"],
  de: ["qwertzuiopü", "asdfghjklöä", "yxcvbnm"],
  fr: ["azertyuiop", "qsdfghjklm", "wxcvbn"],
};

/** @type {Record<string, string>} */
const LIGATURES = { œ: "oe", æ: "ae", ß: "ss" };

/**
 * The tiles that typed or pasted text spells. Whatever is no letter is dropped.
 * @param {string} text
 * @param {FiveLetters.Language} language
 */
export function toTiles(text, language) {
  const alphabet = LAYOUTS[language].join("");
  return [...text.toLowerCase().normalize("NFC")]
    .flatMap((char) =>
      alphabet.includes(char) ? char : [...(LIGATURES[char] ?? char.normalize("NFKD"))],
    )
    .filter((char) => alphabet.includes(char))
    .join("");
}
