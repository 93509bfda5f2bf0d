// When a game played alone ends, shows how friends did at today's daily, if that is now finished.
import { find } from "../site/dom.js";
import { showRefusal } from "../site/feedback.js";
import { getMarkup } from "../site/http.js";

const place = find(document, "[data-today-from]");
const watcher = new MutationObserver(show);

async function show() {
  if (place.hidden) return;
  watcher.disconnect();
  const standings = await getMarkup(place.dataset.todayFrom ?? "").catch(showRefusal);
  if (standings) place.replaceWith(standings);
}

watcher.observe(place, { attributeFilter: ["hidden"] });
show();
