// The seconds until the table rolls, for somebody who is away or by the turn timer.

let ticker = 0;

/** Call `count` now, and then as time passes; with null if nothing is counted.
 * @param {wire.GameView | null} game @param {(seconds: number | null) => void} count */
export function countDown(game, count) {
  clearInterval(ticker);
  const seconds = game?.grace ?? game?.timer ?? null;
  const until = Date.now() + (seconds ?? 0) * 1000;
  const tick = () => count(seconds === null ? null : Math.max(Math.ceil((until - Date.now()) / 1000), 0));
  tick();
  if (seconds !== null) ticker = setInterval(tick, 500);
}
