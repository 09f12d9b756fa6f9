// npm test [-- --dev]
import { build, findChromium, run } from "./tools.js";

run("cargo", "test", "--locked");
build();
if (!findChromium()) {
  console.log("No Chromium is on PATH or named in CHROMIUM, so Playwright fetches its own.");
  run("playwright", "install", "chromium");
}
run("playwright", "test");
