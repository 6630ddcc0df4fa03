// Whether the faces that fell in a game look like those of a fair die.

export const FACES = "LCRW.";
const RARITY = 1000;

/** How many sides of `die` show each of FACES. @param {string} die */
export const sidesOf = (die) => [...FACES].map((face) => die.split(face).length - 1);

/**
 * Whether a loaded die of unknown bias explains `counts` less than RARITY times as well as a fair one.
 * That ratio is a martingale, so fair dice reach it in at most one game in RARITY (Ville's inequality), however
 * often one looks, and though the dice decide when the game stops. A chi-squared test allows neither.
 * @param {string} die @param {number[]} counts
 */
export function isOrdinary(die, counts) {
  let [logRatio, seen] = [0, 0];
  sidesOf(die).forEach((sides, face) => {
    for (let i = 0; i < counts[face]; i++) logRatio += Math.log((sides + i) / (6 + seen++) / (sides / 6));
  });
  return logRatio < Math.log(RARITY);
}
