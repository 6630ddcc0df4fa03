// The round table. It is a picture: all that it shows is also in words elsewhere on the page.

import { byId, draw, el, onClick, setText, show } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { actor, isMyMove, isRunning, mine, seatOf, setState, state } from "../core/state.js";
import { angles, at, chipsPlaceOf, DICE, gaps, isCrowded, placeOf, put, scale, seated } from "./geometry.js";
import { comingBack, roundText } from "./headline.js";
import { layOut } from "./labels.js";
import { avatar, die, lookOf, pointingDie, stacks } from "./sprites.js";

// These lengths are in percent of the board.
const MIDDLE = { x: 50, y: 50, width: 39, height: 38 };
const EM = 4;
const DIE_STEP = 13;

const LARGE_BOARD_PX = 480;

/** Whether the pot has gone to the winners of a finished game. */
const isSwept = () => !isRunning() && Boolean(state.game?.winners?.length) && state.potWinners.length > 0;

/** @param {wire.TableView} table */
const rulesOf = (table) => (state.game && table.setup ? table.setup : table.plan).rules;

/** @param {wire.TableView} table @param {string} name @param {number} seat */
function describe(table, name, seat) {
  const game = state.game;
  const chips = game ? game.chips[seat] : table.plan.rules.chips;
  const holder = seatOf(name);
  const team = game && table.setup ? table.setup.teams[seat] : table.seats[seat].team;
  const taken = game && isSwept() && state.potWinners.includes(seat) ? game.pot : 0;
  const marks = {
    own: mine().includes(name),
    turn: name === actor(),
    empty: chips + taken === 0 && !game?.winners?.includes(seat),
    winner: game?.winners?.includes(seat),
    target: isMyMove() && game?.targets?.includes(seat),
    [`team-${team}`]: team,
    back: name === comingBack(),
    away: holder && !holder.bot && !holder.present,
  };
  return {
    name,
    seat,
    chips,
    pile: chips + taken,
    look: lookOf(name),
    classes: Object.entries(marks).flatMap(([mark, on]) => (on ? [mark] : [])),
    team: ["", "▲", "■"][team],
    badge: marks.winner ? "👑" : marks.target ? "👉" : marks.away ? "💤" : "",
    chance: table.show_odds && isRunning() ? (state.chances[seat] ?? "") : "",
  };
}

/** @typedef {ReturnType<typeof describe>} About */

/** @param {About} about */
function place({ name, seat, chips, pile, classes, team, badge, chance }) {
  const person = el(
    "div",
    { class: ["place", ...classes].join(" "), "data-seat": seat },
    avatar(name),
    el("b", { class: "count" }, String(chips)),
    el("span", { class: "badge" }, badge),
    el("span", { class: "side" }, team),
    el("span", { class: "chance" }, chance),
  );
  const heap = el("div", { class: "pile" }, ...stacks(pile, scale().stacks));
  return [put(heap, chipsPlaceOf(seat)), put(person, placeOf(seat))];
}

/** The seats that a close-up leaves out. @param {ReturnType<typeof gaps>[number]} gap */
const others = ({ seats, angle }) => put(el("b", { class: "others" }, `+${seats.length}`), at(angle));

/** @param {About[]} drawn @param {typeof layOut} arrange */
function nameTags(drawn, arrange) {
  const { face, letter, stacks } = scale();
  if (!letter) return [];
  const rest = gaps().map(({ angle }) => ({ ...at(angle), width: face * 0.9, height: face * 0.5 }));
  // A seat's box holds its count and its badges too, so none of them can cover a name.
  const seats = drawn.map(({ seat }) => ({ ...placeOf(seat), width: face * 1.2, height: face }));
  const piles = drawn.map(({ seat }) => ({
    ...chipsPlaceOf(seat),
    width: face * 0.3 * stacks,
    height: face * 0.4,
  }));
  const tags = arrange(
    drawn.map(({ name }) => name),
    seats,
    [MIDDLE, ...piles, ...rest],
    letter,
  );
  return drawn.flatMap(({ classes, look }, index) => {
    const tag = tags[index];
    if (!tag) return [];
    const node = el("bdi", { class: ["tag", ...classes].join(" ") }, tag.lines.join("\n"));
    node.style.width = `${tag.width}%`;
    node.style.setProperty("--tint", look.color);
    return [put(node, tag)];
  });
}

/** @param {wire.TableView} table @param {typeof layOut} arrange */
function drawSeats(table, arrange) {
  const [{ face, letter }, drawn] = [scale(), angles()];
  const seats = seated().flatMap((name, seat) => (drawn.has(seat) ? [describe(table, name, seat)] : []));
  byId("places").style.fontSize = `${face / 3.5 / EM}em`;
  byId("tags").style.fontSize = `${letter / EM}em`;
  draw(byId("places"), [...seats.flatMap(place), ...gaps().map(others)]);
  draw(byId("tags"), nameTags(seats, arrange));
}

/** A die that passed a chip points at whoever got it, wherever on this screen they sit. */
function dice() {
  if (!state.game) return [..."LCR"].map(die);
  return state.dice.map(({ face, toward }, index, all) => {
    if (toward === undefined) return die(face);
    const { x, y } = placeOf(toward);
    const from = DICE.x + DIE_STEP * (index - (all.length - 1) / 2);
    return pointingDie(face, Math.atan2(y - DICE.y, x - from));
  });
}

/** The pot is a bowl of gold. A reserve is a rack of silver, with its name on it. @param {wire.TableView} table */
function drawMiddle(table) {
  const game = state.game;
  const reserve = rulesOf(table).reserve !== null;
  const count = game ? game.pot + game.reserve : 0;
  const heap = isSwept() && !reserve ? 0 : count;
  const caption = reserve ? t("Reserve") : count ? (game?.worth ?? "") : "";
  byId("pot").classList.toggle("reserve", reserve);
  draw(byId("pot"), [
    el("div", { class: "heap" }, ...stacks(heap, 5)),
    el("b", {}, game ? String(count) : ""),
    el("span", { class: "caption", dir: "auto" }, caption),
  ]);
  draw(byId("dice"), dice());
  setText(byId("round"), roundText());
}

export function mountBoard() {
  let layout = { key: "", tags: /** @type {ReturnType<typeof layOut>} */ ([]) };

  /** @type {typeof layOut} */
  function cachedLayOut(...given) {
    const key = JSON.stringify(given);
    if (key !== layout.key) layout = { key, tags: layOut(...given) };
    return layout.tags;
  }

  // The board is the largest square in the room that all else leaves.
  new ResizeObserver(([{ contentRect }]) => {
    const size = Math.floor(Math.min(contentRect.width, contentRect.height));
    const smallBoard = size < LARGE_BOARD_PX;
    byId("board").style.setProperty("--size", `${size}px`);
    if (smallBoard !== state.smallBoard) requestAnimationFrame(() => setState({ smallBoard }));
  }).observe(byId("stage"));

  onClick("whole", () => setState({ wholeCircle: !state.wholeCircle }));

  // At a Wild's choice, a tap on a player presses the button that takes from them.
  byId("places").addEventListener("click", ({ target }) => {
    const seat = /** @type {Element} */ (target).closest(".target")?.getAttribute("data-seat");
    if (seat) byId(`take-${seat}`)?.click();
  });

  return (/** @type {wire.TableView} */ table) => {
    drawSeats(table, cachedLayOut);
    drawMiddle(table);
    show(byId("whole"), isCrowded());
    byId("whole").setAttribute("aria-pressed", String(state.wholeCircle));
    byId("felt").className = state.game?.can_end ? "tense" : isMyMove() ? "due" : "";
  };
}
