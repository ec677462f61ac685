// What the engine has to know of the device and of the site.

/** @import { Device } from "./protocol.js" */

import { MODEL } from "./hearing/parts.js";

/** Every browser on an iPhone or an iPad is Safari underneath. */
export const isSafari = () => Boolean(globalThis.navigator?.vendor?.startsWith("Apple"));

/** @returns {Device} */
export function describeDevice() {
  // An iPad says that it is a Mac, but no Mac has a touch screen.
  const isIos = isSafari() && navigator.maxTouchPoints > 0;
  return {
    system: isIos ? "ios" : /Android/.test(navigator.userAgent) ? "android" : "other",
    is_on_home_screen: Boolean(/** @type {{ standalone?: boolean }} */ (navigator).standalone),
    hearing_mb: MODEL.bytes ? Math.round(MODEL.bytes / 1e6) : null,
  };
}

/**
 * The page's own thread and the engine keep two cores busy, and a helper takes over 100 MB more.
 * @param {{ hardwareConcurrency: number, deviceMemory?: number }} device
 */
export function hasRoomForAHelper({ hardwareConcurrency, deviceMemory = 8 }) {
  return hardwareConcurrency > 2 && deviceMemory >= 4;
}
