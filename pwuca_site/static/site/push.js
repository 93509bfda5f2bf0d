// Turning pushes on and off for this browser. Pages load it only when they need it.
import { find, make } from "./dom.js";
import { Refusal, showRefusal, toast } from "./feedback.js";
import { getJson, postJson } from "./http.js";
import { gettext } from "./i18n.js";
import { deviceStore, tabStore } from "./storage.js";

const ASK_AGAIN_AFTER_MS = 30 * 24 * 3600 * 1000;

/** @returns {"on" | "off" | "blocked" | "home-screen" | "insecure" | "unsupported"} */
export function pushState() {
  if (!isSecureContext) return "insecure";
  // Only Apple's browsers have `standalone`. On a phone they push only to the home screen.
  if (!("PushManager" in window)) return "standalone" in navigator ? "home-screen" : "unsupported";
  if (Notification.permission === "denied") return "blocked";
  return Notification.permission === "granted" && deviceStore.get("push", false) ? "on" : "off";
}

/** Call it straight from a tap, or Safari will not ask. */
export async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted") {
    const message = gettext("This browser has blocked notifications from the site.");
    throw new Refusal({ code: "blocked", message });
  }
  await subscribe();
  deviceStore.set("push", true);
}

export async function turnOff() {
  const subscription = await (await pushManager()).getSubscription();
  if (subscription) await postJson("/api/v1/push/unsubscribe", { endpoint: subscription.endpoint });
  deviceStore.set("push", null);
  await subscription?.unsubscribe();
}

/** Browsers change their subscriptions, and the site ends one with its sign-in. */
export async function renew() {
  if (pushState() === "on") await subscribe().catch(() => {}); // The next page tries again.
}

/** Offer pushes in a banner, at a moment when the person has something to wait for. */
export function offerPush() {
  const state = pushState();
  const isDue = Date.now() - deviceStore.get("push-declined", 0) > ASK_AGAIN_AFTER_MS;
  if (!isDue || !["off", "home-screen"].includes(state) || document.getElementById("push-offer"))
    return;
  const look = { class: "button small primary" };
  const yes =
    state === "off"
      ? make("button", look, gettext("Notify me"))
      : make("a", { ...look, href: "/me/notifications" }, gettext("Notify me"));
  const no = make("button", { class: "button small" }, gettext("Not now"));
  const banner = make(
    "div",
    { id: "push-offer", class: "banner" },
    make("p", { role: "status" }, gettext("No need to wait here. We can tell you when to play.")),
    make("div", { class: "row" }, yes, no),
  );
  if (state === "off") {
    yes.addEventListener("click", () => {
      banner.remove();
      turnOn().then(() => toast(gettext("Notifications are on.")), showRefusal);
    });
  }
  no.addEventListener("click", () => {
    deviceStore.set("push-declined", Date.now());
    banner.remove();
  });
  find(document, "#notices").append(banner);
}

/** @param {(link: string) => boolean} isDealtWith */
export async function closeNotifications(isDealtWith) {
  const registration = await navigator.serviceWorker.getRegistration();
  for (const shown of (await registration?.getNotifications?.()) ?? [])
    if (shown.tag !== "test" && isDealtWith(shown.data)) shown.close();
}

async function pushManager() {
  return (await navigator.serviceWorker.ready).pushManager;
}

async function subscribe() {
  const [manager, { key }] = await Promise.all([pushManager(), getJson("/api/v1/push/key")]);
  // A site that starts afresh has a new key.
  if (deviceStore.get("push-key", key) !== key)
    await (await manager.getSubscription())?.unsubscribe();
  const subscription = await manager
    .subscribe({ userVisibleOnly: true, applicationServerKey: key })
    .catch(() => {
      const message = gettext("This browser could not reach its push service.");
      throw new Refusal({ code: "no_push_service", message });
    });
  deviceStore.set("push-key", key);
  await postJson("/api/v1/push/subscriptions", subscription);
  tabStore.set("push-renewed", document.documentElement.lang);
}
