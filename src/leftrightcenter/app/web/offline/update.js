// Keeps a build for when there is no network, and updates it.
// The index.html in the cache decides which build runs,
// and is put there only after all of its files, so a build arrives whole or not at all.

import { emit } from "../../../web/core/events.js";
import { pause } from "../../../web/core/updates.js";
import { SNAPSHOT } from "../python/snapshot.js";
import { isAnyGameLive } from "../resume.js";
import { addressOf, BUILD, buildOf, fetchFile, openCache, request, SILENCE_MS, toKeep } from "./assets.js";

const INDEX = `${BUILD.home}?kept`; // service_worker.js has the same address.
const LOCK = `lrc ${BUILD.home} `;

/** @typedef {import("./assets.js").Build} Build */

// Each tab holds a lock named for its build, which keeps that build's files in the cache.
export const retain = (/** @type {Build} */ build) =>
  navigator.locks?.request(LOCK + build.id, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});

/** @param {string} html */
const buildIn = (html) => buildOf(new DOMParser().parseFromString(html, "text/html"));

/** @param {Build} build */
const addresses = (build) => Object.keys(build.files).map((name) => addressOf(build, name));

/** The names of the files of `build` that are not in the cache. @param {Build} build */
export async function missing(build) {
  const kept = (await (await openCache())?.keys())?.map(({ url }) => url) ?? [];
  return Object.keys(build.files).filter((name) => !kept.includes(addressOf(build, name)));
}

/** Make this the build that opens. Returns false if a file is missing, as when there was no room for it. @param {Cache} cache @param {string} html */
async function choose(cache, html) {
  const build = buildIn(html);
  if ((await missing(build)).length) return false;
  await cache.put(INDEX, toKeep(html, "text/html; charset=utf-8", build));
  return true;
}

/** @param {Cache} cache @param {Build[]} builds */
async function dropAllBut(cache, builds) {
  const { held = [] } = await navigator.locks.query();
  const ours = builds.map(({ id }) => LOCK + id);
  if (held.some(({ name = "" }) => name.startsWith(LOCK) && !ours.includes(name))) return;
  const wanted = [INDEX, SNAPSHOT, ...builds.flatMap(addresses)];
  for (const key of await cache.keys()) if (!wanted.includes(key.url)) await cache.delete(key);
}

/** Fetch the host's build, and move on to it when no game is under way. @param {Cache} cache @param {boolean} broken */
async function follow(cache, broken) {
  const html = await (await request(BUILD.home, "no-store")).text();
  const offered = buildIn(html);
  retain(offered);
  await Promise.all((await missing(offered)).map((name) => fetchFile(offered, name)));
  const kept = await (await cache.match(INDEX))?.text();
  if (!kept) await choose(cache, html);
  const upgrade = async () => (await choose(cache, html)) && location.reload();
  if (offered.id === BUILD.id) {
    emit({ type: "upgrade", install: null });
    if (kept !== html) await choose(cache, html); // It has come by a forced reload, or by ?fresh.
  } else if (broken) await upgrade();
  else emit({ type: "upgrade", install: () => isAnyGameLive() || upgrade() });
  await dropAllBut(cache, [BUILD, offered, buildIn(kept ?? html)]);
}

/** The browser fetches the service worker itself, and may wait for ever. @param {Promise<unknown>} work */
const inTime = (work) => Promise.race([work, pause(SILENCE_MS)]).catch(() => undefined);

/** The build that will open without a network, if any. The host is not asked. */
export async function keptBuild() {
  const html = await (await (await openCache())?.match(INDEX))?.text();
  if (!html || !(await navigator.serviceWorker?.getRegistration())) return undefined;
  const build = buildIn(html);
  return !(await missing(build)).length && (await inTime(navigator.serviceWorker.ready)) ? build : undefined;
}

/**
 * Keep the host's build. If this one is `broken`, a new one need not wait.
 * This throws if the host fails, and the build in the cache then goes on serving.
 * @param {boolean} broken
 */
export async function install(broken) {
  const cache = await openCache();
  if (!cache || !navigator.serviceWorker) return;
  await inTime(navigator.serviceWorker.register("service.js"));
  await follow(cache, broken);
}
