// A game as it is played or watched.
import { find, findAll, onClick } from "../site/dom.js";
import { announce, choose, confirmed, showRefusal } from "../site/feedback.js";
import { getJson, getMarkup, sendForm } from "../site/http.js";
import { gettext } from "../site/i18n.js";
import { Socket } from "../site/socket.js";
import { settingSwitch } from "../site/switches.js";
import { absenceBanner } from "./absence.js";
import { alertTurn } from "./alerts.js";
import { drawClock, ServerTime } from "./clock.js";
import { isCrowd } from "./crowd.js";
import { isMyTurn, mountFrame, page, root, viewingQuery, withNamesTranslated } from "./frame.js";

let snapshot = page.snapshot;
/** @type {number[] | null} */
let present = null;
let isCatchingUp = false;
const time = new ServerTime(page.now);
/** @type {(() => void)[]} */
const afterNextSnapshot = [];

/** @type {Table} */
const table = {
  isLive: !page.spectate,
  watchUrl: page.watch_url,
  name: (seat) => snapshot.seats[seat].name,
  now: () => time.now(),
  async act(action, seat) {
    const { version } = await socket.send({
      version: snapshot.version,
      action,
      seat: seat ?? snapshot.seat,
    });
    // The board's next action must name the version that this one made.
    while (snapshot.version < version)
      await new Promise((done) => afterNextSnapshot.push(() => done(null)));
  },
  async playAgain() {
    const { to } = await sendForm(`/g/${snapshot.id}/again`);
    const next = await getMarkup(to);
    Object.assign(page, JSON.parse(find(next, "#page-data").textContent));
    find(root, ".after-game").replaceWith(find(next, ".after-game"));
    history.replaceState(null, "", to);
    table.watchUrl = page.watch_url;
    snapshot = page.snapshot;
    frame.moves.clear();
    socket.open(socketPath());
    show(snapshot);
  },
};

const frame = await mountFrame(table);
const drawAbsence = absenceBanner(find(root, "[data-absence]"), table);
const socketPath = () => `/ws/games/${snapshot.id}?${viewingQuery({ presence: 1 })}`;
const socket = new Socket(socketPath(), (message) => {
  if (message.type === "pong") time.set(message.now + message.round_trip / 2);
  if (message.type === "presence") {
    present = message.seats;
    frame.drawPlayers(snapshot, present);
  }
  if (message.type === "snapshot") show(/** @type {Snapshot} */ (message));
});

/** @param {Snapshot} next */
function show(next) {
  if (next.version < snapshot.version) return;
  const hasEnded = next.status !== snapshot.status;
  if (hasEnded || `${next.my_seats}` !== `${snapshot.my_seats}`) {
    document.dispatchEvent(new Event("game-changed"));
  }
  snapshot = withNamesTranslated(next);
  frame.draw(snapshot, present);
  const isSeated = snapshot.my_seats.length > 0;
  const isOver = snapshot.status !== "playing";
  const isIn = snapshot.my_seats.some((seat) => !frame.board.isOut?.(snapshot, seat));
  for (const part of findAll(document, "[data-when-over]")) part.hidden = !isOver;
  for (const part of findAll(document, "[data-when-watching]")) part.hidden = isSeated || isOver;
  for (const part of findAll(document, "[data-resign]")) part.hidden = isOver || !isIn;
  const mustKeepQuiet = !isOver && frame.board.mayChat?.(snapshot) === false;
  for (const part of findAll(document, "[data-when-quiet]")) part.hidden = !mustKeepQuiet;
  for (const part of findAll(document, "[data-unless-quiet]")) part.hidden = mustKeepQuiet;
  // The buttons that appear would push the result off the top of a scrolled page.
  if (hasEnded && isSeated && !document.activeElement?.closest("aside"))
    find(root, ".status").scrollIntoView({ block: "nearest" });
  if (snapshot.mode === "online") alertTurn(isMyTurn(snapshot), snapshot);
  const told = frame.moves.count;
  const isRivals = (/** @type {Json} */ event) => frame.board.isAside?.(event);
  for (const move of [...(snapshot.earlier_moves ?? []), snapshot.last_move]) {
    if (move?.number !== frame.moves.count + 1) continue;
    const said = frame.moves.add(move);
    // In a crowd, each rival's answer would drown the rest.
    const isAside = snapshot.my_seats[0] !== move.seat && move.events.every(isRivals);
    if (!(isCrowd(snapshot) && isAside)) announce(said);
  }
  if (frame.moves.count > told) frame.moves.scrollToEnd();
  catchUp();
  tick();
  for (const done of afterNextSnapshot.splice(0)) done();
}

async function catchUp() {
  if (isCatchingUp) return;
  isCatchingUp = true;
  try {
    while (frame.moves.count < snapshot.version) {
      const query = viewingQuery({ after: frame.moves.count });
      const { moves } = await getJson(`/api/v1/games/${snapshot.id}/moves?${query}`);
      for (const move of moves) {
        // A move that is newer than the snapshot may name a seat that is not known yet.
        if (move.number === frame.moves.count + 1 && move.number <= snapshot.version)
          frame.moves.add(move);
      }
      frame.moves.scrollToEnd();
      if (!moves.length) break;
    }
  } catch {
    // The next snapshot tries again.
  }
  isCatchingUp = false;
}

function tick() {
  drawClock(find(root, "[data-clock]"), snapshot, time.now());
  frame.drawBanks(snapshot);
  if (!frame.board.isHostPaced?.(snapshot)) drawAbsence(snapshot);
  drawMoveOn();
}

/** A host's button, which the page around the table may have. */
function drawMoveOn() {
  const isGoing = snapshot.status === "playing" && !snapshot.clock.paused_at;
  const label = (isGoing && frame.board.moveOn?.(snapshot)) || "";
  for (const form of findAll(document, "[data-move-on]")) {
    form.hidden = !label;
    find(form, "[name=version]", HTMLInputElement).value = `${snapshot.version}`;
    if (form.textContent.trim() !== label) find(form, "button").textContent = label;
  }
}

onClick(document, "[data-resign]", async ({ textContent }) => {
  const seats = snapshot.my_seats.filter((seat) => !frame.board.isOut?.(snapshot, seat));
  const choice =
    snapshot.mode === "keyboard"
      ? await choose(gettext("Who resigns?"), seats.map(table.name))
      : (await confirmed(gettext("Give up this game?"), textContent))
        ? 0
        : null;
  if (choice !== null) table.act({ type: "resign" }, seats[choice]).catch(showRefusal);
});

for (const button of findAll(document, "[data-sound]")) settingSwitch(button, "sound", true);
for (const button of findAll(document, "[data-typing]")) settingSwitch(button, "typing", true);
show(snapshot);
setInterval(tick, 250);
