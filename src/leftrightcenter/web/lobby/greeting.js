// Greets a family that comes back: when they last played, who won, and what is still owed.

import { byId, draw, show } from "../core/dom.js";
import { say } from "../core/i18n.js";
import { isJoining, mine } from "../core/state.js";
import { named } from "../ui/names.js";

export function mountGreeting() {
  return (/** @type {wire.TableView} */ { evening }) => {
    const text = isJoining() ? "" : say(evening?.greeting ?? [], mine());
    show(byId("greeting"), text);
    document.body.classList.toggle("returning", text !== "");
    draw(byId("greeting"), named(text));
  };
}
