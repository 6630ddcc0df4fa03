// Ending a game early: seeing both splits, offering one, and answering.

import { avatar } from "../board/sprites.js";
import { button, byId, draw, el, enable, onClick, ornament, show } from "../core/dom.js";
import { on } from "../core/events.js";
import { say, t } from "../core/i18n.js";
import { deliver, send } from "../core/socket.js";
import { askedSeats, isPlaying, mine, players, render, state } from "../core/state.js";
import { named, nameTag, paragraph, sentences } from "../ui/names.js";
import { shutSheet } from "../ui/sheets.js";

// With more people than this round one phone, a button for each would push the amounts off the screen.
const MOST_BY_NAME = 3;

const maySplit = () => isPlaying() && !state.game?.offer;

/** @param {number} seat @param {boolean} agree */
const answer = (seat, agree) => deliver({ type: "answer", turn: state.moment, seat, agree });

/** A button that agrees for these seats. @param {(Node | string)[]} label @param {number[]} seats */
const agreement = (label, seats) =>
  button(label, () => seats.map((seat) => answer(seat, true)), { class: "primary" });

function drawOffer() {
  const game = state.game;
  show(byId("offer"), game?.offer);
  document.body.classList.toggle("offered", Boolean(game?.offer));
  if (!game?.offer) return;
  const { amounts = [], waiting = [], voices = [], margin } = game;
  const own = players().flatMap((name, seat) =>
    mine().includes(name) || voices[seat] === state.device ? [seat] : [],
  );
  const due = askedSeats();
  const voiceless = own.filter((seat) => waiting.includes(seat) && !due.includes(seat));
  const notes = voiceless.map((seat) =>
    t("Only the device that {name} played this game on can agree for that seat.", { name: players()[seat] }),
  );
  // A long list scrolls, so this device's own seats are put first in it.
  const many = amounts.length > 5;
  const shares = [...new Set([...(many ? own : []), ...amounts.keys()])].map((seat) => {
    const name = players()[seat];
    const consent = waiting.includes(seat) ? [] : [" ", ornament("✔")];
    const who = el("span", {}, avatar(name), " ", nameTag(name), ...consent);
    return el("li", {}, who, " ", el("b", {}, amounts[seat]));
  });
  draw(byId("offer-text"), [
    el("h2", {}, ...named(say(game.offer.slice(0, 1), mine()))),
    el("ul", { tabindex: 0, class: many ? "many" : "" }, ...shares),
    ...(margin ? [margin, ...notes] : notes).map(paragraph),
  ]);
  draw(byId("offer-buttons"), [
    ...(due.length > MOST_BY_NAME
      ? [agreement([t("We all agree")], due)]
      : due.map((seat) => agreement(named(t("Agree as {name}", { name: players()[seat] })), [seat]))),
    ...own.slice(0, 1).map((seat) => button([t("No, play on")], () => answer(due[0] ?? seat, false))),
  ]);
}

export function mountSplit() {
  const panel = /** @type {HTMLDetailsElement} */ (byId("split"));
  /** @type {wire.Reply | null} */
  let amounts = null;
  let asking = false;
  let refusedMoment = -1;

  panel.addEventListener("toggle", () => {
    refusedMoment = -1;
    render();
  });

  on("words", () => {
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

  on("change", function askForAmounts() {
    if (panel.open && state.game?.offer) shutSheet("score-sheet");
    panel.open = panel.open && maySplit() && !byId("score-sheet").hidden;
    const outdated = amounts === null || amounts.turn < state.moment;
    if (panel.open && outdated && !asking && refusedMoment !== state.moment)
      asking = send({ type: "ask", question: "split" });
  });

  return () => {
    const current = amounts?.turn === state.moment ? amounts : null;
    const lines = current?.phrases.map((phrase) => phrase.text) ?? [t("Working out the odds.")];
    show(panel, maySplit());
    sentences(byId("split-amounts"), panel.open ? lines : []);
    for (const id of ["split-equal", "split-fair"]) enable(byId(id), current);
    drawOffer();
  };
}
