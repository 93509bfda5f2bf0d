import { find } from "./dom.js";
import { Refusal, toast } from "./feedback.js";
import { showNotices } from "./notices.js";
import { tabStore } from "./storage.js";

const PING_EVERY_MS = 10_000;
// Longer than a move may wait for the dictionary, since a ping queues behind it.
const PONG_WITHIN_MS = 5_000;
const OFFLINE_AFTER_MS = 800;
const RETRY_CODES = ["server_error", "rate_limited"];

/** @type {Set<Socket>} */
const offline = new Set();

/** A connection that comes back by itself, and sends again what was never acknowledged. */
export class Socket {
  /** @type {WebSocket | null} */
  #ws = null;
  /** @type {Map<string, {resolve(ack: Json): void, reject(error: Refusal): void}>} */
  #waiting = new Map();
  /** @type {Json[]} */
  #unsent = [];
  #failures = 0;
  #pingedAt = 0;
  #timers = { retry: 0, silence: 0, banner: 0 };
  #path = "";
  #storeKey = "";
  #onMessage;
  #isQuiet;
  #isRefused = false;

  /**
   * @param {string} path
   * @param {(message: Json) => void} onMessage
   * @param {{isQuiet?: boolean}} [options] a quiet socket is one that the page can do without: it
   *   never reloads the page or says that it is offline
   */
  constructor(path, onMessage, { isQuiet = false } = {}) {
    this.#isQuiet = isQuiet;
    this.#onMessage = onMessage;
    this.open(path);
    setInterval(() => this.#ping(), PING_EVERY_MS);
    // A phone that slept holds a socket that only looks open.
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => this.#ping());
  }

  /** @param {string} path connect to this now, in place of any other */
  open(path) {
    this.#drop();
    this.#path = path;
    this.#storeKey = `unsent:${document.body.dataset.user}:${path.split("?")[0]}`;
    this.#unsent = tabStore.get(this.#storeKey, []);
    this.#connect();
  }

  /** @param {string} path for the next time that it connects */
  moveTo(path) {
    this.#path = path;
  }

  /**
   * @param {Json} body
   * @returns {Promise<Json>} the acknowledgement, or a rejection with a `Refusal`
   */
  send(body) {
    // randomUUID is missing on plain HTTP.
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    this.#remember([...this.#unsent, { ...body, key }]);
    this.#transmit({ ...body, key });
    return new Promise((resolve, reject) => this.#waiting.set(key, { resolve, reject }));
  }

  /** @param {Json} body a hint, which is not sent again if it is lost */
  tell(body) {
    this.#transmit(body);
  }

  #connect() {
    clearTimeout(this.#timers.retry);
    if (this.#isRefused) return;
    const url = new URL(this.#path, location.origin.replace(/^http/, "ws"));
    url.searchParams.set("language", document.documentElement.lang);
    const ws = new WebSocket(url.href);
    this.#ws = ws;
    this.#expectAnswer();
    ws.onopen = () => {
      this.#failures = 0;
      this.#showOffline(false);
      this.#ping();
      for (const message of this.#unsent) this.#transmit(message);
    };
    ws.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    ws.onclose = () => this.#drop();
  }

  /** @param {Json} message */
  #receive(message) {
    clearTimeout(this.#timers.silence);
    this.#timers.silence = 0;
    if (message.type === "ack" || message.type === "error") this.#settle(message);
    else if (message.type === "closed" && this.#isQuiet)
      this.#isRefused = message.error.code !== "restored";
    // The page itself says why: signed out, removed, closed or banned.
    else if (message.type === "closed") location.reload();
    else if (message.type === "notices") showNotices(message.notices);
    else if (message.type === "pong") {
      this.#onMessage({ ...message, round_trip: (performance.now() - this.#pingedAt) / 1000 });
    } else this.#onMessage(message);
  }

  /** @param {Json} answer */
  #settle({ key, error, ...ack }) {
    const sent = this.#unsent.find((message) => message.key === key);
    if (sent?.action && RETRY_CODES.includes(error?.code)) {
      setTimeout(() => this.#transmit(sent), 2000);
      toast(error.message);
      return;
    }
    this.#remember(this.#unsent.filter((message) => message !== sent));
    const waiter = this.#waiting.get(key);
    this.#waiting.delete(key);
    if (!error) waiter?.resolve(ack);
    else if (waiter) waiter.reject(new Refusal(error));
    else if (sent) toast(error.message);
  }

  /** @param {Json[]} unsent */
  #remember(unsent) {
    this.#unsent = unsent;
    tabStore.set(this.#storeKey, unsent.length ? unsent : null);
  }

  /** @param {Json} message */
  #transmit(message) {
    if (this.#ws?.readyState !== WebSocket.OPEN) return;
    this.#ws.send(JSON.stringify(message));
    this.#expectAnswer();
  }

  #ping() {
    this.#pingedAt = performance.now();
    this.#transmit({ type: "ping" });
  }

  #expectAnswer() {
    this.#timers.silence ||= setTimeout(() => this.#drop(), PONG_WITHIN_MS);
  }

  #wake() {
    if (this.#ws) this.#ping();
    else this.#connect();
  }

  #drop() {
    if (!this.#ws) return;
    Object.assign(this.#ws, { onopen: null, onmessage: null, onclose: null }).close();
    this.#ws = null;
    clearTimeout(this.#timers.silence);
    this.#timers.silence = 0;
    const longest = this.#isQuiet ? 20_000 : 3000;
    // Spread out, so that a restarted server is not met by everyone at once.
    const delay = Math.min(200 * 2 ** this.#failures++, longest) * (0.5 + Math.random());
    this.#timers.retry = setTimeout(() => this.#connect(), delay);
    if (this.#isQuiet) return;
    this.#timers.banner ||= setTimeout(() => this.#showOffline(true), OFFLINE_AFTER_MS);
    if (this.#failures % 4 === 3) reloadIfRefused();
  }

  /** @param {boolean} isOffline */
  #showOffline(isOffline) {
    clearTimeout(this.#timers.banner);
    this.#timers.banner = 0;
    if (isOffline) offline.add(this);
    else offline.delete(this);
    find(document, "#offline").hidden = offline.size === 0;
  }
}

/** A browser is not told why a socket would not open, so ask the page. */
async function reloadIfRefused() {
  const response = await fetch(location.href).catch(() => null);
  if (!response || response.status >= 500 || response.status === 429) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const standing = (/** @type {Document} */ { body }) =>
    [body.dataset.user, body.querySelectorAll("[data-socket]").length].join();
  if (!response.ok || standing(page) !== standing(document)) location.reload();
}
