// The topic menu, and the bar that shows how much of the topic or the race is left.
import { animate, find, make } from "../../site/dom.js";
import { gettext, ngettext } from "../../site/i18n.js";

/** @type {Map<string, string>} */
const translations = new Map(
  Object.entries(JSON.parse(find(document, "#wheel-topic-names").textContent)),
);

/** @param {string} name */
export const topicName = (name) => translations.get(name) ?? name;

/**
 * @param {WheelView} view
 * @param {string | null} slug
 */
export function findTopic(view, slug) {
  return [...view.topics, ...view.exhausted].find((topic) => topic.slug === slug);
}

export class TopicMenu {
  #listed = "?";
  #stored = "";
  #choicesOnTheWay = 0;

  /**
   * @param {HTMLElement} element
   * @param {(slug: string) => Promise<void>} choose resolves once the server has had its say
   */
  constructor(element, choose) {
    this.element = element;
    this.select = find(element, "select", HTMLSelectElement);
    this.select.addEventListener("change", async () => {
      this.select.classList.remove("is-wanted");
      this.#choicesOnTheWay += 1;
      await choose(this.select.value);
      this.#choicesOnTheWay -= 1;
      this.#showChoice();
    });
  }

  highlight() {
    this.select.classList.add("is-wanted");
    animate(this.select, "shake");
    this.select.focus();
  }

  /**
   * @param {WheelView} view
   * @param {boolean} mayChoose
   */
  draw(view, mayChoose) {
    const topic = findTopic(view, view.topic ?? view.round_topic);
    const name = find(this.element, "[data-topic-name]");
    name.textContent = topic ? topicName(topic.name) : gettext("No topic yet");
    name.hidden = mayChoose;
    this.select.hidden = !mayChoose;

    // Rebuilding the options would close a menu that is open.
    const listed = `${view.topics.map(({ slug }) => slug)}`;
    if (listed !== this.#listed) {
      this.#listed = listed;
      this.select.replaceChildren(
        make("option", { value: "", disabled: true }, gettext("Choose a topic…")),
        ...view.topics.map(({ slug, name }) => make("option", { value: slug }, topicName(name))),
      );
    }
    this.#stored = view.topic ?? "";
    this.#showChoice();

    const size = view.rounds ?? topic?.size ?? 0;
    const left = view.rounds === null ? (topic?.left ?? 0) : view.rounds - view.round;
    const bar = find(this.element, "progress", HTMLProgressElement);
    bar.max = size || 1;
    bar.value = left;
    let text = ngettext("%(count)s of %(size)s left", "%(count)s of %(size)s left", left, { size });
    if (view.rounds !== null && view.round)
      text = gettext("Word %(at)s of %(size)s", { at: view.round, size });
    find(this.element, "#wheel-left").textContent = size ? text : gettext("Words left");
  }

  #showChoice() {
    if (!this.#choicesOnTheWay) this.select.value = this.#stored;
  }
}
