// Ending a game early: seeing both splits, offering one, and answering.

import { button, byId, draw, el, enable, onClick, show } from "../core/dom.js";
import { deliver, on, send } from "../core/socket.js";
import { named, nameTag, sentences } from "../ui/names.js";
import { avatar } from "../board/sprites.js";
import { shutSheet } from "../ui/sheets.js";
import { askedSeats, isPlaying, mine, players, render, state, watch } from "../core/state.js";
import { say, t } from "../core/i18n.js";

const MOST_BY_NAME = 3; // with more people round one phone, their buttons would push the amounts off the screen

const panel = /** @type {HTMLDetailsElement} */ (byId("split"));
/** @type {wire.Reply | null} */
let amounts = null;
let asking = false;
let refusedMoment = -1;

panel.addEventListener("toggle", () => {
  refusedMoment = -1;
  render();
});

document.addEventListener("words", () => {
  amounts = null;
});

on("welcome", () => {
  asking = false;
});

on("reply", (reply) => {
  if (reply.question !== "split") return;
  [amounts, asking] = [reply, false];
  render();
});

on("error", ({ request }) => {
  if (request === "split") [asking, refusedMoment] = [false, state.moment];
});

for (const kind of /** @type {const} */ (["equal", "fair"])) {
  onClick(`split-${kind}`, () => amounts && send({ type: "propose", kind, turn: amounts.turn }));
}

function showAmounts() {
  const open = isPlaying() && !state.game?.offer;
  if (panel.open && state.game?.offer) shutSheet("score-sheet");
  show(panel, open);
  panel.open = panel.open && open && !byId("score-sheet").hidden;
  const current = amounts !== null && amounts.turn === state.moment;
  const outdated = amounts === null || amounts.turn < state.moment;
  if (panel.open && outdated && !asking && refusedMoment !== state.moment)
    asking = send({ type: "ask", question: "split" });
  const lines =
    current && amounts ? amounts.phrases.map((phrase) => phrase.text) : [t("Working out the odds.")];
  sentences(byId("split-amounts"), panel.open ? lines : []);
  for (const id of ["split-equal", "split-fair"]) enable(byId(id), current);
}

function showOffer() {
  const game = state.game;
  const own = players().flatMap((name, seat) =>
    mine().includes(name) || game?.voices?.[seat] === state.device ? [seat] : [],
  );
  const answer = (/** @type {number} */ seat, /** @type {boolean} */ agree) => () =>
    deliver({ type: "answer", turn: state.moment, seat, agree });
  show(byId("offer"), game?.offer);
  if (!game?.offer) return;
  const due = askedSeats();
  const [title, amounts] = [say(game.offer.slice(0, 1), mine()), game.amounts ?? []];
  // A long list scrolls, so there this device's own come first.
  const many = amounts.length > 5;
  const order = [...new Set([...(many ? own : []), ...amounts.keys()])];
  const share = (/** @type {string} */ name, /** @type {number} */ seat) =>
    el("li", {}, el("span", {}, avatar(name), " ", nameTag(name)), " ", el("b", {}, amounts[seat]));
  draw(byId("offer-text"), [title, amounts, players(), own], () => [
    el("h2", {}, ...named(title)),
    el(
      "ul",
      { tabindex: 0, class: many ? "many" : "" },
      ...order.map((seat) => share(players()[seat], seat)),
    ),
  ]);
  draw(byId("offer-buttons"), [due, own], () => [
    ...(due.length > MOST_BY_NAME
      ? [button([t("We all agree")], () => due.map((seat) => answer(seat, true)()), { class: "primary" })]
      : due.map((seat) =>
          button(named(t("Agree as {name}", { name: players()[seat] })), answer(seat, true), {
            class: "primary",
          }),
        )),
    ...own.slice(0, 1).map((seat) => button([t("No, play on")], answer(due[0] ?? seat, false))),
  ]);
}

watch(() => {
  showAmounts();
  showOffer();
});
