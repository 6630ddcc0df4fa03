// Making a move: Roll or a tap on the felt, a Wild's choice, and the line that says whose turn it is.

import { dealtIn, lineup } from "../board/seat_status.js";
import { avatar, die } from "../board/sprites.js";
import { button, byId, draw, el, enable, keyedList, setAttribute, show } from "../core/dom.js";
import { on } from "../core/events.js";
import { say, t } from "../core/i18n.js";
import { deliver } from "../core/socket.js";
import {
  actor,
  askedSeats,
  finishedEvening,
  isHost,
  isMyMove,
  isMyRoll,
  isPlaying,
  isRunning,
  isWindingDown,
  mine,
  ownSeats,
  players,
  setState,
  state,
  stepScene,
  usesRealDice,
} from "../core/state.js";
import { PACES, TUMBLE_MS } from "../show/timeline.js";
import { announce } from "../ui/announcer.js";
import { guard, HAND_OVER_MS, isGuarded } from "../ui/double_tap.js";
import { named, nameTag, span } from "../ui/names.js";
import { buzz, play } from "../ui/sound.js";

const FLICK_PX = 24;

const mayMove = () => isMyMove() && !state.behind && state.movedAt !== state.moment;

/** @param {wire.Roll | wire.Take} message */
function move(message) {
  if (!mayMove()) return;
  deliver(message);
  stepScene({ movedAt: state.moment, movedTime: performance.now() });
}

/** The dice tumble from now on, however long the table takes to answer. @param {boolean} tapped is false for a key */
export function tryToRoll(tapped = false) {
  if (!isMyRoll() || !mayMove()) return;
  const speed = PACES[state.table?.pace ?? "normal"];
  move({ type: "roll", turn: state.moment });
  // The sound is computed after the first frame of the motion has been drawn.
  const rattle = () => play("rattle", 0, { seconds: (TUMBLE_MS * speed) / 1000 });
  if (speed) requestAnimationFrame(() => setTimeout(rattle));
  if (tapped && mine().length > 1) guard(byId("roll"), HAND_OVER_MS);
}

/** Why the host cannot start yet, or "". @param {wire.TableView} table */
function whyNotYet({ seats, fewest_players }) {
  if (!isHost() || isRunning() || seats.length >= fewest_players) return "";
  if (fewest_players > 2) return t("Teams need at least 6 players, not {n}.", { n: seats.length });
  return state.together ? t("Add a player or a bot.") : t("Invite somebody, or add a bot.");
}

/** A device that cannot answer an offer is not asked to. @param {wire.GameView} game */
const gamePrompt = (game) => say(game.prompt, game.offer && !askedSeats().length ? [] : mine());

/** @param {wire.TableView} table */
function promptText(table) {
  if (state.game && isRunning()) {
    const late = ownSeats("in").length && !isPlaying() ? ` ${t("You are in the next game.")}` : "";
    return gamePrompt(state.game) + late;
  }
  if (whyNotYet(table)) return whyNotYet(table);
  if (isWindingDown()) return "";
  if (isHost() && table.left_out) return table.left_out;
  if (isHost() && dealtIn(table).length < table.fewest_players)
    return t("Too few players are in for a game.");
  if (table.result && (table.result.coming || isHost())) return table.result.coming;
  if (isHost() && dealtIn(table).length === 2 && !table.seats.some(({ bot }) => bot))
    return t("A game for two can end on its first roll. Add a bot or two?");
  return isHost() ? t("Everybody here? Off you go!") : t("Waiting for the host to start a game.");
}

function drawRoll() {
  const [roll, game, realDice, due] = [byId("roll"), state.game, usesRealDice(), isMyRoll()];
  const name = due && mine().length > 1 ? actor() : "";
  show(roll, mine().length && !realDice && (game || !isHost()));
  enable(roll, due && mayMove());
  // Roll is only moved out of sight, not hidden, so that it can keep the focus.
  const choosing = Boolean(game?.offer) || (isMyMove() && game?.phase === "wild");
  roll.classList.toggle("aside", !isRunning() || choosing);
  document.body.classList.toggle("choosing", choosing);
  draw(roll, name ? [avatar(name), span(t("Roll for {name}", { name }))] : [die("5"), span(t("Roll"))]);
  const title = `${due ? `${t("Your turn!")} ` : ""}Left Right Center`;
  if (document.title !== title) document.title = title;
}

