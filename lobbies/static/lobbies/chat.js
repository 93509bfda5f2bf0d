import { find, icon, make } from "../site/dom.js";
import { face } from "../site/faces.js";
import { showRefusal, toast } from "../site/feedback.js";
import { gettext } from "../site/i18n.js";
import { tabStore } from "../site/storage.js";

const KEPT = 100;

/**
 * @param {HTMLElement} root
 * @param {(text: string) => Promise<unknown>} send
 * @returns {(message: Json) => void} takes the socket's messages
 */
export function mountChat(root, send) {
  const list = find(root, "[data-messages]");
  const input = find(root, "input", HTMLInputElement);

  // A game may start, and the page change, in mid-sentence.
  const draftKey = `chat:${root.dataset.chat}`;
  input.value ||= tabStore.get(draftKey, "");
  addEventListener("pagehide", () => tabStore.set(draftKey, input.value || null));

  // Until now it was off, so that Enter could not reload the page and lose the text.
  find(root, "button").removeAttribute("disabled");
  find(root, "form").addEventListener("submit", (event) => {
    event.preventDefault();
    const text = input.value.trim();
    if (!text) return;
    input.value = "";
    send(text).catch((error) => {
      input.value ||= text;
      showRefusal(error);
    });
  });

  return ({ type, message, messages }) => {
    if (type === "chat_history") list.replaceChildren(...messages.map(line));
    else if (type === "chat" && !list.querySelector(`[data-id="${message.id}"]`)) {
      list.append(line(message));
      while (list.children.length > KEPT) list.firstElementChild?.remove();
      // On a phone the chat is below the board.
      const isMine = `${message.author_id}` === document.body.dataset.user;
      if (!isMine && list.getBoundingClientRect().top > innerHeight - 60)
        toast(`${message.author}: ${message.text}`.slice(0, 120));
    } else return;
    list.scrollTop = list.scrollHeight;
  };
}

/** @param {Json} message */
function line({ id, author, author_id, face: code, text }) {
  const item = make(
    "li",
    { "data-id": id },
    face(code),
    make("b", {}, make("bdi", {}, author)),
    " ",
    make("bdi", {}, text),
  );
  if (`${author_id}` !== document.body.dataset.user) {
    const label = gettext("Report this message");
    item.append(
      make(
        "a",
        { class: "report", href: `/report/message/${id}`, title: label, "aria-label": label },
        icon("flag"),
      ),
    );
  }
  return item;
}
