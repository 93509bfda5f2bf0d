// In the options form: the club preset sets other menus, and the challenge rule shows only if it counts.
import { find } from "../../site/dom.js";

/** As `CLUB` and `CLUB_CLOCK` have them on the server. */
const CLUB = { dictionary: "challenge", challenge_rule: "five_points", word_list: "tiles" };
const CLUB_CLOCK = "0-1500-0-600";

const menu = (/** @type {string} */ name) =>
  find(document, `[name="option-${name}"]`, HTMLSelectElement);
const [preset, dictionary, rule] = ["preset", "dictionary", "challenge_rule"].map(menu);

function showRule() {
  rule.closest(".field")?.toggleAttribute("hidden", dictionary.value !== "challenge");
}

/**
 * @param {Element | null} select
 * @param {string} value
 */
function choose(select, value) {
  if (!(select instanceof HTMLSelectElement)) return;
  select.value = value;
  select.dispatchEvent(new Event("change", { bubbles: true }));
}

preset.addEventListener("change", () => {
  if (preset.value !== "club") return;
  for (const [name, value] of Object.entries(CLUB)) choose(menu(name), value);
  choose(document.querySelector("[name=clock]"), CLUB_CLOCK);
});
// Other rules make it a game with the tournament set, and no longer the club's.
for (const [name, value] of Object.entries(CLUB))
  menu(name).addEventListener("change", () => {
    if (preset.value === "club" && menu(name).value !== value) preset.value = "tournament";
    showRule();
  });
preset.form?.addEventListener("change", showRule);
showRule();
