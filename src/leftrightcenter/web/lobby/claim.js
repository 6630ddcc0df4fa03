// Asking for one's seat back, from another device, and deciding whether to hand it over.

import { button, byId, draw, el, field, onClick, setText, show } from "../core/dom.js";
import { goAgain, isLockedOut, isTurnedAway } from "../core/door.js";
import { on } from "../core/events.js";
import { t } from "../core/i18n.js";
import { deliver, send } from "../core/socket.js";
import { isOwner, mine, state } from "../core/state.js";
import { remember } from "../core/storage.js";
import { paragraph, span } from "../ui/names.js";
import { ownershipWarning } from "./seat_tools.js";

/** @param {[string, string]} claim */
function claimCard([device, name]) {
  const decide = (/** @type {boolean} */ allow) => () => send({ type: "hand_over", device, allow });
  const yes = button([span(t("Hand over the seat of {name}", { name }))], decide(true), { class: "primary" });
  const choices = el("div", { class: "row" }, yes, button([t("Refuse")], decide(false)));
  const request = t("A new device asks the host for the seat of {name}.", { name });
  const text = isOwner() && name === state.table?.owner_seat ? `${request} ${ownershipWarning()}` : request;
  return el("div", { class: "card", "data-device": device }, paragraph(text), choices);
}

export function createClaim() {
  const name = field("name");
  /** The name of the seat that this device has asked for, and has not got yet. */
  let claimed = "";

  onClick("claim", () => {
    remember("name", name.value);
    // At a locked table, the name in the hello is the claim.
    if (isLockedOut()) goAgain(name.value);
    else deliver({ type: "claim", name: name.value });
  });

  name.addEventListener("input", () => show(byId("claim"), isLockedOut()));

  on("welcome", () => {
    if (!state.table) byId("claim").hidden = true;
  });

  on("error", (error) => {
    if (error.code === "taken" && error.request === "join") show(byId("claim"), true);
    if (!isTurnedAway(error)) return;
    setText(byId("claimed"), error.final ? "" : error.text);
    byId("claim").hidden = !(isLockedOut() && error.final);
  });

  on("change", function followClaim({ table }) {
    claimed = table.claims[state.device] ?? (mine().length ? "" : claimed);
  });

  return {
    isMade: () => claimed !== "",
    draw(/** @type {wire.TableView} */ table) {
      const status = table.claims[state.device]
        ? t("The host has been asked for the seat of {name}.", { name: claimed })
        : claimed && t("The table has not handed over the seat of {name}.", { name: claimed });
      setText(byId("claimed"), status);
      const claims = Object.entries(table.claims).filter(([device]) =>
        table.deciders[device].includes(state.device),
      );
      draw(byId("claims"), claims.map(claimCard));
      document.body.classList.toggle("claimed", claims.length > 0);
    },
  };
}
