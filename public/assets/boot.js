// Starts the app, keeps it available offline, and hands the user their data if it fails.
import start from "./app.js";
import { rescue } from "./rescue.js";

addEventListener("casewright-crash", () => rescue("Casewright has stopped because of a fault of its own."), { once: true });
try {
  await start();
} catch (error) {
  rescue(`Casewright could not start (${error}).`);
}
// Browsers offer no service worker over plain HTTP or with storage blocked; the app then works online only.
keepOffline().catch((error) => console.info("Not available offline:", error));

async function keepOffline() {
  const workers = navigator.serviceWorker;
  const registration = await workers.register("service-worker.js");
  const announce = () => {
    if (registration.waiting && registration.active) dispatchEvent(new Event("casewright-update"));
  };
  const watch = () => registration.installing?.addEventListener("statechange", announce);
  announce();
  watch();
  registration.addEventListener("updatefound", watch);
  addEventListener("focus", () => registration.update().catch(() => {}));
  addEventListener("casewright-reload", () => {
    // Another tab may have let the new version in already.
    if (!registration.waiting) return location.reload();
    workers.addEventListener("controllerchange", () => location.reload());
    registration.waiting.postMessage("take over");
  });
}
