// Agreeing to the stake, sitting out, and coming back in.

import { button, byId, draw, el, show } from "../core/dom.js";
import { on } from "../core/events.js";
import { t, words } from "../core/i18n.js";
import { deliver } from "../core/socket.js";
import { isHost, isPlaying, isWindingDown, mine, ownSeats, state } from "../core/state.js";
import { announce } from "../ui/announcer.js";
import { ask } from "../ui/dialog.js";
import { guard, READ_MS } from "../ui/double_tap.js";
import { named } from "../ui/names.js";

/** @param {string[]} names @param {boolean} on @param {string} key names the terms that the player saw */
function answer(names, on, key) {
  for (const name of names) deliver({ type: "ante", name, on, key });
}

/** Sit one seat out, or bring it back once its player has seen any stake. @param {string} name */
export function toggleSittingOut(name) {
  const { ante_key = "", ante_terms = [] } = state.table ?? {};
  const on = ownSeats("out").includes(name);
  const act = () => answer([name], on, ante_key);
  if (on && ante_key) ask(ante_terms.join(" "), t("I'm in"), act);
  else act();
}

/** What the card asks, or null. It waits while this device is playing, and while the podium has the screen. @param {wire.TableView} table */
function question({ ante_key: key, ante_terms: terms }) {
  const undecided = ownSeats("undecided").length > 0;
  const names = ownSeats(undecided ? "undecided" : "out");
  if (!names.length || isPlaying() || isWindingDown()) return null;
  const who = names.join(words.comma);
  const asking = mine().length > 1 ? t("{names}: are you in?", { names: who }) : t("Are you in?");
  const resting = mine().length > 1 ? t("Sitting out: {names}.", { names: who }) : t("You are sitting out.");
  return { key, names, undecided, title: undecided ? asking : resting, terms: terms.join(" ") };
}

export function mountAnte() {
  const card = byId("ante");
  let asked = "null";

  on("drawn", function presentQuestion({ table }) {
    const now = question(table);
    if (asked === JSON.stringify(now)) return;
    asked = JSON.stringify(now);
    if (!now) return;
    guard(card, READ_MS);
    if (now.undecided) announce(`${now.terms} ${now.title}`);
  });

  return (/** @type {wire.TableView} */ table) => {
    const now = question(table);
    show(card, now);
    document.body.classList.toggle("deciding", Boolean(now && (now.undecided || !isHost())));
    if (!now) return draw(card, []);
    const choice = (/** @type {string} */ label, /** @type {boolean} */ on) =>
      button([label], () => answer(now.names, on, now.key), {
        class: on ? "primary" : "",
        "aria-describedby": "ante-terms",
      });
    const choices = [choice(t("I'm in"), true), now.undecided ? choice(t("Sit out"), false) : ""];
    // New terms replace the buttons, so that a key that was about to be pressed agrees to nothing.
    draw(card, [
      el("p", { id: "ante-terms", "data-terms": now.key }, el("b", {}, ...named(now.title)), " ", now.terms),
      el("div", { class: "row" }, ...choices),
    ]);
  };
}

/** Shows the stake to somebody who is about to take a seat. @param {() => boolean} isDue */
export function createDoorStake(isDue) {
  let shown = { key: /** @type {string | null} */ (null), changedAt: -READ_MS };

  on("drawn", function noteTerms({ table: { ante_key: key, ante_terms } }) {
    if (!isDue()) shown = { key: null, changedAt: -READ_MS };
    if (!isDue() || key === shown.key) return;
    shown = { key, changedAt: shown.key === null ? -READ_MS : performance.now() };
    if (key) announce(ante_terms.join(" "));
  });

  return {
    draw: (/** @type {wire.TableView} */ table) =>
      draw(byId("door-stake"), isDue() && table.ante_key ? [table.ante_terms.join(" ")] : []),
    /** The key of the terms that joining agrees to. Without one, the seat is asked afterwards. */
    seenKey: () => (performance.now() - shown.changedAt < READ_MS ? "" : (shown.key ?? "")),
  };
}
