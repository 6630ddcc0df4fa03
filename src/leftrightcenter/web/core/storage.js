// What this browser remembers. Where storage is blocked or full, a value lasts as long as the page.

const PREFIX = "lrc.v1.";
const MOST_RECENT = 100;

/** Each value that was set, and the older text that storage kept if it had no room. @type {Map<string, {value: unknown, outdated: string | null}>} */
const fallback = new Map();

/** @template T @param {string} key @param {T} otherwise @returns {T} */
export function recall(key, otherwise) {
  let { value, outdated } = fallback.get(key) ?? {};
  try {
    const text = localStorage.getItem(PREFIX + key);
    if (text !== outdated) value = JSON.parse(text ?? "null") ?? value;
  } catch {
    // The value in memory is used instead.
  }
  return typeof value === typeof otherwise ? /** @type {T} */ (value) : otherwise;
}

/** @template T @param {string} key @param {T} value */
export function remember(key, value) {
  let outdated = null;
  try {
    outdated = localStorage.getItem(PREFIX + key);
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    outdated = null;
  } catch {
    // The value in memory is used instead.
  }
  fallback.set(key, { value, outdated });
  return value;
}

/** Remember `value` as `name` in a collection that forgets what was set longest ago. @param {string} key @param {string} name @param {unknown} value */
export function rememberRecent(key, name, value) {
  const others = Object.entries(recall(key, {})).filter(([other]) => other !== name);
  remember(key, Object.fromEntries([...others, [name, value]].slice(-MOST_RECENT)));
}

/** The id of the last line received from each table. Keys begin with a letter, since numeric ones would be sorted. @returns {Record<string, number>} */
export const heard = () => recall("heard", {});

/** The picture that this device's first player chose last, if ever. */
export function chosenLook() {
  const look = recall("look", -1);
  return look < 0 ? undefined : look;
}

/** 128 random bits. This is the one part of `crypto` that works over plain http. */
export function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The secret that this device's seats belong to. */
export const token = remember("token", recall("token", "") || randomHex());

/**
 * A tab reloads only once for each build, since two servers may answer by turns.
 * It never reloads if its token is only in memory, because that would lose its seats.
 * @param {string} build
 */
export function mayReloadFor(build) {
  try {
    const key = `${PREFIX}reloaded.${build}`;
    if (sessionStorage.getItem(key) || !localStorage.getItem(`${PREFIX}token`)?.includes(token)) return false;
    sessionStorage.setItem(key, "true");
    return true;
  } catch {
    return false;
  }
}
