// The package, once it has loaded. The page imports it from here, and so never has to wait again.

import { init } from "hnefi";
import { causeOf } from "./words";

export * from "hnefi";

const placeholder = document.getElementById("placeholder");
try {
  await init();
  placeholder?.remove();
} catch (error) {
  placeholder?.replaceChildren(`Hnefi could not be loaded: ${causeOf(error)}`);
  throw error;
}
