// The host's ways to order many seats at once: by chance, or by tapping the names as people sit in the room.

import { button, byId, draw, el, onClick, show } from "../core/dom.js";
import { send } from "../core/socket.js";
import { announce } from "../chat/log.js";
import { nameTag } from "../ui/names.js";
import { avatar } from "../board/sprites.js";
import { isHost, isRunning, render, state, watch } from "../core/state.js";

const FEW = 4; // so few seats are as quickly ordered with their arrows

/** The names tapped so far, while the host is at it. @type {string[] | null} */
let tapped = null;

const names = () => (state.table?.seats ?? []).map(({ name }) => name);

function finish() {
  const order = (tapped ?? []).map((name) => names().indexOf(name)).filter((place) => place >= 0);
  if (order.length && !send({ type: "arrange", order })) return;
  stop();
}

function stop() {
  tapped = null;
  render();
  byId("arrange").focus();
}

/** A name that has its number already gives it up. @param {string} name */
function tap(name) {
  if (!tapped) return;
  tapped = tapped.includes(name) ? tapped.filter((other) => other !== name) : [...tapped, name];
  if (tapped.includes(name)) announce(`${tapped.length}: ${name}`);
  render();
  if (names().every((other) => tapped?.includes(other))) finish();
}

onClick("shuffle", () => send({ type: "arrange" }));
onClick("arranged", finish);
onClick("unarranged", stop);
onClick("arrange", () => {
  tapped = [];
  render();
  byId("order").querySelector("button")?.focus();
});

watch(() => {
  const offered = isHost() && !isRunning() && names().length > FEW;
  if (!offered) tapped = null;
  show(byId("arrangers"), offered && !tapped);
  show(byId("arranging"), tapped);
  show(byId("seats"), !tapped);
  // By the alphabet, where a face's name is found soonest. No name moves as it is tapped.
  const listed = tapped ? names().sort((a, b) => a.localeCompare(b, document.documentElement.lang)) : [];
  draw(byId("order"), listed, () =>
    listed.map((name) => button([el("b"), avatar(name), nameTag(name)], () => tap(name))),
  );
  listed.forEach((name, index) => {
    const [node, place] = [byId("order").children[index], (tapped?.indexOf(name) ?? -1) + 1];
    node.setAttribute("aria-pressed", String(place > 0));
    node.children[0].textContent = place ? `${place} ` : "";
  });
});
