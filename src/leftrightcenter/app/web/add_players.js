// Where a server's lobby invites people, this one takes their names.

import { byId, show } from "../../web/core/dom.js";
import { isRunning, watch } from "../../web/core/state.js";

const fold = /** @type {HTMLDetailsElement} */ (byId("share"));
const inSheet = fold.nextElementSibling;

watch((table) => {
  const lobby = !isRunning() && !table.result;
  show(byId("gather"), lobby);
  if (lobby === byId("gather").contains(fold)) return;
  if (lobby) byId("gather").append(fold);
  else inSheet?.before(fold);
  fold.open = lobby;
});
