// Choosing a picture, which this device then asks for at every table.

import { button, byId, draw, el, enable } from "../core/dom.js";
import { send } from "../core/socket.js";
import { remember } from "../core/storage.js";
import { named } from "../ui/names.js";
import { avatar, lookOf, PEOPLE, portrait } from "../board/sprites.js";
import { mine, seatOf, state, watch } from "../core/state.js";
import { t } from "../core/i18n.js";

/** Whether no other person wears it. Bots have a list of their own. @param {number} look @param {string} name */
const isFree = (look, name) =>
  !state.table?.seats.some((seat) => !seat.bot && seat.look === look && seat.name !== name);

/** @param {string} name @param {boolean} alone whether this device has no other player */
function picker(name, alone) {
  const title = alone ? [t("Change your picture")] : named(t("Picture for {name}", { name }));
  const summary = el("summary", {}, el("span"), el("span", {}, ...title));
  const choices = PEOPLE.map((_, look) =>
    button([portrait(look)], () => {
      if (!isFree(look, name) || !send({ type: "dress", name, look })) return;
      if (name === mine()[0]) remember("look", look);
      fold.removeAttribute("open");
      summary.focus();
    }),
  );
  const fold = el("details", { class: "picker" }, summary, el("div", {}, ...choices));
  return fold;
}

watch(() => {
  const names = mine();
  draw(byId("looks"), names, () => names.map((name) => picker(name, names.length === 1)));
  // The marks change in place, so that somebody else's choice neither closes a picker nor moves the focus.
  names.forEach((name, index) => {
    const fold = byId("looks").children[index];
    const own = seatOf(name)?.look;
    draw(/** @type {HTMLElement} */ (fold.querySelector("span")), lookOf(name), () => [avatar(name)]);
    fold.querySelectorAll("button").forEach((choice, look) => {
      choice.setAttribute("aria-pressed", String(look === own));
      enable(choice, isFree(look, name));
    });
  });
});
