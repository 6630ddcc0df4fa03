// The television's seats, each with its picture, name and chips.

import { put } from "../board/geometry.js";
import { seatParts, statusOf } from "../board/seat_status.js";
import { stacks } from "../board/sprites.js";
import { byId, draw, el, keyedList, prefersStillness, setAttribute, setText } from "../core/dom.js";
import { on } from "../core/events.js";
import { finishedEvening, isRunning, render } from "../core/state.js";
import { nameTag } from "../ui/names.js";
import { fit } from "./fit_text.js";
import { cards, circle, isCrowd, screenAspect, TELEVISION } from "./layout.js";

/** @param {string} name */
export const nameBox = (name) => el("span", { class: "name fit" }, nameTag(name));

/** A first game that was called off leaves nothing to show but the seats. @param {wire.TableView} table */
export function screenOf(table) {
  if (isRunning()) return "game";
  return finishedEvening() ? "evening" : table.result && table.evening ? "result" : "lobby";
}

/** A newcomer's seat pops in. @param {import("../board/seat_status.js").SeatStatus} first */
function createSeat({ name }) {
  const [node, count] = [el("li"), el("b", { class: "count" })];
  const pile = el("span", { class: "pile", "aria-hidden": "true" });
  const { picture, badge, side, thrown, drawSeat } = seatParts(node, "seat", (status) => {
    put(node, TELEVISION.seat(status.seat));
    draw(pile, isRunning() && !isCrowd() ? stacks(status.pile, 2) : []);
    setText(count, isRunning() ? String(status.chips) : "");
  });
  node.append(picture, side, nameBox(name), badge, thrown, pile, count);
  node.animate({ transform: ["scale(0)", "scale(1.15)", "none"] }, prefersStillness() ? 0 : 450);
  return { node, draw: drawSeat };
}

function sizeCards() {
  const [{ width, height, right }, { style }] = [cards(circle().length), document.body];
  style.setProperty("--across", `${width}vw`);
  style.setProperty("--down", `${height}vh`);
  style.setProperty("--flank", right ? "var(--across)" : "1vw");
}

export function mountTvSeats() {
  const drawList = keyedList(() => byId("circle"), createSeat, { keyOf: ({ name }) => name });
  const seats = (/** @type {wire.TableView} */ table) =>
    circle().map((name, seat) => statusOf(table, name, seat, isRunning()));

  function measure() {
    screenAspect.value = innerWidth / innerHeight;
    render();
  }

  measure();
  addEventListener("resize", measure);
  on("drawn", () => requestAnimationFrame(() => fit(document.querySelectorAll(".fit"))));
  on("scene", ({ table }) => drawList(seats(table)));

  return (/** @type {wire.TableView} */ table) => {
    setAttribute(document.body, "data-screen", screenOf(table));
    setAttribute(document.body, "data-layout", isCrowd() ? "crowd" : "oval");
    if (isCrowd()) sizeCards();
    drawList(seats(table));
  };
}
