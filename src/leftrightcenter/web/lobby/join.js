// Getting in: opening a table, going to one by its code, taking a seat, or getting a seat back.

import { die } from "../board/sprites.js";
import { backend } from "../core/backend.js";
import {
  byId,
  draw,
  field,
  fill,
  focusHome,
  onClick,
  onSubmit,
  setText,
  setValue,
  show,
} from "../core/dom.js";
import { on, once } from "../core/events.js";
import { t } from "../core/i18n.js";
import { afterDelivery, connect, deliver, send } from "../core/socket.js";
import { isHost, isRunning, mine, ownSeats, setState, state } from "../core/state.js";
import { chosenLook, recall, remember } from "../core/storage.js";
import { codeIn } from "../core/table_code.js";
import { download } from "../ui/download.js";
import { named } from "../ui/names.js";
import { moveTo, shutSheet } from "../ui/sheets.js";
import { createDoorStake } from "./ante.js";
import { botTableOf, forgetTable, noteKind, showRecentTables } from "./recent_tables.js";

const QUICK_BOTS = 3;
const GONE = ["no-table", "deleted"];

/** At a new table, seat the bots. At one's own, go on with its game or start the next. */
function playBots() {
  const { seats = [] } = state.table ?? {};
  // Somebody may have sat down here meanwhile, and no game is started for them unasked.
  const alone = seats.filter(({ bot }) => !bot).length <= 1;
  if (isRunning() || !isHost() || !alone || ownSeats("in").length < mine().length) {
    setState({ quickStart: false });
    return;
  }
  noteKind("bots");
  for (let bot = 0; seats.length === 1 && bot < QUICK_BOTS; bot++) send({ type: "add_bot", named: true });
  afterDelivery(() => deliver({ type: "start", turn: state.moment }, () => setState({ quickStart: false })));
}

/** Lay the entrance out as the front page, or as the way to a seat at a table. @param {boolean} atTable */
function layOutEntrance(atTable) {
  byId("room").hidden = !atTable;
  byId("name-form").hidden = false;
  for (const id of ["offers", "code-form", "welcome"]) byId(id).hidden = atTable;
  for (const id of ["join", "watch"]) byId(id).hidden = !atTable;
  showRecentTables();
}

