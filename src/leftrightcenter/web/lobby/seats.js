// The list of players, with what the host and each player may do about a seat.

import { button, byId, draw, el, field, onClick, onSubmit, setText, show } from "../core/dom.js";
import { deliver, on, send } from "../core/socket.js";
import { warn } from "../chat/log.js";
import { recall, remember, rememberRecent } from "../core/storage.js";
import { named, nameTag } from "../ui/names.js";
import { animal } from "../board/sprites.js";
import { site } from "../core/backend.js";
import { isHost, isRunning, mine, players, seatOf, state, watch } from "../core/state.js";
import { say, t, tn, words } from "../core/i18n.js";

/** Rows are kept and changed in place, so that nobody's arrival takes focus away. @type {Map<string, ReturnType<typeof makeRow>>} */
const rows = new Map();

/** @param {string} name */
function makeRow(name) {
  const moveBy = (/** @type {number} */ step) => () => {
    const seats = state.table?.seats ?? [];
    const from = seats.findIndex((seat) => seat.name === name);
    send({ type: "move", name, to: (from + step + seats.length) % seats.length });
  };
  const remove = () => {
    const playing = isRunning() && players().includes(name);
    const question = playing
      ? t("Take {name} off the table? The table rolls for them until this game ends.", { name })
      : t("Take {name} off the table?", { name });
    if ((seatOf(name)?.bot && !playing) || confirm(question)) send({ type: "remove", name });
  };
  const makeHost = () => confirm(t("Make {name} the host?", { name })) && send({ type: "make_host", name });
  const rename = () => {
    const to = prompt(t("A new name for {name}. The standings go with it.", { name }), name)?.trim();
    if (!to || !send({ type: "rename", name, to })) return;
    if (name === mine()[0]) remember("name", to);
  };
  const auto = /** @type {HTMLInputElement} */ (el("input", { type: "checkbox" }));
  auto.addEventListener("change", () => deliver({ type: "auto_roll", name, on: auto.checked }));
  const untimed = /** @type {HTMLInputElement} */ (el("input", { type: "checkbox" }));
  untimed.addEventListener("change", () => deliver({ type: "untimed", name, on: untimed.checked }));
  const parts = {
    untimed,
    untimedText: el("span"),
    picture: el("span", { class: "avatar", "aria-hidden": "true" }),
    notes: el("small"),
    auto,
    autoText: el("span"),
    up: button(["↑"], moveBy(-1), { class: "icon" }),
    down: button(["↓"], moveBy(1), { class: "icon" }),
    host: button(["★"], makeHost, { class: "icon" }),
    rename: button(["✎"], rename, { class: "icon" }),
    remove: button(["✕"], remove, { class: "icon" }),
  };
  const autoLabel = el("label", {}, auto, parts.autoText);
  const untimedLabel = el("label", {}, untimed, parts.untimedText);
  const who = el("span", { class: "who" }, el("b", {}, nameTag(name)), " ", parts.notes);
  const tools = el("span", { class: "tools" }, parts.rename, parts.host, parts.up, parts.down, parts.remove);
  return {
    ...parts,
    autoLabel,
    untimedLabel,
    node: el("li", {}, parts.picture, who, tools, autoLabel, untimedLabel),
  };
}

/** @param {wire.TableView} table @param {wire.SeatView} seat */
function notesOn(table, seat) {
  const playing = isRunning() ? players().indexOf(seat.name) : -1;
  const team = playing >= 0 ? table.setup?.teams[playing] : seat.team;
  const chance = table.show_odds && state.chances[playing];
  return [
    playing >= 0 && tn("{n} chip", "{n} chips", state.game?.chips[playing] ?? 0),
    isRunning() && playing < 0 && t("in the next game"),
    team ? `${t("team {n}", { n: team })}${chance ? ` (${chance})` : ""}` : chance,
    !site.local && seat.device === state.device && t("you"),
    !site.local && seat.host && t("host"),
    !seat.bot && !seat.present && t("away"),
  ].filter(Boolean);
}

