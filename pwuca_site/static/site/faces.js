const SVG = "http://www.w3.org/2000/svg";

/**
 * A player's face, from its code: see accounts/faces.py.
 * @param {string} code
 */
export function face(code) {
  const [colour, ears, eyes, mouth] = code;
  const isPerson = /^\d/.test(code);
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("class", `face colour-${isPerson ? colour : "own"}`);
  picture.setAttribute("viewBox", "0 0 64 64");
  picture.setAttribute("aria-hidden", "true");
  for (const id of isPerson ? [`ears${ears}`, "head", `eyes${eyes}`, `mouth${mouth}`] : [code]) {
    const part = document.createElementNS(SVG, "use");
    part.setAttribute("href", `${document.body.dataset.faces}#${id}`);
    picture.append(part);
  }
  return picture;
}
