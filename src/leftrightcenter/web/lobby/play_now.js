// Play now: a game against bots in one tap, at this device's own bot table if it has one.

import { field, onClick } from "../core/dom.js";
import { go, isConnecting, isGone } from "../core/door.js";
import { on } from "../core/events.js";
import { t } from "../core/i18n.js";
import { afterDelivery, deliver, send } from "../core/socket.js";
import { isHost, isRunning, mine, ownSeats, setState, state } from "../core/state.js";
import { remember } from "../core/storage.js";
import { botTableOf, noteKind } from "./recent_tables.js";

const QUICK_BOTS = 3;

const player = () => remember("name", field("name").value).trim() || t("Player");

/** At a new table, seat the bots. At one's own, go on with its game or start the next. */
function playBots() {
  const { seats = [] } = state.table ?? {};
  // Somebody may have sat down here meanwhile, and no game is started for them unasked.
  const alone = seats.filter(({ bot }) => !bot).length <= 1;
  setState({ quickStart: !isRunning() && isHost() && alone && ownSeats("in").length === mine().length });
  if (!state.quickStart) return;
  noteKind("bots");
  for (let bot = 0; seats.length === 1 && bot < QUICK_BOTS; bot++) send({ type: "add_bot", named: true });
  afterDelivery(() => deliver({ type: "start", turn: state.moment }, () => setState({ quickStart: false })));
}

export function mountPlayNow() {
  onClick("play-now", () => {
    if (isConnecting()) return;
    setState({ quickStart: true });
    go(botTableOf(player()), player(), playBots);
  });

  // If one's own bot table has gone, Play now opens another.
  on("error", ({ code }) => state.quickStart && isGone(code) && go("", player(), playBots));
}
