// In a form of options, the language sets the defaults and what the other menus offer.
import { find } from "../site/dom.js";

/** @type {Record<string, {defaults: Json, lacking: Record<string, string[]>}>} */
const byLanguage = JSON.parse(find(document, "#by-language").textContent);
const languageMenu = find(document, "#id_option-language", HTMLSelectElement);
let before = byLanguage[languageMenu.value];

function follow() {
  const now = byLanguage[languageMenu.value];
  for (const [name, value] of Object.entries(now.defaults)) {
    const menu = document.getElementById(`id_option-${name}`);
    if (!(menu instanceof HTMLSelectElement) || menu === languageMenu) continue;
    const lacking = now.lacking[name] ?? [];
    if (name in now.lacking)
      for (const option of menu.options)
        option.hidden = option.disabled = lacking.includes(option.value);
    const follows = menu.value === `${before.defaults[name] ?? ""}` || lacking.includes(menu.value);
    if (!follows || menu.value === `${value ?? ""}`) continue;
    menu.value = value ?? "";
    menu.dispatchEvent(new Event("change", { bubbles: true }));
  }
  before = now;
}

languageMenu.addEventListener("change", follow);
follow();
