// The seats at the round table. It is a picture: all that it shows is also in words elsewhere on the page.

import { byId, draw, el, keyedList, onClick, setAttribute, setText, show } from "../core/dom.js";
import { on } from "../core/events.js";
import { isMyMove, seatOf, setState, state } from "../core/state.js";
import { angles, at, chipsPlaceOf, gaps, isCrowded, placeOf, put, scale, seated } from "./geometry.js";
import { layOut } from "./labels.js";
import { latecomers, ownRescuers, sparingly, statusOf, strandedSeat } from "./seat_status.js";
import { arrow, avatar, die, faces, lookOf, stacks } from "./sprites.js";

/** @typedef {import("./seat_status.js").SeatStatus} SeatStatus */

// These lengths are in percent of the board.
const MIDDLE = { x: 50, y: 50, width: 39, height: 38 };
const BENCH = { x: 9, y: 96, width: 18, height: 8 };
const EM = 4;
const LIFELINE_RADIUS = 30;

const LARGE_BOARD_PX = 480;
const MOST_ON_BENCH = 2;

/** @param {SeatStatus} first */
function createPlace({ name }) {
  const [picture, count, badge, side, chance, thrown] = [
    "picture",
    "count",
    "badge",
    "side",
    "chance",
    "thrown",
  ].map((part) => el("span", { class: part }));
  const [person, heap] = [
    el("div", {}, picture, count, badge, side, chance, thrown),
    el("div", { class: "pile" }),
  ];

  /** @param {SeatStatus} status */
  function drawPlace(status) {
    setAttribute(person, "class", ["place", ...status.classes].join(" "));
    setAttribute(person, "data-seat", String(status.seat));
    draw(picture, [avatar(name)]);
    setText(count, String(status.chips));
    setText(badge, status.badge);
    setText(side, status.team);
    setText(chance, status.chance);
    draw(thrown, status.pips ? [die(String(status.pips))] : []);
    draw(heap, stacks(status.pile, scale().stacks));
    put(person, placeOf(status.seat));
    put(heap, chipsPlaceOf(status.seat));
  }

  return { node: el("div", {}, heap, person), draw: sparingly(drawPlace) };
}

/** The seats that a close-up leaves out. @param {ReturnType<typeof gaps>[number]} gap */
const others = ({ seats, angle }) => put(el("b", { class: "others" }, `+${seats.length}`), at(angle));

/** An arrow from a player who can bring this device's player back. @param {number} rescuer */
function lifeline(rescuer) {
  const [from, to] = [chipsPlaceOf(rescuer), chipsPlaceOf(strandedSeat())];
  const node = el("span", { class: "lifeline" }, arrow(Math.atan2(to.y - from.y, to.x - from.x)));
  // It lies along the rim, halfway between the two. If they face each other, that is at the side.
  const [x, y] = [(from.x + to.x) / 2 - 50, (from.y + to.y) / 2 - 50];
  return put(node, at(Math.hypot(x, y) < 1 ? Math.PI / 2 : Math.atan2(-x, y), LIFELINE_RADIUS));
}

/** @param {SeatStatus[]} drawn @param {typeof layOut} arrange */
function nameTags(drawn, arrange) {
  const { face, letter, stacks } = scale();
  if (!letter) return [];
  const rest = gaps().map(({ angle }) => ({ ...at(angle), width: face * 0.9, height: face * 0.5 }));
  // A seat's box holds its count and its badges too, so none of them can cover a name.
  const seats = drawn.map(({ seat }) => ({ ...placeOf(seat), width: face * 1.2, height: face }));
  const piles = drawn.map(({ seat }) => ({
    ...chipsPlaceOf(seat),
    width: face * 0.3 * stacks,
    height: face * 0.4,
  }));
  const tags = arrange(
    drawn.map(({ name }) => name),
    seats,
    [MIDDLE, ...piles, ...rest, ...(latecomers().length ? [BENCH] : [])],
    letter,
  );
  return drawn.flatMap(({ name, classes }, index) => {
    const tag = tags[index];
    if (!tag) return [];
    const marks = classes.filter((mark) => /^(own|turn|winner|team)/.test(mark));
    const node = el("bdi", { class: ["tag", ...marks].join(" ") }, tag.lines.join("\n"));
    node.style.width = `${tag.width}%`;
    node.style.setProperty("--tint", lookOf(name).color);
    return [put(node, tag)];
  });
}

export function mountBoard() {
  let layout = { key: "", tags: /** @type {ReturnType<typeof layOut>} */ ([]) };
  const drawPlaces = keyedList({
    parentOf: () => byId("places"),
    keyOf: ({ name }) => name,
    create: createPlace,
  });

  /** @type {typeof layOut} */
  function cachedLayOut(...given) {
    const key = JSON.stringify(given);
    if (key !== layout.key) layout = { key, tags: layOut(...given) };
    return layout.tags;
  }

  /** @param {wire.TableView} table */
  function drawSeats(table) {
    const drawn = angles();
    const seats = seated().flatMap((name, seat) =>
      drawn.has(seat) ? [statusOf(table, name, seat, Boolean(state.game))] : [],
    );
    drawPlaces(seats);
    return seats;
  }

  // The board is the largest square in the room that all else leaves.
  new ResizeObserver(([{ contentRect }]) => {
    const size = Math.floor(Math.min(contentRect.width, contentRect.height));
    const smallBoard = size < LARGE_BOARD_PX;
    byId("board").style.setProperty("--size", `${size}px`);
    if (smallBoard !== state.smallBoard) requestAnimationFrame(() => setState({ smallBoard }));
  }).observe(byId("stage"));

  onClick("whole", () => setState({ wholeCircle: !state.wholeCircle }));
  on("scene", ({ table }) => drawSeats(table));

  return (/** @type {wire.TableView} */ table) => {
    const [{ face, letter }, late] = [scale(), latecomers()];
    for (const id of ["places", "marks"]) byId(id).style.fontSize = `${face / 3.5 / EM}em`;
    byId("tags").style.fontSize = `${letter / EM}em`;
    draw(byId("tags"), nameTags(drawSeats(table), cachedLayOut));
    draw(byId("marks"), [...gaps().map(others), ...ownRescuers().map(lifeline)]);
    draw(byId("bench"), late.length ? ["⏳", ...faces(late, MOST_ON_BENCH)] : []);
    byId("bench").classList.toggle("own", seatOf(late[0])?.device === state.device);
    show(byId("whole"), isCrowded());
    setAttribute(byId("whole"), "aria-pressed", String(state.wholeCircle));
    setAttribute(byId("felt"), "class", state.game?.tense ? "tense" : isMyMove() ? "due" : "");
  };
}
