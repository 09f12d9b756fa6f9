// Sizes and times of covering arrays on one WebAssembly thread, beside PICT's and CoverTable's.
// Usage: node benches/covering.js FOLDER [RUN...] [--only PATTERN] [--not PATTERN] [--alone] [--covertable]
// FOLDER holds NAME.pict files, and may hold a targets.tsv with the columns model, t, pict_rows and best_known_rows.
// A run is an effort and a strength, such as "quick2". Quick runs are timed beside PICT, unless --alone.
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { Worker } from "node:worker_threads";

/** @typedef {import("./covering/engines.js").Job} Job */
/** @typedef {Partial<import("./covering/engines.js").Result> & {ms: number}} Timed */

const CAP_MS = 60_000;
const RUNS = ["quick2", "quick3", "normal2", "thorough2", "thorough3"];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string", default: "" }, not: { type: "string", default: "^$" }, alone: { type: "boolean" }, covertable: { type: "boolean" } },
});
const [folder, ...runs] = positionals;
if (!folder) throw new Error("Name a folder of PICT models.");
const models = readdirSync(folder)
  .filter((file) => file.endsWith(".pict"))
  .map((file) => ({ name: file.slice(0, -5), text: readFileSync(join(folder, file), "utf8") }))
  .filter(({ name }) => new RegExp(values.only).test(name) && !new RegExp(values.not).test(name));

for (const run of runs.length ? runs : RUNS) {
  const [effort, strength] = [run.slice(0, -1), Number(run.at(-1))];
  const names = ["casewright", ...(effort === "quick" && !values.alone ? ["pict"] : []), ...(values.covertable ? ["covertable"] : [])];
  const engines = names.map(engine);
  const [totals, logs] = [names.map(() => 0), /** @type {number[]} */ ([])];
  let [slowest, megabytes, larger] = [0, 0, 0];
  console.log(`\n${effort}, strength ${strength}\n${"".padEnd(24)}  best  PICT${names.map((name) => name.padStart(20)).join("")}`);
  for (const { name, text } of models) {
    const results = [];
    for (const each of engines) results.push(await each.run({ text, strength, effort }));
    const [{ rows = Infinity, ms, megabytes: used = 0 }, target] = [results[0], targetOf(name, strength)];
    results.forEach((result, at) => (totals[at] += result.ms));
    [slowest, megabytes] = [Math.max(slowest, ms), Math.max(megabytes, used)];
    larger += Number(rows > Number(target.pict_rows || results[names.indexOf("pict")]?.rows || rows));
    if (target.best_known_rows) logs.push(Math.log(rows / Number(target.best_known_rows)));
    const cells = results.map((each) => `${each.rows ?? "-"}${each.optimal ? "*" : " "} ${each.ms.toFixed(0).padStart(6)} ms`.padStart(20));
    console.log(name.padEnd(24) + [target.best_known_rows, target.pict_rows].map((size) => (size || "-").padStart(6)).join("") + cells.join(""));
  }
  const ratio = Math.exp(logs.reduce((sum, log) => sum + log, 0) / logs.length);
  console.log(`${ratio.toFixed(3)} times the best known, ${larger} larger than PICT's (* proven optimal)`);
  console.log(`slowest ${(slowest / 1000).toFixed(2)} s, ${megabytes.toFixed(0)} MB; in all ${names.map((name, at) => `${name} ${(totals[at] / 1000).toFixed(2)} s`).join(", ")}`);
  await Promise.all(engines.map((each) => each.stop()));
}

/** @type {(model: string, strength: number) => Record<string, string>} */
function targetOf(model, strength) {
  const file = join(folder, "targets.tsv");
  const [header = [], ...lines] = existsSync(file) ? readFileSync(file, "utf8").split(/\r?\n/).map((line) => line.split("\t")) : [];
  const rows = lines.map((line) => Object.fromEntries(header.map((column, at) => [column, line[at]])));
  return rows.find((row) => row.model === model && Number(row.t) === strength) ?? {};
}

/**
 * A generator that is warmed up before it is timed, and started again after it has been stopped at the cap.
 * @param {string} name
 */
function engine(name) {
  /** @type {Worker | undefined} */
  let worker;
  const stop = () => worker?.terminate().then(() => (worker = undefined));
  /** @type {(thread: Worker, job: Job) => Promise<Timed>} */
  const ask = async (thread, job) => {
    thread.postMessage(job);
    return (await once(thread, "message", { signal: AbortSignal.timeout(CAP_MS) }))[0];
  };
  /** @type {(job: Job) => Promise<Timed>} */
  const run = async (job) => {
    if (!worker) {
      worker = new Worker(new URL("covering/engines.js", import.meta.url), { workerData: name });
      await once(worker, "message");
      for (const { text } of models.slice(0, name === "covertable" ? 0 : 12)) await ask(worker, { text, strength: 2, effort: "quick" });
    }
    return ask(worker, job).catch(async (/** @type {Error} */ error) => {
      if (error.name !== "AbortError") throw error;
      await stop();
      return { ms: CAP_MS };
    });
  };
  return { run, stop };
}
