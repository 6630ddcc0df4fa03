// The host's ways to order the seats: by chance, or by tapping the names as people sit in the room.

import { avatar } from "../board/sprites.js";
import { button, byId, draw, el, keyedList, onClick, setAttribute, show } from "../core/dom.js";
import { on } from "../core/events.js";
import { send } from "../core/socket.js";
import { isHost, isRunning, render, seatNames } from "../core/state.js";
import { announce } from "../ui/announcer.js";
import { nameTag } from "../ui/names.js";

const isOffered = () => isHost() && !isRunning() && seatNames().length > 2;

export function mountSeatOrder() {
  /** The names tapped so far, while the host is at it. @type {string[] | null} */
  let tapped = null;

  /** The order before the host began to shuffle. @type {string[] | null} */
  let unshuffled = null;

  /** Put these names first. Returns false if that could not be sent. @param {string[]} first */
  function arrange(first) {
    const order = first.map((name) => seatNames().indexOf(name)).filter((place) => place >= 0);
    unshuffled = null;
    return !order.length || send({ type: "arrange", order });
  }

  const finish = () => arrange(tapped ?? []) && stop();

  function stop() {
    tapped = null;
    render();
    byId("arrange").focus();
  }

  /** A second tap on a name takes its number away. @param {string} name */
  function tap(name) {
    if (!tapped) return;
    tapped = tapped.includes(name) ? tapped.filter((other) => other !== name) : [...tapped, name];
    if (tapped.includes(name)) announce(`${tapped.length}: ${name}`);
    render();
    if (seatNames().every((other) => tapped?.includes(other))) finish();
  }

  onClick("shuffle", () => {
    unshuffled = unshuffled ?? seatNames();
    send({ type: "arrange" });
  });
  onClick("unshuffle", () => {
    arrange(unshuffled ?? []);
    byId("shuffle").focus();
    render();
  });
  on("starting", () => tapped && arrange(tapped));
  onClick("arranged", finish);
  onClick("unarranged", stop);
  onClick("arrange", () => {
    tapped = [];
    render();
    byId("order").querySelector("button")?.focus();
  });

  on("change", function abandonOrder() {
    if (!isOffered()) tapped = unshuffled = null;
  });

  const drawNames = keyedList(() => byId("order"), createName);

  /** @param {string} name */
  function createName(name) {
    const node = button([], () => tap(name));
    function drawName() {
      const place = (tapped?.indexOf(name) ?? -1) + 1;
      setAttribute(node, "aria-pressed", String(place > 0));
      draw(node, [el("b", {}, place ? `${place} ` : ""), avatar(name), nameTag(name)]);
    }
    return { node, draw: drawName };
  }

  return () => {
    show(byId("arrangers"), isOffered() && !tapped);
    show(byId("unshuffle"), unshuffled);
    show(byId("arranging"), tapped);
    show(byId("seats"), !tapped);
    // The names are in alphabetical order, where each is found soonest and none moves as it is tapped.
    drawNames(tapped ? seatNames().sort((a, b) => a.localeCompare(b, document.documentElement.lang)) : []);
  };
}
