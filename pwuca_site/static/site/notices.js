import { find, make } from "./dom.js";
import { gettext } from "./i18n.js";

/**
 * Show the notices that arrive while a page is open.
 * @param {{id: number, text: string, link?: string}[]} notices
 */
export function showNotices(notices) {
  for (const { id, text, link } of notices) {
    if (document.getElementById(`notice-${id}`)) continue;
    const attributes = { id: `notice-${id}`, class: "banner", method: "post" };
    const behaviour = { action: `/me/notices/${id}/dismiss`, "data-inline": "remove" };
    const button = make("button", { class: "button small" }, gettext("Understood"));
    const body = link ? make("a", { href: link }, text) : text;
    find(document, "#notices").append(
      make("form", { ...attributes, ...behaviour }, make("p", { role: "alert" }, body), button),
    );
  }
}
