// Starts the app, keeps it available offline, and hands the user their data if it fails.
import start from "./app.js";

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

/**
 * Shows a banner that needs nothing of the app, with a link to each saved project.
 * @param {string} cause
 */
function rescue(cause) {
  const banner = Object.assign(document.createElement("div"), { className: "banner is-error rescue", role: "alert" });
  const text = `${cause} Your saved projects are untouched. Reload the page to go on, or download them.`;
  banner.append(Object.assign(document.createElement("p"), { textContent: text }));
  document.querySelector(".rescue")?.remove();
  document.body.prepend(banner);
  const projects = Object.entries(localStorage).filter(([key]) => key.startsWith("casewright.project."));
  for (const [index, [, json]] of projects.entries()) {
    const link = { href: URL.createObjectURL(new Blob([json])), download: `project-${index + 1}.casewright.json` };
    banner.append(Object.assign(document.createElement("a"), link, { textContent: `Project ${index + 1}` }));
  }
}
