/** Browser storage that may be full, forbidden or damaged. */
class Store {
  /** @param {"localStorage" | "sessionStorage"} area */
  constructor(area) {
    this.area = area;
  }

  /**
   * @template T
   * @param {string} key
   * @param {T} fallback
   * @returns {T}
   */
  get(key, fallback) {
    try {
      return JSON.parse(window[this.area].getItem(key) ?? "null") ?? fallback;
    } catch {
      return fallback;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value null removes it
   */
  set(key, value) {
    try {
      if (value === null) window[this.area].removeItem(key);
      else window[this.area].setItem(key, JSON.stringify(value));
    } catch {
      // It then lasts only as long as the page.
    }
  }
}

export const deviceStore = new Store("localStorage");
export const tabStore = new Store("sessionStorage");
