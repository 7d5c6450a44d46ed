// How a game is written in the address: whole, short, and so that a forum leaves it alone. See docs/page.md.
import { query } from "../link.js";
import { page, words } from "../store.js";
import { DESCRIPTION, describe, isField, keyOf, originOf, PREFIX, presets } from "./form.js";
import { pack, unpack } from "./packing.js";

/** @import { Carrier } from "../link.js" */
/** @import { Form } from "./form.js" */

const FORMAT = "2";
const LAST_KEY = /^end\W*$/; // with whatever a sentence has put after the link
const PACKED = "game";
const BETWEEN = "\0";
const MOST_READABLE = 500; // characters
const MOST_PACKED = 100_000; // bytes, before packing
const MOST_LINK = 800_000; // characters: the largest form that the lab takes, with every one escaped

const byNumber = new Intl.Collator("en", { numeric: true }).compare;

/** The game last written. Packing is slow, and each anchor on the page asks for it. */
let latest = { game: "", written: "" };

/**
 * The fields to write. The words of a catalogue game are long, so its name stands for those that are still true.
 * @param {Form} form
 */
function abridged(form) {
  const origin = originOf(form);
  if (!origin) return form;
  const usual = describe(form, origin);
  const from = Object.keys(page.lab.catalogue).find((name) => page.lab.catalogue[name] === origin.name) ?? "";
  const own = DESCRIPTION.filter((field) => (form[field] ?? "") !== (usual[field] ?? ""));
  const rules = Object.entries(form).filter(([field]) => !DESCRIPTION.includes(field));
  return Object.fromEntries([["from", from], ...rules, ...own.map((field) => [field, form[field] ?? ""])]);
}

/**
 * @param {Form} fields
 * @returns {Form}
 */
function unabridged(fields) {
  const { from, ...form } = fields;
  const origin = presets().find(({ name }) => name === page.lab.catalogue[from]);
  if (!origin) return fields;
  const usual = describe(form, origin);
  for (const field of DESCRIPTION) {
    form[field] ??= usual[field];
    if (!form[field]) delete form[field];
  }
  return form;
}

/** @param {Form} form */
const asKeys = (form) => Object.entries(form).map(([field, text]) => [PREFIX + field, text]);

/** @param {URLSearchParams} keys */
function parted(keys) {
  const ofGame = [...keys].filter(([key]) => key.startsWith(PREFIX));
  return {
    form: Object.fromEntries(ofGame.map(([key, text]) => [key.slice(PREFIX.length), text])),
    others: [...keys].filter(([key]) => !key.startsWith(PREFIX)),
  };
}

/**
 * So that one game has one link, however it was typed.
 * @type {(one: string[], other: string[]) => number}
 */
function inOrderOfTheForm([one], [other]) {
  const fields = Object.keys(words.fields);
  const place = (/** @type {string} */ field) => (fields.includes(field) ? fields.indexOf(field) : fields.length);
  return place(one) - place(other) || byNumber(one, other);
}

/** @param {Form} form */
function shortest(form) {
  const [readable, parts] = [query(asKeys(form)), Object.entries(form).flat()];
  const text = parts.join(BETWEEN);
  const canPack = new Blob([text]).size <= MOST_PACKED && !parts.some((part) => part.includes(BETWEEN));
  return canPack && readable.length > MOST_READABLE ? `${PACKED}=${pack(text)}` : readable;
}

/** @param {"damaged" | "too_long"} fault */
const refusal = (fault) => ({
  keys: new URLSearchParams(),
  fault: words.lab[fault],
});

/** @type {Carrier} */
export const gameCarrier = {
  knows: isField,

  write(keys) {
    const { form, others } = parted(keys);
    const game = keyOf(form);
    if (latest.game !== game) {
      const ordered = Object.fromEntries(Object.entries(form).sort(inOrderOfTheForm));
      latest = { game, written: shortest(abridged(ordered)) };
    }
    const view = query([["v", FORMAT], ...others.filter(([key]) => key !== "v")]);
    return `${view}&${latest.written}&end`;
  },

  open(text) {
    if (text.length > MOST_LINK) return refusal("too_long");
    const keys = new URLSearchParams(text);
    const last = [...keys.keys()].find((key) => LAST_KEY.test(key));
    if (keys.get("v") === FORMAT) {
      if (!last) return refusal("damaged");
      keys.delete(last);
      keys.delete("v");
    }
    const packed = keys.get(PACKED);
    keys.delete(PACKED);
    const { form, others } = parted(keys);
    const found = packed === null ? { text: "" } : unpack(packed.replace(/\s/g, ""), MOST_PACKED);
    if ("fault" in found) return refusal(found.fault);
    const parts = found.text.split(BETWEEN);
    for (let at = 0; at + 1 < parts.length; at += 2) form[parts[at]] ??= parts[at + 1];
    return { keys: new URLSearchParams([...others, ...asKeys(unabridged(form))]), fault: "" };
  },
};
