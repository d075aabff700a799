// Going between Play and Analyse, each of which is found as it was left.

import * as analysis from "./analysis";
import * as play from "./play";
import { choice, mode } from "./settings";
import { thisTab } from "./storage";

const lastStudy = choice(thisTab, "last-study", ["analysis", "editor"]);

export function resumePlay(): void {
  mode.value = "play";
}

/** With nothing to go back to, it takes up the game that is being played. */
export function resumeAnalysis(): void {
  if (mode.value === "play" && lastStudy.value === "editor") mode.value = "editor";
  else if (analysis.slot.holdsWork || mode.value === "analysis") mode.value = "analysis";
  else analysis.analyse(play.record());
}

mode.subscribe((shown) => {
  if (shown !== "play") lastStudy.value = shown;
});
