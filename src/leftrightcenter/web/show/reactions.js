// Lets reactions rise from their seats, and makes up those of the bots. They are neither logged nor spoken.

import { put, seated } from "../board/geometry.js";
import { avatar } from "../board/sprites.js";
import { byId, el } from "../core/dom.js";
import { on } from "../core/events.js";
import { isRunning, players, seatOf, state } from "../core/state.js";
import { eventsOf } from "../core/updates.js";

const SHOWN_MS = 2000; // show.css lets one rise for as long.
const BENCH = { x: 9, y: 93 }; // A reaction rises from here if its sender is waiting for the next game.
const ONE_IN = 3; // A bot reacts to one in this many of the things that it could react to.

/**
 * What the seats could say to an update, the most heartfelt first.
 * @param {wire.Update} update @returns {[number, string][]}
 */
function feelings(update) {
  const seats = [...players().keys()];
  /** @param {number[]} those @param {string} emoji @returns {[number, string][]} */
  const from = (those, emoji) => those.map((seat) => [seat, emoji]);
  const allBut = (/** @type {number[]} */ those) => seats.filter((seat) => !those.includes(seat));
  const rivals = allBut([update.game?.actor ?? -1]).filter((seat) => update.game?.chips[seat]);
  const toEvents = eventsOf(update).flatMap((event) => {
    if (event.type === "jackpot") return from(allBut([event.seat]), "😮");
    if (event.type === "returned") return from([event.seat], "🎉");
    if (event.type === "took") return from([event.source], "😠");
    if (event.type !== "rolled") return [];
    return event.faces === "..."
      ? from([event.seat], "😎")
      : from(event.chips[event.seat] ? [] : [event.seat], "😭");
  });
  return [...toEvents.reverse(), ...from(update.game?.tense ? rivals : [], "🤞")];
}

/** @param {import("../board/geometry.js").Layout} layout */
export function startReactions(layout) {
  /** @param {string} name @param {string} emoji */
  function rise(name, emoji) {
    if (state.preferences.muteReactions || document.hidden) return;
    const seat = seated().indexOf(name);
    const { x, y } = seat < 0 ? BENCH : layout.seat(seat);
    // It starts low enough to stay on the board, and has a face because the result may cover the seats.
    const node = put(el("span", { class: "reaction" }, emoji, avatar(name)), { x, y: Math.max(y, 18) });
    byId("flights").append(node);
    setTimeout(() => node.remove(), SHOWN_MS);
  }

  on("reaction", ({ name, emoji }) => rise(name, emoji));

  // The choice follows from the line's id, so every screen at the table sees the same.
  on("shown", function reactForBots({ update, timely }) {
    if (!timely || !isRunning() || !update.lines.length || state.table?.pace === "instant") return;
    const luck = Math.imul(update.lines[0].id + Number(state.code), 0x9e3779b1) >>> 16;
    const [first] = feelings(update).filter(([seat]) => seatOf(players()[seat])?.bot);
    if (first && luck % ONE_IN === 0) rise(players()[first[0]], first[1]);
  });
}
