// What surrounds every board, live or replayed: the status line, the players and the move list.
import { find, findAll, icon, make } from "../site/dom.js";
import { face } from "../site/faces.js";
import { gettext, listOf } from "../site/i18n.js";
import { drawBank, isOutOfTime } from "./clock.js";
import { celebrate } from "./confetti.js";
import { drawRoll, isCrowd, leaders, someOf } from "./crowd.js";
import { MoveList } from "./moves.js";

/** @type {PageData} */
export const page = JSON.parse(find(document, "#page-data").textContent);
export const root = find(document, ".table");
withNamesTranslated(page.snapshot);

/**
 * A snapshot goes to readers of every language, so one name in it is left for each to translate.
 * @param {Snapshot} snapshot
 */
export function withNamesTranslated(snapshot) {
  for (const seat of snapshot.seats)
    if (seat.name === "Deleted player") seat.name = gettext("Deleted player");
  return snapshot;
}

/** @param {Record<string, string | number>} [more] */
export function viewingQuery(more = {}) {
  const query = {
    ...(page.key && { key: page.key }),
    ...(page.spectate && { spectate: 1 }),
    ...more,
  };
  return new URLSearchParams(Object.entries(query).map(([name, value]) => [name, `${value}`]));
}

/** @param {Table} table */
export async function mountFrame(table) {
  /** @type {{mount: Mount}} */
  const { mount } = await import(root.dataset.board ?? "");
  const board = mount(find(root, ".board"), table);
  const moves = new MoveList(find(document, "[data-moves]"), board, table);
  const status = find(root, "[data-status]");

  /**
   * @param {Snapshot} snapshot
   * @param {number[] | null} present
   */
  function drawPlayers(snapshot, present) {
    const order = board.seatOrder?.(snapshot) ?? [...snapshot.seats.keys()];
    const roll = find(root, "[data-roll]");
    roll.hidden = !root.classList.toggle("is-crowd", isCrowd(snapshot));
    if (!roll.hidden) drawRoll(roll, snapshot, board);
    const shown = roll.hidden ? order : leaders(order, snapshot, root.closest(".screen") ? 5 : 4);
    const chips = shown.map((seat) => {
      const chip = player(snapshot, board, seat, present);
      if (!roll.hidden) chip.dataset.place = `${placeOf(snapshot, board, order, seat)}`;
      return chip;
    });
    find(root, "[data-players]").replaceChildren(...chips);
    drawBanks(snapshot);
  }

  /** @param {Snapshot} snapshot */
  function drawBanks(snapshot) {
    for (const bank of findAll(root, "[data-bank]"))
      drawBank(bank, snapshot, Number(bank.dataset.bank), table.now());
  }

  /**
   * @param {Snapshot} snapshot
   * @param {number[] | null} [present]
   */
  function draw(snapshot, present = null) {
    const hasWon = isMyWin(snapshot);
    if (hasWon && table.isLive && root.dataset.status === "playing") celebrate();
    root.classList.toggle("is-my-win", hasWon);
    root.dataset.status = snapshot.status;
    root.dataset.version = `${snapshot.version}`;
    root.classList.toggle("is-my-turn", isMyTurn(snapshot));
    board.render(snapshot);
    drawPlayers(snapshot, present);
    const isHalted =
      snapshot.clock.paused_at || snapshot.status === "abandoned" || isAnnulled(snapshot);
    const said = (!isHalted && board.status?.(snapshot)) || statusOf(snapshot);
    const text = `${isHalted ? "" : lossOnTime(snapshot)}${said}`;
    if (status.textContent !== text) status.textContent = text;
  }

  return { board, moves, draw, drawPlayers, drawBanks };
}

/**
 * Those who are level share a place.
 * @param {Snapshot} snapshot
 * @param {Board} board
 * @param {number[]} order
 * @param {number} seat
 */
function placeOf(snapshot, board, order, seat) {
  const standing = (/** @type {number} */ each) => board.standing?.(snapshot, each) ?? each;
  return 1 + order.findIndex((each) => standing(each) === standing(seat));
}

/** @param {Snapshot} snapshot */
export function isMyTurn({ waiting_on, my_seats, clock }) {
  return !clock.paused_at && waiting_on.some((seat) => my_seats.includes(seat));
}

/**
 * At one keyboard, whoever wins is here. A draw is no win.
 * @param {Snapshot} snapshot
 */
function isMyWin({ status, seats, my_seats }) {
  const winners = seats.filter(({ rank }) => rank === 1);
  const isOneSide = winners.length === 1 || winners.every(isOnTeamOf(winners[0]));
  return status === "finished" && isOneSide && my_seats.some((seat) => seats[seat].rank === 1);
}

