// Fits a word or phrase to its card. The style sheet picks the size from the widths measured here.
import { make } from "../../site/dom.js";

// A wider line is set in the narrow face.
const WIDEST_EMS = 5.4;
const SHORTEST_BROKEN = 7;
const VOWEL = "[aeiouyáàâäéèêëíîïóôöúùûüœ]";
const ONSET = "(?:sch|ch|ck|ph|sh|th|qu|[bcfgp][lr]|[dt]r|[bcdfghjklmnñpqrstvwzçß])";
// Close to where the four languages start a syllable. Browsers' own hyphenation is not on every device.
const SYLLABLE = new RegExp(`${ONSET}${VOWEL}`, "g");

const ruler = document.createElement("canvas").getContext("2d");
const fontsLoaded = Promise.allSettled(
  ["Fredoka", "Fredoka Narrow"].map((font) => document.fonts.load(`600 1em "${font}"`)),
);

/**
 * @param {string} text
 * @param {string} language
 */
export function lettering(text, language) {
  const words = text.split(" ");
  const spans = words.flatMap((word) => [" ", make("span", {}, ...breakable(word))]).slice(1);
  const label = make("span", { class: "cw-word", lang: language }, ...spans);
  const fit = () => {
    // A long phrase is set small enough to take about three lines.
    const lineIn = (/** @type {string} */ font) =>
      Math.max(...words.map((word) => widthInEms(word, font)), widthInEms(text, font) / 2.5);
    const isLong = lineIn("Fredoka") > WIDEST_EMS;
    label.classList.toggle("is-long", isLong);
    label.style.setProperty("--ems", lineIn(isLong ? "Fredoka Narrow" : "Fredoka").toFixed(2));
  };
  fit();
  fontsLoaded.then(fit);
  return label;
}

/**
 * @param {string} text
 * @param {string} font
 */
function widthInEms(text, font) {
  if (!ruler) return text.length * 0.8;
  ruler.font = `600 100px "${font}", ${getComputedStyle(document.body).fontFamily}`;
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
