// The features of the show. The phone and the television differ only in the layout that they pass.

import { mountBanner } from "./banner.js";
import { mountCaption } from "./caption.js";
import { mountHeadline } from "./headline.js";
import { createMiddle } from "./middle.js";
import { mountMoments } from "./moments.js";
import { startPlayback } from "./playback.js";
import { startReactions } from "./reactions.js";
import { mountTerms } from "./terms.js";

/** @param {import("../board/geometry.js").Layout} layout */
export function showFeatures(layout) {
  const onTable = [startPlayback, startReactions, createMiddle].map((start) => () => start(layout));
  return [...onTable, mountTerms, mountHeadline, mountCaption, mountBanner, mountMoments];
}
