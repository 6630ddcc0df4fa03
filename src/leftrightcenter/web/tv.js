// The entry point of the page for a television.

import { mountTranslations } from "./core/i18n.js";
import { mountSocket } from "./core/socket.js";
import { mountServerUpgrade, mountUpgrade } from "./core/upgrade.js";
import { mount } from "./core/views.js";
import { mountBriefing } from "./play/briefing.js";
import { mountOdds } from "./play/odds.js";
import { showFeatures } from "./show/show.js";
import { mountTvBetweenGames } from "./tv/between_games.js";
import { mountTvConnection } from "./tv/connection.js";
import { mountTvGame } from "./tv/game.js";
import { TELEVISION } from "./tv/layout.js";
import { mountTvSeats } from "./tv/seats.js";
import { mountTvSound } from "./tv/sound.js";

mount([
  mountTranslations,
  mountSocket,
  mountTvSound,
  mountTvSeats,
  ...showFeatures(TELEVISION),
  mountOdds,
  mountBriefing,
  mountTvGame,
  mountTvBetweenGames,
  mountTvConnection,
  mountUpgrade,
  mountServerUpgrade,
]);
