// The inbox on every page: the header's count, and a toast for what has just come.
import { find, make } from "./dom.js";
import { announce } from "./feedback.js";
import { postJson } from "./http.js";
import { gettext, ngettext } from "./i18n.js";
import { listen } from "./me.js";
import { deviceStore, tabStore } from "./storage.js";

const bell = find(document, "#bell");
const isOnInbox = location.pathname === "/inbox";
const hasPush = deviceStore.get("push", false) && isSecureContext;
/** @type {Json[] | null} */
let unread = null;

/** @param {Json} item */
const isWaitingGame = ({ kind }) => kind === "turn" || kind === "deadline";
/** @param {Json} item */
const isHere = ({ link }) => link === location.pathname;

listen("inbox", ({ items }) => {
  for (const item of items) {
    const isNew = unread && !unread.some(({ id }) => id === item.id);
    if (isNew && isOnInbox) announce(item.text);
    else if (isNew && !isHere(item) && item.kind !== "notice") showToast(item);
  }
  unread = items;
  const waiting = items.filter(isWaitingGame).length;
  const label = ngettext("%(count)s game waits for you", "%(count)s games wait for you", waiting);
  const words = [gettext("Inbox"), waiting && label, items.length > waiting && gettext("New")];
  bell.setAttribute("aria-label", words.filter(Boolean).join(", "));
  bell.classList.toggle("has-news", items.length > waiting);
  find(bell, "b").textContent = waiting ? `${waiting}` : "";
  markSeen();
});
document.addEventListener("visibilitychange", markSeen);

/** Being on an item's page, or on the inbox, is reading it. */
function markSeen() {
  if (document.hidden || !unread) return;
  const links = unread.map(({ link }) => link);
  const ids = unread
    .filter((item) => !isWaitingGame(item) && item.kind !== "notice")
    .filter((item) => isHere(item) || isOnInbox)
    .map(({ id }) => id);
  if (ids.length) postJson("/api/v1/inbox/read", { ids }).catch(() => {}); // They stay unread.
  if (hasPush) {
    import("./push.js").then(({ closeNotifications }) =>
      closeNotifications((link) => isHere({ link }) || !links.includes(link)),
    );
  }
}

/** @param {Json} item */
function showToast({ text, detail, link }) {
  const label = detail ? `${text} · ${detail}` : text;
  const note = make("a", { class: "toast", href: link || "/inbox" }, label);
  find(document, "#toasts").replaceChildren(note);
  setTimeout(() => note.remove(), 8000);
}

const isRenewed = tabStore.get("push-renewed", "") === document.documentElement.lang;
if (hasPush && !(isRenewed && "subscribed" in bell.dataset))
  import("./push.js").then(({ renew }) => renew());
