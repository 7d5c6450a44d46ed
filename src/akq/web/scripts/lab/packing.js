// Text as few letters and digits, and back. Links depend on every number here, so none may ever change.
//
// Each bit is predicted from what came before, and an arithmetic coder spends little on the likely ones. The
// browser's own deflate cannot be called without waiting, and takes more than twice the room for a pasted range: it
// cannot learn that an entry is the one before it with the next suit.

const DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const BASE = DIGITS.length;
const WINDOW = 8; // digits that the coder works on at once, which a double holds exactly
const WHOLE = 218_340_105_584_896; // BASE to that power
const CHECK_DIGITS = 5;
const TABLE_BITS = 20;
const LEARNING_RATE = 0.01;
const FIRST_TRUST = 0.15;
const MOST_COUNT = 255;
// Rounded, so that every browser has the same ones.
const LOG_COUNT = Array.from({ length: MOST_COUNT + 1 }, (_, count) => Math.round(256 * Math.log(count + 0.4)) / 256);
const LEAST_CHANCE = 1 / 4096;
const END = 0xff; // a byte that UTF-8 never has
const BETWEEN_ENTRIES = [..." ,;\n\0"].map((sign) => sign.charCodeAt(0));
const COMBO = 4; // characters
const COLUMNS = 8; // of an entry, that each have their own trust

/** @param {number[]} numbers */
function hash(numbers) {
  let mixed = 0x811c9dc5;
  for (const number of numbers) {
    mixed = Math.imul(mixed ^ number, 0x2c1b3c6d);
    mixed ^= mixed >>> 15;
  }
  return mixed >>> 0;
}

/**
 * The logistic function, nearly. Browsers round `Math.exp` differently, but multiply alike.
 * @param {number} logOdds
 */
function chanceOf(logOdds) {
  let odds = 1 + Math.max(-16, Math.min(16, logOdds)) / 64;
  for (let squarings = 0; squarings < 6; squarings++) odds *= odds;
  return Math.max(LEAST_CHANCE, Math.min(1 - LEAST_CHANCE, odds / (1 + odds)));
}

/** Each context counts the bits that have followed it, and the model learns how far to trust each. */
class Model {
  #zeros = new Uint8Array(1 << TABLE_BITS);
  #ones = new Uint8Array(1 << TABLE_BITS);
  #trust = new Float64Array(256).fill(FIRST_TRUST);
  /** @type {number[]} */
  #recent = [];
  /** @type {number[]} What has come of this entry of a list. */
  #entry = [];
  /** @type {number[]} The entry before it. */
  #above = [];

