// The snapshot of a started Python (see worker.js), kept in the cache. It only saves time.
// So after any failure an empty one takes its place, and this browser does without until the next build.

import { BUILD, openCache } from "../offline/assets.js";

export const SNAPSHOT = `${BUILD.home}?image=${BUILD.id}-${encodeURIComponent(navigator.userAgent)}`;

/** @template T @param {(cache: Cache) => Promise<T>} work */
async function withCache(work) {
  const cache = await openCache();
  return cache ? work(cache).catch(() => undefined) : undefined;
}

export async function findSnapshot() {
  const snapshot = await withCache(async (cache) => (await cache.match(SNAPSHOT))?.blob());
  return snapshot?.size ? snapshot : undefined;
}

/** Whether there is none, and a place to keep one. */
export const wantsSnapshot = () => withCache(async (cache) => !(await cache.keys(SNAPSHOT)).length);

/** @param {Blob} snapshot */
export const keepSnapshot = (snapshot) => withCache((cache) => cache.put(SNAPSHOT, new Response(snapshot)));

export const disableSnapshot = () => keepSnapshot(new Blob());
