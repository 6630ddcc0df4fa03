// Puts the show on a table. The phone and the television differ only in the layout that they pass.

import { ROUND_TABLE } from "../board/geometry.js";
import { createMiddle } from "./middle.js";
import { startPlayback } from "./playback.js";
import { startReactions } from "./reactions.js";

/** Returns the view. @param {import("../board/geometry.js").Layout} layout */
export function startShow(layout) {
  startPlayback(layout);
  startReactions(layout);
  return createMiddle(layout);
}

export const mountShow = () => startShow(ROUND_TABLE);
