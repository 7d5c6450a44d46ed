// The data that Python packed into the page.
import { byId } from "./dom.js";

/** @type {Record<string, any>} What words/interface.toml holds. */
export const words = {};
/** @type {Record<string, any>} `game`, `lesson` and, in the live lab, `lab`. The lab replaces the first two. */
export const page = {};

/** The lab has the explorer beside its form. */
export const explorerView = () => (page.lab ? "lab" : "explore");

/**
 * Undo the rearranging of long lists by web/data/packing.py.
 * @param {any} data
 * @returns {any}
 */
function restored(data) {
  if (data === null || typeof data !== "object") return data;
  if (Array.isArray(data)) return data.map(restored);
  for (const key of Object.keys(data)) data[key] = restored(data[key]);
  const { "\0records": records, "\0rows": rows, "\0figures": figures } = data;
  if (records) {
    const keys = Object.keys(records);
    return transposed(Object.values(records)).map((row) => Object.fromEntries(keys.map((key, at) => [key, row[at]])));
  }
  if (rows) return transposed(rows);
  return figures ? addedUp(figures) : data;
}

/** @param {unknown[][]} columns */
const transposed = (columns) => columns[0].map((_, row) => columns.map((column) => column[row]));

/** @param {{steps: number[], scale: number, unit: string}} figures */
function addedUp({ steps, scale, unit }) {
  let sum = 0;
  return steps.map((step) => {
    sum += step;
    return `${sum / scale}${unit}`.replace("-", "−");
  });
}

export async function unpack() {
  const bytes = Uint8Array.from(atob(byId("data").textContent), (c) => c.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { words: said, ...rest } = restored(await new Response(stream).json());
  Object.assign(words, said);
  Object.assign(page, rest);
}
