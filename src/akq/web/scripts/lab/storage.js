// What lasts as long as the browser's tab, through reloads.

/** @param {string} name */
export function stored(name) {
  try {
    return JSON.parse(sessionStorage.getItem(name) ?? "null");
  } catch {
    return null; // the browser is set to store nothing
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function store(name, value) {
  try {
    sessionStorage.setItem(name, JSON.stringify(value));
  } catch {
    // Then it lasts until the page is reloaded.
  }
}
