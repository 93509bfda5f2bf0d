import { onClick } from "../site/dom.js";

onClick(document, "[data-print]", () => print());
