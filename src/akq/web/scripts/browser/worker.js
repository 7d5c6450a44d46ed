// The Web Worker that runs Python. It is a file of its own in the site, and engine.js gives it all that it loads.

/** @import { Outcome, Task, Setup } from "./protocol.js" */

const SITE_PACKAGES = "/lib/python3.14/site-packages";
const RUNTIME = "runtime/";
const NEWLINE = 10;
const PAGE_BYTES = 65_536; // of a WebAssembly memory
const SIGINT = 2;
const POLL_MS = 30;

/** @type {any} */
let pyodide;
/** @type {any} web/browser/inside.py */
let python;
/** The job in hand, as the address of a blob that the page revokes when it no longer wants the answer. */
let ticket = "";
let nextPoll = 0;
let isOutOfMemory = false;

/**
 * The files in one of web/browser/parts.py's parts.
 * @param {Blob} part
 * @returns {Promise<[string, Uint8Array<ArrayBuffer>][]>}
 */
async function unpack(part) {
  const stream = part.stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let end = bytes.indexOf(NEWLINE) + 1;
  /** @type {[string, number][]} */
  const listing = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return listing.map(([path, size]) => {
    end += size;
    return [path, bytes.subarray(end - size, end)];
  });
}

/** @param {[string, Uint8Array][]} files */
function install(files) {
  const folders = new Set(files.map(([path]) => path.slice(0, path.lastIndexOf("/"))));
  for (const folder of folders) pyodide.FS.mkdirTree(`${SITE_PACKAGES}/${folder}`);
  for (const [path, bytes] of files) pyodide.FS.writeFile(`${SITE_PACKAGES}/${path}`, bytes, { canOwn: true });
  pyodide.runPython("import sys; sys.path_importer_cache.clear()"); // which remembers what was not there
}

/**
 * Python and HiGHS each have a memory, which would otherwise grow to 4 GB. To them a refusal is a failed `malloc`.
 * @param {number} megabytes
 */
function limitMemory(megabytes) {
  const grow = WebAssembly.Memory.prototype.grow;
  /** @type {Set<WebAssembly.Memory>} */
  const memories = new Set();
  WebAssembly.Memory.prototype.grow = function (pages) {
    const held = [...memories.add(this)].reduce((sum, memory) => sum + memory.buffer.byteLength, 0);
    isOutOfMemory = held + pages * PAGE_BYTES > megabytes * 1e6;
    if (isOutOfMemory) throw new RangeError("Past the lab's limit on memory");
    return grow.call(this, pages);
  };
}

/**
 * A busy worker hears no messages, and shared memory needs headers that a plain host does not send. But it can
 * still ask whether a blob's address has been revoked.
 * @param {string} address
 */
function isRevoked(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return false;
  } catch {
    return true;
  }
}

/** Python reads this every few steps, in place of the shared array that would hold a signal. */
const signals = {
  get 0() {
    if (!ticket || Date.now() < nextPoll) return 0;
    const signal = isRevoked(ticket) ? SIGINT : 0;
    nextPoll = Date.now() + POLL_MS;
    return signal;
  },
  set 0(_) {},
};

/**
 * @param {Setup} setup
 * @returns {Promise<Outcome>}
 */
async function start({ parts, megabytes }) {
  limitMemory(megabytes);
  let files;
  try {
    files = (await Promise.all(parts.map(unpack))).flat();
  } catch {
    return { kind: "damaged" };
  }
  const byPath = new Map(files);
  const bytesOf = (/** @type {string} */ name) => byPath.get(RUNTIME + name) ?? new Uint8Array();
  const addressOf = (/** @type {string} */ name, /** @type {string} */ type) =>
    URL.createObjectURL(new Blob([bytesOf(name)], { type }));
  const load = (/** @type {string} */ name) => import(addressOf(name, "text/javascript"));

  // Pyodide would wait for ever on a module that this browser cannot compile.
  if (!WebAssembly.validate(bytesOf("pyodide.asm.wasm"))) return { kind: "unsupported" };
  const [loader, core, highs] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs", "highs.mjs"].map(load));
  const highsAddress = addressOf("highs.wasm", "application/wasm");
  const loadingHighs = highs.default({ locateFile: () => highsAddress });
  pyodide = await loader.loadPyodide({
    createPyodideModule: core.default,
    // It adds the file's name to this, where that is only a fragment.
    indexURL: `${addressOf("pyodide.asm.wasm", "application/wasm")}#`,
    stdLibURL: addressOf("stdlib.zip", "application/zip"),
    lockFileContents: new TextDecoder().decode(bytesOf("pyodide-lock.json")),
    packageBaseUrl: location.href, // which keeps it from any other host, though it is asked for no package
  });
  pyodide.registerJsModule("highs_js", { raw: (await loadingHighs).raw });
  install(files.filter(([path]) => !path.startsWith(RUNTIME)));
  python = pyodide.runPython("import gc; gc.disable(); from akq.web.browser import inside; inside.start(); inside");
  // Where even a live blob cannot be read, the page ends a job by ending the worker.
  if (!isRevoked(URL.createObjectURL(new Blob()))) pyodide.setInterruptBuffer(signals);
  return { kind: "ready" };
}

/**
 * @param {Task} task
 * @returns {Promise<Outcome>}
 */
async function work({ job, form, ticket: given, more }) {
  try {
    for (const part of more) install(await unpack(part));
  } catch {
    return { kind: "damaged" };
  }
  [ticket, nextPoll] = [given, Date.now() + POLL_MS];
  try {
    const reply = python.ask(job, JSON.stringify(form));
    ticket = "";
    const [status, bytes] = reply.toJs();
    reply.destroy();
    return { kind: "answered", status, body: new Blob([bytes]) };
  } catch (error) {
    ticket = "";
    const { type, message } = /** @type {{type?: string, message: string}} */ (error);
    if (type === "KeyboardInterrupt") return { kind: "stopped" };
    const missing = type === "ModuleNotFoundError" && message.match(/No module named '(\w+)'\s*$/);
    if (missing) return { kind: "lacking", module: missing[1] };
    throw error;
  }
}

self.onmessage = async (/** @type {MessageEvent<Setup | Task>} */ { data }) => {
  try {
    postMessage(await ("parts" in data ? start(data) : work(data)));
  } catch (error) {
    if (!isOutOfMemory) console.error(error);
    postMessage({ kind: isOutOfMemory ? "full" : "crashed" });
  }
};
