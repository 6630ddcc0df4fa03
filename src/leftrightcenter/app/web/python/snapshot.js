// The snapshot of a started Python (see worker.js), kept in the cache. It only saves time.
// So after any failure an empty one takes its place, and this browser does without until the next build.

import { BUILD, openCache } from "../offline/assets.js";

/** @param {import("../offline/assets.js").Build} build */
export const snapshotOf = (build) =>
  `${build.home}?image=${build.id}-${encodeURIComponent(navigator.userAgent)}`;

/** @template T @param {(cache: Cache, key: string) => Promise<T>} work */
async function withCache(work) {
  const cache = await openCache();
  return cache ? work(cache, snapshotOf(BUILD)).catch(() => undefined) : undefined;
}

export async function findSnapshot() {
  const snapshot = await withCache(async (cache, key) => (await cache.match(key))?.blob());
  return snapshot?.size ? snapshot : undefined;
}

/** Whether there is none, and a place to keep one. */
export const wantsSnapshot = () => withCache(async (cache, key) => !(await cache.keys(key)).length);

/** @param {Blob} snapshot */
export const keepSnapshot = (snapshot) => withCache((cache, key) => cache.put(key, new Response(snapshot)));

export const disableSnapshot = () => keepSnapshot(new Blob());
