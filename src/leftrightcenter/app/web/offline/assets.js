// A build's files: from the browser's cache, or else from the host and into the cache.
// Their names change with their content, so two builds can lie side by side, and a download goes on where it broke off.

import { Altered, Unreachable } from "../failures.js";

/** @typedef {{url: string, bytes: number, hash: string, type: string, packed: boolean}} File */
/** What the build wrote into its index.html. @typedef {{id: string, policy: string, pyodide: object, files: Record<string, File>, languages: Record<string, string>, home: string}} Build */

export const SILENCE_MS = 30000; // A host that is silent for this long is given up.

/** @param {Document} page @returns {Build} */
export const buildOf = (page) => ({
  ...JSON.parse(page.getElementById("build")?.textContent ?? ""),
  home: new URL(".", location.href).href,
});

export const BUILD = buildOf(document);

/** @param {Build} build @param {string} name */
export const addressOf = (build, name) => new URL(build.files[name].url, build.home).href;

/** The cache that service_worker.js reads. It is null over plain http, and where storage is blocked. @returns {Promise<Cache | null>} */
export const openCache = async () =>
  await Promise.resolve()
    .then(() => caches.open(`lrc ${BUILD.home}`))
    .catch(() => null);

/** The bytes that have come over the network for each address, and who wants to know. */
export const traffic = { received: /** @type {Map<string, number>} */ (new Map()), onprogress() {} };

/** What the host has at `url`. Every request to the host goes through here, so none waits for ever. @param {string} url @param {RequestCache} cache */
export async function request(url, cache) {
  const stop = new AbortController();
  let timer = 0;
  const expect = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stop.abort(), SILENCE_MS);
  };
  try {
    expect();
    const response = await fetch(url, { cache, signal: stop.signal });
    if (response.status === 404) throw new Altered(url);
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    const reader = response.body.getReader();
    const parts = [];
    let bytes = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      expect();
      parts.push(part.value);
      bytes += part.value.length;
      traffic.received.set(url, bytes);
      traffic.onprogress();
    }
    return new Blob(parts);
  } catch (error) {
    traffic.received.delete(url);
    throw error instanceof Altered ? error : new Unreachable(`${url}: ${error}`);
  } finally {
    clearTimeout(timer);
  }
}

/** @param {Blob} body */
async function hashOf(body) {
  const digest = await crypto.subtle.digest("SHA-256", await body.arrayBuffer());
  return btoa(String.fromCharCode(...new Uint8Array(digest)));
}

/** @param {File} file */
async function download(file) {
  const first = await request(file.url, "default");
  // Over plain http there is no digest. Nothing is kept there, and gzip has a check of its own.
  const firstHash = crypto.subtle ? await hashOf(first) : file.hash;
  if (firstHash === file.hash) return first;
  // The HTTP cache or the network may have spoilt that copy. If the next is wrong in the same way, the host has.
  const second = await request(file.url, "reload");
  const secondHash = await hashOf(second);
  if (secondHash === file.hash) return second;
  throw secondHash === firstHash ? new Altered(file.url) : new Unreachable(file.url);
}

/** A policy in the markup does not reach a worker, which goes by the one on its own script. @param {Blob | string} body @param {string} type @param {Build} build */
export const toKeep = (body, type, build) =>
  new Response(body, { headers: { "Content-Type": type, "Content-Security-Policy": build.policy } });

/** @param {Build} build @param {File} file */
async function obtain(build, file) {
  const cache = await openCache();
  const response = await cache?.match(file.url).catch(() => undefined);
  const kept = await response?.blob();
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
