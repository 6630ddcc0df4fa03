// The buttons that act on one seat: sit out, rename, make host or owner, and remove.

import { button, el, setAttribute, setText, show, svg } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { send } from "../core/socket.js";
import { isHost, isOwner, isRunning, mine, players, seatOf, state } from "../core/state.js";
import { remember } from "../core/storage.js";
import { ask } from "../ui/dialog.js";
import { toggleSittingOut } from "./ante.js";

const ICONS = {
  sit: "M7 3v18M7 13h10v8M7 17h10",
  owner: "M8 11a4 4 0 1 0 0 8 4 4 0 0 0 0-8M11 12l9-9M16 7l3 3",
  rename: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  host: "m12 3 2.7 6 6.3.6-4.8 4.3 1.4 6.3L12 17l-5.6 3.2 1.4-6.3L3 9.6 9.3 9z",
  remove: "m6 6 12 12M18 6 6 18",
};

/** @param {string} name */
function remove(name) {
  const playing = isRunning() && players().includes(name);
  const question = playing
    ? t("Take {name} off the table? The table rolls for them until this game ends.", { name })
    : t("Take {name} off the table?", { name });
  const act = () => send({ type: "remove", name });
  if (seatOf(name)?.bot && !playing) act();
  else ask(question, t("Remove"), act, { danger: true });
}

/** @param {string} name */
function rename(name) {
  const act = (/** @type {string} */ to) => {
    if (to && send({ type: "rename", name, to }) && name === mine()[0]) remember("name", to);
  };
  ask(t("A new name for {name}. The standings go with it.", { name }), t("Rename"), act, { text: name });
}

export const ownershipWarning = () =>
  t("The table’s ownership goes with it: only the owner can delete the table or clear its standings.");

/** @param {string} name */
function makeHost(name) {
  const question = [t("Make {name} the host?", { name }), ...(isOwner() ? [ownershipWarning()] : [])];
  ask(question.join(" "), t("Make host"), () => send({ type: "make_host", name }));
}

/** @param {string} name */
const makeOwner = (name) =>
  ask(t("Make {name} the owner of this table?", { name }), t("Make owner"), () =>
    send({ type: "make_owner", name }),
  );

/** @param {string} path @param {() => void} act */
function createTool(path, act) {
  const caption = el("span");
  const icon = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: path }));
  const node = button([icon, caption], act);
  /** @param {string} text @param {string} label names the seat too, for a screen reader @param {boolean} offered */
  function drawTool(text, label, offered) {
    setText(caption, text);
    setAttribute(node, "aria-label", label);
    show(node, offered);
  }
  return { node, draw: drawTool };
}

/** @param {string} name */
export function createTools(name) {
  const tools = {
    sit: createTool(ICONS.sit, () => toggleSittingOut(name)),
    rename: createTool(ICONS.rename, () => rename(name)),
    host: createTool(ICONS.host, () => makeHost(name)),
    owner: createTool(ICONS.owner, () => makeOwner(name)),
    remove: createTool(ICONS.remove, () => remove(name)),
  };

  /** @param {wire.TableView} table @param {wire.SeatView} seat */
  function drawTools(table, seat) {
    const own = seat.device === state.device;
    const inCharge = (isHost() || own) && (isOwner() || name !== table.owner_seat);
    const sit = seat.next_game === "out" ? t("I'm in") : t("Sit out");
    const mayOwn = state.operator && !seat.bot && seat.device !== table.owner;
    tools.sit.draw(sit, `${sit}: ${name}`, own);
    tools.owner.draw(t("Make owner"), `${t("Make owner")}: ${name}`, mayOwn);
    tools.rename.draw(t("Rename"), t("Rename {name}", { name }), inCharge);
    tools.host.draw(t("Host"), t("Make {name} the host", { name }), isHost() && !own && seat.present);
    tools.remove.draw(t("Remove"), t("Remove {name}", { name }), inCharge);
  }

  const node = el("span", { class: "tools" }, ...Object.values(tools).map(({ node }) => node));
  return { node, draw: drawTools };
}
