// Asking about the game, by key or by button.

import { die } from "../board/sprites.js";
import { byId, draw, el, show } from "../core/dom.js";
import { on } from "../core/events.js";
import { say, t, words } from "../core/i18n.js";
import { shortcutOf } from "../core/keys.js";
import { afterAnswers, send } from "../core/socket.js";
import { actor, isRunning, mine, players, soleName, state } from "../core/state.js";
import { answer, clearAnswer, hasAnswer } from "../ui/announcer.js";
import { sentences } from "../ui/names.js";
import { tryToRoll } from "./roll.js";

/** @type {Record<string, wire.Ask["question"]>} */
const QUESTIONS = { c: "pot", s: "chips", t: "turn", l: "last", o: "odds" };

/** @param {wire.TableView} table */
function drawHelp(table) {
  show(byId("questions"), state.game);
  show(byId("tell-odds"), isRunning());
  show(byId("key-help"), state.preferences.keys);
  sentences(byId("how-to-play"), table.how_to_play);
  const rules = table.setup && isRunning() ? table.setup.rules : table.plan.rules;
  const faces = [..."LCRW."].filter((face) => rules.die.includes(face));
  const legend = faces.map((face) => el("span", {}, die(face), words.faces[face]));
  draw(byId("legend"), legend);
}

/** Names those who sit beside this device's player, or on a shared phone beside whoever's turn it is. */
function neighbors() {
  const name = soleName() || mine().find((own) => own === actor());
  const circle = players().filter((other, seat) => other === name || !state.game?.out?.includes(seat));
  const seat = circle.indexOf(name ?? "");
  if (seat < 0 || circle.length < 3) return "";
  const [left, right] = [1, circle.length - 1].map((step) => circle[(seat + step) % circle.length]);
  return t("On your left is {left}, and on your right {right}.", { left, right });
}

export function mountQuestions() {
  let slow = 0;
  let asked = "";

  /** @param {string} key */
  function press(key) {
    if (key !== "r") asked = key;
    if (key === "r") {
      tryToRoll();
    } else if (key === "?") {
      const keys = state.preferences.keys ? byId("key-help").textContent : "";
      answer([...(state.table?.how_to_play ?? []), keys].join(" "), true);
    } else if (key === "o" && state.game && !isRunning()) {
      answer(state.chart?.phrases[0].text ?? t("The game is over."));
    } else if (send({ type: "ask", question: QUESTIONS[key] }) && key === "o") {
      slow = setTimeout(() => answer(t("Working out the odds.")), 700);
    }
  }

  // An answer that is still open is asked for again, once the table speaks the new language.
  on("language", () => {
    if (hasAnswer() && asked) afterAnswers(() => press(asked));
    clearAnswer();
  });

  on("reply", (reply) => {
    if (reply.question === "odds") clearTimeout(slow);
    if (Object.values(QUESTIONS).some((question) => question === reply.question))
      answer(`${reply.question === "chips" ? neighbors() : ""} ${say(reply.phrases, mine())}`.trim());
  });

  on("error", ({ request }) => request === "odds" && clearTimeout(slow));

  for (const node of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-key]"))) {
    node.addEventListener("click", () => press(node.dataset.key ?? ""));
  }

  document.addEventListener("keydown", (event) => {
    const key = shortcutOf(event);
    const typing = document.activeElement?.matches("input:not([type=checkbox]), select");
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    if (!state.preferences.keys || !state.table || typing || hasModifier) return;
    if (key !== "r" && key !== "?" && !QUESTIONS[key]) return;
    event.preventDefault();
    if (!event.repeat) press(key);
  });

  return drawHelp;
}
