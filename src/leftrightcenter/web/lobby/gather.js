// Where another lobby invites people, that of a table on one phone takes their names.

import { byId, show } from "../core/dom.js";
import { isRunning, state } from "../core/state.js";

export function mountGather() {
  const fold = /** @type {HTMLDetailsElement} */ (byId("share"));
  const inSheet = fold.nextElementSibling;

  return (/** @type {wire.TableView} */ table) => {
    const gathering = state.together && !isRunning() && !table.result;
    show(byId("gather"), gathering);
    if (gathering === byId("gather").contains(fold)) return;
    if (gathering) byId("gather").append(fold);
    else inSheet?.before(fold);
    fold.open = gathering;
  };
}
