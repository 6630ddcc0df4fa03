// Shows news in place of the caption, one banner after another. It covers no seat and no control.

import { byId, draw, el } from "../core/dom.js";
import { on } from "../core/events.js";
import { say, t, words } from "../core/i18n.js";
import { mine, render, state } from "../core/state.js";
import { named } from "../ui/names.js";
import { wayOf } from "./cues.js";

const GLANCE_MS = 1500; // A banner stays for this long, and longer for each letter.
const LETTER_MS = 30;
const LINGER = 2.5; // While no other is waiting and nobody moves, it stays this many times as long.
const MOST_LETTERS = 110; // Short banners of one kind are joined up to this length.
const MOST_CHAT = 3; // Beyond this many waiting banners, a chat message is left to the chat.
const MOST_MISSED = 3; // This many banners are made up for after a lost connection.

// Chat and news of money are never replaced.
const KEPT = ["chat", "settled", "unsettled", "paid", "unpaid", "cleared", "took_up", "covered", "uncovered"];
// Once a game has begun, the table itself shows these.
const SHOWN_BY_TABLE = ["reseated", "reopened", "finished"];
/** Kinds that count as another kind. @type {Record<string, string>} */
const SAME_AS = {
  sat_out: "ante",
  owner: "host",
  unlocked: "locked",
  match_dropped: "match_kept",
  reopened: "finished",
};

/**
 * A `passing` banner is about the game's position, so it goes when it is out of date.
 * @typedef {{kind: string, text: string, name?: string, passing?: boolean}} Banner
 */

/** Whether a newer notice replaces this banner. @param {wire.Line} line @param {Banner} old */
function replaces({ event }, old) {
  if (event.type === "notice" && event.kind === "uncovered" && old.kind === "covered") return true;
  if (event.type !== "notice" || old.passing || KEPT.includes(old.kind)) return false;
  if (event.kind === "rules" && old.kind === "ante") return true;
  const [kind, oldKind] = [event.kind, old.kind].map((one) => SAME_AS[one] ?? one);
  return kind === oldKind && (["host", "banker"].includes(kind) || event.name === old.name);
}

/** Short banners of one kind are shown together. @param {Banner[]} banners */
function joined(banners) {
  /** @type {{kind: string, text: string, count: number}[]} */
  const groups = [];
  for (const { kind, text } of banners) {
    const last = groups[groups.length - 1];
    if (last?.kind === kind && last.text.length + text.length < MOST_LETTERS)
      [last.text, last.count] = [`${last.text} ${text}`, last.count + 1];
    else groups.push({ kind, text, count: 1 });
  }
  return groups;
}

/** @param {wire.Line} line @returns {Banner} */
const bannerOf = ({ event, phrases }) => ({
  kind: event.type === "notice" ? event.kind : event.type,
  text: say(phrases, mine(), true) || say(phrases, mine()),
  name: event.type === "notice" ? event.name : undefined,
  passing: event.type !== "notice",
});

export function mountBanner() {
  /** The first, with those that join it, is shown. @type {Banner[]} */
  let queue = [];
  let shownAt = 0;
  let shownMoment = 0;
  let timer = 0;
  /** The id of the last line from this table. */
  let lastId = Number.POSITIVE_INFINITY;

  function schedule() {
    clearTimeout(timer);
    // News that came while the screen was off is still there when it is next looked at.
    if (!queue.length || document.hidden) return;
    const [shown, next] = joined(queue);
    const idle = !next && shownMoment === state.moment;
    const ms = (GLANCE_MS + LETTER_MS * shown.text.length) * (idle ? LINGER : 1);
    timer = setTimeout(advance, shownAt + ms - Date.now());
  }

  function restart() {
    [shownAt, shownMoment] = [Date.now(), state.moment];
    schedule();
    render();
  }

  function advance() {
    queue = queue.slice(joined(queue)[0]?.count);
    restart();
  }

  /** @param {Banner[]} banners */
  function add(banners) {
    for (const banner of banners) {
      if (banner.kind === "chat" && (state.preferences.muteChat || joined(queue).length > MOST_CHAT))
        continue;
      queue.push(banner);
      if (queue.length === 1) [shownAt, shownMoment] = [Date.now(), state.moment];
    }
    schedule();
    if (banners.length) render();
  }

  on("shown", function queueBanners({ update: { lines, history } }) {
    const shown = queue.slice(0, joined(queue)[0]?.count);
    const has = (/** @type {string} */ type) => !history && lines.some(({ event }) => event.type === type);
    /** @type {Banner[]} */
    let banners = [];
    for (const line of history ? lines.filter(({ id }) => id > lastId) : lines) {
      [queue, banners] = [queue, banners].map((list) => list.filter((old) => !replaces(line, old)));
      // What touched money in a history has a card of its own.
      const isDue = !history || (line.event.type === "notice" && !line.news);
      if (isDue && wayOf(line.event) === "banner") banners.push(bannerOf(line));
    }
    if (history || lines.length) lastId = lines[lines.length - 1]?.id ?? -1;
    const isOutdated = (/** @type {string} */ kind) => has("won") || has("began") || has(kind);
    queue = queue.filter(({ kind, passing }) => !(passing && isOutdated(kind)));
    if (has("began")) queue = queue.filter(({ kind }) => !SHOWN_BY_TABLE.includes(kind));
    // "From the next game" would mislead once that game has begun, so such a banner now gives its terms.
    if (has("began") && queue.some(({ kind }) => kind === "rules")) {
      const terms = state.table?.term_labels.map(({ text }) => text).join(words.comma) ?? "";
      const text = t("This game: {terms}", { terms });
      queue = [...(terms ? [{ kind: "rules", text }] : []), ...queue.filter(({ kind }) => kind !== "rules")];
    }
    if (shown.some((banner, index) => queue[index] !== banner)) restart();
    add(banners.slice(history ? -MOST_MISSED : 0).filter(({ text }) => text));
  });

  on("nudged", ({ name, phrases }) => {
    if (!mine().includes(name)) add([{ kind: "nudge", text: say(phrases, []) }]);
  });

  on("error", ({ final }) => {
    if (final) [queue, lastId] = [[], Number.POSITIVE_INFINITY];
  });

  document.addEventListener("visibilitychange", restart);

  return () => {
    const [shown] = joined(queue);
    draw(byId("banner"), shown ? [el("span", { class: shown.kind }, ...named(shown.text))] : []);
  };
}
