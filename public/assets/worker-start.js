// Passes the page's tasks to the engine. src/bin/app/browser/engine.rs is the other end.
import start, { serve } from "./worker.js";

const started = start();

/** @type {(stage: string, done: number, total: number) => void} */
const report = (stage, done, total) => postMessage(["progress", stage, done, total]);

/** @type {(json: string) => void} */
const draft = (json) => postMessage(["draft", json]);

addEventListener("message", async ({ data: [task, request] }) => {
  try {
    await started;
    postMessage(["done", serve(task, request, report, draft)]);
  } catch (error) {
    postMessage(["failed", String(error)]);
  }
});
