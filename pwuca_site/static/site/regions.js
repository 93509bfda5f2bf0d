import { findAll } from "./dom.js";
import { Refusal } from "./feedback.js";
import { getMarkup } from "./http.js";

const REST_MS = 250;

/**
 * Keeps a page's `data-region` elements as the server would render them now.
 * @param {() => string} url
 * @param {() => void} [onUpdate]
 * @returns {() => Promise<void>} call it when something may have changed
 */
export function liveRegions(url, onUpdate) {
  const regions = () => findAll(document, "[data-region]");
  const shown = new Map(regions().map((region) => [region.dataset.region, markup(region)]));
  let isBusy = false;
  let isBehind = false;

  return async () => {
    isBehind = true;
    if (isBusy) return;
    isBusy = true;
    while (isBehind) {
      isBehind = false;
      const began = performance.now();
      try {
        for (const fresh of findAll(await getMarkup(url()), "[data-region]")) {
          const name = fresh.dataset.region;
          if (shown.get(name) === markup(fresh)) continue;
          shown.set(name, markup(fresh));
          const old = regions().find((region) => region.dataset.region === name);
          if (old) replace(old, fresh);
        }
        onUpdate?.();
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        isBehind ||= error.code === "offline";
        await new Promise((resolve) => setTimeout(resolve, 8 * REST_MS));
      }
      // A whole class asks at once, so a slow answer earns the server a longer rest.
      const rest = Math.min(Math.max(REST_MS, 2 * (performance.now() - began)), 8 * REST_MS);
      await new Promise((resolve) => setTimeout(resolve, rest));
    }
    isBusy = false;
  };
}

/**
 * Without the CSRF token, which differs on each rendering.
 * @param {HTMLElement} region
 */
function markup(region) {
  return region.outerHTML.replaceAll(/<input [^>]*name="csrfmiddlewaretoken"[^>]*>/g, "");
}

/**
 * Keeps the focus and any open menu, by their ids.
 * @param {HTMLElement} old
 * @param {HTMLElement} fresh
 */
function replace(old, fresh) {
  const focused = old.contains(document.activeElement) ? document.activeElement?.id : null;
  const opened = findAll(old, "details[open]").map((details) => details.id);
  old.replaceWith(fresh);
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}
