// A game's past, on the same board.
import { find, onClick, onGameKey } from "../site/dom.js";
import { announce, showRefusal } from "../site/feedback.js";
import { getJson } from "../site/http.js";
import { gettext } from "../site/i18n.js";
import { share } from "../site/sharing.js";
import { mountFrame, page, viewingQuery } from "./frame.js";
import { showReview } from "./review.js";

const last = page.snapshot.version;
/** @type {Json[]} */
const positions = [];
/** @type {string[]} */
const descriptions = [];
const slider = find(document, "[data-slider]", HTMLInputElement);
let at = last;
/** @type {((version: number) => void)[]} */
const followers = [];

const frame = await mountFrame({
  isLive: false,
  watchUrl: null,
  name: (seat) => page.snapshot.seats[seat].name,
  now: () => positions[at]?.last_move?.time ?? 0,
  act: () => Promise.resolve(),
  playAgain: () => Promise.resolve(),
});

/** @param {number} number */
function goTo(number) {
  at = Math.max(0, Math.min(number, positions.length - 1));
  const status = at === last ? page.snapshot.status : "playing";
  const banks = positions[at]?.banks ?? null;
  const clock = { ...page.snapshot.clock, banks, deadline: null, paused_at: null };
  frame.draw({ ...page.snapshot, my_seats: [], warning: null, status, clock, ...positions[at] });
  frame.moves.mark(at);
  for (const follow of followers) follow(at);
  slider.value = `${at}`;
  find(document, "[data-position]").textContent = gettext("Move %(at)s of %(last)s", { at, last });
}

/** @param {number} number */
function step(number) {
  goTo(number);
  announce(descriptions[at] ?? "");
  remember();
}

function remember() {
  history.replaceState(null, "", `#${at}`);
}

function followLink() {
  goTo(/^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : last);
}

/**
 * A change is a new value, or an object of the items that differ.
 * @param {Json} view
 * @param {Json} changes
 */
function changed(view, changes) {
  const next = { ...view };
  for (const [key, change] of Object.entries(changes)) {
    const isPartial = view[key] && change?.constructor === Object;
    next[key] = isPartial ? Object.assign(structuredClone(view[key]), change) : change;
  }
  return next;
}

async function load() {
  for (const each of page.frames_url ? (await getJson(page.frames_url)).frames : [])
    positions.push({ ...each, view: changed(positions.at(-1)?.view ?? {}, each.view) });
  while (positions.length <= last) {
    const query = viewingQuery({ start: positions.length });
    const { frames } = await getJson(`/api/v1/games/${page.snapshot.id}/replay?${query}`);
    positions.push(...frames.slice(0, last + 1 - positions.length));
  }
  // A board may describe a move by what it last drew.
  goTo(last);
  for (const { last_move } of positions)
    descriptions.push(last_move ? frame.moves.add(last_move) : "");
  followLink();

  addEventListener("hashchange", followLink);
  slider.addEventListener("input", () => goTo(slider.valueAsNumber));
  slider.addEventListener("change", () => step(slider.valueAsNumber));
  onClick(document, "[data-step]", ({ dataset }) => step(at + Number(dataset.step)));
  onClick(document, "[data-move]", ({ dataset }) => step(Number(dataset.move)));
  onClick(document, "[data-share-move]", ({ dataset }) => {
    share(`${dataset.shareMove || location.href.split("#")[0]}#${at}`);
  });
  onGameKey((event) => {
    const target = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: last }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    step(target);
  });

  const panel = document.querySelector("[data-review]");
  if (panel instanceof HTMLElement) {
    const url = page.review_url ?? `/api/v1/games/${page.snapshot.id}/review?${viewingQuery()}`;
    // On a phone it lies below the board.
    const isHidden = panel.getBoundingClientRect().top > innerHeight / 2;
    if (location.hash === "#review" && isHidden) panel.scrollIntoView();
    showReview(panel, url, {
      board: frame.board,
      snapshot: page.snapshot,
      goTo(version) {
        step(version);
        find(document, ".table").scrollIntoView({ block: "nearest" });
      },
      onPosition(follow) {
        followers.push(follow);
        follow(at);
      },
    });
  }
}

load().catch(showRefusal);
