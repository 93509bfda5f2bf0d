// Some options are preselected differently in a public or rated lobby. Show that as it is ticked.
import { find } from "../site/dom.js";

/** @type {Record<string, Json>} */
const presets = JSON.parse(find(document, "#presets").textContent);
const boxes = ["#id_is_public", "#id_is_rated"].map((id) => document.querySelector(id));
const preset = () => presets[boxes.map((box) => Number(box?.matches(":checked") ?? 0)).join("")];
let before = preset();

for (const box of boxes) {
  box?.addEventListener("change", () => {
    for (const [name, value] of Object.entries(preset())) {
      const menu = document.getElementById(`id_option-${name}`);
      if (menu instanceof HTMLSelectElement && menu.value === `${before[name]}`) menu.value = value;
    }
    before = preset();
  });
}