export function mountJoin() {
  const name = field("name");
  const guestsOnly = document.documentElement.matches(".guests-only");
  let connecting = false;
  /** What to do once the table has been shown. @type {(() => void) | null} */
  let onArrival = null;
  let watching = Boolean(history.state?.watching);
  let lastCode = "";
  let lockedOut = false;
  /** The name of the seat that this device has asked for, and has not got yet. */
  let claimed = "";
  const stake = createDoorStake(() => state.joining && !claimed);
  /** The server's password, once typed. It is never stored. */
  let password = "";
  /** The last attempt to open a table, which is repeated once the password has been typed. */
  let openAgain = () => {};

  /** The wish to watch is kept in the history, so that a television is still only watching after a reload. */
  const keepWatching = () => history.replaceState({ ...history.state, watching }, "");

  /** @param {boolean} wish */
  function setWatching(wish) {
    watching = wish;
    keepWatching();
    setState({ joining: !wish });
  }

  function showFrontPage() {
    setState({ table: null, joining: true, quickStart: false });
    document.body.dataset.screen = "front";
    byId("entrance").hidden = false;
    layOutEntrance(false);
    byId("offers").hidden = lockedOut;
    byId("name-form").hidden = guestsOnly && !lockedOut;
  }

  /** @param {string} code */
  function go(code, as = name.value) {
    if (connecting) return;
    [connecting, lastCode] = [true, code];
    connect({ code, name: as, ...(code ? {} : { password, permit: recall("permit", "") }) });
  }

  const join = () =>
    deliver({ type: "join", name: remember("name", name.value), look: chosenLook(), key: stake.seenKey() });

  once("words", () => {
    fill(
      byId("emblem"),
      [..."LCR"].map((face) => die(face)),
    );
    setValue(name, recall("name", ""));
    if (backend.code()) go(backend.code());
    else showFrontPage();
  });

  // A visitor who cannot open tables has only the code to type, so that takes the place of the name.
  if (guestsOnly) byId("hero").append(byId("code-form"));
  on("words", () => guestsOnly && setText(byId("code-label"), t("Type the table’s code")));

  on("open", ({ code }) => go(code));

  /** @param {(() => void) | null} then */
  function openTable(then = null) {
    openAgain = () => openTable(then);
    if (!connecting) onArrival = then;
    go("", remember("name", name.value));
  }

  const botPlayer = () => remember("name", name.value).trim() || t("Player");

  // The form has no submit button, so that Enter does whatever its screen is for.
  onSubmit("name-form", () => {
    remember("name", name.value);
    if (state.table) join();
    else if (lockedOut) go(lastCode);
    else openTable();
  });
  onClick("join", join);
  for (const id of ["create", "create-here"]) onClick(id, () => openTable());
  onClick("together", () => openTable(() => noteKind("together")));

  function playNow() {
    openAgain = playNow;
    if (!connecting) onArrival = playBots;
    setState({ quickStart: onArrival === playBots });
    go(botTableOf(botPlayer()), botPlayer());
  }

  onClick("play-now", playNow);

  on("password", (typed) => {
    password = typed.password;
    openAgain();
  });

  // Nobody is seated before they have seen a stake, so a table that has one waits for Join.
  onSubmit("code-form", () => {
    const joinIfFree = () => mine().length || state.table?.plan.stake || join();
    if (!connecting) onArrival = name.value.trim() ? joinIfFree : null;
    go(codeIn(field("code").value) || "-");
  });

  onClick("claim", () => {
    remember("name", name.value);
    // At a locked table, the name in the hello is the claim.
    if (lockedOut) go(lastCode);
    else deliver({ type: "claim", name: name.value });
  });

  onClick("salvage", () => download("evening.csv", "lrc-evening.csv", lastCode));
  onClick("watch", () => setWatching(true));
  onClick("sit", () => {
    shutSheet();
    setWatching(false);
    name.focus();
  });

  name.addEventListener("input", () => show(byId("claim"), lockedOut));
  window.addEventListener("popstate", () => state.table && backend.code() && keepWatching());

  on("welcome", ({ code }) => {
    if (lockedOut) byId("claim").hidden = true;
    byId("salvage").hidden = true;
    [lastCode, lockedOut] = [code, false];
    if (backend.code() !== code) moveTo(backend.address(code));
  });

  on("error", ({ code, request, text, final }) => {
    if (code === "taken" && request === "join") show(byId("claim"), true);
    if (code === "password") password = "";
    if (code !== "claimed" && !final) return;
    setText(byId("claimed"), final ? "" : text);
    [connecting, lockedOut] = [!final, ["locked", "claimed", "refused"].includes(code)];
    byId("claim").hidden = !(lockedOut && final);
    byId("salvage").hidden = !["damaged", "newer"].includes(code);
    document.body.className = "";
    if (GONE.includes(code)) forgetTable(lastCode);
    // If one's own bot table has gone, Play now opens another.
    if (state.quickStart && GONE.includes(code)) return go("", botPlayer());
    if (onArrival === playBots) onArrival = null;
    shutSheet();
    showFrontPage();
  });

  on("change", function chooseEntrance({ table }) {
    const seated = mine().length > 0;
    claimed = table.claims[state.device] ?? (seated ? "" : claimed);
    // A host who has given up their seat is not asked for a name until they want one.
    setState({ joining: !seated && !watching && (state.joining || !isHost()) });
  });

  on("drawn", function arrive() {
    const act = onArrival;
    onArrival = null;
    act?.();
  });

  return (/** @type {wire.TableView} */ table) => {
    const [seated, arriving] = [mine().length > 0, byId("room").hidden];
    if (arriving) layOutEntrance(true);
    if (arriving && !state.joining) focusHome();
    // Not show(), whose focus on Roll would make a grey Roll appear for a guest who joins by Enter between games.
    byId("entrance").hidden = !state.joining;
    stake.draw(table);
    show(byId("sit"), !seated && !state.joining);
    document.body.classList.toggle("watching", !seated);
    document.body.classList.toggle("at-door", state.joining);
    const status = table.claims[state.device]
      ? t("The host has been asked for the seat of {name}.", { name: claimed })
      : claimed && t("The table has not handed over the seat of {name}.", { name: claimed });
    setText(byId("claimed"), status);
    const host = table.seats.find(({ device }) => device === table.host)?.name;
    // Somebody who asks for their seat back needs no invitation, and the answer needs its room.
    const invited = host && !isHost() && !claimed;
    draw(byId("inviter"), invited ? named(t("{name} invites you to play.", { name: host })) : []);
  };
}
