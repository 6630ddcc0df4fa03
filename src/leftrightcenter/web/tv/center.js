// The middle of the television: the invitation, the dice and the pot, the last few players, and the winner.

import { animal, avatar, die, stacks } from "../board/sprites.js";
import { byId, draw, el, setAttribute, setText, show, prefersStillness } from "../core/dom.js";
import { on } from "../core/events.js";
import { say, t, tn } from "../core/i18n.js";
import { actor, isRunning, players, setState, state } from "../core/state.js";
import { spaced } from "../core/table_code.js";
import { diceOf, eventsOf, pause, playUpdates, SHOW_MS } from "../core/updates.js";
import { chosenAddress, followNetwork, qrCode } from "../lobby/addresses.js";
import { countDown } from "../ui/countdown.js";
import { named, sentences } from "../ui/names.js";
import { nameBox } from "./seats.js";

const FINALISTS = 3;
const NUDGE_MS = 4000;
/** These events get no line of their own, since the seats show what follows from a roll. */
const UNTOLD = ["skipped", "returned", "knockedout", "notice"];

/** @param {string} id @param {string} text */
const write = (id, text) => draw(byId(id), [el("span", {}, ...named(text))]);

/** @param {wire.Update} update */
async function animate(update) {
  const dice = eventsOf(update).flatMap(diceOf);
  if (!state.table || !dice.length) return;
  const ms = state.table.setup?.real_dice ? 0 : SHOW_MS[state.table.pace];
  if (!ms) return;
  write("last", "");
  setState({ dice });
  const frames = { transform: ["rotate(-400deg) scale(0.3)", "none"] };
  for (const node of prefersStillness() ? [] : byId("dice").children)
    node.animate?.(frames, { duration: ms / 2, easing: "ease-out" });
  await pause(ms);
}

/** @param {wire.TableView} table */
function drawInvitation(table) {
  const address = chosenAddress();
  show(byId("invitation"), address && !table.locked);
  if (!address) return;
  setAttribute(byId("qr"), "src", qrCode(address));
  setText(byId("table-code"), spaced(state.code));
  setText(byId("address"), new URL(address.url).host);
}

/** @param {wire.TableView} table @param {wire.GameView} game */
function drawGame(table, game) {
  const holders = players().flatMap((name, seat) =>
    game.chips[seat] ? [{ name, chips: game.chips[seat] }] : [],
  );
  const finale = holders.length <= FINALISTS && holders.length < players().length && game.phase !== "rolloff";
  const finalists = finale ? holders : [];
  byId("game").classList.toggle("finale", finale);
  byId("game").classList.toggle("tense", Boolean(game.can_end));
  write("roller", `${actor() && animal(actor())} ${say(game.prompt, [])}`);
  draw(
    byId("finalists"),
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
  draw(
    byId("dice"),
    state.dice.map(({ face }) => die(face)),
  );
  const reserve = table.setup?.rules.reserve !== null;
  const count = game.pot + game.reserve;
  draw(byId("purse"), [
    el("span", { class: "coins", "aria-hidden": "true" }, ...stacks(count, 5)),
    el("span", { class: "fit" }, `${reserve ? t("Reserve") : t("Pot")}: ${game.worth ?? count}`),
  ]);
  const prize = table.plan.prize ? table.terms.filter((line) => line.includes(table.plan.prize ?? "")) : [];
  const left = t("Still in: {n} of {all}", { n: holders.length, all: players().length });
  const stand = game.can_end ? [t("This roll can end it!")] : game.phase === "rolloff" ? [] : [left];
  write("standing", [...stand, ...prize.slice(0, 1)].join(" · "));
}

/** @param {wire.ResultView} result */
function drawWinner({ headline, champions, gains }) {
  const best = gains.filter(({ sign, text }) => sign > 0 && text === gains[0].text);
  const lines = [
    ...headline.map((phrase) => phrase.text),
    ...(best.length === 1 ? [`${best[0].name}: ${best[0].text}`] : []),
  ];
  draw(byId("champions"), [
    ...(champions.length ? [el("span", {}, "🏆")] : []),
    ...champions.slice(0, champions.length > FINALISTS ? 0 : FINALISTS).map(avatar),
  ]);
  sentences(byId("tidings"), lines);
}

export function mountTvCenter() {
  let nudgeTimer = 0;

  playUpdates(animate);
  followNetwork();
  countDown((n) => setText(byId("clock"), n === null ? "" : `⏱ ${n}`));

  on("shown", function showLastEvent({ update: { lines } }) {
    const line = lines.filter(({ event, phrases }) => phrases.length && !UNTOLD.includes(event.type)).pop();
    if (line) write("last", say(line.phrases.slice(0, 1), []));
  });

  on("nudged", () => {
    byId("roller").classList.add("nudged");
    clearTimeout(nudgeTimer);
    nudgeTimer = setTimeout(() => byId("roller").classList.remove("nudged"), NUDGE_MS);
  });

  return (/** @type {wire.TableView} */ table) => {
    drawInvitation(table);
    setText(byId("company"), tn("{n} player", "{n} players", table.seats.length));
    write("terms", [...(table.locked ? [t("The table is locked.")] : []), ...table.terms].join(" "));
    if (state.game && isRunning()) drawGame(table, state.game);
    else if (table.result) drawWinner(table.result);
  };
}
