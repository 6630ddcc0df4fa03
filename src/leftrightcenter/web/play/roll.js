// Making a move: Roll, a Wild's choice, and the line that says whose turn it is.

import { button, byId, draw, el, enable, isEnabled, onClick, show } from "../core/dom.js";
import { deliver, on } from "../core/socket.js";
import { named, nameTag } from "../ui/names.js";
import { animal, avatar, chip, die } from "../board/sprites.js";
import { site } from "../core/backend.js";
import {
  actor,
  isHost,
  isMyMove,
  isPlaying,
  isRunning,
  mine,
  players,
  render,
  state,
  watch,
} from "../core/state.js";
import { say, t } from "../core/i18n.js";

const roll = byId("roll");
let sentMoment = -1;

const mayMove = () => isMyMove() && !state.behind && sentMoment !== state.moment;

/** @param {wire.Roll | wire.Take} message */
function move(message) {
  if (!mayMove()) return;
  sentMoment = state.moment;
  deliver(message);
  byId("answer").classList.remove("lasting");
  render();
}

export function tryToRoll() {
  if (!roll.hidden && isEnabled(roll)) move({ type: "roll", turn: state.moment });
}

onClick("roll", tryToRoll);

// A held Enter would click again and again.
byId("room").addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});

on("error", () => {
  sentMoment = -1;
  render();
});

/** @param {wire.TableView} table */
function promptText(table) {
  if (state.game && isRunning()) {
    const late = mine().length && !isPlaying() ? ` ${t("You are in the next game.")}` : "";
    return say(state.game.prompt, mine()) + late;
  }
  if (isHost() && table.seats.length < 2)
    return site.local ? t("Add a player or a bot.") : t("Invite somebody, or add a bot.");
  if (table.result && (table.result.coming || isHost())) return table.result.coming;
  return isHost() ? t("Everybody here? Off you go!") : t("Waiting for the host to start a game.");
}

/** @param {wire.TableView} table */
function showRoll(table) {
  const game = state.game;
  const realDice = isRunning() && table.setup?.real_dice;
  const due = isMyMove() && !realDice && game?.phase !== "wild";
  const name = due && mine().length > 1 ? actor() : "";
  show(roll, mine().length && !realDice && (game || !isHost()));
  enable(roll, due && mayMove());
  // Focus rests on Roll even while the screen has no use for it.
  const choosing = Boolean(game?.offer) || (isMyMove() && game?.phase === "wild");
  roll.classList.toggle("aside", !isRunning() || choosing);
  document.body.classList.toggle("choosing", choosing);
  draw(roll, [name, animal(name)], () => [
    name ? avatar(name) : die("5"),
    el("span", {}, ...named(name ? t("Roll for {name}", { name }) : t("Roll"))),
  ]);
  document.body.classList.toggle("my-turn", isMyMove() && !realDice && !state.behind);
  document.title = `${due ? `${t("Your turn!")} ` : ""}Left Right Center`;

  const holder = mine().includes(actor()) ? actor() : mine()[0];
  const chips = game?.chips[players().indexOf(holder)] ?? 0;
  show(byId("hand"), isPlaying() && !realDice && !choosing);
  draw(byId("hand"), [animal(holder), chips], () => [
    avatar(holder),
    el("span", { class: "chips" }, ...Array.from({ length: Math.min(chips, 8) }, chip)),
    el("b", {}, String(chips)),
  ]);
}

function showTargets() {
  const game = state.game;
  const targets = game?.targets && isMyMove() ? [...game.targets].sort((a, b) => a - b) : [];
  const take = (/** @type {number} */ source) => () => move({ type: "take", turn: state.moment, source });
  draw(byId("targets"), targets, () =>
    targets.map((seat) => button([], take(seat), { id: `take-${seat}`, class: "primary" })),
  );
  byId("targets").classList.toggle("many", targets.length > 4);
  for (const seat of targets) {
    const [node, name, n] = [byId(`take-${seat}`), players()[seat], game?.chips[seat] ?? 0];
    node.setAttribute("aria-label", t("Take from {name} ({n})", { name, n }));
    draw(node, [name, n], () => [avatar(name), el("span", { class: "name" }, nameTag(name)), ` (${n})`]);
    enable(node, mayMove());
  }
}

watch((table) => {
  const text = promptText(table);
  draw(byId("prompt"), text, () => named(text));
  showRoll(table);
  showTargets();
});
