import { make, onClick } from "../site/dom.js";
import { showRefusal } from "../site/feedback.js";
import { gettext } from "../site/i18n.js";

const PATIENCE_SECONDS = 60;
const HOUR = 3600;
/** @type {number[]} By seat. Someone who plays slowly is given days, not seconds. */
const warningDays = JSON.parse(
  document.querySelector("[data-warning-days]")?.getAttribute("data-warning-days") ?? "[]",
);

/**
 * The banner by which a table with no clock goes on without someone.
 * @param {HTMLElement} banner
 * @param {Table} table
 * @returns {(snapshot: Snapshot) => void} call it as time passes too
 */
export function absenceBanner(banner, table) {
  const text = make("p");
  const buttons = make("div", { class: "row" });
  banner.append(text, buttons);
  onClick(banner, "[data-action]", ({ dataset }) => {
    table.act(JSON.parse(dataset.action ?? "")).catch(showRefusal);
  });

  let offered = "";
  return (snapshot) => {
    const [message, offers] = situation(snapshot, table) ?? ["", []];
    banner.hidden = !message;
    const wasUrgent = banner.matches(".is-urgent");
    const isUrgent = banner.classList.toggle("is-urgent", snapshot.warning?.seat === snapshot.seat);
    // Whoever is warned may be down in the chat.
    if (isUrgent && !wasUrgent) banner.scrollIntoView({ block: "nearest" });
    if (text.textContent !== message) text.textContent = message;
    if (offered === JSON.stringify(offers)) return;
    offered = JSON.stringify(offers);
    buttons.replaceChildren(
      ...offers.map(([label, action]) =>
        make("button", { class: "button small", "data-action": JSON.stringify(action) }, label),
      ),
    );
  };
}

/**
 * @param {Snapshot} snapshot
 * @param {Table} table
 * @returns {[string, [string, Json][]] | null}
 */
function situation({ status, mode, clock, warning, seat, seats, waiting_on }, table) {
  if (status !== "playing" || mode !== "online" || clock.deadline || clock.paused_at) return null;
  if (!warning) {
    const others = waiting_on.filter((each) => !seats[each].bot);
    if (seat === null || !others.length || waiting_on.includes(seat)) return null;
    if (table.now() - clock.turn_started_at < PATIENCE_SECONDS) return null;
    const offer = (/** @type {number} */ target) =>
      /** @type {[string, Json]} */ ([
        warningDays[target]
          ? gettext("Give %(name)s %(days)s days", {
              name: table.name(target),
              days: warningDays[target],
            })
          : gettext("Give %(name)s 30 seconds", { name: table.name(target) }),
        { type: "warn", target },
      ]);
    return [gettext("Tired of waiting?"), others.map(offer)];
  }
  const params = {
    name: table.name(warning.seat),
    count: Math.ceil(warning.ends_at - table.now()),
  };
  if (params.count > HOUR) {
    const left = { ...params, count: Math.round(params.count / HOUR) };
    return seat === warning.seat
      ? [gettext("The table is waiting for you. Hours left: %(count)s", left), []]
      : [gettext("%(name)s has been warned. Hours left: %(count)s", left), []];
  }
  if (seat === warning.seat) {
    return params.count > 0
      ? [gettext("The table is waiting for you. Seconds left: %(count)s", params), []]
      : [gettext("Play now: the others may go on without you."), []];
  }
  if (params.count > 0)
    return [gettext("%(name)s has been warned. Seconds left: %(count)s", params), []];
  /** @type {[string, Json][]} */
  const votes = [
    [gettext("Skip their turn"), { type: "vote_absent", choice: "skip" }],
    [gettext("Drop them"), { type: "vote_absent", choice: "drop" }],
  ];
  const message =
    seat !== null && seat in warning.votes
      ? gettext("You have voted. A majority of those present decides.")
      : gettext("%(name)s has not come back.", params);
  return [message, seat === null ? [] : votes];
}
