// The middle of the television: the invitation, the dice and the pot, the last few players, and the winner.

import { spaced } from "../core/table_code.js";
import { countDown } from "../ui/countdown.js";
import { byId, draw, el, fill, setText, show } from "../core/dom.js";
import { on } from "../core/socket.js";
import { named } from "../ui/names.js";
import { pace, pause, SHOW_MS } from "../core/updates.js";
import { animal, avatar, die, stacks } from "../board/sprites.js";
import { chosen, followNetwork, qrCode } from "../lobby/addresses.js";
import { actor, isRunning, players, render, state, watch } from "../core/state.js";
import { nameBox } from "./seats.js";
import { say, t, tn } from "../core/i18n.js";

const FINALISTS = 3;
const NUDGE_MS = 4000;
/** What follows from a roll is seen at the seats. */
const UNTOLD = ["skipped", "returned", "knockedout", "notice"];

let nudgeTimer = 0;
/** The game as last shown. @type {wire.GameView | null} */
let shown = null;

/** @param {string} id @param {string} text */
const write = (id, text) => draw(byId(id), text, () => [el("span", {}, ...named(text))]);

/** @param {wire.Line[]} lines */
const hasDice = (lines) => lines.some(({ event }) => ["rolled", "threw"].includes(event.type));

/** @param {wire.Line[]} lines */
function showDice(lines, ms = 0) {
  for (const { event } of lines) {
    const faces = event.type === "rolled" ? event.faces : event.type === "threw" ? String(event.pips) : "";
    if (faces || ["began", "undone"].includes(event.type)) fill(byId("dice"), [...faces].map(die));
    for (const node of faces && ms ? byId("dice").children : [])
      node.animate?.(
        { transform: ["rotate(-400deg) scale(0.3)", "none"] },
        { duration: ms, easing: "ease-out" },
      );
  }
}

pace(
  async ({ lines }) => {
    if (!state.table || !hasDice(lines)) return;
    const ms = state.table.setup?.real_dice ? 0 : SHOW_MS[state.table.pace];
    write("last", "");
    showDice(lines, matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : ms / 2);
    if (ms) await pause(ms);
  },
  ({ lines }, timely) => {
    if (!timely || !hasDice(lines)) showDice(lines);
    const line = lines.filter(({ event, phrases }) => phrases.length && !UNTOLD.includes(event.type)).pop();
    if (line) write("last", say(line.phrases.slice(0, 1), []));
    render();
  },
);

on("nudged", () => {
  byId("roller").classList.add("nudged");
  clearTimeout(nudgeTimer);
  nudgeTimer = setTimeout(() => byId("roller").classList.remove("nudged"), NUDGE_MS);
});

/** @param {wire.TableView} table */
function showInvitation(table) {
  const place = chosen();
  show(byId("invitation"), place && !table.locked);
  if (!place) return;
  if (byId("qr").getAttribute("src") !== qrCode(place)) byId("qr").setAttribute("src", qrCode(place));
  setText(byId("table-code"), spaced(state.code));
  setText(byId("address"), new URL(place.url).host);
}

/** @param {wire.TableView} table @param {wire.GameView} game */
function showGame(table, game) {
  const holders = players().flatMap((name, seat) =>
    game.chips[seat] ? [{ name, chips: game.chips[seat] }] : [],
  );
  const finale = holders.length <= FINALISTS && holders.length < players().length && game.phase !== "rolloff";
  const finalists = finale ? holders : [];
  byId("game").classList.toggle("finale", finale);
  byId("game").classList.toggle("tense", Boolean(game.can_end));
  write("roller", `${actor() && animal(actor())} ${say(game.prompt, [])}`);
  draw(byId("finalists"), [finalists, actor()], () =>
    finalists.map(({ name, chips }) =>
      el(
        "div",
        { class: name === actor() ? "turn" : "" },
        avatar(name),
        nameBox(name),
        el("b", {}, String(chips)),
      ),
    ),
  );
  const reserve = table.setup?.rules.reserve !== null;
  const count = game.pot + game.reserve;
  draw(byId("purse"), [count, game.worth, reserve], () => [
    el("span", { class: "coins", "aria-hidden": "true" }, ...stacks(count, 5)),
    el("span", { class: "fit" }, `${reserve ? t("Reserve") : t("Pot")}: ${game.worth ?? count}`),
  ]);
  const prize = table.plan.prize ? table.terms.filter((line) => line.includes(table.plan.prize ?? "")) : [];
  const left = t("Still in: {n} of {all}", { n: holders.length, all: players().length });
  const stand = game.can_end ? [t("This roll can end it!")] : game.phase === "rolloff" ? [] : [left];
  write("standing", [...stand, ...prize.slice(0, 1)].join(" · "));
}

/** @param {wire.ResultView} result */
function showWinner({ headline, champions, gains }) {
  const best = gains.filter(({ sign, text }) => sign > 0 && text === gains[0].text);
  const lines = [
    ...headline.map((phrase) => phrase.text),
    ...(best.length === 1 ? [`${best[0].name}: ${best[0].text}`] : []),
  ];
  draw(byId("champions"), champions.map(animal), () => [
    ...(champions.length ? [el("span", {}, "🏆")] : []),
    ...champions.slice(0, champions.length > FINALISTS ? 0 : FINALISTS).map(avatar),
  ]);
  draw(byId("tidings"), lines, () => lines.map((line) => el("p", {}, ...named(line))));
}

followNetwork(render);

watch((table) => {
  if (state.game !== shown) countDown(state.game, (n) => setText(byId("clock"), n === null ? "" : `⏱ ${n}`));
  shown = state.game;
  showInvitation(table);
  setText(byId("company"), tn("{n} player", "{n} players", table.seats.length));
  write("terms", [...(table.locked ? [t("The table is locked.")] : []), ...table.terms].join(" "));
  if (state.game && isRunning()) showGame(table, state.game);
  else if (table.result) showWinner(table.result);
});
