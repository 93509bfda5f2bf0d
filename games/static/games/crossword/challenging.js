// Picking the words to challenge.
import { find, findAll, make } from "../../site/dom.js";
import { gettext } from "../../site/i18n.js";

/**
 * @param {HTMLElement} root
 * @param {CrosswordView} view
 * @returns {Promise<string[] | null>} null if the dialog was dismissed
 */
export function pickWords(root, { challengeable, challenge_rule }) {
  const dialog = find(root, "[data-challenging]", HTMLDialogElement);
  const words = [...new Set((challengeable ?? []).map((word) => word.toUpperCase()))];
  const picked = () => findAll(dialog, "input:checked").map(({ dataset }) => `${dataset.pick}`);
  const boxes = words.map((word) => {
    const box = make("input", { type: "checkbox", checked: true, "data-pick": word });
    return make("label", { class: "row" }, box, make("b", {}, word));
  });
  find(dialog, "[data-words]").replaceChildren(...boxes);
  find(dialog, "[data-risk]").textContent = {
    double: gettext("If they are all good, you lose your turn."),
    single: gettext("If they are all good, you lose nothing."),
    five_points: gettext("If they are all good, the other player gains 5 points for each."),
  }[challenge_rule];
  const yes = find(dialog, '[value="yes"]', HTMLButtonElement);
  yes.disabled = false;
  dialog.onchange = () => {
    yes.disabled = !picked().length;
  };
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    const answer = () => resolve(dialog.returnValue ? picked() : null);
    dialog.addEventListener("close", answer, { once: true });
  });
}
