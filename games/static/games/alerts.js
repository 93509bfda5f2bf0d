// Ways to notice your turn from another tab: the title, a chime and a notification.
import { toast } from "../site/feedback.js";
import { gettext } from "../site/i18n.js";
import { deviceStore } from "../site/storage.js";
import { settingSwitch } from "../site/switches.js";
import { playTune } from "./sounds.js";

const title = document.title;
let wasMyTurn = true;

/** @param {boolean} isMyTurn */
export function alertTurn(isMyTurn) {
  document.title = isMyTurn ? `● ${gettext("Your turn")} · ${title}` : title;
  if (isMyTurn && !wasMyTurn) {
    playTune([660, 880]);
    if (deviceStore.get("notify", false) && !document.hasFocus()) notify();
  }
  wasMyTurn = isMyTurn;
}

/** @param {HTMLElement} notifications */
export function notifySwitch(notifications) {
  notifications.hidden = !isSecureContext || !("Notification" in window);
  settingSwitch(notifications, "notify", false, async () => {
    const isGranted = (await Notification.requestPermission()) === "granted";
    if (!isGranted) toast(gettext("This browser has blocked notifications from the site."));
    return isGranted;
  });
}

function notify() {
  try {
    const note = new Notification(gettext("Your turn"), { body: title, tag: location.pathname });
    note.onclick = () => focus();
  } catch {
    // Some phones allow notifications only from a service worker. The title and chime remain.
  }
}
