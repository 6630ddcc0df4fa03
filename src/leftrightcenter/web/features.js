// The features that the served page and the offline app have in common. Their listeners run in this order.

import { ROUND_TABLE } from "./board/geometry.js";
import { mountBoard } from "./board/view.js";
import { mountLog } from "./chat/log.js";
import { mountScrolling } from "./chat/scrolling.js";
import { mountDoor } from "./core/door.js";
import { mountTranslations } from "./core/i18n.js";
import { mountSocket } from "./core/socket.js";
import { mountUpgrade } from "./core/upgrade.js";
import { mountConnectionStatus } from "./device/connection.js";
import { mountPreferences } from "./device/preferences.js";
import { mountFairness } from "./fairness/panel.js";
import { mountSettings } from "./host/settings.js";
import { mountAnte } from "./lobby/ante.js";
import { mountAvatars } from "./lobby/avatars.js";
import { mountFrontPage } from "./lobby/front_page.js";
import { mountJoin } from "./lobby/join.js";
import { mountPlayNow } from "./lobby/play_now.js";
import { mountRecentTables } from "./lobby/recent_tables.js";
import { mountSeatOrder } from "./lobby/seat_order.js";
import { mountSeats } from "./lobby/seats.js";
import { mountBriefing } from "./play/briefing.js";
import { mountChart } from "./play/chart.js";
import { mountDeclare } from "./play/declare.js";
import { mountKeypad } from "./play/keypad.js";
import { mountOdds } from "./play/odds.js";
import { mountQuestions } from "./play/questions.js";
import { mountRoll, mountTurnPrompt } from "./play/roll.js";
import { mountSplit } from "./play/split.js";
import { mountTurnTimer } from "./play/turn_timer.js";
import { mountEvening } from "./score/evening.js";
import { mountMissed } from "./score/missed.js";
import { mountPastEvenings } from "./score/past.js";
import { mountResult } from "./score/result.js";
import { mountStandings } from "./score/standings.js";
import { showFeatures } from "./show/show.js";
import { mountAnnouncer } from "./ui/announcer.js";
import { mountAwaited } from "./ui/awaited.js";
import { mountDialog } from "./ui/dialog.js";
import { mountDoubleTapGuard } from "./ui/double_tap.js";
import { mountPresses } from "./ui/presses.js";
import { mountScreens } from "./ui/screens.js";
import { mountSheets } from "./ui/sheets.js";
import { mountSound } from "./ui/sound.js";
import { mountSpeech } from "./ui/speech.js";

/** @type {import("./core/views.js").Feature[]} */
export const TABLE_FEATURES = [
  // This comes first, to find the markup's own texts before any feature adds to them.
  mountTranslations,
  mountSocket,
  mountUpgrade,
  mountDoubleTapGuard,
  mountPresses,
  mountAnnouncer,
  mountSpeech,
  mountSound,
  mountScrolling,
  mountSheets,
  mountDialog,
  mountScreens,
  mountAwaited,
  mountDoor,

  // These tell of an update in turn: its lines, what was missed, and whose turn it is.
  mountLog,
  mountMissed,
  mountTurnPrompt,

  mountBoard,
  ...showFeatures(ROUND_TABLE),
  mountRoll,
  mountTurnTimer,
  mountKeypad,
  mountDeclare,
  mountQuestions,
  mountOdds,
  mountBriefing,
  mountChart,
  mountSplit,
  mountResult,
  mountEvening,
  mountStandings,
  mountPastEvenings,
  mountFairness,
  mountSeats,
  mountAnte,
  mountSeatOrder,
  mountAvatars,
  mountSettings,
  mountPreferences,

  // These deal in turn with a table that has gone: it is forgotten, Play now opens another, or else the front page shows.
  mountRecentTables,
  mountPlayNow,
  mountFrontPage,
  mountJoin,

  // This comes last, since it redraws on a new connection, after the others have forgotten the old one.
  mountConnectionStatus,
];
