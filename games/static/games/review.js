import { find, make } from "../site/dom.js";
import { Refusal } from "../site/feedback.js";
import { getJson } from "../site/http.js";

/**
 * Fetch the game's review, and let the game's own module show it.
 * @param {HTMLElement} panel
 * @param {string} url
 * @param {Replay} replay
 */
export async function showReview(panel, url, replay) {
  const body = find(panel, "[data-review-body]");
  /** @type {{mount: MountReview}} */
  const { mount } = await import(panel.dataset.review ?? "");
  try {
    let review = null;
    while (!review) {
      ({ review } = await getJson(url));
      if (!review) await new Promise((resolve) => setTimeout(resolve, 500));
    }
    body.replaceChildren();
    mount(body, review, replay);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    body.replaceChildren(make("p", { class: "hint" }, error.message));
  }
}
