// Tells those who come back how their last evening ended, and what happened to their money meanwhile.

import { button, byId, draw, el, fill, show } from "../core/dom.js";
import { on } from "../core/events.js";
import { say, t } from "../core/i18n.js";
import { isJoining, mine, state } from "../core/state.js";
import { heard, rememberRecent } from "../core/storage.js";
import { announce } from "../ui/announcer.js";
import { named, paragraph } from "../ui/names.js";

/** When the family last played, who won, and what is still owed. @param {wire.TableView} table */
function drawGreeting({ evening }) {
  const text = isJoining() ? "" : say(evening?.greeting ?? [], mine());
  show(byId("greeting"), text);
  document.body.classList.toggle("returning", text !== "");
  draw(byId("greeting"), named(text));
}

export function mountMissed() {
  const card = byId("news");
  /** The ids of the lines on the card. @type {number[]} */
  let onCard = [];

  /** @param {boolean} shown */
  function setShown(shown) {
    show(card, shown);
    document.body.classList.toggle("catching-up", shown);
  }

  /** @param {wire.Line[]} lines */
  function showCard(lines) {
    onCard = lines.map(({ id }) => id);
    const said = lines.map((line) => say(line.phrases, mine()));
    const close = button([t("Close")], () => setShown(false));
    const text = el("div", { tabindex: 0 }, ...said.map(paragraph));
    fill(card, [el("div", { class: "top" }, el("h2", {}, t("While you were away")), close), text]);
    setShown(true);
  }

  on("shown", function tellNews({ update: { lines, history } }) {
    const last = heard()[`t${state.code}`];
    const missed = lines.filter((line) => line.news && line.id > (last ?? Infinity));
    if (!history && lines.some((line) => line.event.type === "won")) setShown(false);
    // After a change of language, the same lines come again in the new one.
    const again = history && !card.hidden ? lines.filter(({ id }) => onCard.includes(id)) : [];
    if (again.length) showCard(again);
    if (missed.length) {
      showCard(missed);
      announce(`${t("While you were away")}: ${missed.map((line) => say(line.phrases, mine())).join(" ")}`);
    }
    rememberRecent("heard", `t${state.code}`, lines[lines.length - 1]?.id ?? last ?? 0);
  });

  return drawGreeting;
}
