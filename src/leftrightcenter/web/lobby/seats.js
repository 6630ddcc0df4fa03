// The list of players, with what the host and each player may do about a seat, and the form that adds one.

import { pictureOf } from "../board/sprites.js";
import { backend } from "../core/backend.js";
import { byId, checkbox, draw, el, field, keyedList, onClick, onSubmit, setText, show } from "../core/dom.js";
import { on } from "../core/events.js";
import { say, t, tn, words } from "../core/i18n.js";
import { deliver, send } from "../core/socket.js";
import { isHost, isRunning, mine, ownSeats, players, state } from "../core/state.js";
import { recall, rememberRecent } from "../core/storage.js";
import { latest } from "../core/updates.js";
import { hasWarning, warn } from "../ui/announcer.js";
import { named, nameTag, splitNames } from "../ui/names.js";
import { createTools } from "./seat_tools.js";

/** A checkbox that switches something for one seat. @param {"auto_roll" | "untimed"} type @param {string} name */
function createSwitch(type, name) {
  const [box, caption] = [checkbox((on) => deliver({ type, name, on })), el("span")];
  const node = el("label", {}, box, caption);
  /** @param {string} text @param {boolean} checked @param {unknown} offered */
  function drawSwitch(text, checked, offered) {
    draw(caption, named(text));
    if (box !== document.activeElement) box.checked = checked;
    show(node, offered);
  }
  return { node, draw: drawSwitch };
}

/** @param {wire.TableView} table @param {wire.SeatView} seat */
function notesOn(table, seat) {
  const playing = isRunning() ? players().indexOf(seat.name) : -1;
  const team = playing >= 0 ? table.setup?.teams[playing] : seat.team;
  const chance = table.show_odds && state.chances[playing];
  return [
    playing >= 0 && tn("{n} chip", "{n} chips", state.game?.chips[playing] ?? 0),
    seat.next_game === "in" && (isRunning() ? playing < 0 : table.ante_key) && t("in the next game"),
    seat.next_game === "out" && t("not in the next game"),
    seat.next_game === "undecided" && t("has not agreed to the stake"),
    team ? `${t("team {n}", { n: team })}${chance ? ` (${chance})` : ""}` : chance,
    !backend.local && seat.device === state.device && t("you"),
    !backend.local && seat.host && t("host"),
    seat.name === table.owner_seat && (state.operator || table.owner !== table.host) && t("owner"),
    !seat.bot && !seat.present && t("away"),
  ].filter(Boolean);
}

/** @typedef {{table: wire.TableView, seat: wire.SeatView}} Row */

/** @param {Row} row */
function createRow({ seat: { name } }) {
  const [picture, notes] = [el("span", { class: "avatar", "aria-hidden": "true" }), el("small")];
  const [auto, untimed] = [createSwitch("auto_roll", name), createSwitch("untimed", name)];
  const tools = createTools(name);
  const who = el("span", { class: "who" }, el("b", {}, nameTag(name)), " ", notes);

  /** @param {Row} row */
  function drawRow({ table, seat }) {
    const own = seat.device === state.device;
    setText(picture, pictureOf(name));
    setText(notes, notesOn(table, seat).join(words.comma));
    const autoText = mine().length > 1 ? t("Auto-roll for {name}", { name }) : t("Auto-roll");
    auto.draw(autoText, seat.auto, own && !table.plan.real_dice);
    const mayExempt = table.timer && !seat.bot && (own || isHost());
    untimed.draw(t("No time limit for {name}", { name }), seat.untimed, mayExempt);
    tools.draw(table, seat);
  }

  const node = el("li", {}, picture, who, tools.node, auto.node, untimed.node);
  return { node, draw: drawRow };
}

/** Where another lobby invites people, that of a table on one phone takes their names. @param {wire.TableView} table */
function placeNameForm(table) {
  const fold = /** @type {HTMLDetailsElement} */ (byId("share"));
  const gathering = state.together && !isRunning() && !table.result;
  show(fold, mine().length || isHost());
  show(byId("gather"), gathering);
  if (gathering === byId("gather").contains(fold)) return;
  if (gathering) byId("gather").append(fold);
  else byId("looks").before(fold);
  fold.open = gathering;
}

export function mountSeats() {
  const drawRows = keyedList(() => byId("seats"), createRow, {
    keyOf: ({ seat }) => seat.name,
    onFocusLost: () => byId("players-title").focus(),
  });

  onClick("add-bot", () => send({ type: "add_bot", named: true }));

  // The box is emptied at once, for the next name. The table silently ignores a name that this device has
  // already, so the refusal is shown from here.
  function addTypedNames() {
    const box = field("other-name");
    const names = splitNames(box.value);
    // One answer covers a shared phone, so a newcomer is in if the others on it are.
    const key = ownSeats("in").length ? state.table?.ante_key : "";
    let held = mine(latest.table).length;
    box.value = "";
    for (const name of names)
      deliver({ type: "join", name, key }, () => {
        const before = held;
        held = mine(latest.table).length;
        if (held !== before) return;
        box.value = box.value ? `${box.value}, ${name}` : name;
        if (!hasWarning()) warn(t('The name "{name}" is taken; choose a different one.', { name }));
      });
  }

  onSubmit("share-form", () => {
    field("other-name").focus({ preventScroll: true });
    addTypedNames();
  });
  on("starting", addTypedNames);

  // Whoever was removed is told so once, also if they were away at the time.
  on("update", ({ lines, table = null }) => {
    const key = `t${state.code}`;
    for (const { id, event, phrases } of lines) {
      if (event.type !== "notice" || event.kind !== "left" || event.device !== state.device) continue;
      if (id <= recall("removed", /** @type {Record<string, number>} */ ({}))[key]) continue;
      rememberRecent("removed", key, id);
      if (!mine(table).includes(event.name ?? "")) warn(say(phrases, []));
    }
  });

  return (/** @type {wire.TableView} */ table) => {
    drawRows(table.seats.map((seat) => ({ table, seat })));
    show(byId("add-bot"), isHost() && !isRunning());
    placeNameForm(table);
  };
}
