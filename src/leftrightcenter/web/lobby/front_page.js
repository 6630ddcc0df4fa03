// The front page, which opens new tables, and to which a device returns when it is turned away from one.

import { die } from "../board/sprites.js";
import { backend } from "../core/backend.js";
import { byId, field, fill, focusHome, onClick, onSubmit, setText, setValue } from "../core/dom.js";
import { go, goAgain, isConnecting, isLockedOut, isTurnedAway, lastCode, tryPassword } from "../core/door.js";
import { on } from "../core/events.js";
import { t } from "../core/i18n.js";
import { deliver } from "../core/socket.js";
import { isJoining, setState, state } from "../core/state.js";
import { recall, remember } from "../core/storage.js";
import { ask } from "../ui/dialog.js";
import { download } from "../ui/download.js";
import { splitNames } from "../ui/names.js";
import { moveTo, shutSheet } from "../ui/sheets.js";
import { noteKind, showRecentTables } from "./recent_tables.js";

/** Lay the entrance out as the front page, or as the way to a seat at a table. @param {boolean} atTable */
function layOutEntrance(atTable) {
  byId("room").hidden = !atTable;
  byId("name-form").hidden = false;
  for (const id of ["offers", "code-form", "welcome"]) byId(id).hidden = atTable;
  for (const id of ["join", "watch"]) byId(id).hidden = !atTable;
  showRecentTables();
}

export function mountFrontPage() {
  const name = field("name");
  const guestsOnly = document.documentElement.matches(".guests-only");

  function showFrontPage() {
    setState({ table: null, wantsSeat: true, quickStart: false });
    document.body.dataset.screen = "front";
    byId("entrance").hidden = false;
    layOutEntrance(false);
    byId("offers").hidden = isLockedOut();
    byId("name-form").hidden = guestsOnly && !isLockedOut();
  }

  on("ready", () => {
    fill(byId("emblem"), [..."LCR"].map(die));
    setValue(name, recall("name", ""));
    if (backend.code()) go(backend.code(), name.value);
    else showFrontPage();
  });

  // A visitor who cannot open tables has only the code to type, so that takes the place of the name.
  if (guestsOnly) byId("hero").append(byId("code-form"));
  on("words", () => guestsOnly && setText(byId("code-label"), t("Type the table’s code")));

  /** People who share a phone may have typed all their names at once. @param {() => void} [arrive] */
  function openForSeveral(arrive) {
    const [first = "", ...others] = splitNames(name.value);
    name.value = first;
    go("", remember("name", first), () => {
      arrive?.();
      for (const other of others) deliver({ type: "join", name: other });
    });
  }

  // The form has no submit button, so that Enter does whatever its screen is for. At a table, that is to join, and here to play now.
  onSubmit("name-form", () => {
    if (state.table) return;
    if (isLockedOut()) goAgain(remember("name", name.value));
    else byId("play-now").click();
  });
  onClick("create", () => go("", remember("name", name.value)));
  onClick("create-here", () => openForSeveral());
  onClick("together", () => openForSeveral(() => noteKind("together")));
  onClick("salvage", () => download("evening.csv", "lrc-evening.csv", lastCode()));

  on("welcome", ({ code }) => {
    byId("salvage").hidden = true;
    if (backend.code() !== code) moveTo(backend.address(code));
  });

  on("error", (error) => {
    if (!isTurnedAway(error)) return;
    byId("salvage").hidden = !["damaged", "newer"].includes(error.code);
    document.body.className = "";
    if (error.final && isConnecting()) return; // Play now is already on its way to another table.
    shutSheet();
    showFrontPage();
    if (error.code === "password") ask(error.text, t("Open the table"), tryPassword, { secret: true });
  });

  return () => {
    if (!byId("room").hidden) return;
    layOutEntrance(true);
    if (!isJoining()) focusHome();
  };
}