  #contexts() {
    const [entry, above, column] = [this.#entry, this.#above, this.#entry.length];
    const firstChange = entry.findIndex((byte, at) => byte !== above[at]);
    const weight = entry.slice(COMBO);
    const place = [column, firstChange];
    const contexts = [
      ...[1, 2, 3, 5].map((length) => this.#recent.slice(-length)),
      [],
      [column],
      entry,
      [...place, above[column]],
      column < COMBO ? [...place, ...above.slice(column, COMBO)] : weight,
      column < COMBO ? [...place, above[1], above[3], entry[1], above[column]] : [...weight, ...above.slice(COMBO)],
      column < COMBO ? [...place, above[column], entry[0]] : [column, entry[COMBO], above[column]],
    ];
    return contexts.map((context, at) => hash([at, ...context]));
  }

  /**
   * Take in the next byte, a bit at a time, and return it.
   * @param {(chanceOfOne: number, place: number) => number} nextBit
   */
  next(nextBit) {
    const contexts = this.#contexts();
    const column = Math.min(this.#entry.length, COLUMNS - 1);
    const voters = contexts.map((context) => ({ context, slot: 0, opinion: 0, trusted: 0 }));
    let known = 1; // the bits so far, after a leading one
    for (let place = 7; place >= 0; place--) {
      let logOdds = 0;
      for (let at = 0; at < voters.length; at++) {
        const voter = voters[at];
        voter.slot = Math.imul(voter.context + known, 0x9e3779b1) >>> (32 - TABLE_BITS);
        const zeros = this.#zeros[voter.slot];
        const ones = this.#ones[voter.slot];
        voter.opinion = LOG_COUNT[ones] - LOG_COUNT[zeros];
        // A context that has only ever seen one bit is trusted apart.
        voter.trusted = 2 * (at * COLUMNS + column) + (zeros && ones ? 0 : 1);
        logOdds += this.#trust[voter.trusted] * voter.opinion;
      }
      const chance = chanceOf(logOdds);
      const bit = nextBit(chance, place);
      const counts = bit ? this.#ones : this.#zeros;
      for (const { slot, opinion, trusted } of voters) {
        this.#trust[trusted] += LEARNING_RATE * (bit - chance) * opinion;
        if (counts[slot] < MOST_COUNT) counts[slot] += 1;
      }
      known = 2 * known + bit;
    }
    const byte = known & 0xff;
    this.#remember(byte);
    return byte;
  }

  /** @param {number} byte */
  #remember(byte) {
    this.#recent = [...this.#recent.slice(-4), byte];
    if (!BETWEEN_ENTRIES.includes(byte)) this.#entry = [...this.#entry.slice(-15), byte];
    else if (this.#entry.length) [this.#above, this.#entry] = [this.#entry, []];
  }
}

/**
 * @param {number} number
 * @param {number} count Of its last digits to give.
 * @returns {number[]}
 */
const digitsOf = (number, count) => (count ? [...digitsOf(Math.floor(number / BASE), count - 1), number % BASE] : []);

/** @param {number[]} digits */
const withCheck = (digits) => [...digits, ...digitsOf(hash(digits), CHECK_DIGITS)].map((at) => DIGITS[at]).join("");

/** @param {string} text */
export function pack(text) {
  const model = new Model();
  /** @type {number[]} */
  const digits = [];
  let [low, range] = [0, WHOLE];
  const carry = () => {
    let at = digits.length - 1;
    while (digits[at] === BASE - 1) digits[at--] = 0;
    digits[at] += 1;
    low -= WHOLE;
  };
  for (const byte of [...new TextEncoder().encode(text), END]) {
    model.next((chance, place) => {
      const [bit, split] = [(byte >> place) & 1, Math.floor(range * chance)];
      [low, range] = bit ? [low, split] : [low + split, range - split];
      if (low >= WHOLE) carry();
      for (; range < WHOLE / BASE; range *= BASE) {
        digits.push(Math.floor(low / (WHOLE / BASE)));
        low = (low % (WHOLE / BASE)) * BASE;
      }
      return bit;
    });
  }
  return withCheck([...digits, ...digitsOf(low, WINDOW)]);
}

/**
 * @param {string} packed
 * @param {number} mostBytes
 * @returns {{text: string} | {fault: "damaged" | "too_long"}}
 */
export function unpack(packed, mostBytes) {
  const digits = [...packed.slice(0, -CHECK_DIGITS)].map((digit) => DIGITS.indexOf(digit));
  if (withCheck(digits) !== packed) return { fault: "damaged" };
  const model = new Model();
  const bytes = [];
  let [read, range] = [WINDOW, WHOLE];
  let aboveLow = digits.slice(0, WINDOW).reduce((number, digit) => number * BASE + digit, 0);
  while (read <= digits.length) {
    const byte = model.next((chance) => {
      const split = Math.floor(range * chance);
      const bit = aboveLow < split ? 1 : 0;
      [aboveLow, range] = bit ? [aboveLow, split] : [aboveLow - split, range - split];
      for (; range < WHOLE / BASE; range *= BASE) aboveLow = aboveLow * BASE + digits[read++];
      return bit;
    });
    if (byte === END) return { text: new TextDecoder("utf-8", { ignoreBOM: true }).decode(new Uint8Array(bytes)) };
    if (bytes.push(byte) > mostBytes) return { fault: "too_long" };
  }
  return { fault: "damaged" };
}
