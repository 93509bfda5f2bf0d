// Fits a word or phrase to its card. The style sheet picks the size from the widths measured here.
import { make } from "../../site/dom.js";

const SHORTEST_BROKEN = 7;
const VOWEL = "[aeiouyáàâäéèêëíîïóôöúùûüœ]";
const ONSET = "(?:sch|ch|ck|ph|sh|th|qu|[bcfgp][lr]|[dt]r|[bcdfghjklmnñpqrstvwzçß])";
// Close to where the four languages start a syllable. Browsers' own hyphenation is not on every device.
const SYLLABLE = new RegExp(`${ONSET}${VOWEL}`, "g");

const ruler = document.createElement("canvas").getContext("2d");

/**
 * @param {string} text
 * @param {string} language
 */
export function lettering(text, language) {
  const words = text.split(" ");
  const spans = words.flatMap((word) => [" ", make("span", {}, ...breakable(word))]).slice(1);
  const label = make("span", { class: "cw-word", lang: language }, ...spans);
  // A long phrase is set small enough to take about three lines.
  const line = Math.max(...words.map(widthInEms), widthInEms(text) / 2.5);
  label.style.setProperty("--ems", line.toFixed(2));
  return label;
}

/** @param {string} text */
function widthInEms(text) {
  if (!ruler) return text.length * 0.8;
  ruler.font = `700 100px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text.toUpperCase()).width / 100;
}

/**
 * Marks where a word may break if it is too wide even at the smallest size.
 * @param {string} word
 */
function breakable(word) {
  if (word.length < SHORTEST_BROKEN) return [word];
  const starts = [...word.matchAll(SYLLABLE)]
    .map(({ index }) => index)
    .filter((at) => at >= 3 && word.length - at >= 3 && /\p{L}{3}$/u.test(word.slice(0, at)));
  // The style sheet supplies the soft hyphens, so that the text stays the word itself.
  return [0, ...starts]
    .flatMap((at, index) => [make("span", { class: "cw-break" }), word.slice(at, starts[index])])
    .slice(1);
}
