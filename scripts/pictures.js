// node scripts/pictures.js: draws the app's icons from icon.svg, and takes the README's screenshot of dist/.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { serve } from "./serve.js";
import { findChromium, root } from "./tools.js";

const browser = await chromium.launch({ executablePath: findChromium() });

const drawing = readFileSync(join(root, "public/assets/icon.svg"), "utf8");
// Systems that cut an icon to their own shape need one that fills its square.
const full = drawing.replace(/ rx="\d+"/, "");
for (const [name, svg, size] of /** @type {const} */ ([["192", drawing, 192], ["512", drawing, 512], ["full", full, 512]])) {
  const page = await browser.newPage({ viewport: { width: size, height: size } });
  await page.setContent(`<body style="margin: 0; display: grid">${svg}</body>`);
  await page.screenshot({ path: join(root, `public/assets/icon-${name}.png`), omitBackground: true });
}

const site = await serve({});
const page = await browser.newPage({ viewport: { width: 1440, height: 720 } });
await page.goto(site.url);
await page.getByRole("button", { name: "Close the welcome" }).click();
await page.getByRole("row", { name: /Duration is 30, exactly at the limit/ }).click();
await page.getByRole("progressbar", { includeHidden: true }).waitFor({ state: "detached" });
await page.getByText("Saved in this browser").waitFor();
await page.mouse.move(0, 400);
await page.screenshot({ path: join(root, "docs/screenshot.png") });

site.close();
await browser.close();
