import { find, findAll, make, onClick } from "../../site/dom.js";
import { announce } from "../../site/feedback.js";
import { gettext } from "../../site/i18n.js";
import { deviceStore } from "../../site/storage.js";
import { listenToCarrying } from "./carrying.js";
import { Draft } from "./draft.js";
import { Grid } from "./grid.js";
import { Hand } from "./hand.js";
import { newsLine } from "./news.js";
import { listenToPointers } from "./pointing.js";
import { ScoreSheet } from "./sheet.js";
import { listEntry } from "./telling.js";
import { stillTile } from "./tiles.js";
import { tileTracker } from "./tracker.js";
import { turnControls } from "./turns.js";
import { listenToTyping } from "./typing.js";

/**
 * @param {HTMLElement} root
 * @param {Table} table
 * @returns {CrosswordBoard}
 */
export function mount(root, table) {
  /** @type {Snapshot<CrosswordView>} */
  let now;
  /** @type {number | null} At one keyboard, the seat that has lifted the curtain. */
  let revealed = null;
  /** @type {TryPlay | null} In a review or a puzzle, where the rack can be played from. */
  let practice = null;

  const grid = new Grid(find(root, "[data-grid]"));
  const hand = new Hand(root, grid, () => controls.draw());
  const controls = turnControls(
    root,
    table,
    hand,
    () => now,
    () => practice,
  );
  const sheet = new ScoreSheet(table);
  const track = tileTracker(root);
  const news = newsLine(root, table, () => now);
  const putBack = listenToCarrying(hand);
  listenToPointers(hand);
  listenToTyping(hand, controls.play);

  const draftKey = (/** @type {number} */ seat) => `crossword-draft:${now.id}:${seat}`;

  function playingSeat() {
    const { seat, my_seats, status, view } = now;
    const isIn = seat !== null && my_seats.includes(seat) && !view.resigned.includes(seat);
    return status === "playing" && isIn ? seat : null;
  }

  const isCurtained = () => now.mode === "keyboard" && ![null, revealed].includes(playingSeat());

  /** At one keyboard, everybody sees the screen: in a replay too. */
  const isRackPrivate = () => now.mode === "keyboard" && !hand.draft;

  onClick(root, "[data-curtain]", () => {
    revealed = now.seat;
    draw();
    findAll(hand.rack, "button")[0]?.focus({ preventScroll: true });
  });
  onClick(root, "[data-recall]", () => {
    hand.draft?.recall();
    hand.point(null);
    announce(gettext("Your tiles are back on the rack."));
  });
  onClick(root, "[data-shuffle]", () => {
    hand.draft?.shuffle();
    hand.draw();
    announce(
      findAll(hand.rack, "button")
        .map(({ dataset }) => dataset.tile)
        .join(" "),
    );
  });
  onClick(root, "[data-zoom]", (button) => {
    const view = find(root, ".crossword-view");
    button.ariaPressed = `${view.classList.toggle("is-zoomed")}`;
    const spot = grid.element.querySelector("[data-cursor], [data-own]");
    const cell = (spot ?? grid.element.querySelector(".is-new"))?.closest("[data-square]");
    const { offsetLeft, offsetTop } = /** @type {HTMLElement} */ (cell ?? grid.cell(grid.centre));
    view.scrollTo(offsetLeft - view.clientWidth / 2, offsetTop - view.clientHeight / 2);
    view.scrollIntoView({ block: "nearest" });
  });

  function drawGrid() {
    const { layout, rack_size } = now.view;
    root.style.setProperty("--cols", `${layout[0].length}`);
    root.style.setProperty("--rows", `${layout.length}`);
    root.style.setProperty("--rack", `${rack_size}`);
    grid.draw(now.view, news.highlight());
    if (!grid.element.querySelector('[tabindex="0"]'))
      grid.cell(grid.centre)?.setAttribute("tabindex", "0");
  }

  function drawPractice() {
    const { racks, turn, values, going_out } = now.view;
    const rack = now.waiting_on.length && !going_out ? (racks?.[turn] ?? []) : [];
    const key = rack.length ? `crossword-practice:${now.version}` : undefined;
    hold(key, false);
    hand.values = values;
    hand.draft?.follow(rack, (at) => grid.isFree(at), 0);
    hand.draw();
  }

  /**
   * @param {string | undefined} key
   * @param {boolean} isKept
   */
  function hold(key, isKept) {
    if (key !== hand.draft?.key) {
      putBack();
      hand.draft = key ? new Draft(key, isKept) : null;
      hand.cursor = null;
    }
    for (const part of findAll(root, "[data-when-holding]")) part.hidden = !hand.draft;
    hand.exchange.hidden ||= Boolean(practice);
  }

  function drawHand() {
    const seat = isCurtained() ? null : playingSeat();
    hold(seat === null ? undefined : draftKey(seat), true);
    const hasSpent = now.last_move?.events.some(
      (event) => event.seat === seat && ["play", "exchange"].includes(event.type),
    );
    hand.values = now.view.values;
    hand.draft?.follow(now.view.rack ?? [], (at) => grid.isFree(at), hasSpent ? now.version : 0);
    hand.draw();
    if (now.status !== "playing") {
      for (const each of now.my_seats) deviceStore.set(draftKey(each), null);
    }
  }

  function drawCurtain() {
    const curtain = find(root, "[data-curtain]");
    const isFalling = curtain.hidden && isCurtained() && revealed !== null;
    curtain.hidden = !isCurtained();
    if (curtain.hidden) return;
    revealed = null;
    curtain.textContent = gettext("I’m %(name)s: show my tiles", {
      name: table.name(now.seat ?? 0),
    });
    if (isFalling) curtain.focus({ preventScroll: true });
  }

  /** In a replay: the tiles that the next move was chosen from. */
  function drawPastRack() {
    const { racks, rack, turn, values } = now.view;
    const seat = racks ? turn : now.seat;
    const tiles = racks?.[turn] ?? (isRackPrivate() ? null : rack) ?? [];
    const shelf = find(root, "[data-past-rack]");
    shelf.hidden = table.isLive || !!hand.draft || !now.waiting_on.length || !tiles.length;
    if (shelf.hidden || seat === null) return;
    shelf.ariaLabel = gettext("The rack of %(name)s", { name: table.name(seat) });
    const slots = tiles.map((tile) =>
      make("span", { class: "crossword-slot" }, stillTile(tile, values)),
    );
    shelf.replaceChildren(...slots);
  }

  function drawUnseen() {
    const { unseen, rack, bag_count } = now.view;
    const counts = { ...unseen };
    // What is missing from the count would give the hidden rack away.
    if (isRackPrivate()) for (const tile of rack ?? []) counts[tile] += 1;
    track(counts, bag_count);
  }

  function draw() {
    news.draw();
    drawGrid();
    if (practice) drawPractice();
    else drawHand();
    drawCurtain();
    drawPastRack();
    drawUnseen();
    find(root, "[data-seeded]").hidden = !now.view.seed_chosen;
  }

  return {
    render(snapshot) {
      now = snapshot;
      sheet.head(now.view.order ?? []);
      draw();
    },
    practise(tryPlay) {
      practice = tryPlay;
      draw();
    },
    sheet,
    describe(event) {
      if (news.hear(event)) draw();
      return listEntry(event, table);
    },
    seatOrder: ({ view }) => view.order,
    isOut: ({ view }, seat) => view.resigned.includes(seat),
    badge: ({ view }, seat) => `${view.scores[seat]}`,
    status({ view, mode, my_seats }) {
      if (!view.going_out) return null;
      return mode === "online" && my_seats.includes(view.turn)
        ? gettext("Accept the last play, or challenge it")
        : gettext("%(name)s may accept or challenge", { name: table.name(view.turn) });
    },
  };
}
