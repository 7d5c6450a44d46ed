// The data that Python packed into the page.

export const words = {};
/** `game`, `lesson` and, in the live lab, `lab`. The lab replaces the first two. */
export const page = {};

/** The lab has the explorer beside its form. */
export const explorerView = () => (page.lab ? "lab" : "explore");

export async function unpack() {
  const bytes = Uint8Array.from(atob(document.getElementById("data").textContent), (c) => c.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { words: said, ...rest } = await new Response(stream).json();
  Object.assign(words, said);
  Object.assign(page, rest);
}
