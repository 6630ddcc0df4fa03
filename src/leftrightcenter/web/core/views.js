// Mounts the page's features, and runs their views.
//
// A feature is a function that an entry point calls once. It keeps its own variables, listens for events, and
// may return a view. A view is called whenever anything may have changed, and draws all that it is responsible
// for from the state. It must not send a command, change the state or read what another view drew, so the order
// of the views does not matter. What acts on a change is a controller: a listener for "change" or "drawn".
// A listener for "change" cannot change the state either, so every view and controller of a frame sees the same one.

import { emit, isolate, on } from "./events.js";

/** @typedef {(table: wire.TableView) => void} View */
/** @typedef {() => View | void} Feature */

/** @type {View[]} */
const views = [];
/** The work that waits for the views to finish. It is null unless they are drawing. @type {(() => void)[] | null} */
let postponed = null;
/** Whether the listeners for "change", or the views, are running. */
let inFrame = false;

/** @param {Feature[]} features */
export function mount(features) {
  for (const feature of features) {
    const view = feature();
    if (view) views.push(view);
  }
  // The markup's advice stays if the browser cannot parse the script, or if a feature fails to mount.
  on("ready", () => document.getElementById("unstarted")?.remove());
}

/** A view that throws misses this frame. The others are still drawn. @param {wire.TableView} table */
export function drawFrame(table) {
  inFrame = true;
  emit({ type: "change", table });
  const tasks = /** @type {(() => void)[]} */ ([]);
  postponed = tasks;
  for (const view of views) isolate(() => view(table));
  [postponed, inFrame] = [null, false];
  for (const task of tasks) isolate(task);
  emit({ type: "drawn", table });
}

/** Run `task` when every view has drawn, or at once if none is drawing. @param {() => void} task */
export function afterDrawing(task) {
  if (postponed) postponed.push(task);
  else task();
}

/** @param {string} act */
export function forbidInFrame(act) {
  if (inFrame)
    throw new Error(`A view or a listener for "change" must not ${act}; act on the event that causes it.`);
}

/** @param {string} act */
export function forbidInView(act) {
  if (postponed) throw new Error(`A view must not ${act}; do that in a controller.`);
}
