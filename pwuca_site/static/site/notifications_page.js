import { find, findAll, onClick, whileBusy } from "./dom.js";
import { showRefusal, toast } from "./feedback.js";
import { postJson } from "./http.js";
import { gettext } from "./i18n.js";
import { pushState, turnOff, turnOn } from "./push.js";

function draw() {
  const state = pushState();
  for (const part of findAll(document, "[data-push]")) part.hidden = part.dataset.push !== state;
}

async function sendTest() {
  await postJson("/api/v1/push/test", {});
  toast(gettext("The test is on its way."));
}

for (const [name, action] of Object.entries({ on: turnOn, off: turnOff, test: sendTest })) {
  onClick(document, `[data-push-action=${name}]`, async (button) => {
    await whileBusy(button, action).catch(showRefusal);
    draw();
    // The button that was pressed may have gone.
    if (!button.offsetParent) find(document, "#this-device").focus();
  });
}

draw();
