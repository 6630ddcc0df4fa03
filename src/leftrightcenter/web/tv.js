// The entry point of the page for a television.

import { mountTranslations } from "./core/i18n.js";
import { mountSocket } from "./core/socket.js";
import { mountStarted } from "./core/started.js";
import { mountServerUpgrade, mountUpgrade } from "./core/upgrade.js";
import { mount } from "./core/views.js";
import { mountBriefing } from "./play/briefing.js";
import { mountChances } from "./play/chances.js";
import { mountOdds } from "./play/odds.js";
import { mountBanner } from "./show/banner.js";
import { mountCaption } from "./show/caption.js";
import { mountHeadline } from "./show/headline.js";
import { mountMoments } from "./show/moments.js";
import { mountTerms } from "./show/terms.js";
import { mountTvBetweenGames } from "./tv/between_games.js";
import { mountTvConnection } from "./tv/connection.js";
import { mountTvGame, mountTvShow } from "./tv/game.js";
import { mountTvSeats } from "./tv/seats.js";
import { mountTvSound } from "./tv/sound.js";

mount([
  mountTranslations,
  mountSocket,
  mountTvSound,
  mountTvSeats,
  mountTvShow,
  mountTerms,
  mountHeadline,
  mountCaption,
  mountBanner,
  mountMoments,
  mountOdds,
  mountChances,
  mountBriefing,
  mountTvGame,
  mountTvBetweenGames,
  mountTvConnection,
  mountUpgrade,
  mountServerUpgrade,
  mountStarted,
]);
