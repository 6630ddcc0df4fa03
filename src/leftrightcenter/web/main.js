// The page as a server serves it, for people on several devices. app/web/app.js is the one with no server.

import { on } from "./link.js";
import { begin } from "./page.js";
import { followServer } from "./upgrade.js";
import "./invitation.js";
import "./chat.js";
import "./reactions.js";
import "./blocked.js";

on("welcome", followServer);

begin();
