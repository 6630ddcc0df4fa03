// The table as this page now shows it, which trails the server while dice are tumbling.

export const state = {
  code: "",
  device: "",
  /** @type {string | null} */ invitation: null,
  /** @type {wire.TableView | null} */ table: null,
  /** @type {wire.GameView | null} */ game: null,
  /** The number of the last change to what can be done next. On the wire it is `turn`. */ moment: 0,
  /** Whether the server can be reached. */ online: false,
  /** Whether the server has sent more than is shown yet. */ behind: false,
  /** Each seat's chance in words, where the table shows them. @type {string[]} */ chances: [],
};

/** @type {((table: wire.TableView) => void)[]} */
const views = [];

/** Have `view` called whenever anything may have changed. @param {(table: wire.TableView) => void} view */
export const watch = (view) => views.push(view);

export function render() {
  const table = state.table;
  if (table) for (const view of views) view(table);
}

export const isHost = () => state.table?.host === state.device;

export const isRunning = () => state.game !== null && state.game.actor !== null;

/** The names whose seats this device holds. */
export const mine = () =>
  (state.table?.seats ?? []).filter((seat) => seat.device === state.device).map((seat) => seat.name);

/** The players of the current or last game, by seat. */
export const players = () => state.table?.setup?.names ?? [];

export const isPlaying = () => isRunning() && players().some((name) => mine().includes(name));

/** The name of whoever must move, unless an offer holds up play. */
export function actor() {
  const game = state.game;
  return game && game.actor !== null && !game.offer ? players()[game.actor] : "";
}

/** @param {string} name */
export const seatOf = (name) => state.table?.seats.find((seat) => seat.name === name);

export const isMyMove = () => Boolean(state.game?.movers?.includes(state.device));

/** The seats for which this device has yet to answer an offer. */
export const askedSeats = () =>
  (state.game?.waiting ?? []).filter((seat) => state.game?.voices?.[seat] === state.device);
