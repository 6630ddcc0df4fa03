// The entry point of the page for a television.

import { mountTranslations } from "./core/i18n.js";
import { mountSocket } from "./core/socket.js";
import { mountStarted } from "./core/started.js";
import { mountServerUpgrade, mountUpgrade } from "./core/upgrade.js";
import { mount } from "./core/views.js";
import { mountTvCenter } from "./tv/center.js";
import { mountTvConnection } from "./tv/connection.js";
import { mountTvSeats } from "./tv/seats.js";

mount([
  mountTranslations,
  mountSocket,
  mountTvSeats,
  mountTvCenter,
  mountTvConnection,
  mountUpgrade,
  mountServerUpgrade,
  mountStarted,
]);
