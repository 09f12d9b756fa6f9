// Times Generate to painted tests in Chromium, proof included. Usage: node benches/generate.js [FILTER...]
// A filter picks the rows whose names hold all its words, such as "300", "form" or "30 rules".
import { chromium } from "@playwright/test";
import { serve } from "../scripts/serve.js";
import { findChromium } from "../scripts/tools.js";
import { machine, requirements, SHAPES } from "./features.js";

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {{name: string, targetMs: number, isModel?: boolean, text: (seed: number) => string}} Row */

const TARGET_MB = 200;
/** The longest that the page may stand still while its graph is opened and used. */
const TARGET_STALL_MS = 200;
/** A row that takes longer is given up, so that the others are still measured. */
const PATIENCE_MS = 90_000;
const SEEDS = [1, 2, 3, 4, 5];

/** @type {(size: number, targetMs: number) => Row[]} */
const prose = (size, targetMs) =>
  Object.entries(SHAPES).map(([name, shape]) => ({ name: `${size} ${name}`, targetMs, text: (seed) => requirements(shape, size, seed) }));

/** @type {Row[]} */
const ROWS = [
  { name: "20 states", targetMs: 100, isModel: true, text: (seed) => machine(20, 3, seed) },
  { name: "1500 edges", targetMs: 2000, isModel: true, text: (seed) => `option criterion transitions\n${machine(300, 5, seed)}` },
  ...prose(30, 100),
  ...prose(300, 2000),
];

const filters = process.argv.slice(2).filter((argument) => !argument.startsWith("--"));
const rows = ROWS.filter(({ name }) => !filters.length || filters.some((filter) => filter.split(" ").every((word) => name.split(" ").includes(word))));
if (!rows.length) throw new Error(`No row is picked. There are: ${ROWS.map(({ name }) => name).join(", ")}.`);

const site = await serve({});
const browser = await chromium.launch({ executablePath: findChromium() });
for (const row of rows) {
  process.stdout.write(row.name.padEnd(16));
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(0);
  const patience = setTimeout(() => page.close(), PATIENCE_MS);
  try {
    console.log(await measure(page, row));
  } catch (error) {
    console.log(page.isClosed() ? `given up after ${PATIENCE_MS / 1000} s` : `failed: ${error}`);
    process.exitCode = 1;
  }
  clearTimeout(patience);
  await page.close();
}
await browser.close();
site.close();

/** @type {(page: Page, row: Row) => Promise<string>} */
async function measure(page, { targetMs, isModel, text }) {
  await page.goto(site.url);
  await page.getByRole("grid").waitFor();
  const times = [];
  for (const seed of SEEDS) {
    await (isModel ? openModel : pasteRequirements)(page, text(seed));
    times.push(Math.round(await timeGeneration(page)));
    process.stdout.write(`${times.at(-1)} `.padStart(6));
  }
  const median = times.toSorted((a, b) => a - b)[times.length >> 1];
  const figures = await page.locator(".figure, .tally.is-read").allInnerTexts();
  const stall = isModel ? Math.round(await graphStall(page)) : 0;
  const megabytes = await workerMegabytes(page);
  const met = median < targetMs && megabytes < TARGET_MB && stall < TARGET_STALL_MS;
  const graph = isModel ? `, graph stalls ${stall} ms` : "";
  return `| median ${median} ms, ${megabytes} MB${graph}: ${met ? "met" : "NOT MET"} | ${figures.join(", ").replace(/\s+/g, " ")}`;
}

/** @param {Page} page */
async function newProject(page) {
  await page.getByText("Saved in this browser").waitFor();
  await page.getByRole("button", { name: "Projects" }).click();
  await page.getByRole("menuitem", { name: "New project", exact: true }).click();
}

/** @type {(page: Page, text: string) => Promise<void>} */
async function pasteRequirements(page, text) {
  await newProject(page);
  await page.getByRole("textbox", { name: "Requirements" }).fill(text);
  await page.locator(".tally").first().waitFor();
}

/** @type {(page: Page, text: string) => Promise<void>} */
async function openModel(page, text) {
  await newProject(page);
  await page.locator("header input[type=file]").setInputFiles({ name: "Machine.model", mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.getByRole("button", { name: "Published states" }).locator(".badge").waitFor();
}

/**
 * The longest time between two frames while the graph is opened, zoomed and walked through.
 * @param {Page} page
 */
async function graphStall(page) {
  await page.getByText("Saved in this browser").waitFor();
  const watch = await page.evaluateHandle(() => {
    const watch = { longest: 0, last: performance.now() };
    const frame = () => {
      watch.longest = Math.max(watch.longest, performance.now() - watch.last);
      watch.last = performance.now();
      requestAnimationFrame(frame);
    };
    frame();
    return watch;
  });
  await page.locator("[role=tab]", { hasText: "Graph" }).click();
  const canvas = page.locator("#graph-canvas[aria-busy=false]:has(.node)");
  await canvas.hover();
  for (let turn = 0; turn < 10; turn++) {
    await page.mouse.wheel(0, turn < 5 ? 100 : -100);
    await canvas.press("ArrowDown");
  }
  return watch.evaluate(({ longest }) => longest);
}

/**
 * Times a press of Generate.
 * @param {Page} page
 * @returns {Promise<number>}
 */
async function timeGeneration(page) {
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
 * Of all workers. WebAssembly memory never shrinks, so this is the peak.
 * @param {Page} page
 */
async function workerMegabytes(page) {
  const bytes = async () => {
    const { default: start } = await import(new URL("worker.js", location.href).href);
    return (await start()).memory.buffer.byteLength;
  };
  const all = await Promise.all(page.workers().map((worker) => worker.evaluate(bytes)));
  return Math.round(all.reduce((sum, each) => sum + each, 0) / 1e6);
}
