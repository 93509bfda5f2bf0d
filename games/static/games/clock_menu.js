// A clock's parts follow its menu, and show only for the custom choice.
import { find } from "../site/dom.js";

const menu = find(document, "[name=clock]", HTMLSelectElement);
const parts = ["turn", "bank", "increment", "overtime"].map((name) =>
  menu.form?.elements.namedItem(`${name}_seconds`),
);

function follow() {
  // A choice that was carried over from another game may not be offered in this one.
  if (menu.selectedIndex < 0) menu.value = "";
  const isCustom = menu.value === "custom";
  const seconds = menu.value.split("-");
  for (const [at, part] of parts.entries()) {
    if (!(part instanceof HTMLSelectElement)) continue;
    part.closest(".field")?.toggleAttribute("hidden", !isCustom);
    if (!isCustom) part.value = Number(seconds[at]) ? seconds[at] : "";
  }
}

menu.addEventListener("change", follow);
follow();
