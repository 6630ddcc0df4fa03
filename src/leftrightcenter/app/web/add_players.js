// Where a server's lobby invites people, the app's lobby takes their names.

import { byId, show } from "../../web/core/dom.js";
import { isRunning } from "../../web/core/state.js";

export function mountAddPlayers() {
  const fold = /** @type {HTMLDetailsElement} */ (byId("share"));
  const inSheet = fold.nextElementSibling;

  return (/** @type {wire.TableView} */ table) => {
    const lobby = !isRunning() && !table.result;
    show(byId("gather"), lobby);
    if (lobby === byId("gather").contains(fold)) return;
    if (lobby) byId("gather").append(fold);
    else inSheet?.before(fold);
    fold.open = lobby;
  };
}
