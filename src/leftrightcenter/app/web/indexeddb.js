// Tables in IndexedDB. It keeps text and knows nothing of the game; app/store.py asks, and docs/app.md has the format.

const LAYOUT = 1;

/** `house` is the stored name of the table's config. @typedef {{version: number, house: string, since: number}} Head */
/** @typedef {{number: number}} Past */
/** @typedef {{tables: IDBObjectStore, entries: IDBObjectStore, games: IDBObjectStore}} Stores */

/** @type {Promise<IDBDatabase> | null} */
let database = null;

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
async function transact(mode, work, again = true) {
  let transaction;
  try {
    database = database ?? open();
    transaction = (await database).transaction(["tables", "entries", "games"], mode, {
      durability: "strict",
    });
  } catch (error) {
    // A phone that has slept may have closed the database.
    database = null;
    if (again) return transact(mode, work, false);
    throw error;
  }
  const own = transaction;
  const ended = new Promise((resolve) => {
    own.oncomplete = () => resolve(null);
    own.onabort = () => resolve(own.error ?? new DOMException("", "AbortError"));
  });
  const [tables, entries, games] = ["tables", "entries", "games"].map((name) => own.objectStore(name));
  const result = work({ tables, entries, games });
  result.catch(() => own.error || own.abort());
  const error = await ended;
  if (!error) return result;
  database = null;
  await result;
  throw error;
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

/** @param {string} code @param {(stores: Stores) => Promise<boolean>} work */
async function change(code, work) {
  const changed = await transact("readwrite", work);
  if (changed) changes?.postMessage(code);
  return changed;
}

export const store = {
  /** @param {string} code @param {Head & {entries: [number, string][], games: Past[]}} table */
  create: (code, { entries, games, ...head }) =>
    change(code, async (stores) => {
      if (await outcome(stores.tables.count(code))) return false;
      stores.tables.put({ ...head, code, touched: Date.now() }, code);
      for (const entry of entries) stores.entries.put(entry, [code, entry[0]]);
      for (const game of games) stores.games.put(game, [code, game.number]);
      return true;
    }),

  /** Only the first tab to write entry `seq` gets it. @param {string} code @param {number} seq @param {string} entry @param {Partial<Head>} head @param {Past | null} game */
  append: (code, seq, entry, head, game) =>
    change(code, async ({ tables, entries, games }) => {
      const [old, taken] = await Promise.all([
        outcome(tables.get(code)),
        outcome(entries.count([code, seq])),
      ]);
      if (!old || taken) return false;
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
