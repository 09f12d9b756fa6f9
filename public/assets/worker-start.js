// Passes the page's tasks to the engine. src/bin/app/browser/engine.rs is the other end.
import start, { serve } from "./worker.js";

const started = start();

/** @type {(stage: string, done: number, total: number) => void} */
const report = (stage, done, total) => postMessage(["progress", stage, done, total]);

/** @type {(json: string) => void} */
const draft = (json) => postMessage(["draft", json]);

/** @type {(json: Uint8Array) => void} */
const piece = (json) => postMessage(["piece", json], { transfer: [json.buffer] });

addEventListener("message", async ({ data: [task, request] }) => {
  try {
    await started;
    postMessage(["done", serve(task, request, report, draft, piece)]);
  } catch (error) {
    postMessage(["failed", String(error)]);
  }
});