/**
 * In a replay, only at the last move.
 * @param {Snapshot} snapshot
 */
function isAnnulled({ annulled, status }) {
  return annulled && status === "finished";
}

/** @param {SeatInfo} first */
function isOnTeamOf(first) {
  return (/** @type {SeatInfo} */ { team }) => team !== null && team === first.team;
}

/** @param {Snapshot} snapshot */
function statusOf(snapshot) {
  const { status, mode, seats, waiting_on } = snapshot;
  if (status === "abandoned") return gettext("This game ended with no result.");
  if (isAnnulled(snapshot)) return gettext("A moderator annulled this game, so it has no result.");
  if (status === "finished") return resultOf(snapshot);
  if (snapshot.clock.paused_at) {
    const last = snapshot.last_move?.events[0];
    return last?.type === "pause" && !last.by ? gettext("Paused by the host") : gettext("Paused");
  }
  if (isMyTurn(snapshot) && mode !== "keyboard") return gettext("Your turn");
  const names = someOf(waiting_on.map((seat) => seats[seat].name));
  return isMyTurn(snapshot)
    ? gettext("Your turn, %(names)s", { names })
    : gettext("Waiting for %(names)s", { names });
}

/**
 * What goes before the result of a game that an empty bank ended.
 * @param {Snapshot} snapshot
 */
function lossOnTime(snapshot) {
  const event = snapshot.last_move?.events[0];
  if (snapshot.status !== "finished" || !event || !isOutOfTime(snapshot, event)) return "";
  return `${gettext("%(name)s ran out of time.", { name: snapshot.seats[event.seat].name })} `;
}

/** @param {Snapshot} snapshot */
function resultOf({ seats, mode, my_seats }) {
  const winners = seats.filter(({ rank }) => rank === 1);
  const isTeam = winners.every(isOnTeamOf(winners[0]));
  const names = (isTeam ? listOf : someOf)(winners.map(({ name }) => name));
  if (!winners.length) return gettext("Game over");
  const isMine = mode !== "keyboard" && my_seats.some((seat) => seats[seat].rank === 1);
  if (winners.length > 1 && !isTeam) {
    const others = winners.filter((winner) => !my_seats.includes(seats.indexOf(winner)));
    return isMine
      ? gettext("You drew with %(names)s", { names: someOf(others.map(({ name }) => name)) })
      : gettext("A draw between %(names)s", { names });
  }
  if (isMine) return gettext("You win!");
  if (mode !== "keyboard" && my_seats.length) return gettext("You lost to %(names)s", { names });
  return winners.length > 1
    ? gettext("%(names)s win!", { names })
    : gettext("%(names)s wins!", { names });
}

/**
 * @param {Snapshot} snapshot
 * @param {Board} board
 * @param {number} seat
 * @param {number[] | null} present
 */
function player(snapshot, board, seat, present) {
  const { name, team, rank, bot, face: code } = snapshot.seats[seat];
  const isOut = board.isOut?.(snapshot, seat) ?? false;
  const label = make("span", { class: "player-name" }, make("bdi", {}, name));
  if (snapshot.mode === "online" && snapshot.my_seats.includes(seat)) {
    label.append(" ", make("small", {}, gettext("(you)")));
  } else if (bot) {
    label.prepend(icon("robot", gettext("Computer")), " ");
  } else if (present && snapshot.mode === "online") {
    const isHere = present.includes(seat);
    const word = isHere ? gettext("here") : gettext("away");
    label.prepend(
      make("span", { class: isHere ? "dot is-here" : "dot", role: "img", "aria-label": word }),
    );
  }
  if (isOut) label.append(make("span", { class: "visually-hidden" }, ` ${gettext("(out)")}`));
  const isWinner = rank === 1 && snapshot.status === "finished";
  if (isWinner) label.prepend(icon("crown", gettext("Winner")), " ");
  const bank = { class: "clock", role: "timer", "aria-label": gettext("Bank"), "data-bank": seat };
  return make(
    "li",
    {
      class: `player${isOut ? " is-out" : ""}${isWinner ? " is-winner" : ""}`,
      "aria-current": snapshot.waiting_on.includes(seat) && "true",
      "data-seat": seat,
      "data-team": team,
    },
    face(code ?? "nobody"),
    label,
    make("span", { class: "player-badge" }, board.badge?.(snapshot, seat) ?? ""),
    ...(snapshot.clock.banks && !bot ? [make("span", bank)] : []),
  );
}
