import { animate, askFor, find, findAll, onClick, onGameKey } from "../../site/dom.js";
import { announce, confirmed, showRefusal } from "../../site/feedback.js";
import { gettext } from "../../site/i18n.js";
import { badge, describe, exhaustion, skipping, source, status, verdict } from "./telling.js";
import { Tiles } from "./tiles.js";
import { findTopic, TopicMenu } from "./topics.js";
import { Wheel } from "./wheel.js";

/**
 * @param {HTMLElement} root
 * @param {Table} table
 * @returns {Board<WheelView>}
 */
export function mount(root, table) {
  const form = find(root, "form", HTMLFormElement);
  const answer = find(form, "input", HTMLInputElement);
  const error = find(form, "[data-error]");
  const notice = find(root, "#wheel-notice");
  const spinButton = find(root, "[data-spin]", HTMLButtonElement);
  const writtenOnly = find(root, "[data-clues] input", HTMLInputElement);
  const wheel = new Wheel(find(root, ".wheel"));
  const tiles = new Tiles(find(root, ".wheel-tiles"), flip);
  const menu = new TopicMenu(find(root, ".wheel-topic"), (topic) => {
    plea = "";
    return send({ type: "topic", topic }).catch(showRefusal);
  });
  /** @type {Snapshot<WheelView>} */
  let now;
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();
  let plea = "";
  let isAnswering = false;
  const shown = { round: -1, mayAnswer: false, maySpin: false, verdict: "" };

  const isIn = () =>
    now.status === "playing" && now.my_seats.some((seat) => !now.view.players[seat].resigned);
  const isActive = () => isIn() && !now.clock.paused_at;
  const isHost = () => isActive() && now.view.host === now.seat;
  const mayCall = () => !now.view.host_paced || now.view.host === now.seat;
  const maySpin = () => isActive() && mayCall() && !now.view.in_round && !wheel.isTurning;
  const mayAnswer = () => isActive() && now.view.in_round && !now.view.result && !wheel.isTurning;

  /**
   * Actions go one by one, so quick taps keep their order. One that is overtaken is dropped.
   * @param {Json} action
   * @param {() => boolean} [isStillWanted]
   */
  function send(action, isStillWanted = () => true) {
    const sent = queue.then(() => (isStillWanted() ? table.act(action) : undefined));
    queue = sent.catch(() => {});
    return sent;
  }

  /** @param {Json} action */
  function sendInRound(action) {
    const { round } = now.view;
    return send(action, () => now.view.round === round && mayAnswer());
  }

  async function spin() {
    if (!maySpin()) return;
    if (!now.view.topic && !menu.select.value) {
      plea = gettext("Choose a topic first.");
      draw();
      menu.highlight();
      return;
    }
    plea = "";
    wheel.start();
    draw();
    try {
      await send({ type: "spin" }, () => !now.view.in_round);
    } catch (refusal) {
      // In a race, a rival's spin may have come first, and that is no fault.
      if (!now.view.in_round && refusal instanceof Error) plea = refusal.message;
    }
    await wheel.stop();
    draw();
  }

  /** @param {number} index */
  async function flip(index) {
    await sendInRound({ type: "flip", index }).catch(showRefusal);
    draw();
    const letter = now.view.tiles[index];
    if (letter && mayAnswer()) {
      const { credit } = now.view;
      announce(gettext("%(letter)s. Credit %(credit)s.", { letter: letter.toUpperCase(), credit }));
    }
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!mayAnswer() || isAnswering) return;
    isAnswering = true;
    try {
      if (!answer.value.trim()) throw new Error(gettext("Type your answer first."));
      await sendInRound({ type: "answer", word: answer.value });
    } catch (refusal) {
      if (!mayAnswer()) return;
      error.textContent = refusal instanceof Error ? refusal.message : "";
      animate(answer, "shake");
      answer.focus();
    } finally {
      isAnswering = false;
    }
  });
  answer.addEventListener("input", () => error.replaceChildren());
  writtenOnly.addEventListener("change", async () => {
    plea = "";
    await send({ type: "clues", written_only: writtenOnly.checked }).catch(showRefusal);
    draw();
  });
  onClick(root, "[data-spin], .wheel", spin);
  onClick(root, "[data-give-up]", () => sendInRound({ type: "give_up" }).catch(showRefusal));
  onClick(root, "[data-finish]", async () => {
    if (await confirmed(gettext("Finish this game? Your bests are kept."), gettext("Finish")))
      send({ type: "resign" }).catch(showRefusal);
  });

  root.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const isOnTile = target instanceof Element && target.matches(".tile");
    // A key that is held down must not run on from one step into the next.
    if (event.repeat && (key === "Enter" || (key === " " && target !== answer))) {
      event.preventDefault();
    } else if (key === "ArrowUp" && target === answer) {
      event.preventDefault();
      tiles.focus();
    } else if (isOnTile && mayAnswer() && /^(ArrowDown|\p{L})$/u.test(key)) {
      if (key === "ArrowDown") event.preventDefault();
      answer.focus();
    } else if (
      key === " " &&
      maySpin() &&
      (isOnTile || (target === menu.select && menu.select.value))
    ) {
      event.preventDefault();
      spin();
    }
  });
  onGameKey((event) => {
    const hasOwnUse = event.target instanceof Element && event.target.closest("button, summary");
    if (event.key !== " " || hasOwnUse || !isActive()) return;
    event.preventDefault();
    spin();
  });

  function draw() {
    const { view } = now;
    const active = document.activeElement;
    const hadFocus = active === document.body || root.contains(active);
    if (view.round !== shown.round) {
      shown.round = view.round;
      answer.value = error.textContent = plea = "";
    }
    menu.draw(view, isHost() && (!view.race || (!view.round && view.topics.length > 1)));
    drawScores();
    drawCard();
    drawControls();
    const skipped = now.last_move?.events.find(({ type }) => type === "skipped");
    const isSpent = view.just_exhausted !== null && !view.race && !view.in_round;
    const news = [
      skipped && skipping(skipped.count),
      isSpent && exhaustion(view.just_exhausted ?? ""),
    ];
    const text = wheel.isTurning ? "" : plea || news.filter(Boolean).join(" ");
    if (notice.textContent !== text) notice.textContent = text;
    notice.hidden = !text;
    moveFocus(hadFocus);
  }

  function drawScores() {
    const { view } = now;
    const isRight = view.result === "right";
    const isMiss = view.result !== null && view.result !== "left";
    const waiting = view.in_round ? "asking" : "idle";
    if (!wheel.isTurning) wheel.show(isRight ? "right" : isMiss ? "wrong" : waiting);
    const hasCredit = view.in_round && !view.result && !wheel.isTurning;
    const topic = findTopic(
      view,
      view.in_round ? view.round_topic : (view.topic ?? view.round_topic),
    );
    find(root, "[data-total]").textContent = `${view.score}`;
    find(root, "[data-credit]").textContent = hasCredit ? `${view.credit}` : "–";
    find(root, "[data-best]").textContent = `${topic?.best || "–"}`;
    find(root, "[data-scores]").hidden = view.race && now.seat === null;
  }

  function drawCard() {
    const { view } = now;
    const isBlank = wheel.isTurning || !view.round;
    const waiting = wheel.isTurning
      ? gettext("Round and round it goes…")
      : mayCall()
        ? gettext("Spin the wheel, and a definition appears here.")
        : gettext("The first definition will appear here.");
    const clue = find(root, "#wheel-clue");
    clue.textContent = isBlank ? waiting : (view.definition ?? view.clue);
    clue.classList.toggle("is-blank", isBlank);
    tiles.draw(isBlank ? { round: 0, tiles: [], opened: [] } : view, mayAnswer());
    // These hold links, which must keep their focus while nothing changes.
    const key = isBlank ? "" : `${view.round} ${view.word} ${now.status}`;
    if (key === shown.verdict) return;
    shown.verdict = key;
    find(root, "[data-source]").replaceChildren(...(isBlank ? [] : source(view.clue_credit)));
    find(root, "[data-verdict]").replaceChildren(...(isBlank ? [] : verdict(now)));
  }

  function drawControls() {
    const { view } = now;
    form.hidden = !isIn();
    const giveUp = find(root, "[data-give-up]");
    giveUp.hidden = !mayAnswer() || !view.scoring;
    spinButton.hidden = !isIn() || !mayCall();
    find(root, ".wheel-buttons").hidden = !isIn();
    spinButton.disabled = !maySpin();
    for (const control of form.elements) control.toggleAttribute("disabled", !mayAnswer());
    if (!view.in_round) answer.value = "";
    if (!mayAnswer()) error.textContent = "";
    answer.placeholder = placeholder();
    writtenOnly.checked = view.written_only;
    find(root, "[data-clues]").hidden = !isHost();
    for (const part of findAll(root, "[data-solo]")) part.hidden = view.race || !!view.set_words;
    find(root, ".wheel-more").hidden = !now.my_seats.length;
    find(root, "[data-finish]").hidden = !isIn();
  }

  function placeholder() {
    if (mayAnswer())
      return now.view.accents_count ? gettext("Accents count") : gettext("Type the word");
    if (wheel.isTurning) return gettext("Spinning…");
    if (now.clock.paused_at) return gettext("Paused");
    if (now.view.in_round) return gettext("Wait for the others");
    if (!mayCall()) return gettext("Wait for the next word");
    return now.view.topic ? gettext("Spin for a word") : gettext("Choose a topic first");
  }

  /**
   * To whatever is wanted next. Only an answer takes it from the chat.
   * @param {boolean} hadFocus
   */
  function moveFocus(hadFocus) {
    // On a phone, the keyboard would cover the definition before it is read.
    const hasKeys = !matchMedia("(pointer: coarse)").matches;
    // An answer that is typed into the chat would give the word away.
    const isInField = document.activeElement?.matches("input");
    if ((hadFocus ? hasKeys : isInField) && mayAnswer() && !shown.mayAnswer) askFor(answer);
    if (hadFocus && maySpin() && !shown.maySpin && now.view.round)
      spinButton.focus({ preventScroll: true });
    Object.assign(shown, { mayAnswer: mayAnswer(), maySpin: maySpin() });
  }

  return {
    render(snapshot) {
      const isNewWord = now && snapshot.view.in_round && snapshot.view.round === now.view.round + 1;
      now = snapshot;
      const isWatchedLive = table.isLive || root.closest("[data-socket]");
      if (isNewWord && isWatchedLive && !wheel.isTurning) {
        wheel.start();
        wheel.stop().then(draw);
      }
      draw();
    },
    describe: (event) => describe(event, table, find(document, ".table").dataset.mode !== "solo"),
    heading: ({ round }) => (round ? gettext("Word %(round)s", { round }) : null),
    status,
    badge,
    isOut: ({ view }, seat) => view.race && view.players[seat].resigned,
    hasLeft: ({ view }, seat) => view.players[seat].resigned,
    hasAnswered: ({ view }, seat) => ![null, "timeout"].includes(view.players[seat].result),
    standing: ({ view: { players } }, seat) => `${players[seat].resigned} ${players[seat].total}`,
    isAside: ({ type }) => type === "result" || type === "flip",
    isHostPaced: ({ view }) => !!view.host_paced,
    moveOn({ view, seat }) {
      if (view.in_round) return gettext("Show the word");
      return seat !== null ? null : view.round ? gettext("Next word") : gettext("First word");
    },
    seatOrder: ({ view: { players } }) =>
      [...players.keys()].sort(
        (a, b) =>
          +players[a].resigned - +players[b].resigned || players[b].total - players[a].total,
      ),
  };
}
