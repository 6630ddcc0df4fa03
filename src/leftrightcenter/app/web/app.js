// The entry point of the offline app. Its table is Python in a worker, and is stored in the browser. See docs/app.md.

import { mount } from "../../web/core/views.js";
import { TABLE_FEATURES } from "../../web/features.js";
import { mountLocalBackend } from "./backend.js";
import { mountBackup } from "./backup.js";
import { mountStartup } from "./python/startup.js";
import { mountResume } from "./resume.js";

mount([
  // These two come first, since they decide which table the page opens, and where it gets its words.
  mountLocalBackend,
  mountResume,
  ...TABLE_FEATURES,
  mountBackup,
  mountStartup,
]);
