// The seats at the table. It is a picture: all that it shows is also in words elsewhere on the page.

import { byId, draw, el, keyedList, onClick, setAttribute, setText, show } from "../core/dom.js";
import { on } from "../core/events.js";
import { isMyMove, isMyRoll, isRunning, seatOf, setState, state } from "../core/state.js";
import {
  angles,
  at,
  chipsPlaceOf,
  gaps,
  isCrowded,
  isFlat,
  placeOf,
  put,
  scale,
  seated,
} from "./geometry.js";
import { layOut } from "./labels.js";
import { latecomers, ownRescuers, seatParts, statusOf, strandedSeat } from "./seat_status.js";
import { arrow, faces, lookOf, stacks } from "./sprites.js";

/** @typedef {import("./seat_status.js").SeatStatus} SeatStatus */

const LONGEST = 2; // The board's long side is at most this many times its short one.
const MOST_ON_BENCH = 2;
const LEAST_FACE = 22; // Between games, a smaller picture has no room for its count.

function createPlace() {
  const [person, heap] = [el("div"), el("div", { class: "pile" })];
  const [count, chance] = [el("span", { class: "count" }), el("span", { class: "chance" })];
  const { picture, badge, side, thrown, drawSeat } = seatParts(person, "place", (status) => {
    setText(count, String(status.chips));
    setText(chance, status.chance);
    draw(heap, stacks(status.pile, scale().stacks));
    const place = placeOf(status.seat);
    put(person, place).style.setProperty("--facing", `${place.facing}rad`);
    put(heap, chipsPlaceOf(status.seat));
  });
  person.append(picture, count, badge, side, chance, thrown);
  return { node: el("div", {}, heap, person), draw: drawSeat };
}

/** The seats that a close-up leaves out. @param {ReturnType<typeof gaps>[number]} gap */
const others = ({ seats, angle }) => put(el("b", { class: "others" }, `+${seats.length}`), at(angle));

/** An arrow from a player who can bring this device's player back. @param {number} rescuer */
function lifeline(rescuer) {
  const [from, to] = [chipsPlaceOf(rescuer), chipsPlaceOf(strandedSeat())];
  const heading = Math.atan2((to.y - from.y) * state.board.height, (to.x - from.x) * state.board.width);
  // It lies along the rim, beside the player who waits.
  const drawn = angles();
  const [own, other] = [strandedSeat(), rescuer].map((seat) => drawn.get(seat) ?? 0);
  const way = ((other - own + 3 * Math.PI) % (2 * Math.PI)) - Math.PI;
  return put(el("span", { class: "lifeline" }, arrow(heading)), at(own + way / 2, scale().face / 2));
}

/** @param {SeatStatus} status @param {string} text */
function tagOf({ name, classes }, text) {
  const marks = classes.filter((mark) => /^(own|turn|winner|team)/.test(mark));
  const node = el("bdi", { class: ["tag", ...marks].join(" ") }, text);
  node.style.setProperty("--tint", lookOf(name).color);
  return node;
}

/** On a flat tablet, a name lies between its seat and its player. @param {SeatStatus} status */
function turnedTag(status) {
  const { face, letter, apart } = scale();
  const [node, place] = [tagOf(status, status.name), placeOf(status.seat, -face / 2 - 0.75 * letter)];
  node.style.setProperty("--facing", `${place.facing}rad`);
  node.style.maxWidth = `${apart}px`;
  return put(node, place);
}

