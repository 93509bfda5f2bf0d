// Follows a waiting challenge. Once it ends, its page leads to the game or says why not.
import { find } from "../site/dom.js";
import { Refusal } from "../site/feedback.js";
import { getJson } from "../site/http.js";
import { listen } from "../site/me.js";

const { challenge, isMine } = find(document, "[data-challenge]").dataset;
let isLeaving = false;
document.addEventListener("submit", () => {
  isLeaving = true;
});

async function check() {
  try {
    if ((await getJson(`/api/v1/challenges/${challenge}`)).status === "waiting") return;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code !== "unknown_challenge") return;
  }
  if (!isLeaving) location.reload();
  isLeaving = true;
}

listen("friends", check);
listen("pong", check);
if (isMine !== undefined) import("../site/push.js").then(({ offerPush }) => offerPush());
