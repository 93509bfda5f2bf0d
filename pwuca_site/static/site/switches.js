import { deviceStore } from "./storage.js";

/**
 * A button that turns a setting of this device on and off.
 * @param {HTMLElement} button
 * @param {string} key
 * @param {boolean} fallback
 * @param {() => Promise<boolean>} [mayTurnOn]
 */
export function settingSwitch(button, key, fallback, mayTurnOn = async () => true) {
  button.ariaPressed = `${deviceStore.get(key, fallback)}`;
  button.addEventListener("click", async () => {
    const isOn = button.ariaPressed !== "true" && (await mayTurnOn());
    deviceStore.set(key, isOn);
    button.ariaPressed = `${isOn}`;
  });
}
