// Keeps an event's page up to date, and takes a player to their table.
import { find, findAll } from "../site/dom.js";
import { liveRegions } from "../site/regions.js";
import { followEvent } from "./following.js";

const { event: code = "", parts } = find(document, "[data-event]").dataset;
const MS_AN_ENTRANT = 40;
const fromNow = new Intl.RelativeTimeFormat(document.documentElement.lang, { numeric: "auto" });
let serverAhead = 0;
let timer = 0;

const refresh = liveRegions(() => parts ?? location.pathname, draw);

followEvent(code, parts ? "" : "stay", (message) => {
  if (message.type === "pong") serverAhead = message.now - Date.now() / 1000;
  if (message.type !== "changed" || timer) return;
  // A large field changes often and has many readers, so they are spread out.
  const wait = findAll(document, "[data-entrant]").length * MS_AN_ENTRANT * Math.random();
  timer = setTimeout(() => {
    timer = 0;
    refresh();
  }, wait);
});

function draw() {
  const me = document.querySelector("[data-me]")?.getAttribute("data-me");
  for (const row of findAll(document, "[data-entrant]"))
    row.classList.toggle("is-me", row.dataset.entrant === me);
  for (const part of findAll(document, "[data-until]")) {
    const left = Math.ceil(Number(part.dataset.until) - Date.now() / 1000 - serverAhead);
    // In words, since 12:30 would pass for a time of day.
    if (left < 120) part.textContent = fromNow.format(Math.max(left, 0), "second");
    else if (left < 3600) part.textContent = fromNow.format(Math.round(left / 60), "minute");
  }
}

draw();
setInterval(draw, 1000);
