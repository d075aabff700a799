import { computed } from "@preact/signals";
import * as analysis from "./analysis";
import * as editor from "./editor";
import * as play from "./play";
import { mode } from "./settings";

/** The game that is on the board, or was before the editor was opened. */
export const shownSheet = computed(() => (mode.value === "play" ? play.sheet : analysis.sheet));
export const shownRules = computed(() => (mode.value === "editor" ? editor : shownSheet.value).rules.value);
