import { find, make } from "./dom.js";
import { gettext } from "./i18n.js";

/**
 * Show these notices, and no longer those that were taken back.
 * @param {{id: number, text: string, link?: string}[]} notices
 */
export function showNotices(notices) {
  for (const shown of document.querySelectorAll("#notices > [id^=notice-]"))
    if (!notices.some(({ id }) => shown.id === `notice-${id}`)) shown.remove();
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
