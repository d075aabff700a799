// The theme is set before the wait for the engine.
import "./state/settings";
import { render } from "preact";
import { followLinks } from "./state/links";
import { keepForOffline } from "./state/offline";
import { App } from "./views/App";

followLinks();
render(<App />, document.getElementById("app") ?? document.body);
keepForOffline();
