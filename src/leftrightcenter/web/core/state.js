// The state that the page's features share, and the only place where it changes.
// It trails the server while dice are tumbling; core/updates.js feeds it.

import { emit } from "./events.js";
import { recall } from "./storage.js";
import { drawFrame, forbidInFrame } from "./views.js";

/** Chips on their way: from where, to where, and how many. @typedef {wire.Transfer} Flight */
/** A die on the table, with the chip that it moved. Its face is "" until it has landed. @typedef {{face: string, flight?: Flight}} Die */
/** The chips on the table. `takers` are the seats that the pot has gone to. @typedef {{chips: number[], pot: number, reserve: number, winners: number[], takers: number[]}} Position */
/** The table in the middle of a roll. @typedef {Position & {roller: number, dice: Die[]}} Scene */
/** An address at which phones may reach the server. @typedef {{url: string, adapter?: string, doubt?: string | null}} Address */

const current = {
  code: "",
  device: "",
  /** @type {string | null} */ invitation: null,
  /** How the server's tunnel is doing, if it has one. @type {wire.Tunnel | null} */ tunnel: null,
  /** Whether this is the page of whoever runs the server. */ operator: false,
  /** Whether they have stopped it from here. */ stopped: false,
  /** Whether the server can be reached. */ online: false,

  /** @type {wire.TableView | null} */ table: null,
  /** @type {wire.GameView | null} */ game: null,
  /** The number of the last change to what can be done next. On the wire it is `turn`. */ moment: 0,
  /** Whether the server has sent more than is shown yet. */ behind: false,
  /** The moment for which this device has already sent its move. */ movedAt: -1,
  /** When it did, by `performance.now`. */ movedTime: 0,
  /** @type {Die[]} */ dice: [],
  /** The seat that threw them. */ roller: 0,
  /** @type {Scene | null} */ scene: null,
  /** The throws of the roll-off that ended the last game. @type {wire.Throw[]} */ lastThrows: [],
  /** The seats that the last game's pot went to. @type {number[]} */ potWinners: [],
  /** The seat that came back into play with the last roll, or -1. */ returnedSeat: -1,

  /** Each seat's chance in words, if the table shows them. @type {string[]} */ chances: [],
  /** How long the next game will take, in words. @type {string[]} */ duration: [],
  /** Whether that is long enough to warn of. */ longGame: false,
  /** How the chances moved during the game that has just ended. @type {wire.Reply | null} */ chart: null,
  /** The server's addresses, once it has told them. @type {{places: Address[], roaming: boolean, doubts: Record<string, string>} | null} */
  network: null,
  /** Whether the page only seems to be on the server's computer, as through a container's port. */
  forwarded: false,

  /** Whether Play now has been pressed, and its game has yet to start. */ quickStart: false,
  /** Whether this table was opened for people who share this device. */ together: false,
  /** Whether this device has chosen only to watch. The television never changes it. */ watching: true,
  /** Whether this device is on its way to a seat. */ wantsSeat: false,
  /** The size of the board, in pixels. */ board: { width: 300, height: 300 },
  /** Whether the player has asked to see every seat of a crowded table. */ wholeCircle: false,
  preferences: {
    language: recall("language", ""),
    theme: recall("theme", ""),
    sound: true,
    speak: recall("speak", false),
    brief: recall("brief", false),
    everyRoll: recall("everyRoll", false),
    keys: recall("keys", true),
    muteChat: recall("muteChat", false),
    muteReactions: recall("muteReactions", false),
  },
};

/** @type {Readonly<typeof current>} */
export const state = current;

/** @param {Partial<typeof current>} changes */
export function setState(changes) {
  forbidInFrame("change the state");
  Object.assign(current, changes);
  render();
}

/**
 * Change the state for one step of a roll. Only the listeners for "scene" draw it, since all the views together
 * would take longer than a frame on a slow phone.
 * @param {Partial<Pick<typeof current, "scene" | "behind" | "movedAt" | "movedTime">>} changes
 */
