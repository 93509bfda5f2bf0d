// The buttons that end a turn, and the line that scores the draft.
import { isSpelt, pageAlphabet } from "../../site/alphabet.js";
import { animate, find, make, onClick, whileBusy } from "../../site/dom.js";
import { confirmed, Refusal } from "../../site/feedback.js";
import { gettext } from "../../site/i18n.js";
import { wordLink } from "../../site/words.js";
import { pickWords } from "./challenging.js";
import { assess } from "./scoring.js";
import { playQuestion, points } from "./telling.js";

/**
 * @param {HTMLElement} root
 * @param {Table} table
 * @param {CrosswordHand} hand
 * @param {() => Snapshot<CrosswordView>} now
 * @param {() => TryPlay | null} practice takes the plays in place of the game, where there is one
 */
export function turnControls(root, table, hand, now, practice) {
  const line = find(root, "[data-draft]");
  /** A refusal shows until the draft or the position changes. */
  let refusal = { message: "", of: "" };

  const situation = () => `${now().version} ${JSON.stringify(hand.draft?.tiles)}`;
  const exchanged = () => hand.draft?.inZone("exchange").map(({ face }) => face) ?? [];

  function obstacle() {
    const { waiting_on, seat, clock } = now();
    if (practice()) return null;
    if (clock.paused_at) return gettext("The game is paused.");
    return seat !== null && waiting_on.includes(seat) ? null : gettext("It is not your turn.");
  }

  /** @param {string} message */
  function refuse(message) {
    refusal = { message, of: situation() };
    draw();
    animate(line, "shake");
  }

  /** @param {() => Promise<void>} work */
  async function attempt(work) {
    await whileBusy(root, work).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      refuse(error.message);
    });
  }

  /** @param {() => Promise<Json | null>} ask gives the action, unless the player thinks again */
  async function askAndSend(ask) {
    const turn = () => `${now().seat} ${now().view.turn_number} ${now().view.going_out}`;
    const [asked, blocked] = [turn(), obstacle()];
    if (blocked) return refuse(blocked);
    const action = root.ariaBusy ? null : await ask();
    if (!action) return;
    // At one keyboard, the answer would otherwise spend the next player's turn.
    if (turn() !== asked) return refuse(gettext("The game has moved on."));
    await attempt(async () => {
      await table.act(action);
      hand.point(null);
    });
  }

  /**
   * @param {string} question
   * @param {string} yes
   * @param {Json} action
   */
  function send(question, yes, action) {
    askAndSend(async () => ((await confirmed(question, yes)) ? action : null));
  }

  function play() {
    const tiles = hand.draft?.play() ?? [];
    const [draft, tryPlay] = [assess(now().view, tiles), practice()];
    if ("reason" in draft) refuse(draft.reason);
    else if (tryPlay) attempt(() => tryPlay(tiles));
    else send(playQuestion(draft), gettext("Play"), { type: "play", tiles });
  }

  function passOrExchange() {
    const { going_out, scoreless_left, bag_count, rack_size } = now().view;
    const letters = exchanged();
    if (going_out) {
      send(gettext("Accept the play, and end the game?"), gettext("Accept"), { type: "pass" });
    } else if (!letters.length) {
      const question =
        scoreless_left === 1 ? gettext("Pass, and end the game?") : gettext("Pass your turn?");
      send(question, gettext("Pass"), { type: "pass" });
    } else if (bag_count < rack_size) {
      const reason = gettext(
        "An exchange needs %(needed)s tiles in the bag, and it holds %(count)s.",
        { needed: rack_size, count: bag_count },
      );
      refuse(reason);
    } else {
      const params = { tiles: letters.join(" ") };
      const question =
        scoreless_left === 1
          ? gettext("Exchange %(tiles)s, and end the game?", params)
          : gettext("Give up your turn to exchange %(tiles)s?", params);
      send(question, gettext("Exchange"), { type: "exchange", letters: letters.join("") });
    }
  }

  onClick(root, "[data-play]", play);
  onClick(root, "[data-pass]", passOrExchange);
  onClick(root, "[data-challenge]", () =>
    askAndSend(async () => {
      const words = await pickWords(root, now().view);
      return words && { type: "challenge", words };
    }),
  );

  /** @param {ReturnType<typeof assess>} draft */
  function remark(draft) {
    if (refusal.of === situation()) {
      // A word that is refused opens its page, where it can be appealed.
      const words = "words" in draft ? draft.words : [];
      const parts = refusal.message
        .split(/(\p{L}+)/u)
        .map((part) =>
          words.includes(part) && isSpelt(part, pageAlphabet())
            ? wordLink(part.toLowerCase())
            : part,
        );
      return make("span", { class: "error" }, ...parts);
    }
    if (!hand.draft?.inZone("board").length) return null;
    if ("reason" in draft) return make("span", {}, draft.reason);
    const score = make("b", { class: "pill lit" }, points(draft.score));
    const bingo = draft.isBingo ? ` ${gettext("Bingo!")}` : "";
    return make("span", {}, make("b", {}, draft.words.join(", ")), " ", score, bingo);
  }

  function draw() {
    const { view } = now();
    const draft = assess(view, hand.draft?.play() ?? []);
    const [count, isBlocked] = [exchanged().length, obstacle() !== null];
    const said = remark(draft);
    if (line.textContent !== (said?.textContent ?? "")) line.replaceChildren(said ?? "");

    find(root, "[data-play]").ariaDisabled = `${isBlocked || "reason" in draft}`;
    find(root, "[data-play]").hidden = view.going_out;
    find(root, "[data-challenge]").hidden = isBlocked || !view.challengeable || !!practice();
    const pass = find(root, "[data-pass]");
    pass.hidden = Boolean(practice());
    pass.ariaDisabled = `${isBlocked}`;
    pass.textContent = view.going_out
      ? gettext("Accept")
      : count
        ? gettext("Exchange")
        : gettext("Pass");
  }

  return { play, draw };
}
