import { Refusal } from "./feedback.js";
import { gettext } from "./i18n.js";
import { tabStore } from "./storage.js";
import { showTimes } from "./times.js";

/**
 * Rejects with a `Refusal`, also when the site cannot be reached.
 * @param {string} url
 * @param {RequestInit} [init]
 */
export async function request(url, init = {}) {
  const offline = {
    code: "offline",
    message: gettext("The site did not answer. Please try again."),
  };
  // From the cookie, which signing in changes for every open tab.
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? document.body.dataset.csrf;
  const headers = { Accept: "application/json", "X-CSRFToken": token ?? "" };
  const response = await fetch(url, { ...init, headers }).catch(() => null);
  if (response?.ok) return response;
  const body = await response?.json().catch(() => null);
  throw new Refusal(body?.error ?? offline);
}

const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
let ownKey = randomKey();

/** Sent with each form. Until it is renewed, the server takes the same form for a second copy. */
export function formKey() {
  return tabStore.get("form-key", ownKey);
}

/** Call when an answer has arrived. */
export function renewFormKey() {
  ownKey = randomKey();
  tabStore.set("form-key", ownKey);
}

/**
 * Safe to call again if the answer was lost.
 * @param {string} url
 * @returns {Promise<Json>}
 */
export async function sendForm(url, body = new URLSearchParams()) {
  body.delete("csrfmiddlewaretoken"); // The header's is never out of date.
  body.set("form_key", formKey());
  const answer = await (await request(url, { method: "POST", body })).json();
  renewFormKey();
  return answer;
}

/**
 * @param {string} url
 * @returns {Promise<Json>}
 */
export async function getJson(url) {
  return (await request(url)).json();
}

/**
 * @param {string} url
 * @param {unknown} body
 * @returns {Promise<Json>}
 */
export async function postJson(url, body) {
  const json = new Blob([JSON.stringify(body)], { type: "application/json" });
  return (await request(url, { method: "POST", body: json })).json();
}

/**
 * Markup that the server has rendered and escaped.
 * @param {string} url
 */
export async function getMarkup(url) {
  const template = document.createElement("template");
  template.innerHTML = await (await request(url)).text();
  showTimes(template.content);
  return template.content;
}
