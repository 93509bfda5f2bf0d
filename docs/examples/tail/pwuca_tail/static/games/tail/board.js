import { find } from "../../site/dom.js";
import { showRefusal } from "../../site/feedback.js";
import { gettext } from "../../site/i18n.js";

/** @type {Mount} */
export function mount(root, table) {
  const form = find(root, "form", HTMLFormElement);
  const input = find(form, "input", HTMLInputElement);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    table.act({ type: "say", word: input.value }).then(() => form.reset(), showRefusal);
  });

  return {
    render({ view, my_seats, status }) {
      find(root, ".tile").textContent = view.letter;
      form.hidden = status !== "playing" || !my_seats.length;
    },
    describe: ({ type, seat, word }) =>
      type === "said"
        ? gettext("%(name)s said %(word)s.", { name: table.name(seat), word: word.toUpperCase() })
        : gettext("%(name)s lost.", { name: table.name(seat) }),
    badge: ({ view }, seat) => `${view.scores[seat]} / ${view.goal}`,
  };
}
