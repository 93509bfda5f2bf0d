const language = document.documentElement.lang;
// The page loads its language's catalogue first. English has none.
const catalogue = new Map(Object.entries(globalThis.translations ?? {}));
// A packaged game brings its own, with each plural under its singular.
const ofGame = JSON.parse(document.getElementById("game-messages")?.textContent ?? "{}");
for (const [text, forms] of Object.entries(ofGame)) {
  if (!catalogue.has(text)) catalogue.set(text, [forms].flat());
}

/**
 * @param {string} text with a %(name)s for each of `params`
 * @param {Record<string, string | number>} [params]
 */
export function gettext(text, params = {}) {
  return fill(catalogue.get(text)?.[0] ?? text, params).join("");
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count fills %(count)s
 * @param {Record<string, string | number>} [params]
 */
export function ngettext(one, many, count, params = {}) {
  const forms = catalogue.get(`${one}\0${many}`) ?? ofGame[one];
  const text = forms?.[globalThis.pluralForm?.(count) ?? 0] || (count === 1 ? one : many);
  return fill(text, { count, ...params }).join("");
}

/**
 * A translated sentence with elements in it: `withNodes(gettext("Try %(word)s"), { word })`.
 * @param {string} translated
 * @param {Record<string, string | number | Node>} params
 */
export function withNodes(translated, params) {
  const sentence = document.createElement("span");
  sentence.append(...fill(translated, params));
  return sentence;
}

/** @param {string[]} names */
export function listOf(names) {
  return new Intl.ListFormat(language).format(names);
}

/**
 * @param {string} text
 * @param {Record<string, string | number | Node>} params
 */
function fill(text, params) {
  return text.split(/%\((\w+)\)s/).map((part, index) => {
    const value = index % 2 ? (params[part] ?? `%(${part})s`) : part;
    return value instanceof Node ? value : `${value}`;
  });
}
