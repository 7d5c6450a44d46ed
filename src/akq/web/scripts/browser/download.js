// The solver's files, from the cache that service.js also fills, or else from the site.

/** @import { SiteFile } from "./protocol.js" */

/** A page served over plain HTTP from another machine has no cache, and nor have some private windows. */
const cache = () => globalThis.caches?.open(`akq ${new URL(".", location.href)}`).catch(() => undefined);

/**
 * @param {SiteFile} file
 * @param {(bytes: number) => void} [onBytes] Told of each piece as it comes over the network.
 * @returns {Promise<Blob>} It is rejected unless the whole file comes.
 */
export async function download({ url, size }, onBytes) {
  const kept = await cache();
  const earlier = await (await kept?.match(url))?.blob();
  if (earlier?.size === size) return earlier;
  const response = await fetch(url, { cache: "no-cache", priority: onBytes ? "low" : "high" });
  if (!response.ok || !response.body) throw new Error(`${url}: ${response.status}`);
  const counter = new TransformStream({
    transform(piece, onward) {
      onBytes?.(piece.length);
      onward.enqueue(piece);
    },
  });
  const whole = await new Response(response.body.pipeThrough(counter)).blob();
  if (whole.size !== size) throw new Error(`${url}: ${whole.size} bytes of ${size}`);
  await kept?.put(url, new Response(whole)).catch(() => {}); // a full disk only costs another download
  return whole;
}

/**
 * Drop files that turned out to be damaged.
 * @param {SiteFile[]} files
 */
export async function forget(files) {
  const kept = await cache();
  await Promise.all(files.map(({ url }) => kept?.delete(url)));
}
