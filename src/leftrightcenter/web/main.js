// The page as a server serves it, for people on several devices. app/web/app.js is the one with no server.

import { on } from "./core/socket.js";
import { begin } from "./page.js";
import { followServer } from "./core/upgrade.js";
import "./lobby/invitation.js";
import "./chat/chat.js";
import "./chat/reactions.js";
import "./device/connection_help.js";

on("welcome", followServer);

begin();
