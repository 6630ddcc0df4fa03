// Choosing a picture, which this device then asks for at every table. A tap on one's own seat leads here.

import { seated } from "../board/geometry.js";
import { avatar, PEOPLE, portrait } from "../board/sprites.js";
import { button, byId, draw, el, enable, keyedList, setAttribute } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { deliver } from "../core/socket.js";
import { mine, seatOf, state } from "../core/state.js";
import { remember } from "../core/storage.js";
import { named } from "../ui/names.js";
import { reveal } from "../ui/sheets.js";

/** Whether no other person has this picture. Bots have a list of their own. @param {number} look @param {string} name */
const isFree = (look, name) =>
  !state.table?.seats.some((seat) => !seat.bot && seat.look === look && seat.name !== name);

/** @param {string} name */
function createPicker(name) {
  const summary = el("summary");
  const choices = PEOPLE.map((_, look) =>
    button([portrait(look)], () => {
      if (!isFree(look, name)) return;
      deliver({ type: "dress", name, look });
      if (name === mine()[0]) remember("look", look);
      fold.removeAttribute("open");
      summary.focus();
    }),
  );
  const fold = el("details", { class: "picker" }, summary, el("div", {}, ...choices));

  function drawPicker() {
    const title = mine().length === 1 ? [t("Change your picture")] : named(t("Picture for {name}", { name }));
    const own = seatOf(name)?.look;
    draw(summary, [el("span", {}, avatar(name)), el("span", {}, ...title)]);
    choices.forEach((choice, look) => {
      setAttribute(choice, "aria-pressed", String(look === own));
      enable(choice, isFree(look, name));
    });
  }

  return { node: fold, draw: drawPicker };
}

export function mountAvatars() {
  const drawPickers = keyedList(() => byId("looks"), createPicker);

  byId("places").addEventListener("click", ({ target }) => {
    const seat = /** @type {Element} */ (target).closest(".own:not(.target)")?.getAttribute("data-seat");
    const summary = seat && byId("looks").querySelectorAll("summary")[mine().indexOf(seated()[Number(seat)])];
    if (!summary) return;
    reveal(summary);
    summary.scrollIntoView({ block: "start" });
  });

  return () => drawPickers(mine());
}
