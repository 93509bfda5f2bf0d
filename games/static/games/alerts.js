// Ways to notice your turn from another tab: the title, a chime and a notification.
import { toast } from "../site/feedback.js";
import { gettext } from "../site/i18n.js";
import { deviceStore } from "../site/storage.js";
import { settingSwitch } from "../site/switches.js";

const title = document.title;
/** @type {AudioContext | null} */
let audio = null;
let wasMyTurn = true;

/** @param {boolean} isMyTurn */
export function alertTurn(isMyTurn) {
  document.title = isMyTurn ? `● ${gettext("Your turn")} · ${title}` : title;
  if (isMyTurn && !wasMyTurn) {
    if (deviceStore.get("sound", true)) chime();
    if (deviceStore.get("notify", false) && !document.hasFocus()) notify();
  }
  wasMyTurn = isMyTurn;
}

/**
 * @param {HTMLElement} sound
 * @param {HTMLElement} notifications
 */
export function alertSwitches(sound, notifications) {
  settingSwitch(sound, "sound", true);
  notifications.hidden = !isSecureContext || !("Notification" in window);
  settingSwitch(notifications, "notify", false, async () => {
    const isGranted = (await Notification.requestPermission()) === "granted";
    if (!isGranted) toast(gettext("This browser has blocked notifications from the site."));
    return isGranted;
  });
}

function chime() {
  if (navigator.userActivation && !navigator.userActivation.hasBeenActive) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [index, frequency] of [660, 880].entries()) {
    const start = audio.currentTime + 0.11 * index;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.12, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.35);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.35);
  }
}

function notify() {
  try {
    const note = new Notification(gettext("Your turn"), { body: title, tag: location.pathname });
    note.onclick = () => focus();
  } catch {
    // Some phones allow notifications only from a service worker. The title and chime remain.
  }
}
