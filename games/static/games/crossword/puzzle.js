// "Find the best play": one position, on the game's own board.
import { find, findAll, onClick } from "../../site/dom.js";
import { sendForm } from "../../site/http.js";
import { mount } from "./board.js";
import { playButton, showPlay } from "./suggestions.js";

/** @type {{view: CrosswordView, plays: CrosswordPlay[], best: CrosswordPlay[]}} */
const { view, plays, best } = JSON.parse(find(document, "#page-data").textContent);
const root = find(document, ".board");
const nothing = () => Promise.resolve();
const board = mount(root, {
  isLive: false,
  watchUrl: null,
  name: () => "",
  now: () => 0,
  act: nothing,
  playAgain: nothing,
});
const position = { version: 1, waiting_on: [0], seat: 0, my_seats: [], clock: {}, view };
board.render(/** @type {any} */ (position));

const shown = [...plays, ...best];
const buttons = shown.map(playButton);
document.querySelector("[data-own-plays]")?.append(...buttons.slice(0, plays.length));
document.querySelector("[data-best-plays]")?.append(...buttons.slice(plays.length));

/** @param {number} index */
function show(index) {
  showPlay(shown[index], view.values);
  for (const [at, button] of findAll(document, "[data-suggest]").entries())
    button.ariaPressed = `${at === index}`;
}
onClick(document, "[data-suggest]", ({ dataset, ariaPressed }) =>
  show(ariaPressed === "true" ? -1 : Number(dataset.suggest)),
);

if (best.length) show(plays.length);
else
  board.practise(async (tiles) => {
    await sendForm(
      root.dataset.answer ?? "",
      new URLSearchParams({ tiles: JSON.stringify(tiles) }),
    );
    location.reload();
  });
