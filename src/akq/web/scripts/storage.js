// What the reader's browser keeps for us, if it will.

/**
 * A browser that is set to block site data throws at the mention of storage, and what it holds may not be JSON.
 * The page must still work there.
 * @template T
 * @param {(storage: Storage) => T} use
 * @returns {T | undefined}
 */
export function withStorage(use) {
  try {
    return use(localStorage);
  } catch (error) {
    if (!(error instanceof DOMException || error instanceof SyntaxError)) throw error;
  }
}
