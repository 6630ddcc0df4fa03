// A build's files: from the browser's cache, or else from the host and into the cache.
// Their names change with their content, so two builds can lie side by side, and a download goes on where it broke off.

/** @typedef {{url: string, bytes: number, hash: string, type: string, packed: boolean}} File */
/** What the build wrote into its index.html. @typedef {{id: string, policy: string, pyodide: object, files: Record<string, File>, languages: Record<string, string>, home: string}} Build */

const SILENCE_MS = 30000; // A download that is silent for this long is given up.

/** @param {Document} page @returns {Build} */
export const buildOf = (page) => ({
  ...JSON.parse(page.getElementById("build")?.textContent ?? ""),
  home: new URL(".", location.href).href,
});

export const BUILD = buildOf(document);

/** The cache that service_worker.js reads. It is null over plain http, and where storage is blocked. @returns {Promise<Cache | null>} */
export const openCache = async () =>
  await Promise.resolve()
    .then(() => caches.open(`lrc ${BUILD.home}`))
    .catch(() => null);

export class Unreachable extends Error {}

/** The bytes that have come over the network for each address, and who wants to know. */
export const traffic = { received: /** @type {Map<string, number>} */ (new Map()), onprogress() {} };

/** @param {File} file */
async function download(file) {
  const stop = new AbortController();
  let timer = 0;
  const expect = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stop.abort(), SILENCE_MS);
  };
  try {
    expect();
    const response = await fetch(file.url, { signal: stop.signal });
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    const reader = response.body.getReader();
    const parts = [];
    let bytes = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      expect();
      parts.push(part.value);
      bytes += part.value.length;
      traffic.received.set(file.url, bytes);
      traffic.onprogress();
    }
    const body = new Blob(parts);
    // Over plain http there is no digest. Nothing is kept there, and gzip has a check of its own.
    const digest = await crypto.subtle?.digest("SHA-256", await body.arrayBuffer());
    if (digest && btoa(String.fromCharCode(...new Uint8Array(digest))) !== file.hash) {
      await fetch(file.url, { cache: "reload", signal: stop.signal }); // so that the next try does not get it from the HTTP cache
      throw new Error("not the file that was built");
    }
    return body;
  } catch (error) {
    traffic.received.delete(file.url);
    throw new Unreachable(`${file.url}: ${error}`);
  } finally {
    clearTimeout(timer);
  }
}

/** A policy in the markup does not reach a worker, which goes by the one on its own script. @param {Blob | string} body @param {string} type @param {Build} build */
export const toKeep = (body, type, build) =>
  new Response(body, { headers: { "Content-Type": type, "Content-Security-Policy": build.policy } });

/** @param {Build} build @param {File} file */
async function obtain(build, file) {
  const cache = await openCache();
  const kept = await cache?.match(file.url).then(
    (response) => response?.blob(),
    () => undefined,
  );
  if (kept) return kept;
  let body = await download(file);
  // Not every host compresses, so the large files come compressed.
  if (file.packed)
    body = await new Response(body.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
  await cache?.put(file.url, toKeep(body, file.type, build)).catch(() => {}); // update.js reports a file that could not be kept.
  return body;
}

/** @type {Map<string, Promise<Blob>>} */
const obtained = new Map();

/** @param {Build} build @param {string} name */
export function fetchFile(build, name) {
  const file = build.files[name];
  const body = obtained.get(file.url) ?? obtain(build, file);
  obtained.set(file.url, body);
  body.catch(() => obtained.delete(file.url));
  return body;
}
