// Lets the host end a game with real dice by naming its winner, in place of tapping in every roll.

import { avatar } from "../board/sprites.js";
import { button, byId, draw, el, onClick, setAttribute, setText, show } from "../core/dom.js";
import { on } from "../core/events.js";
import { t } from "../core/i18n.js";
import { deliver } from "../core/socket.js";
import { isHost, isRunning, players, render, state } from "../core/state.js";
import { nameTag } from "../ui/names.js";

const isOffered = () =>
  isHost() && isRunning() && Boolean(state.table?.setup?.declarable) && !state.game?.offer;

/** It asks nothing, since Undo takes it back. @param {string} name @param {number} seat */
function winnerButton(name, seat) {
  const declare = () => deliver({ type: "declare", turn: state.moment, seat });
  const attributes = { class: "primary", "aria-label": t("{name} has won the game.", { name }) };
  return button([avatar(name), el("span", { class: "name" }, nameTag(name))], declare, attributes);
}

export function mountDeclare() {
  let choosing = false;

  onClick("declare", () => {
    choosing = !choosing;
    render();
  });

  on("change", function endChoice() {
    choosing = choosing && isOffered();
  });

  return () => {
    const candidates = players().flatMap((name, seat) =>
      choosing && !state.game?.out?.includes(seat) ? [winnerButton(name, seat)] : [],
    );
    show(byId("declare"), isOffered());
    setText(byId("declare"), choosing ? t("Cancel") : t("Name the winner"));
    setAttribute(byId("declare"), "aria-expanded", String(choosing));
    document.body.classList.toggle("declaring", choosing);
    show(byId("candidates"), choosing);
    draw(byId("candidates"), candidates);
  };
}
