// Asks for the server's password when opening a table needs it, and keeps the permit that it earns.

import { emit, on } from "../core/events.js";
import { t } from "../core/i18n.js";
import { remember } from "../core/storage.js";
import { ask } from "../ui/dialog.js";

export function mountPassword() {
  on("error", ({ code, text }) => {
    if (code !== "password") return;
    ask(text, t("Open the table"), (password) => emit({ type: "password", password }), { secret: true });
  });

  on("welcome", ({ permit }) => permit && remember("permit", permit));
}
