// The round table. It is a picture: all that it shows is also in words elsewhere on the page.

import { byId, draw, el, onClick, show } from "../core/dom.js";
import { avatar, lookOf, stacks } from "./sprites.js";
import { angles, at, chipsPlaceOf, gaps, isCrowded, placeOf, put, scale, seated, view } from "./geometry.js";
import { onShown } from "../core/events.js";
import { actor, isMyMove, isRunning, mine, render, seatOf, state, watch } from "../core/state.js";
import { comingBack, roundText } from "./headline.js";
import { layOut } from "./labels.js";
import { t } from "../core/i18n.js";

const MIDDLE = { x: 50, y: 50, width: 39, height: 38 };
const EM = 4; // in percent of the board

const round = el("div", { id: "round", dir: "auto" });
const tags = el("div", { id: "tags", translate: "no" });
byId("middle").prepend(round);
byId("places").after(tags);

/** The seats that the last game's pot went to. @type {readonly number[]} */
let takers = [];

onShown((events) => {
  for (const event of events) if (event.type === "won") takers = event.pot_winners;
  if (events.some((event) => event.type === "won")) render();
});

const isSwept = () => !isRunning() && Boolean(state.game?.winners?.length) && takers.length > 0;

/** @param {wire.TableView} table */
const rulesOf = (table) => (state.game && table.setup ? table.setup : table.plan).rules;

/** @param {wire.TableView} table @param {string} name @param {number} seat */
function describe(table, name, seat) {
  const game = state.game;
  const chips = game ? game.chips[seat] : table.plan.rules.chips;
  const holder = seatOf(name);
  const team = game && table.setup ? table.setup.teams[seat] : table.seats[seat].team;
  const taken = game && isSwept() && takers.includes(seat) ? game.pot : 0;
  const marks = {
    own: mine().includes(name),
    turn: name === actor(),
    empty: chips + taken === 0 && !game?.winners?.includes(seat),
    winner: game?.winners?.includes(seat),
    target: isMyMove() && game?.targets?.includes(seat),
    [`team-${team}`]: team,
    back: name === comingBack(),
    away: holder && !holder.bot && !holder.present,
  };
  return {
    name,
    seat,
    chips,
    pile: chips + taken,
    look: lookOf(name),
    classes: Object.entries(marks).flatMap(([mark, on]) => (on ? [mark] : [])),
    team: ["", "▲", "■"][team],
    badge: marks.winner ? "👑" : marks.target ? "👉" : marks.away ? "💤" : "",
    chance: table.show_odds && isRunning() ? (state.chances[seat] ?? "") : "",
  };
}

/** @typedef {ReturnType<typeof describe>} About */

/** @param {About} about */
function place({ name, seat, chips, pile, classes, team, badge, chance }) {
  const person = el(
    "div",
    { class: ["place", ...classes].join(" ") },
    avatar(name),
    el("b", { class: "count" }, String(chips)),
    el("span", { class: "badge" }, badge),
    el("span", { class: "side" }, team),
    el("span", { class: "chance" }, chance),
  );
  if (classes.includes("target")) {
    person.addEventListener("click", () => byId(`take-${seat}`)?.click());
  }
  const heap = el("div", { class: "pile" }, ...stacks(pile, scale().stacks));
  return [put(heap, chipsPlaceOf(seat)), put(person, placeOf(seat))];
}

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** The seats that a close-up leaves out. @param {ReturnType<typeof gaps>[number]} gap */
const others = ({ seats, angle }) => put(el("b", { class: "others" }, `+${seats.length}`), at(angle));

/** @param {About[]} drawn */
function nameTags(drawn) {
  const { face, letter, stacks } = scale();
  if (!letter) return drawn.map(() => el("span"));
  const names = drawn.map(({ name }) => name);
  const rest = gaps().map(({ angle }) => ({ ...at(angle), width: face * 0.9, height: face * 0.5 }));
  // A seat's box holds its count and its badges too, so none of them can cover a name.
  const seats = drawn.map(({ seat }) => ({ ...placeOf(seat), width: face * 1.2, height: face }));
  const piles = drawn.map(({ seat }) => ({
    ...chipsPlaceOf(seat),
    width: face * 0.3 * stacks,
    height: face * 0.4,
  }));
  ruler.font = `700 100px ${getComputedStyle(tags).fontFamily}`;
  const measure = (/** @type {string} */ text) => ruler.measureText(text).width / 100;
  return layOut(names, seats, [MIDDLE, ...piles, ...rest], letter, measure).map((tag) => {
    if (!tag) return el("span");
    const node = el("bdi", {}, tag.lines.join("\n"));
    node.style.width = `${tag.width}%`;
    return put(node, tag);
  });
}

/** @param {About[]} seats */
function drawSeats(seats) {
  const { face, letter } = scale();
  byId("places").style.fontSize = `${face / 3.5 / EM}em`;
  tags.style.fontSize = `${letter / EM}em`;
  const [layout, left] = [[...angles()], gaps()];
  draw(byId("places"), [seats, layout, left], () => [...seats.flatMap(place), ...left.map(others)]);
  draw(tags, [seated(), layout], () => nameTags(seats));
  seats.forEach(({ classes, look }, index) => {
    const tag = /** @type {HTMLElement} */ (tags.children[index]);
    tag.className = letter ? ["tag", ...classes].join(" ") : "";
    tag.style.setProperty("--tint", look.color);
  });
}

/** The pot is a bowl of gold. A reserve is a rack of silver, with its name on it. @param {wire.TableView} table */
function drawMiddle(table) {
  const game = state.game;
  const reserve = rulesOf(table).reserve !== null;
  const count = game ? game.pot + game.reserve : 0;
  const heap = isSwept() && !reserve ? 0 : count;
  const caption = reserve ? t("Reserve") : count ? (game?.worth ?? "") : "";
  byId("pot").classList.toggle("reserve", reserve);
  draw(byId("pot"), [game && count, heap, caption], () => [
    el("div", { class: "heap" }, ...stacks(heap, 5)),
    el("b", {}, game ? String(count) : ""),
    el("span", { class: "caption", dir: "auto" }, caption),
  ]);
  draw(round, roundText(), () => [roundText()]);
}

// The board is the largest square in the room that all else leaves.
new ResizeObserver(([{ contentRect }]) => {
  const crowded = isCrowded();
  view.size = Math.floor(Math.min(contentRect.width, contentRect.height));
  byId("board").style.setProperty("--size", `${view.size}px`);
  if (crowded !== isCrowded()) requestAnimationFrame(render);
}).observe(byId("stage"));

onClick("whole", () => {
  view.whole = !view.whole;
  render();
});

watch((table) => {
  const [names, drawn] = [seated(), angles()];
  drawSeats(names.flatMap((name, seat) => (drawn.has(seat) ? [describe(table, name, seat)] : [])));
  show(byId("whole"), isCrowded());
  byId("whole").setAttribute("aria-pressed", String(view.whole));
  drawMiddle(table);
  byId("felt").className = state.game?.can_end ? "tense" : isMyMove() ? "due" : "";
});
