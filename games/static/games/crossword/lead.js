// A chart of the lead through a game.
import { make } from "../../site/dom.js";
import { gettext } from "../../site/i18n.js";

/**
 * A bar for each position: how far the first player is ahead of the best of the others.
 * @param {CrosswordReviewedTurn[]} turns
 * @param {Snapshot} last
 */
export function leadChart(turns, { view, version, seats }) {
  const [first, ...others] = /** @type {number[]} */ (view.order);
  const known = turns.flatMap(({ version, scores }) => (scores ? [{ version, scores }] : []));
  if (!known.length || !others.length) return "";
  const points = [...known.slice(1), { version, scores: view.scores }].map((point) => {
    const [rival] = [...others].sort((one, other) => point.scores[other] - point.scores[one]);
    return { ...point, rival, lead: point.scores[first] - point.scores[rival] };
  });
  const above = Math.max(10, ...points.map(({ lead }) => lead));
  const below = Math.max(10, ...points.map(({ lead }) => -lead));
  const bars = points.map(({ version, lead, rival }) => {
    const name = seats[lead < 0 ? rival : first].name;
    const title = lead
      ? gettext("%(name)s leads by %(count)s", { name, count: Math.abs(lead) })
      : gettext("The scores are level");
    const bar = make("span", { "data-lead": version, title, class: lead < 0 && "is-behind" });
    bar.style.setProperty("--from", `${(100 * (above - Math.max(0, lead))) / (above + below)}%`);
    bar.style.setProperty("--to", `${(100 * (above - Math.min(0, lead))) / (above + below)}%`);
    return bar;
  });
  const label = `${gettext("The lead")}: ${bars.map(({ title }) => title).join(", ")}`;
  const plot = make("div", { role: "img", "aria-label": label }, ...bars);
  plot.style.setProperty("--level", `${(100 * above) / (above + below)}%`);
  /** @type {(names: number[], sign: number) => HTMLElement} */
  const side = (names, sign) => {
    const most = Math.max(0, ...points.map(({ lead }) => sign * lead));
    const name = names.map((seat) => seats[seat].name).join(", ");
    const text = gettext("%(name)s: ahead by %(count)s at most", { name, count: most });
    return make("p", { class: "hint" }, most ? text : gettext("%(name)s: never ahead", { name }));
  };
  return make("figure", { class: "crossword-lead" }, side([first], 1), plot, side(others, -1));
}