/** @param {SeatStatus[]} drawn @param {typeof layOut} arrange */
function nameTags(drawn, arrange) {
  const [{ face, letter, stacks, em }, { width, height }] = [scale(), state.board];
  if (!letter) return [];
  if (isFlat()) return drawn.map(turnedTag);
  /** @param {import("./geometry.js").Place} place @param {number} across @param {number} down */
  const box = ({ x, y }, across, down) => ({
    x: (x * width) / 100,
    y: (y * height) / 100,
    width: across,
    height: down,
  });
  const centre = { x: 50, y: 50 };
  // A seat's box holds its count and its badges too, so none of them can cover a name.
  const seats = drawn.map(({ seat }) => box(placeOf(seat), face * 1.2, face));
  const things = [
    box(centre, 9.2 * em, 9.6 * em),
    ...(stacks ? drawn.map(({ seat }) => box(chipsPlaceOf(seat), face * 0.5, face * 0.4)) : []),
    ...gaps().map(({ angle }) => box(at(angle), face * 0.9, face * 0.5)),
    ...(latecomers().length ? [box({ x: 0, y: 100 }, 150, 56)] : []),
  ];
  const names = drawn.map(({ name }) => name);
  const tags = arrange(names, seats, things, box(centre, width, height), letter);
  return drawn.flatMap((status, index) => {
    const tag = tags[index];
    if (!tag) return [];
    const node = tagOf(status, tag.lines.join("\n"));
    node.style.width = `${tag.width}px`;
    return [put(node, { x: (100 * tag.x) / width, y: (100 * tag.y) / height })];
  });
}

/** On a flat tablet, the middle turns to whoever's dice are shown, and those lie before them. */
function turnMiddle() {
  const seat = state.scene?.roller ?? (isMyRoll() ? state.game?.actor : state.roller);
  const { x, y } = chipsPlaceOf(state.game ? (seat ?? 0) : 0);
  const [across, down] = [((x - 50) * state.board.width) / 100, ((y - 50) * state.board.height) / 100];
  byId("middle").style.setProperty("--facing", `${Math.atan2(-across, down)}rad`);
  byId("middle").style.setProperty("--reach", `${Math.hypot(across, down) - scale().face / 2}px`);
}

export function mountBoard() {
  let layout = { key: "", tags: /** @type {ReturnType<typeof layOut>} */ ([]) };
  const drawPlaces = keyedList(() => byId("places"), createPlace, { keyOf: ({ name }) => name });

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
    if (isFlat()) turnMiddle();
    return seats;
  }

  // The board takes the room that all else leaves. Until the next frame, what is on it stretches.
  new ResizeObserver(([{ contentRect: room }]) => {
    const width = Math.max(Math.floor(Math.min(room.width, LONGEST * room.height)), 1);
    const height = Math.max(Math.floor(Math.min(room.height, LONGEST * room.width)), 1);
    Object.assign(byId("board").style, { width: `${width}px`, height: `${height}px` });
    requestAnimationFrame(() => setState({ board: { width, height } }));
  }).observe(byId("stage"));

  onClick("whole", () => setState({ wholeCircle: !state.wholeCircle }));
  on("scene", ({ table }) => drawSeats(table));

  return (/** @type {wire.TableView} */ table) => {
    const [{ face, letter, em }, late] = [scale(), latecomers()];
    const sizes = { board: em, places: face / 3.5, marks: face / 3.5, tags: letter };
    for (const [id, size] of Object.entries(sizes)) byId(id).style.fontSize = `${size}px`;
    byId("board").classList.toggle("flat", isFlat());
    byId("board").classList.toggle("tiny", face < LEAST_FACE && !isRunning());
    draw(byId("tags"), nameTags(drawSeats(table), cachedLayOut));
    draw(byId("marks"), [...gaps().map(others), ...ownRescuers().map(lifeline)]);
    draw(byId("bench"), late.length ? ["⏳", ...faces(late, MOST_ON_BENCH)] : []);
    byId("bench").classList.toggle("own", seatOf(late[0])?.device === state.device);
    show(byId("whole"), isCrowded() && isRunning());
    setAttribute(byId("whole"), "aria-pressed", String(state.wholeCircle));
    setAttribute(byId("felt"), "class", state.game?.tense ? "tense" : isMyMove() ? "due" : "");
  };
}
