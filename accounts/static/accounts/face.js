// Shows each choice on the face as it now is.
import { find, onClick } from "../site/dom.js";
import { face } from "../site/faces.js";

const form = find(document, ".face-form");
const rows = [...form.querySelectorAll("fieldset")].map((row) => [
  ...row.querySelectorAll("input"),
]);

function draw() {
  const digits = rows.map((row) => row.find(({ checked }) => checked)?.value);
  find(form, "[data-mirror]").replaceChildren(face(digits.join("")));
  for (const [at, row] of rows.entries()) {
    for (const input of row) {
      const code = digits.map((digit, part) => (part === at ? input.value : digit)).join("");
      input.nextElementSibling?.replaceWith(face(code));
    }
  }
}

form.addEventListener("change", draw);
onClick(form, "[data-shuffle]", () => {
  for (const row of rows) row[Math.floor(Math.random() * row.length)].checked = true;
  draw();
});
