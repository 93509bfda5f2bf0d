// The latest turn in words, and the turn link that shows it to someone else.
import { find, onClick } from "../../site/dom.js";
import { gettext } from "../../site/i18n.js";
import { share } from "../../site/sharing.js";
import { isOutOfTime } from "../clock.js";
import { describe } from "./telling.js";

/**
 * @param {HTMLElement} root
 * @param {Table} table
 * @param {() => Snapshot<CrosswordView>} now
 */
export function newsLine(root, table, now) {
  const line = find(root, "[data-news]");
  const button = find(root, "[data-turn-link]");
  const linkedTurn = Number(new URLSearchParams(location.search).get("turn"));
  /** @type {Json | null} The turn that this page's address names. */
  let linked = null;
  /** @type {number | null} */
  let openedAt = null;

  /** The link has its way until somebody moves. */
  const shownLink = () => (now().version === openedAt ? linked : null);
  const latestTurn = () => now().view.turn_number - (now().view.ending ? 0 : 1);

  /** @param {Json[]} events */
  const told = (events) =>
    events.flatMap((event) => (isOutOfTime(now(), event) ? [] : (describe(event, table) ?? [])));

  onClick(root, "[data-turn-link]", () => {
    const { last_move, waiting_on } = now();
    const sentences = told(last_move?.events ?? []).map(({ textContent }) => textContent);
    for (const seat of waiting_on)
      sentences.push(gettext("Your turn, %(name)s.", { name: table.name(seat) }));
    share(`${sentences.join(" ")}\n${table.watchUrl}&turn=${latestTurn()}`);
  });

  return {
    /**
     * Takes each event of the move list.
     * @param {Json} event
     * @returns {boolean} whether it is the linked turn's
     */
    hear(event) {
      // The latest turn shows anyway, with all that followed from it.
      const isEarlier = table.isLive && linkedTurn < latestTurn();
      if (!isEarlier || event.turn !== linkedTurn || event.type === "resign") return false;
      if (!linked || event.type === "withdrawn") linked = event;
      return true;
    },
    /** @returns {number[][]} */
    highlight: () => shownLink()?.squares ?? now().view.last_play,
    draw() {
      const { last_move, version, view } = now();
      openedAt ??= version;
      const link = shownLink();
      const sentences = told(link ? [link] : (last_move?.events ?? []));
      if (view.ending === "scoreless" && !link)
        line.replaceChildren(gettext("Six turns in a row scored nothing."));
      else if (version === 0) line.replaceChildren(gettext("The first word covers the star."));
      else line.replaceChildren();
      line.append(...sentences.flatMap((sentence) => [" ", sentence]));
      button.hidden = !table.watchUrl || !latestTurn();
    },
  };
}
