// The entry point of the page that a server serves. app/web/app.js is that of the offline app.

import { mountChat } from "./chat/chat.js";
import { mountReactions } from "./chat/reactions.js";
import { mountStarted } from "./core/started.js";
import { mountServerUpgrade } from "./core/upgrade.js";
import { mount } from "./core/views.js";
import { mountConnectionHelp } from "./device/connection.js";
import { TABLE_FEATURES } from "./features.js";
import { mountInvitation } from "./lobby/invitation.js";

mount([
  ...TABLE_FEATURES,
  mountInvitation,
  mountChat,
  mountReactions,
  mountConnectionHelp,
  mountServerUpgrade,
  mountStarted,
]);
