// Keeps the friends page up to date. Nothing announces who comes online, so it also asks.
import { listen } from "../site/me.js";
import { liveRegions } from "../site/regions.js";

const refresh = liveRegions(() => "/friends?parts");
listen("friends", refresh);
listen("pong", () => document.hidden || refresh());