export function stepScene(changes) {
  forbidInFrame("change the state");
  Object.assign(current, changes);
  if (state.table) emit({ type: "scene", table: state.table });
}

/** Run the controllers and the views. A feature calls this when one of its own variables has changed. */
export function render() {
  forbidInFrame("ask to be drawn again");
  if (state.table) drawFrame(state.table);
}

export const isHost = () => state.table?.host === state.device;

export const isOwner = () => state.table?.owner === state.device;

export const isRunning = () => state.game !== null && state.game.actor !== null;

/** @param {{standings: wire.Standing[]}} table */
export const isInMatch = ({ standings }) => standings.some((row) => row.match_wins !== null);

/** The evening, while its podium is shown. */
export function finishedEvening() {
  const evening = state.table?.evening;
  return evening?.finished && !evening.past ? evening : null;
}

/** Whether the evening is finished, and nobody has yet agreed to a stake for another. Until then nobody is asked to. */
export const isWindingDown = () =>
  finishedEvening() !== null &&
  !(state.table?.ante_key && state.table.seats.some(({ bot, next_game }) => !bot && next_game === "in"));

/** @param {(seat: wire.SeatView) => boolean} test */
export const namesWhere = (test, table = state.table) =>
  (table?.seats ?? []).filter(test).map(({ name }) => name);

export const seatNames = () => namesWhere(() => true);

/** Whether somebody sits here who is on another device. */
export const hasCompany = () => namesWhere(({ bot, device }) => !bot && device !== state.device).length > 0;

/** The names whose seats this device holds. */
export const mine = (table = state.table) => namesWhere(({ device }) => device === state.device, table);

/** The name of this device's player, or "" unless it holds exactly one seat. */
export const soleName = () => (mine().length === 1 ? mine()[0] : "");

/** Whether the form for taking a seat is shown. A host without a seat is not asked for a name until they want one. */
export const isJoining = () => !mine().length && !state.watching && (state.wantsSeat || !isHost());

/** Those of this device's names that have this part in the next game. @param {wire.SeatView["next_game"]} part */
export const ownSeats = (part, table = state.table) =>
  namesWhere(({ device, next_game }) => device === state.device && next_game === part, table);

/** The players of the current or last game, by seat. */
export const players = () => state.table?.setup?.names ?? [];

export const isPlaying = () => isRunning() && players().some((name) => mine().includes(name));

/** The name of the player whom a line is about, or "". @param {wire.Line} line */
export const nameIn = ({ event }) => ("seat" in event ? players()[event.seat ?? 0] : "");

/** The name of whoever must move, unless an offer holds up play. */
export function actor() {
  const game = state.game;
  return game && game.actor !== null && !game.offer ? players()[game.actor] : "";
}

/** @param {string} name */
export const seatOf = (name) => state.table?.seats.find((seat) => seat.name === name);

export const isMyMove = () => Boolean(state.game?.movers?.includes(state.device));

export const usesRealDice = () => isRunning() && Boolean(state.table?.setup?.real_dice);

export const isMyRoll = () => isMyMove() && !usesRealDice() && state.game?.phase !== "wild";

/** Whether this device has thrown the dice, and they have not landed yet. */
export const hasThrown = () => isMyRoll() && state.online && state.movedAt === state.moment;

/** The chips as they are to be shown just now, or null before the first game. @returns {Position | null} */
export function position() {
  const { scene, game } = state;
  if (scene || !game) return scene;
  const { chips, pot, reserve, winners = [] } = game;
  return { chips, pot, reserve, winners, takers: winners.length ? state.potWinners : [] };
}

/** The seats for which this device has yet to answer an offer. */
export const askedSeats = () =>
  (state.game?.waiting ?? []).filter((seat) => state.game?.voices?.[seat] === state.device);
