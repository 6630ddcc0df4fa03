// Plays each update's beats on a table, with their motion and their sounds.

import { on, throwLater } from "../core/events.js";
import { hasThrown, mine, players, position, state, stepScene } from "../core/state.js";
import { eventsOf, pause, playUpdates } from "../core/updates.js";
import { play } from "../ui/sound.js";
import { celebrate, fly, keep, tick, toss } from "./flights.js";
import { after, beatsOf, flightsOf, PACES, TUMBLE_MS } from "./timeline.js";

/** @typedef {import("../board/geometry.js").Layout} Layout */
/** @typedef {import("./timeline.js").Beat} Beat */

const BEHIND_MS = 400; // An update that has waited this long is played faster, to catch up.
const CATCHING_UP = 0.6;

/** @param {number} seat */
const isOwn = (seat) => mine().includes(players()[seat]);

/** Where a sound comes from, between -1 on the left and 1 on the right. @param {Layout} layout @param {import("../core/state.js").Flight[0]} place */
const sideOf = (layout, place) => (typeof place === "number" ? (layout.seat(place).x - 50) / 50 : 0);

/**
 * @param {Layout} layout @param {Beat} beat @param {number} speed is the factor on the beat's times
 * @param {{tense: boolean, tumbled: number, roller: number}} roll
 */
function perform(layout, beat, speed, { tense, tumbled, roller }) {
  const ms = "ms" in beat ? beat.ms * speed : 0;
  const side = sideOf(layout, roller);
  if (beat.kind === "throw" && ms) {
    if (tense) play("drum", 0, { seconds: ms / 1000 });
    if (tumbled) return;
    play("rattle", side, { seconds: (TUMBLE_MS * speed) / 1000 });
    toss(layout, beat.seat, TUMBLE_MS * speed);
  } else if (beat.kind === "land") {
    play("land", side);
  } else if (beat.kind === "keep") {
    play("keep", side, { delay: ms / 2000 });
    keep(layout, beat.seat, ms);
  } else if (beat.kind === "leave") {
    fly(layout, beat.flight, ms);
  } else if (beat.kind === "arrive") {
    play(beat.flight[1] === "pot" ? "pot" : "chip", sideOf(layout, beat.flight[1]));
    tick(beat.flight[1]);
  } else if (beat.kind === "win") {
    const { winners, pot_winners, pot } = beat.won;
    // A screen that has no seat, such as the television, cheers for whoever wins.
    const ours = winners.some(isOwn) || !mine().length;
    play(ours ? "win" : "rivalWin", sideOf(layout, winners[0]));
    if (pot) play("sweep", sideOf(layout, pot_winners[0]), { seconds: 0.6, delay: 0.4 });
    celebrate(layout, layout.seat(winners[0]), ours);
    const share = Math.ceil(pot / pot_winners.length);
    const flights = pot_winners.flatMap((seat) => flightsOf(["pot", seat, share]));
    for (const [n, flight] of flights.entries()) fly(layout, flight, ms / 2, (ms * 0.4 * n) / flights.length);
  }
}

/** The sound of coming back, or of losing one's last chip. @param {Layout} layout @param {wire.Update} update @param {number[]} before */
function soundFortunes(layout, update, before) {
  const matters = (/** @type {number} */ seat) => isOwn(seat) || !mine().length;
  const back = eventsOf(update).find((event) => event.type === "returned");
  const out = before.findIndex((chips, seat) => chips && !update.game?.chips[seat] && matters(seat));
  if (update.game?.phase === "over") return;
  if (out >= 0) play("out", sideOf(layout, out));
  else if (back) play("back", sideOf(layout, back.seat));
}

/** @param {Layout} layout @param {wire.Update} update @param {number} waited */
async function animate(layout, update, waited) {
  const [{ table, game }, start] = [state, position()];
  if (!table || !game || !start) return;
  const speed = PACES[table.pace] * (game.tempo ?? 1) * (waited > BEHIND_MS ? CATCHING_UP : 1);
  // Whoever taps in real dice must never wait for the picture, so it is played over the new state.
  const real = Boolean(table.setup?.real_dice);
  const waits = speed > 0 && !real && !document.hidden;
  const tumbled = !waits ? Infinity : hasThrown() ? (performance.now() - state.movedTime) / speed : 0;
  const roll = { tense: waits && Boolean(game.tense), tumbled, roller: game.actor ?? 0 };
  const beats = beatsOf(update.lines, roll);
  if (!beats.length) return;
  let scene = { ...start, roller: state.roller, dice: state.dice };

  async function playBeats() {
    const began = performance.now();
    for (const [index, beat] of beats.entries()) {
      const early = began + beat.at * speed - performance.now();
      if (early > 0) await pause(early);
      scene = after(scene, beat);
      if (waits && beat.kind !== "end" && beats[index + 1].at > beat.at) stepScene({ scene, behind: true });
      // With no time between them, more than the first die and the win would only be noise.
      if (speed || beat.kind === "win" || (beat.kind === "land" && !beat.index))
        perform(layout, beat, speed, roll);
    }
    if (speed) soundFortunes(layout, update, game?.chips ?? []);
  }

  if (waits) await playBeats();
  else playBeats().catch(throwLater);
}

/** @param {Layout} layout */
export function startPlayback(layout) {
  playUpdates((update, waited) => animate(layout, update, waited));
  on("shown", function cheerPodium({ update, timely }) {
    if (!timely || !eventsOf(update).some((event) => event.type === "notice" && event.kind === "finished"))
      return;
    play("win");
    celebrate(layout, layout.dice(), true);
  });
}
