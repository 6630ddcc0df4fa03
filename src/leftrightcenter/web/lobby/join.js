// Getting in: opening a table, going to one by its code, taking a seat, or getting a seat back.

import { codeIn } from "../core/table_code.js";
import { byId, field, fill, focusHome, onClick, onSubmit, setText, setValue, show } from "../core/dom.js";
import { afterAnswers, connect, deliver, on, send } from "../core/socket.js";
import { chosenLook, recall, remember } from "../core/storage.js";
import { die } from "../board/sprites.js";
import { moveTo, shutSheet } from "../ui/sheets.js";
import { site } from "../core/backend.js";
import { download } from "../score/standings.js";
import { isHost, mine, render, state, watch } from "../core/state.js";
import { forgetTable, showTables } from "./recent_tables.js";
import { t } from "../core/i18n.js";

const QUICK_BOTS = 3;
const GONE = ["no-table", "deleted"];

const name = field("name");
let connecting = false;
let joinOnArrival = false;
let playOnArrival = false;
let watching = Boolean(history.state?.watching);
let lastCode = "";
let lockedOut = false;
let claimed = "";

/** It is kept with the address, so that a television is still only watching after a reload. */
const keepWatching = () => history.replaceState({ ...history.state, watching }, "");

/** @param {boolean} wish */
function setWatching(wish) {
  watching = wish;
  keepWatching();
  render();
}

/** @param {boolean} atTable */
function showEntrance(atTable) {
  byId("entrance").hidden = false;
  if (!atTable) document.body.dataset.screen = "front";
  showTables(!atTable);
  byId("room").hidden = !atTable;
  for (const id of ["create", "code-form", "hero"]) byId(id).hidden = atTable;
  if (lockedOut) byId("create").hidden = true;
  for (const id of ["join", "watch"]) byId(id).hidden = !atTable;
  // Enter in a form presses its first button, hidden or not.
  const first = byId(atTable ? "join" : "create");
  if (name.nextSibling !== first) name.after(first);
}

/** @param {string} code */
export function go(code, as = name.value) {
  if (connecting) return;
  [connecting, lastCode] = [true, code];
  connect({ code, name: as });
}

export function enter() {
  fill(byId("emblem"), [..."LCR"].map(die));
  setValue(name, recall("name", ""));
  if (site.code()) go(site.code());
  else showEntrance(false);
}

onSubmit("name-form", () => {
  remember("name", name.value);
  if (state.table) deliver({ type: "join", name: name.value, look: chosenLook() });
  else go(lockedOut ? lastCode : "");
});

onSubmit("code-form", () => {
  joinOnArrival = name.value.trim() !== "";
  go(codeIn(field("code").value) || "-");
});

onClick("play-now", () => {
  playOnArrival = playOnArrival || !connecting;
  go("", remember("name", name.value).trim() || t("Player"));
});

function playBots() {
  for (let bot = 0; bot < QUICK_BOTS; bot++) send({ type: "add_bot", named: true });
  afterAnswers(() => deliver({ type: "start", turn: state.moment }));
}

onClick("claim", () => {
  remember("name", name.value);
  if (lockedOut)
    go(lastCode); // there, the name in the hello is the claim
  else deliver({ type: "claim", name: name.value });
});

onClick("salvage", () => {
  state.code = lastCode;
  download("evening.csv", "lrc-evening.csv");
});

onClick("watch", () => setWatching(true));

onClick("sit", () => {
  shutSheet();
  showEntrance(true);
  name.focus();
  setWatching(false);
});

name.addEventListener("input", () => show(byId("claim"), lockedOut));
window.addEventListener("popstate", () => state.table && site.code() && keepWatching());

on("welcome", ({ code }) => {
  if (lockedOut) byId("claim").hidden = true;
  byId("salvage").hidden = true;
  [lastCode, lockedOut] = [code, false];
  if (site.code() !== code) moveTo(site.address(code));
});

on("error", ({ code, request, text, final }) => {
  if (code === "taken" && request === "join") show(byId("claim"), true);
  if (code !== "claimed" && !final) return;
  setText(byId("claimed"), final ? "" : text);
  [connecting, state.table, lockedOut] = [!final, null, ["locked", "claimed", "refused"].includes(code)];
  byId("claim").hidden = !(lockedOut && final);
  byId("salvage").hidden = !["damaged", "newer"].includes(code);
  document.body.className = "";
  playOnArrival = false;
  if (GONE.includes(code)) forgetTable(lastCode);
  shutSheet();
  showEntrance(false);
});

watch((table) => {
  const seated = mine().length > 0;
  const wanted = !seated && !watching && !(isHost() && byId("entrance").hidden);
  const inEntrance = byId("entrance").contains(document.activeElement);
  const arriving = byId("room").hidden;
  if (arriving) showEntrance(true);
  byId("entrance").hidden = !wanted;
  if ((inEntrance || arriving) && !wanted) focusHome();
  show(byId("sit"), !seated && !wanted);
  document.body.classList.toggle("watching", !seated);
  document.body.classList.toggle("at-door", wanted);
  const refused =
    claimed && !seated && t("The table has not handed over the seat of {name}.", { name: claimed });
  const waiting = table.claims[state.device];
  claimed = waiting ?? (seated ? "" : claimed);
  const status = waiting ? t("The host has been asked for the seat of {name}.", { name: waiting }) : refused;
  setText(byId("claimed"), status || "");
  if (joinOnArrival && !seated)
    deliver({ type: "join", name: remember("name", name.value), look: chosenLook() });
  if (playOnArrival) playBots();
  joinOnArrival = playOnArrival = false;
});
