// At a board of a Swiss: back to the standings when one's game ends, and on to the next table.
import { find } from "../site/dom.js";
import { followEvent } from "./following.js";

const TO_READ_THE_RESULT_MS = 6000;
const { event: code = "", playing } = find(document, "[data-event]").dataset;
let timer = 0;

followEvent(code, "at_table", ({ type, game_id: game }) => {
  if (type !== "changed" || game || !playing || timer) return;
  find(document, "[data-returning]").hidden = false;
  timer = setTimeout(() => location.assign(`/e/${code}`), TO_READ_THE_RESULT_MS);
});

document.querySelector("[data-stay]")?.addEventListener("click", () => {
  clearTimeout(timer);
  find(document, "[data-returning]").hidden = true;
  find(document, "#to-event").focus();
});
