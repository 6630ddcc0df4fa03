// Starts Python, and says how far that has got, or why it cannot be done.

import { button, byId, el, fill, setText, show } from "../../../web/core/dom.js";
import { on } from "../../../web/core/events.js";
import { formatted, t } from "../../../web/core/i18n.js";
import { state } from "../../../web/core/state.js";
import { announce } from "../../../web/ui/announcer.js";
import { startOddsWorker, table } from "../backend.js";
import { Altered, StorageLost, Unreachable } from "../failures.js";
import { BUILD, traffic } from "../offline/assets.js";
import { install, keptBuild, missing, retain } from "../offline/update.js";
import { isAnyGameLive } from "../resume.js";
import { isSafariTab } from "../safari.js";
import { NEEDED } from "./client.js";
import { forgetCrashes } from "./crash_guard.js";
import { wantsSnapshot } from "./snapshot.js";

const LOOK_MS = 3600000; // The app looks for a new build this often, since it may stay open for weeks.

// A module with one function, which takes an externref and has a try block: what Pyodide needs of WebAssembly.
const PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 111, 0, 3, 2, 1, 0, 10, 7, 1, 5, 0, 6, 64, 11, 11,
];

const tooOld = () =>
  t("This browser is too old for the game, or has WebAssembly turned off. Update it, or try another.");
const tooLittle = () =>
  t("The game could not start, perhaps for lack of memory. Close other tabs and apps, and try again.");
const hostsFault = () =>
  t("The file host has changed or lost a file of the game. It must be published again, unchanged.");
const storageLost = () =>
  t("The browser has cut the game off from its storage. Every roll that was told is stored.");

/** @param {boolean} kept */
function readiness(kept) {
  if (!kept) return t("This browser has not kept the game, so it needs a network to open.");
  return isSafariTab()
    ? t("Ready to play offline in this browser. A home-screen icon needs a network the first time.")
    : t("Ready to play without a network.");
}

export function mountStartup() {
  const progress = /** @type {HTMLProgressElement} */ (byId("progress"));
  /** @type {import("../offline/assets.js").File[]} */
  let due = [];
  let running = false;
  /** Whether the app is kept for when there is no network, once that is known. @type {boolean | undefined} */
  let kept;
  /** @type {{say: () => string, detail?: string, offline?: boolean, urgent?: boolean} | undefined} */
  let failure;
  let altered = false;
  let updateWaits = false;
  let worded = false;
  let lookedAt = 0;

  /** The share of this visit's download that has come. */
  function share() {
    const sum = (/** @type {number[]} */ sizes) => sizes.reduce((a, b) => a + b, 0);
    const come = sum(due.map(({ url, bytes }) => Math.min(traffic.received.get(url) ?? 0, bytes)));
    return !due.length ? 1 : come / sum(due.map(({ bytes }) => bytes));
  }

  function status() {
    if (!running && share() < 1) {
      const percent = formatted(Math.floor(share() * 100) / 100, { style: "percent" });
      return t("Downloading the game: {percent}", { percent });
    }
    if (!running) return t("Starting the game.");
    if (updateWaits && isAnyGameLive()) return t("An update is waiting until no game is under way.");
    if (kept === undefined || state.table) return "";
    return altered ? `${readiness(kept)} ${hostsFault()}` : readiness(kept);
  }

  function showStatus() {
    if (!worded) return;
    setText(byId("readiness"), failure ? "" : status());
    show(progress, !running && !failure);
    if (share() < 1) progress.value = share();
    else progress.removeAttribute("value");
  }

  function showFailure() {
    showStatus();
    // An urgent failure may be why the words do not come, so it is told in English meanwhile.
    if (!failure || !(worded || failure.urgent)) return;
    byId("stalled").hidden = true;
    const retry = button([t("Try again")], () => location.reload());
    const detail = failure.detail ? [el("small", { translate: "no" }, failure.detail)] : [];
    fill(byId("failure"), [el("p", {}, failure.say()), retry, ...detail]);
  }

  /** @param {NonNullable<typeof failure>} reason */
  function fail(reason) {
    failure = reason;
    forgetCrashes("table"); // Otherwise Try again would refuse to start.
    showFailure();
    keep(); // A new build may be the cure.
  }

  table.onfailure = (error) => {
    const detail = error.message.trim().split("\n").pop()?.slice(0, 200);
    if (error instanceof Unreachable)
      fail({ say: () => t("The download broke off. Check the network, and try again."), offline: true });
    else if (error instanceof Altered) fail({ say: hostsFault, detail, urgent: true });
    else if (error instanceof StorageLost) fail({ say: storageLost, detail });
    else if (running)
      fail({ say: () => t("The game has stopped. Every roll that was told is stored."), detail });
    else fail({ say: /CompileError|SyntaxError/.test(error.message) ? tooOld : tooLittle, detail });
  };

  table.onready = () => {
    running = true;
    showStatus();
    keep().then(async () => kept && (await wantsSnapshot()) && startOddsWorker());
  };

  async function keep() {
    lookedAt = Date.now();
    const findKept = () => keptBuild().catch(() => undefined);
    // What is kept already is told at once, since a weak network can take long to fail.
    if ((await findKept())?.id === BUILD.id) kept = true;
    showStatus();
    altered = await install(Boolean(failure)).then(
      () => false,
      (error) => error instanceof Altered,
    );
    kept = Boolean(await findKept());
    showStatus();
  }

  async function start() {
    if (!self.WebAssembly?.validate(new Uint8Array(PROBE)) || !self.DecompressionStream)
      return fail({ say: tooOld });
    table.start();
    due = (await missing(BUILD)).filter((name) => NEEDED.includes(name)).map((name) => BUILD.files[name]);
    showStatus();
  }

  traffic.onprogress = showStatus;

  on("words", () => {
    worded = true;
    byId("stalled").hidden = true;
    showFailure();
  });

  on("upgrade", (event) => {
    updateWaits = event.install !== null;
    showStatus();
  });

  // Whoever cannot see the bar is told why nothing happens yet.
  for (const id of ["play-now", "create-here"])
    byId(id).addEventListener("click", () => running || announce(failure?.say() ?? status()));

  addEventListener("online", () => (failure?.offline ? location.reload() : running && keep()));
  document.addEventListener("visibilitychange", () => running && Date.now() - lookedAt > LOOK_MS && keep());

  retain(BUILD);
  start();
  return showStatus;
}
