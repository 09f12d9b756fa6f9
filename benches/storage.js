// Times opening and saving a project of 300 features and over 10,000 tests in Chromium. Usage: node benches/storage.js
import { readFile } from "node:fs/promises";
import { median, openApp, openFile } from "./app.js";
import { largeProject } from "./project.js";

/** @typedef {import("@playwright/test").Page} Page */

const [FEATURES, TESTS_EACH] = [300, 34];
const TARGET_OPEN_MS = 500;
const TARGET_SAVE_MS = 16;
const [OPENINGS, EDITS] = [9, 40];
const REST_MS = 2_000;

const { page, close } = await openApp(120_000);
await page.waitForFunction(() => navigator.serviceWorker.controller);

const project = largeProject(FEATURES, TESTS_EACH);
const before = await storedCharacters();
await openFile(page, { name: "large.json", text: JSON.stringify(project) });
await page.getByRole("button", { name: "Projects", exact: true }).getByText(project.name).waitFor();
await page.getByText("Saved in this browser").waitFor();
const size = (await storedCharacters()) - before;
const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Export project" }).click()]);
const exported = await readFile(await download.path(), "utf8");
console.log(`${FEATURES} features, ${exported.match(/"id": "T/g)?.length} tests: ${kilobytes(exported.length)} as a file, ${kilobytes(size)} of 5120 KB in storage`);

// From the start of navigation, so with loading and compiling the app, until the tree and the tests are painted.
await page.addInitScript((features) => {
  const opened = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (document.querySelectorAll("[role=treeitem]").length < features || !document.querySelector("[role=rowheader]")) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    });
    observer.observe(document, { childList: true, subtree: true });
  });
  Object.assign(window, { opened });
}, FEATURES);
const openings = [];
for (let turn = 0; turn < OPENINGS; turn++) {
  // Closing a page whose workers are still starting is no part of opening one.
  await page.waitForTimeout(REST_MS);
  await page.reload();
  openings.push(Number(await page.evaluate("opened")));
}
report("open", openings, TARGET_OPEN_MS);

const saves = [];
for (let turn = 0; turn < EDITS; turn++) {
  await page.getByRole("treeitem", { name: `Feature ${1 + ((turn * 37) % FEATURES)}`, exact: true }).click();
  saves.push(await page.getByRole("textbox", { name: "Requirements", exact: true }).evaluate(timeSave));
}
report("save an edit", saves, TARGET_SAVE_MS);
await close();

/**
 * Types a sentence, and times the save that leaving the window brings forward.
 * @param {HTMLTextAreaElement} box
 */
async function timeSave(box) {
  const manifests = () => Object.keys(localStorage).filter((key) => key.startsWith("casewright.project.")).map((key) => localStorage[key]).join();
  const before = manifests();
  box.value += "\nThe spare count is an integer from 1 to 9.";
  box.dispatchEvent(new Event("input", { bubbles: true }));
  await Promise.resolve();
  const start = performance.now();
  dispatchEvent(new Event("blur"));
  const time = performance.now() - start;
  if (manifests() === before) throw new Error("Nothing was saved.");
  return time;
}

function storedCharacters() {
  return page.evaluate(() => Object.entries(localStorage).reduce((sum, [key, value]) => sum + key.length + value.length, 0));
}

/** @param {number} characters */
function kilobytes(characters) {
  return `${Math.round(characters / 1024)} KB`;
}

/** @type {(name: string, times: number[], targetMs: number) => void} */
function report(name, times, targetMs) {
  const [usual, worst] = [median(times), Math.max(...times)];
  console.log(`${name.padEnd(14)}median ${usual.toFixed(1)} ms, worst of ${times.length} ${worst.toFixed(1)} ms: ${usual < targetMs ? "met" : "NOT MET"}`);
}
