import { effect, signal } from "@preact/signals";
import { networkUrl } from "../hnefi";
import { shownRules } from "./shown";

/** Has the service worker keep the page, and the network of any rules that are shown. */
export function keepForOffline(): void {
  // Browsers allow one only over HTTPS and on this machine.
  const workers: ServiceWorkerContainer | undefined = navigator.serviceWorker;
  if (!workers || import.meta.env.DEV) return;

  // If any of this fails, the page still works while the server can be reached.
  const ignore = () => {};
  const keeper = signal(workers.controller);
  workers.addEventListener("controllerchange", () => {
    keeper.value = workers.controller;
  });
  workers.register("service-worker.js").catch(ignore);
  effect(() => {
    const url = networkUrl(shownRules.value);
    if (url && keeper.value)
      fetch(url, { priority: "low" })
        .then((response) => response.blob())
        .catch(ignore);
  });
}
