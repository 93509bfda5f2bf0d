// A pupil's front page shows a new lobby or new homework as soon as the inbox hears of it.
import { listen } from "../site/me.js";
import { liveRegions } from "../site/regions.js";

const refresh = liveRegions(() => "/");
listen("inbox", ({ items }) => items.length && refresh());
