// The entry point of the page that a server serves. app/web/app.js is that of the offline app.

import { mountChat } from "./chat/chat.js";
import { mountReactions } from "./chat/reactions.js";
import { mountServerUpgrade } from "./core/upgrade.js";
import { mount } from "./core/views.js";
import { mountConnectionHelp } from "./device/connection.js";
import { TABLE_FEATURES } from "./features.js";
import { mountControls } from "./lobby/controls.js";
import { mountInvitation } from "./lobby/invitation.js";
import { mountTunnelNews } from "./lobby/tunnel.js";

mount([
  ...TABLE_FEATURES,
  mountTunnelNews, // This comes before the invitation, to see the tunnel's state before each change.
  mountInvitation,
  mountControls,
  mountChat,
  mountReactions,
  mountConnectionHelp,
  mountServerUpgrade,
]);
