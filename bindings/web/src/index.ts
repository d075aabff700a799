export { Engine, type ReviewOptions, type SearchOptions } from "./engine.js";
export * from "./game.js";
export { init } from "./module.js";
export * from "./records.js";
export type { Fault, Level, Line, Report, Score, Stage, Summary } from "./reports.js";
export { levels } from "./reports.js";
export * from "./rules.js";
