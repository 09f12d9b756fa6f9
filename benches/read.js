// Times the reading of 1,000 sentences by the app's worker in Chromium. Usage: node benches/read.js
import { chromium } from "@playwright/test";
import { median } from "./app.js";
import { serve } from "../scripts/serve.js";
import { findChromium } from "../scripts/tools.js";
import { requirements, SHAPES } from "./features.js";

const SENTENCES = 1000;
const TARGET_MS = 200;
const SEEDS = [1, 2, 3, 4, 5];

const site = await serve({});
const browser = await chromium.launch({ executablePath: findChromium() });
const page = await browser.newPage();
// The app's own first request shows which worker to start, and what a feature looks like to it.
await page.addInitScript(() => {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (/** @type {string[]} */ message) {
    if (message[0] === "analyse") sessionStorage.setItem("source", message[1]);
    Reflect.apply(post, this, [message]);
  };
});
await page.goto(site.url);
await page.waitForFunction(() => sessionStorage.getItem("source"));
await page.getByRole("grid").waitFor();

for (const [name, shape] of Object.entries(SHAPES)) {
  const texts = SEEDS.map((seed) => {
    const sentences = [];
    for (let round = 0; sentences.length < SENTENCES; round++) {
      sentences.push(...requirements(shape, SENTENCES, seed + round * SEEDS.length).split("\n"));
    }
    return sentences.slice(0, SENTENCES).join("\n");
  });
  const times = await page.evaluate(timeReading, { url: page.workers()[0].url(), texts });
  const each = times.map((time) => String(time).padStart(5)).join("");
  console.log(`${SENTENCES} ${name.padEnd(11)}${each} | median ${median(times)} ms: ${median(times) < TARGET_MS ? "met" : "NOT MET"}`);
}
await browser.close();
site.close();

/**
 * From the request to the answer, in a worker that has read one sentence before.
 * @param {{url: string, texts: string[]}} run
 */
async function timeReading({ url, texts }) {
  const worker = new Worker(url, { type: "module" });
  const source = JSON.parse(sessionStorage.getItem("source") ?? "");
  /** @type {(requirements: string) => Promise<number>} */
  const read = (requirements) =>
    new Promise((resolve, reject) => {
      const start = performance.now();
      worker.onmessage = ({ data: [kind, answer] }) =>
        kind === "done" ? resolve(Math.round(performance.now() - start)) : reject(new Error(answer));
      worker.postMessage(["read texts", JSON.stringify([[{ ...source, requirements, contexts: [], others: [], edits: null }, null]])]);
    });
  await read("The age is an integer from 18 to 65.");
  const times = [];
  for (const text of texts) times.push(await read(text));
  worker.terminate();
  return times;
}
