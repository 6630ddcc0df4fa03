// Makes a moment of a comeback, a knockout or three Wilds, in the middle of the table.

import { avatar } from "../board/sprites.js";
import { byId, el, fill } from "../core/dom.js";
import { on } from "../core/events.js";
import { say } from "../core/i18n.js";
import { hasThrown, mine, nameIn, state } from "../core/state.js";
import { named } from "../ui/names.js";
import { buzz } from "../ui/sound.js";
import { wayOf } from "./cues.js";

const MOMENT_MS = 1700; // show.css lets one stand for as long.

export function mountMoments() {
  let timer = 0;

  // It lies over the pot, so it makes way for the next roll's chips.
  on("scene", () => {
    if (hasThrown() || state.scene?.dice.some(({ face }) => face)) fill(byId("moment"), []);
  });

  on("shown", function showMoment({ update, timely }) {
    const lines = timely ? update.lines.filter(({ event }) => wayOf(event) === "moment") : [];
    if (!lines.length) return;
    const own = lines.some((line) => mine().includes(nameIn(line)));
    const text = lines.map(({ phrases }) => say(phrases, mine())).join(" ");
    const pictures = el("span", { class: "pictures" }, ...lines.map(nameIn).filter(Boolean).map(avatar));
    const marks = `${lines[0].event.type}${own ? " own" : ""}`;
    fill(byId("moment"), [el("p", { class: marks }, pictures, el("span", { dir: "auto" }, ...named(text)))]);
    if (own) buzz([40, 40, 120]);
    clearTimeout(timer);
    timer = setTimeout(() => fill(byId("moment"), []), MOMENT_MS);
  });
}
