// The image of a started Python (see worker.js), kept in the cache. It only saves time.
// So after any failure an empty one takes its place, and this browser does without until the next build.

import { BUILD, openCache } from "../offline/assets.js";

/** @param {import("../offline/assets.js").Build} build */
export const imageOf = (build) =>
  `${build.home}?image=${build.id}-${encodeURIComponent(navigator.userAgent)}`;

/** @template T @param {(cache: Cache, key: string) => Promise<T>} work */
async function withCache(work) {
  const cache = await openCache();
  return cache ? work(cache, imageOf(BUILD)).catch(() => undefined) : undefined;
}

export async function findImage() {
  const image = await withCache(async (cache, key) => (await cache.match(key))?.blob());
  return image?.size ? image : undefined;
}

/** Whether there is none, and a place to keep one. */
export const wantsImage = () => withCache(async (cache, key) => !(await cache.keys(key)).length);

/** @param {Blob} image */
export const keepImage = (image) => withCache((cache, key) => cache.put(key, new Response(image)));

export const shunImage = () => keepImage(new Blob());
