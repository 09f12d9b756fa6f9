// Times verdicts in a feature of 10,000 tests, of which 9,000 have a result, in Chromium. Usage: node benches/running.js
import { median, openApp, openFile } from "./app.js";

const [TESTS, WITH_RESULT, VERDICTS] = [10_000, 9_000, 20];
const TARGET_MS = 50;

const model = ["input a: integer 0..99", "input b: integer 0..99"];
const tests = Array.from({ length: TESTS }, (_, at) => ({ id: `T${at + 1}`, steps: [{ inputs: [`${Math.floor(at / 100)}`, `${at % 100}`] }] }));
const marks = [{ step: 0, verdict: "pass" }];
const outcomes = tests.slice(0, WITH_RESULT).map(({ id }, at) => ({ test: id, verdict: "pass", time: 1_800_000_000 + 7 * at, stamp: [1, 2, 3], marks }));
const generated = { model, inputs: ["a", "b"], results: [], tests };
const feature = { requirements: [""], edits: { base: [""], text: model }, generated, runs: [{ number: 1, started: 1_800_000_000, outcomes }] };
const project = { casewright: 2, name: "Long run", items: [{ id: 1, name: "Pairs", feature }] };

const { page, close } = await openApp(300_000);
await openFile(page, { name: "run.json", text: JSON.stringify(project) });
await page.getByRole("button", { name: "Projects", exact: true }).getByText(project.name).waitFor();
await page.getByRole("tab", { name: "Run", exact: true }).click();
await page.locator("#run-steps").waitFor();
await page.locator("progress").waitFor({ state: "detached" });
await page.getByText("Saved in this browser").waitFor();

const turns = [];
for (let turn = 0; turn < VERDICTS; turn++) turns.push(await page.evaluate(timeVerdict));
console.log(await page.getByRole("status", { name: "Progress of the run" }).innerText());
for (const [at, name] of ["a verdict, until the next test is painted", "saving it"].entries()) {
  const all = turns.map((times) => times[at]);
  const usual = median(all);
  console.log(`${name}: median ${usual.toFixed(1)} ms, worst of ${VERDICTS} ${Math.max(...all).toFixed(1)} ms: ${usual < TARGET_MS ? "met" : "NOT MET"}`);
}
await close();

/** Leaving the window brings the save forward. */
async function timeVerdict() {
  const title = () => document.querySelector(".run-walk h3")?.textContent;
  const [before, start] = [title(), performance.now()];
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "p", bubbles: true }));
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const painted = performance.now();
  dispatchEvent(new Event("blur"));
  if (title() === before) throw new Error("The next test did not come.");
  return [painted - start, performance.now() - painted];
}
