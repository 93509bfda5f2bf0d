// Keeps a place in the queue, on its own page or on any other that this tab goes on to.
import { find, make } from "../site/dom.js";
import { showRefusal } from "../site/feedback.js";
import { getJson, request } from "../site/http.js";
import { gettext } from "../site/i18n.js";
import { tabStore } from "../site/storage.js";

const home = document.querySelector("[data-queue]");
const seats = document.querySelector("[data-queue-seats]");
const status = make("p", { role: "status" }, gettext("Looking for players…"));
const count = make("p", { class: "hint" });
const stop = make("button", { class: "button small" }, gettext("Stop waiting"));
const banner = make("div", { class: "banner", "data-queue-banner": "" }, status, stop);
let timer = 0;

/** @param {Json} place */
function show({ game, game_id, starts_in, waiting, needed, playing }) {
  clearTimeout(timer);
  tabStore.set("queued", Boolean(game) && !game_id);
  if (game_id) return location.assign(`/g/${game_id}`);
  if (!game) return home ? location.reload() : banner.remove();

  const isCounting = starts_in !== null;
  const text = isCounting
    ? gettext("Your game starts in %(seconds)s…", { seconds: Math.max(1, Math.ceil(starts_in)) })
    : gettext("Looking for players…");
  if (status.textContent !== text) status.textContent = text;
  count.textContent = gettext("Waiting: %(waiting)s. Playing now: %(playing)s.", {
    waiting,
    playing,
  });
  const others = Array.from({ length: needed - 1 }, (_none, index) =>
    make("span", { class: index < waiting - 1 ? "is-taken" : "" }),
  );
  seats?.replaceChildren(...seats.querySelectorAll(".face"), ...others);
  timer = setTimeout(ask, isCounting ? 700 : 2000);
}

function ask() {
  getJson("/api/v1/queue").then(show, (refusal) => {
    if (["signed_out", "banned", "suspended"].includes(refusal.code)) show({});
    else timer = setTimeout(ask, 2000);
  });
}

stop.addEventListener("click", () => {
  request("/api/v1/queue/leave", { method: "POST" })
    .then(async (answer) => show(await answer.json()))
    .catch(showRefusal);
});

if (home) home.append(status, count, stop);
else find(document, "#notices").append(banner);
tabStore.set("queued", true);
ask();
