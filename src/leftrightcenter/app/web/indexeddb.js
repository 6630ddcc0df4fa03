// Tables in IndexedDB. It keeps text and knows nothing of the game; app/store.py asks, and docs/app.md has the format.

import { pause } from "../../web/core/updates.js";
import { StorageLost } from "./failures.js";

const LAYOUT = 1;
const RETRY_MS = [0, 500];
// A phone that has slept may have cut the page off from the database. Work that was under way then ends with one of these.
const CUT_OFF = ["UnknownError", "AbortError"];
// This is the error of a connection that was closed earlier. If it lasts, the browser allows no database at all.
const CLOSED = "InvalidStateError";

/** `house` is the stored name of the table's config. @typedef {{version: number, house: string, since: number}} Head */
/** @typedef {{number: number}} Past */
/** @typedef {{tables: IDBObjectStore, entries: IDBObjectStore, games: IDBObjectStore}} Stores */

/** @type {Promise<IDBDatabase> | null} */
let database = null;

/** Who wants to know when the database cannot be opened again. */
export const connection = { onlost(/** @type {StorageLost} */ _error) {} };

/** Tells other tabs the code of a table that has changed. */
export const changes = self.BroadcastChannel && new BroadcastChannel("lrc.tables");

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open("lrc", LAYOUT);
  request.onupgradeneeded = () => {
    for (const name of ["tables", "entries", "games"]) request.result.createObjectStore(name);
  };
  const opened = await outcome(request);
  opened.onversionchange = () => opened.close();
  return opened;
}

/**
 * Do all of `work` or none of it. What it writes is on the disk before this resolves.
 * @template T @param {IDBTransactionMode} mode @param {(stores: Stores) => Promise<T>} work @returns {Promise<T>}
 */
async function attempt(mode, work) {
  database = database ?? open();
  const names = ["tables", "entries", "games"];
  const transaction = (await database).transaction(names, mode, { durability: "strict" });
  const completed = new Promise((resolve) => {
    transaction.oncomplete = () => resolve(true);
    transaction.onabort = () => resolve(false);
  });
  const [tables, entries, games] = names.map((name) => transaction.objectStore(name));
  const result = work({ tables, entries, games });
  result.catch(() => transaction.abort()).catch(() => {}); // The transaction may have ended already.
  if (await completed) return result;
  if (!transaction.error) await result;
  throw transaction.error ?? new DOMException("", "AbortError");
}

const inForeground = () =>
  document.hidden &&
  new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));

/**
 * Attempt `work`, and again on a new connection if the old one is lost. An attempt may have been stored although
 * it failed, so `work` is told when it is `repeated`.
 * @template T @param {IDBTransactionMode} mode @param {(stores: Stores, repeated: boolean) => Promise<T>} work @returns {Promise<T>}
 */
async function transact(mode, work) {
  for (let failures = 0; ; failures++) {
    try {
      return await attempt(mode, (stores) => work(stores, failures > 0));
    } catch (thrown) {
      const error = /** @type {Error} */ (thrown);
      database?.then((opened) => opened.close()).catch(() => {});
      database = null;
      if (failures < RETRY_MS.length && [...CUT_OFF, CLOSED].includes(error.name)) {
        await inForeground();
        await pause(RETRY_MS[failures]);
        continue;
      }
      if (CUT_OFF.includes(error.name)) connection.onlost(new StorageLost(String(error)));
      throw error;
    }
  }
}

/** @param {string} code @param {number} after */
const beyond = (code, after = Number.NEGATIVE_INFINITY) => IDBKeyRange.bound([code, after], [code, []], true);

/** @param {Stores} stores @param {string} code @param {number | null} after @param {number | null} most */
async function read({ tables, entries }, code, after, most) {
  const head = await outcome(tables.get(code));
  if (!head) return null;
  const rows = await outcome(entries.getAll(beyond(code, after ?? head.since - 1), most ?? undefined));
  return { version: head.version, house: head.house, since: head.since, entries: rows };
}

/** @param {string} code @param {(stores: Stores, repeated: boolean) => Promise<boolean>} work */
async function change(code, work) {
  const changed = await transact("readwrite", work);
  if (changed) changes?.postMessage(code);
  return changed;
}

export const store = {
  /** @param {string} code @param {Head & {entries: [number, string][], games: Past[]}} table */
  create: (code, { entries, games, ...head }) =>
    change(code, async (stores, repeated) => {
      const taken = await outcome(stores.tables.get(code));
      if (taken) return repeated && taken.house === head.house;
      stores.tables.put({ ...head, code, touched: Date.now() }, code);
      for (const entry of entries) stores.entries.put(entry, [code, entry[0]]);
      for (const game of games) stores.games.put(game, [code, game.number]);
      return true;
    }),

  /** Only the first tab to write entry `seq` gets it. @param {string} code @param {number} seq @param {string} entry @param {Partial<Head>} head @param {Past | null} game */
  append: (code, seq, entry, head, game) =>
    change(code, async ({ tables, entries, games }, repeated) => {
      const [old, taken] = await Promise.all([outcome(tables.get(code)), outcome(entries.get([code, seq]))]);
      if (!old) return false;
      if (taken) return repeated && taken[1] === entry && (!head.house || head.house === old.house);
      entries.put([seq, entry], [code, seq]);
      if (head.house || head.version !== old.version)
        tables.put({ ...old, ...head, touched: Date.now() }, code);
      if (game) games.put(game, [code, game.number]);
      return true;
    }),

  /** @param {string} code */
  erase: (code) =>
    change(code, async ({ tables, entries, games }) => {
      tables.delete(code);
      for (const rows of [entries, games]) rows.delete(beyond(code));
      return true;
    }),

  /** @param {string} code @param {number | null} after @param {number | null} most */
  read: (code, after, most) => transact("readonly", (stores) => read(stores, code, after, most)),

  /** @param {string} code @param {number} after @param {number} most */
  games: (code, after, most) =>
    transact("readonly", ({ games }) => outcome(games.getAll(beyond(code, after), most))),

  /** @param {string} code */
  whole: (code) =>
    transact("readonly", async (stores) => {
      const table = await read(stores, code, 0, null);
      return table && { ...table, games: await outcome(stores.games.getAll(beyond(code))) };
    }),
};

/** @param {string} house @returns {string[]} */
function namesIn(house) {
  try {
    return JSON.parse(house).seats.map((/** @type {{name: string}} */ seat) => seat.name);
  } catch {
    return []; // A damaged table is listed all the same, since its results can still be downloaded.
  }
}

/** Every table, the latest first. */
export async function listing() {
  const heads = await transact("readonly", ({ tables }) => outcome(tables.getAll()));
  return heads
    .sort((a, b) => b.touched - a.touched)
    .map(({ code, house, touched }) => ({ code, touched, names: namesIn(house) }));
}
