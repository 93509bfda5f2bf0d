// In a review: lay a play of one's own on the position, and see how it ranks.
import { find, make } from "../../site/dom.js";
import { getJson } from "../../site/http.js";
import { gettext, ngettext } from "../../site/i18n.js";
import { page, viewingQuery } from "../frame.js";
import { equityText } from "./suggestions.js";

/**
 * @param {Replay} replay
 * @param {() => void} onStart
 */
export function tryingPlays(replay, onStart) {
  const board = /** @type {CrosswordBoard} */ (replay.board);
  const url = page.review_url?.replace(/review$/, "try") ?? `/crossword/try/${replay.snapshot.id}`;
  const toggle = make("button", { type: "button", class: "button small", "aria-pressed": "false" });
  const result = make("p", { role: "status", "data-tried": true });
  const panel = make("div", { class: "crossword-trying" }, toggle, result);
  find(document, ".crossword-actions").before(panel);
  let version = 0;

  /** @type {TryPlay} */
  async function judge(tiles) {
    const asked = version;
    const query = viewingQuery({ version, tiles: JSON.stringify(tiles) });
    const turn = /** @type {CrosswordReviewedTurn} */ (await getJson(`${url}?${query}`));
    if (asked !== version) return;
    result.textContent = verdict(turn);
    result.scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} isOn */
  function set(isOn) {
    toggle.ariaPressed = `${isOn}`;
    result.textContent = "";
    board.practise(isOn ? judge : null);
    if (isOn) onStart();
  }
  toggle.textContent = gettext("Try a play");
  toggle.addEventListener("click", () => set(toggle.ariaPressed !== "true"));

  return {
    stop: () => set(false),
    /** @param {CrosswordReviewedTurn | undefined} turn */
    show(turn) {
      version = turn?.version ?? 0;
      panel.hidden = !turn;
      result.textContent = "";
      if (!turn) set(false);
    },
  };
}

/** @param {CrosswordReviewedTurn} turn */
function verdict({ played, is_listed, missed, play_count }) {
  const word = played?.word.toUpperCase() ?? "";
  if (!played || !is_listed) return gettext("That play makes a word that is not in the list.");
  const figures = gettext(
    "%(word)s scores %(score)s, with an equity of %(equity)s: number %(rank)s of %(total)s.",
    {
      word,
      score: played.score,
      equity: equityText(played.equity ?? 0),
      rank: played.rank ?? 0,
      total: Math.max(play_count ?? 0, played.rank ?? 0),
    },
  );
  const loss = missed
    ? ngettext("%(count)s point missed", "%(count)s points missed", missed)
    : gettext("No points missed");
  return `${figures} ${loss}.`;
}
