// The page with no server: the table is Python in a worker, and is stored in the browser. See docs/app.md.

import "./backend.js";
import "./resume.js";
import { begin } from "../../web/page.js";
import "./add_players.js";
import "./backup.js";
import "./python/startup.js";

begin();
