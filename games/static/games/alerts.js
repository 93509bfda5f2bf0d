// Ways to notice your turn, here or in another game: the title, a chime, and "Next game".
import { gettext } from "../site/i18n.js";
import { listen } from "../site/me.js";
import { playTune } from "./sounds.js";

const title = document.title;
const nextGame = document.querySelector("[data-next-game]");
let wasMyTurn = true;
let isFreeToGo = false;
/** @type {string | undefined} */
let nextLink;

/**
 * @param {boolean} isMyTurn
 * @param {Snapshot} snapshot
 */
export function alertTurn(isMyTurn, { clock, status, my_seats }) {
  document.title = isMyTurn ? `● ${gettext("Your turn")} · ${title}` : title;
  if (isMyTurn && !wasMyTurn) playTune([660, 880]);
  isFreeToGo = !isMyTurn && my_seats.length > 0 && clock.slow;
  if (isFreeToGo && wasMyTurn && status === "playing" && isSecureContext)
    import("../site/push.js").then(({ offerPush }) => offerPush());
  wasMyTurn = isMyTurn;
  drawNextGame();
}

listen("inbox", ({ items }) => {
  /** @type {Json[]} */
  const others = items.filter((/** @type {Json} */ { link }) => link !== location.pathname);
  // The newest come first, and whatever has waited longest is next.
  const oldest = (/** @type {string} */ kind) => others.findLast((item) => item.kind === kind);
  nextLink = (oldest("deadline") ?? oldest("turn"))?.link;
  drawNextGame();
});

function drawNextGame() {
  nextGame?.toggleAttribute("hidden", !(isFreeToGo && nextLink));
  nextGame?.querySelector("a")?.setAttribute("href", nextLink ?? "/inbox");
}
