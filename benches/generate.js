// Times Generate to painted tests in Chromium, proof included. Usage: node benches/generate.js [SIZE...]
import { chromium } from "@playwright/test";
import { serve } from "../scripts/serve.js";
import { findChromium } from "../scripts/tools.js";
import { requirements, SHAPES } from "./features.js";

/** @type {Record<number, number>} Milliseconds, by number of requirements. */
const TARGETS = { 30: 100, 300: 2000 };
const TARGET_MB = 200;
const SEEDS = [1, 2, 3, 4, 5];

const sizes = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(TARGETS);
const site = await serve({});
const browser = await chromium.launch({ executablePath: findChromium() });
const results = [];
for (const size of sizes.map(Number)) {
  for (const [shape, sentences] of Object.entries(SHAPES)) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    page.setDefaultTimeout(300_000);
    await page.goto(site.url);
    await page.getByRole("grid").waitFor();
    const times = [];
    for (const seed of SEEDS) times.push(await timeGeneration(page, requirements(sentences, size, seed)));
    const [first, median] = [times[0], times.toSorted((a, b) => a - b)[times.length >> 1]].map(Math.round);
    const megabytes = await workerMegabytes(page);
    const [tests, , faults] = await page.locator(".figure b").allTextContents();
    const read = (await page.locator(".tally.is-read").allTextContents()).join().replace(/\D/g, "");
    const met = median < TARGETS[size] && megabytes < TARGET_MB;
    results.push({ size, shape, read, tests, faults, "first ms": first, "median ms": median, "workers MB": megabytes, met });
    await page.close();
  }
}
console.table(results);
await browser.close();
site.close();

/**
 * Pastes the text into a new project, lets it be read, and times a press of Generate.
 * @param {import("@playwright/test").Page} page
 * @param {string} text
 * @returns {Promise<number>}
 */
async function timeGeneration(page, text) {
  await page.getByRole("button", { name: "Projects" }).click();
  await page.getByRole("menuitem", { name: "New project", exact: true }).click();
  await page.getByRole("textbox", { name: "Requirements" }).fill(text);
  await page.locator(".tally").first().waitFor();
  await page.getByText("Saved in this browser").waitFor();
  return page.getByRole("button", { name: "Generate" }).evaluate(
    (/** @type {HTMLElement} */ button) =>
      new Promise((resolve) => {
        const start = performance.now();
        const observer = new MutationObserver(() => {
          if (!document.querySelector("[role=grid] [role=rowheader]")) return;
          observer.disconnect();
          // A task that is queued in a frame runs after that frame is painted.
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
        });
        observer.observe(document.body, { childList: true, subtree: true });
        button.click();
      }),
  );
}

/**
 * Of both workers. WebAssembly memory never shrinks, so this is the peak.
 * @param {import("@playwright/test").Page} page
 */
async function workerMegabytes(page) {
  const bytes = async () => {
    const { default: start } = await import(new URL("worker.js", location.href).href);
    return (await start()).memory.buffer.byteLength;
  };
  const all = await Promise.all(page.workers().map((worker) => worker.evaluate(bytes)));
  return Math.round(all.reduce((sum, each) => sum + each, 0) / 1e6);
}
