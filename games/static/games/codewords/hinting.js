// The game master's form. Tapping one's own cards counts them; those marks never leave the page.
import { find, make, whileBusy } from "../../site/dom.js";
import { showRefusalAt } from "../../site/feedback.js";
import { gettext } from "../../site/i18n.js";

/**
 * @param {HTMLFormElement} form
 * @param {Table} table
 */
export function mountHinting(form, table) {
  const word = find(form, "input", HTMLInputElement);
  const count = find(form, "select", HTMLSelectElement);
  const error = find(form, "[data-error]");
  /** @type {Set<number>} */
  const marked = new Set();

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const number = count.value ? Number(count.value) : null;
    whileBusy(form, async () => {
      await table.act({ type: "hint", word: word.value, count: number });
      word.value = "";
    }).catch((refusal) => showRefusalAt(refusal, word));
  });
  word.addEventListener("input", () => {
    error.textContent = "";
  });

  return {
    /**
     * @param {Codewords.View} view
     * @param {Codewords.Role} role
     */
    draw(view, { mayHint }) {
      if (form.hidden === !mayHint) return;
      form.hidden = !mayHint;
      error.textContent = "";
      marked.clear();
      const numbers = [...Array(view.teams[view.turn].cards_left + 1).keys()];
      count.replaceChildren(
        ...numbers.map((value) => make("option", { value, selected: value === 1 }, `${value}`)),
        make("option", { value: "", "aria-label": gettext("Unlimited") }, "∞"),
      );
    },
    /** @param {number} index */
    tap(index) {
      if (!marked.delete(index)) marked.add(index);
      count.value = `${marked.size || 1}`;
    },
    /** @param {number} index */
    isMarked: (index) => marked.has(index),
  };
}
