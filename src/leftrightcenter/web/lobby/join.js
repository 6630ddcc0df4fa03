// Taking a seat, by invitation or by the table's code, or choosing only to watch.

import { backend } from "../core/backend.js";
import { byId, draw, field, onClick, onSubmit, show } from "../core/dom.js";
import { go } from "../core/door.js";
import { on } from "../core/events.js";
import { t } from "../core/i18n.js";
import { deliver } from "../core/socket.js";
import { isHost, isJoining, mine, setState, state } from "../core/state.js";
import { chosenLook, remember } from "../core/storage.js";
import { codeIn } from "../core/table_code.js";
import { named } from "../ui/names.js";
import { shutSheet } from "../ui/sheets.js";
import { createDoorStake } from "./ante.js";
import { createClaim } from "./claim.js";

/** The wish to watch is kept in the history, so that a television is still only watching after a reload. */
const keepWatching = () => history.replaceState({ ...history.state, watching: state.watching }, "");

/** @param {boolean} watching */
function setWatching(watching) {
  setState({ watching, wantsSeat: !watching });
  keepWatching();
}

export function mountJoin() {
  const name = field("name");
  const claim = createClaim();
  const stake = createDoorStake(() => isJoining() && !claim.isMade());
  setState({ watching: Boolean(history.state?.watching) });

  const join = () =>
    deliver({ type: "join", name: remember("name", name.value), look: chosenLook(), key: stake.seenKey() });

  onSubmit("name-form", () => state.table && join());
  onClick("join", join);

  // Nobody is seated before they have seen a stake, so a table that has one waits for Join.
  onSubmit("code-form", () => {
    const joinIfFree = () => mine().length || state.table?.plan.stake || join();
    const code = codeIn(field("code").value) || "-";
    if (/^\/tv\/?$/i.test(location.pathname) && code !== "-") location.assign(`/t/${code}/tv`);
    else go(code, name.value, name.value.trim() ? joinIfFree : undefined);
  });

  onClick("watch", () => setWatching(true));
  onClick("sit", () => {
    shutSheet();
    setWatching(false);
    name.focus();
  });
  window.addEventListener("popstate", () => state.table && backend.code() && keepWatching());

  // The wish ends with a seat, and a guest at the form keeps it on becoming the host.
  on("shown", () => state.wantsSeat !== isJoining() && setState({ wantsSeat: isJoining() }));

  return (/** @type {wire.TableView} */ table) => {
    const seated = mine().length > 0;
    show(byId("entrance"), isJoining());
    stake.draw(table);
    claim.draw(table);
    show(byId("sit"), !seated && !isJoining());
    document.body.classList.toggle("watching", !seated);
    document.body.classList.toggle("at-door", isJoining());
    const host = table.seats.find(({ device }) => device === table.host)?.name;
    // Somebody who asks for their seat back needs no invitation, and the answer needs its room.
    const invited = host && !isHost() && !claim.isMade();
    draw(byId("inviter"), invited ? named(t("{name} invites you to play.", { name: host })) : []);
  };
}
