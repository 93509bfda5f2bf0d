import { pageAlphabet } from "./alphabet.js";
import { find, make } from "./dom.js";
import { getJson, getMarkup } from "./http.js";
import { gettext } from "./i18n.js";

/**
 * A word of the page's game, which opens its dictionary entry in place.
 * @param {string} word
 * @param {string} [label]
 */
export function wordLink(word, label = word.toUpperCase()) {
  const lang = pageAlphabet().code;
  return make("a", { class: "word", href: pathOf(word), lang, "data-word": word }, label);
}

/** @param {string} word */
function pathOf(word) {
  const { code } = pageAlphabet();
  return `/words/${encodeURIComponent(word)}${code === "en" ? "" : `?language=${code}`}`;
}

/**
 * @param {string} word
 * @param {string} [href] its page, which names its language
 */
export async function openWord(word, href = pathOf(word)) {
  const dialog = find(document, "#word-dialog", HTMLDialogElement);
  const body = find(dialog, "[data-entry]");
  body.dataset.entry = word;
  body.replaceChildren(
    make("h2", {}, word.toUpperCase()),
    make("p", {}, gettext("Looking it up…")),
  );
  if (!dialog.open) dialog.showModal();
  const entry = await getMarkup(`${href}${href.includes("?") ? "&" : "?"}part`).catch((error) =>
    make("p", {}, error.message),
  );
  if (body.dataset.entry === word) body.replaceChildren(entry);
}

/**
 * A paragraph that fills with the word's first sense and its credit, or else a link to Wiktionary.
 * @param {string} word
 */
export function definitionOf(word) {
  const paragraph = make("p", { class: "definition" });
  getJson(`/api/v1${pathOf(word)}`).then(
    ({
      definitions: [sense],
      credit,
      licence,
      licence_url,
      source_urls,
      language,
      wiktionary_url,
    }) => {
      if (!sense) {
        if (language !== "en")
          paragraph.append(
            outward(gettext("Look up “%(word)s” in Wiktionary", { word }), wiktionary_url),
          );
        return;
      }
      paragraph.append(make("i", {}, sense.part_of_speech), ` ${sense.definition} `);
      const sources = source_urls.map((/** @type {string} */ url, /** @type {number} */ index) =>
        outward(index ? `[${index + 1}]` : credit, url),
      );
      const parts = [...(sources.length ? sources : [credit]), outward(licence, licence_url)];
      paragraph.append(
        make("small", {}, ...parts.flatMap((part, at) => (at ? [" · ", part] : [part]))),
      );
    },
    // The game goes on without it.
    () => paragraph.remove(),
  );
  return paragraph;
}

/**
 * @param {string} text
 * @param {string} url
 */
function outward(text, url) {
  return url ? make("a", { href: url, target: "_blank", rel: "noreferrer" }, text) : text;
}
