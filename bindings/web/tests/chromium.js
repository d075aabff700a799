import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));

/** The browser that `CHROMIUM` names, or the one on the path, or else Playwright's own. */
export const launchOptions = { executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) };