/** @param {wire.TableView} table @param {wire.SeatView} seat */
function updateRow(table, seat) {
  const { name } = seat;
  const row = rows.get(name) ?? makeRow(name);
  const own = seat.device === state.device;
  rows.set(name, row);
  setText(row.picture, animal(name));
  setText(row.notes, notesOn(table, seat).join(words.comma));
  const autoText = mine().length > 1 ? t("Auto-roll for {name}", { name }) : t("Auto-roll");
  draw(row.autoText, autoText, () => named(autoText));
  if (row.auto !== document.activeElement) row.auto.checked = seat.auto;
  show(row.autoLabel, own && !table.plan.real_dice);
  const untimedText = t("No time limit for {name}", { name });
  draw(row.untimedText, untimedText, () => named(untimedText));
  if (row.untimed !== document.activeElement) row.untimed.checked = seat.untimed;
  show(row.untimedLabel, table.timer && !seat.bot && (own || isHost()));
  /** @type {[HTMLElement, string, boolean][]} */
  const tools = [
    [row.rename, t("Rename {name}", { name }), isHost() || own],
    [row.up, t("Move {name} up", { name }), isHost() && !isRunning()],
    [row.down, t("Move {name} down", { name }), isHost() && !isRunning()],
    [row.host, t("Make {name} the host", { name }), isHost() && !own && seat.present],
    [row.remove, t("Remove {name}", { name }), isHost() || own],
  ];
  for (const [node, label, offered] of tools) {
    if (node.title !== label) node.setAttribute("aria-label", label);
    node.title = label;
    show(node, offered);
  }
  return row.node;
}

/** @param {wire.TableView} table */
function showSeats(table) {
  const list = byId("seats");
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const hadFocus = list.contains(focused);
  for (const [name, row] of rows) {
    if (table.seats.some((seat) => seat.name === name)) continue;
    row.node.remove();
    rows.delete(name);
  }
  table.seats.forEach((seat, index) => {
    const node = updateRow(table, seat);
    if (list.children[index] !== node) list.insertBefore(node, list.children[index] ?? null);
  });
  if (hadFocus && document.activeElement === document.body)
    (focused.isConnected ? focused : byId("players-title")).focus();
}

/** @param {[string, string]} claim */
function claimCard([device, name]) {
  const decide = (/** @type {boolean} */ allow) => () => send({ type: "hand_over", device, allow });
  const choices = [
    button([el("span", {}, ...named(t("Hand over the seat of {name}", { name })))], decide(true), {
      class: "primary",
    }),
    button([t("Refuse")], decide(false)),
  ];
  const text = t("A new device asks the host for the seat of {name}.", { name });
  return el("div", { class: "card" }, el("p", {}, ...named(text)), el("div", { class: "row" }, ...choices));
}

onClick("add-bot", () => send({ type: "add_bot", named: true }));

/** How many seats this device has, by the latest news, which may not be shown yet. */
let held = 0;

on("update", ({ table }) => {
  held = table?.seats.filter((seat) => seat.device === state.device).length ?? held;
});

// The box is emptied at once, for the next name. The table takes a name that is ours already for a double tap.
onSubmit("share-form", () => {
  const [box, before] = [field("other-name"), held];
  const name = box.value.trim();
  box.value = "";
  box.focus({ preventScroll: true });
  if (!name) return;
  deliver({ type: "join", name }, () => {
    if (held > before) return;
    box.value = box.value || name;
    if (!byId("alert").firstChild) warn(t('The name "{name}" is taken; choose a different one.', { name }));
  });
});

// Whoever was removed is told so once, also if they were away at the time.
on("update", ({ lines, table }) => {
  const key = `t${state.code}`;
  for (const { id, event, phrases } of lines) {
    if (event.type !== "notice" || event.kind !== "left" || event.device !== state.device) continue;
    if (id <= recall("removed", /** @type {Record<string, number>} */ ({}))[key]) continue;
    rememberRecent("removed", key, id);
    const back = table?.seats.some((seat) => seat.name === event.name && seat.device === state.device);
    if (!back) warn(say(phrases, []));
  }
});

watch((table) => {
  showSeats(table);
  show(byId("add-bot"), isHost() && !isRunning());
  show(byId("share"), mine().length || isHost());
  const claims = Object.entries(table.claims).filter(([device]) =>
    table.deciders[device].includes(state.device),
  );
  draw(byId("claims"), claims, () => claims.map(claimCard));
  document.body.classList.toggle("asked", claims.length > 0);
});
