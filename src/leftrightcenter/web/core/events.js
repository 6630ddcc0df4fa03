// What has just happened at the table, for the parts that make a show of it.

/** After each update is shown. It is `timely` unless the page is catching up. @param {(events: wire.Event[], timely: boolean) => void} listener */
export function onShown(listener) {
  document.addEventListener("shown", (shown) => {
    const { update, timely } = /** @type {CustomEvent<{update: wire.Update, timely: boolean}>} */ (shown)
      .detail;
    listener(
      update.lines.map((line) => line.event),
      timely,
    );
  });
}
