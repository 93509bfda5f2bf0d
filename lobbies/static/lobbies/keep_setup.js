// Choosing another game loads its form. What is the same for every game comes along.
import { findAll, onClick } from "../site/dom.js";
import { tabStore } from "../site/storage.js";

const fields = /** @type {HTMLInputElement[]} */ (findAll(document, "[data-setup] [name]"));
const held = (/** @type {HTMLInputElement} */ field) =>
  field.type === "checkbox" ? "checked" : "value";

onClick(document, "main nav a", () => {
  tabStore.set("setup", Object.fromEntries(fields.map((each) => [each.name, each[held(each)]])));
});

/** @type {Json} */
const kept = tabStore.get("setup", {});
tabStore.set("setup", null);
for (const field of fields.filter(({ name }) => name in kept)) {
  Object.assign(field, { [held(field)]: kept[field.name] });
  field.dispatchEvent(new Event("change"));
}
