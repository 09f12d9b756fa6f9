// Builds the app into dist/.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { recorderScript } from "./recorder.js";
import { installTools, root, run, runBeside, TARGET } from "./tools.js";

const ASSETS = "dist/assets";
const CARGO = ["--locked", "--target", TARGET, "--no-default-features"];
const BINDGEN = ["--target", "web", "--no-typescript", "--out-dir", ASSETS];
// Functions of one name are alike, and compress better side by side.
const SHRINK = ["--reorder-functions-by-name", "--strip-debug", "--strip-producers"];

/** @param {{dev?: boolean}} [mode] A dev build is quick to make, but large, slow and in one piece. */
export async function build({ dev = process.argv.includes("--dev") } = {}) {
  process.chdir(root);
  installTools();
  run("cargo", "fetch", "--locked");
  rmSync("dist", { recursive: true, force: true });
  mkdirSync(ASSETS, { recursive: true });
  await (dev ? compileQuickly() : Promise.all([compilePage(), compileWorker()]));
  addFiles();
}

/** Adds all that is not compiled, and seals the build. */
function addFiles() {
  cpSync("public", "dist", { recursive: true, filter: (path) => !/(types|recorder)$/.test(path) });
  writeFileSync("dist/recorder.js", recorderScript());
  cpSync("index.html", "dist/index.html");
  const sheets = [...readFileSync("style/index.css", "utf8").matchAll(/@import "(.+)"/g)];
  writeFileSync(join(ASSETS, "style.css"), sheets.map(([, name]) => readFileSync(join("style", name), "utf8")).join("\n"));
  // In a process of its own, since its package may have been installed only just now.
  run("node", "scripts/help.js", ASSETS);
  run("node", "scripts/seal-build.js");
}

function compileQuickly() {
  run("cargo", "build", ...CARGO, "--features", "web", "--bins");
  return Promise.all(["app", "worker"].map((name) => runBeside("wasm-bindgen", ...BINDGEN, compiled("debug", name))));
}

/** In two pieces: `app_bg.wasm` for the first screen, and `split_rest.wasm` with what only `later!` views use. */
async function compilePage() {
  await runBeside("cargo", "rustc", ...CARGO, "--features", "web", "--bin", "app", "--profile", "page", "--", "-Clink-arg=--emit-relocs");
  await runBeside("wasm-split-cli", "--out-name", "app", compiled("page", "app"), ASSETS);
  compileRestEarly();
  const first = compiled("page", "first");
  cpSync(join(ASSETS, "app.wasm"), first);
  rmSync(join(ASSETS, "app.wasm"));
  await runBeside("wasm-bindgen", ...BINDGEN, "--keep-lld-exports", "--no-demangle", "--out-name", "app", first);
  for (const name of ["app_bg", "split_rest"]) await optimise(name, "-Oz");
}

/** Where the second piece is cached, the page waits for it and is drawn once; over a network it would hold up the first. */
function compileRestEarly() {
  const file = join(ASSETS, "__wasm_split.js");
  const [before, after, ...more] = readFileSync(file, "utf8").split(/const src = fetch\([^]*?instantiateStreaming\(src, imports\)\);/);
  if (after === undefined || more.length) throw new Error(`${file} has changed its form.`);
  const head = `const compile = () => WebAssembly.compileStreaming(fetch(new URL("./split_rest.wasm", import.meta.url)));
const early = await (navigator.serviceWorker?.controller && compile().catch(() => {}));`;
  writeFileSync(file, `${head}\n${before}return async (imports) => WebAssembly.instantiate(early ?? (await compile()), imports);${after}`);
}

async function compileWorker() {
  await runBeside("cargo", "build", ...CARGO, "--features", "worker", "--bin", "worker", "--profile", "worker");
  await runBeside("wasm-bindgen", ...BINDGEN, compiled("worker", "worker"));
  await optimise("worker_bg", "-Os");
}

/** @type {(name: string, level: string) => Promise<void>} */
function optimise(name, level) {
  const file = join(ASSETS, `${name}.wasm`);
  return runBeside("wasm-opt", level, ...SHRINK, file, "-o", file);
}

/** @type {(profile: string, name: string) => string} */
function compiled(profile, name) {
  return join(process.env.CARGO_TARGET_DIR ?? "target", TARGET, profile, `${name}.wasm`);
}