const targets = () => (isMyMove() ? [...(state.game?.targets ?? [])].sort((a, b) => a - b) : []);

/** The button that takes a chip from `seat` at a Wild's choice. @param {number} seat */
function createTarget(seat) {
  const take = () => move({ type: "take", turn: state.moment, source: seat });
  const node = button([], take, { id: `take-${seat}`, class: "primary" });
  return {
    node,
    draw() {
      const [name, n] = [players()[seat], state.game?.chips[seat] ?? 0];
      setAttribute(node, "aria-label", t("Take from {name} ({n})", { name, n }));
      draw(node, [avatar(name), el("span", { class: "name" }, nameTag(name)), ` (${n})`]);
      enable(node, mayMove());
    },
  };
}

/** A tap or a flick on the table throws the waiting dice, and a tap on a player answers a Wild. */
function watchFelt() {
  const board = byId("board");
  /** Where the finger came down. @type {{x: number, y: number} | null} */
  let start = null;

  const throwDice = () => isGuarded(byId("roll")) || tryToRoll(true);

  board.addEventListener("click", (event) => {
    const place = /** @type {Element} */ (event.target).closest(".place");
    if (place?.matches(".target")) byId(`take-${place.getAttribute("data-seat")}`)?.click();
    else if (!place?.matches(".own")) throwDice();
  });

  byId("middle").addEventListener("pointerdown", ({ clientX: x, clientY: y }) => {
    start = isMyRoll() ? { x, y } : null;
  });

  board.addEventListener("pointerup", ({ clientX: x, clientY: y }) => {
    if (start && Math.hypot(x - start.x, y - start.y) > FLICK_PX) throwDice();
    start = null;
  });
}

export function mountRoll() {
  // When the choice changes, all its buttons are replaced, so that a second press cannot take from somebody else.
  const keyOf = (/** @type {number} */ seat) => `${seat} ${targets()}`;
  const drawTargets = keyedList(() => byId("targets"), createTarget, { keyOf });

  watchFelt();
  byId("roll").addEventListener("click", ({ detail }) => tryToRoll(detail > 0));
  on("scene", () => {
    drawRoll();
    drawTargets(targets());
  });
  on("error", () => setState({ movedAt: -1 }));
  // A held Enter would click again and again.
  byId("room").addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });

  return (/** @type {wire.TableView} */ table) => {
    draw(byId("prompt"), named(promptText(table)));
    draw(byId("lineup"), named(lineup(table)));
    // In the lobby, the reason takes the place of Start, so that Add bot does not move when Start appears.
    const reason = table.result ? "" : whyNotYet(table);
    byId("prompt").classList.toggle("unseen", reason !== "");
    draw(byId("not-yet"), reason ? [reason] : []);
    drawRoll();
    drawTargets(targets());
    byId("board").classList.toggle("throwable", isMyRoll());
    byId("targets").classList.toggle("many", targets().length > 4);
  };
}

/** Tells this device's player, once, that the game is waiting for them. */
export function mountTurnPrompt() {
  let prompted = "";

  on("shown", function promptPlayer({ update: { history: justConnected } }) {
    const { table, game } = state;
    const due = `${state.moment} ${actor()}`;
    if (table && justConnected && !isRunning() && !state.quickStart && !finishedEvening()) {
      const news = [...(table.evening?.greeting ?? []), ...(table.result?.headline ?? [])];
      announce(`${say(news, mine())} ${promptText(table)}`.trim());
    }
    if (!game || !isRunning() || state.behind) return;
    const isNewlyDue = (askedSeats().length > 0 || isMyMove()) && due !== prompted;
    if (justConnected || isNewlyDue) announce(gamePrompt(game));
    if (isNewlyDue && isMyMove() && !usesRealDice()) {
      play("turn", 0, { delay: 0.15 });
      buzz(80);
    }
    if (isNewlyDue) prompted = due;
  });
}
