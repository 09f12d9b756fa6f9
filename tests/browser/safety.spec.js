import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serve } from "../../scripts/serve.js";
import { root } from "../../scripts/tools.js";
import { App, expect, test } from "./fixtures.js";
import { FARE } from "./samples.js";

const stored = (page) =>
  page.evaluate(() => Object.fromEntries(Object.entries(localStorage).filter(([key]) => key.startsWith("casewright.project."))));

/** Makes the running workers do something else in place of sending their next suite. */
async function sabotageWorkers(page, instead) {
  const replace = (instead) => {
    const send = self.postMessage;
    self.postMessage = (message) => {
      if (message[0] !== "done" || !message[1].includes('"exhaustive"')) return send(message);
      if (instead === "crash") throw new WebAssembly.RuntimeError("unreachable");
      send(["progress", "shrinking", 1, 4]);
      for (;;);
    };
  };
  await Promise.all(page.workers().map((worker) => worker.evaluate(replace, instead)));
}

test("a long generation shows progress, lets the user type, and can be cancelled", async ({ app, page }) => {
  await app.feature("Fare", { requirements: "Age is an integer from 18 to 65." });
  await sabotageWorkers(page, "hang");
  await app.button("Generate").click();
  await expect(page.getByText("Shrinking")).toBeVisible();
  await app.requirements.fill(FARE);
  await expect(page.getByText("3 read")).toBeVisible();
  await app.button("Cancel").click();
  await expect(page.getByText("No tests yet")).toBeVisible();
  await expect(app.alert).toBeHidden();
  await app.generate();
  expect(await app.column("fare")).toContain("9");
});

test("a crashed worker is reported and replaced", async ({ app, page }) => {
  await app.feature("Fare", { requirements: FARE });
  await sabotageWorkers(page, "crash");
  await app.generate();
  await expect(app.alert).toContainText("The engine stopped");
  await app.generate();
  expect(await app.column("fare")).toContain("9");
  await expect(app.alert).toBeHidden();
});

test("when storage is full, a banner offers Export and the last save stays", async ({ app, page }) => {
  await app.saved();
  const before = await stored(page);
  await page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        // Too large; the next is half the size.
      }
    }
  });
  const text = `${await app.requirements.inputValue()}${FARE}`;
  await app.requirements.fill(text);
  await expect(app.alert).toContainText("not saved");
  expect((await app.download(() => app.button("Export").click())).text).toContain("the fare is 9");
  expect(await stored(page)).toEqual(before);
  await app.menu("Projects", "New project");
  await page.getByRole("dialog", { name: "Leave without saving?" }).getByRole("button", { name: "Cancel" }).click();
  await expect(app.requirements).toHaveValue(text);

  await page.evaluate(() => Object.keys(localStorage).forEach((key) => key.startsWith("filler") && localStorage.removeItem(key)));
  await app.requirements.press("Enter");
  await expect(app.alert).toBeHidden();
});

test("with storage blocked, the app works and says that nothing is saved", async ({ page, site }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    }),
  );
  const app = await new App(page).open(site);
  await expect(app.alert).toContainText("blocks storage");
});

test("damaged data is offered raw and never overwritten", async ({ app, page }) => {
  await app.saved();
  const [[key, json]] = Object.entries(await stored(page));
  const damaged = json.slice(0, 300);
  await page.evaluate(([key, value]) => localStorage.setItem(key, value), [key, damaged]);
  await page.reload();
  await expect(app.alert).toContainText("could not be opened");
  expect((await app.download(() => app.button("Download the raw data").click())).text).toBe(damaged);
  await app.feature("Fare", { requirements: FARE });
  await app.saved();
  expect((await stored(page))[key]).toBe(damaged);
  await page.reload();
  await app.menu("Projects", "Damaged project");
  await expect(app.button("Download the raw data")).toBeVisible();
});

test("a second tab follows the first, and edits made in both at once are both kept", async ({ app, context, site }) => {
  await app.saved();
  const other = await new App(await context.newPage()).open(site);
  await app.requirements.fill("First.");
  await expect(other.requirements).toHaveValue("First.");

  // With its clock stopped, the second tab has not yet saved when the first does.
  await context.clock.install();
  await context.clock.pauseAt(Date.now() + 60_000);
  await other.requirements.fill("From the second tab.");
  await app.requirements.fill("From the first tab.");
  await app.button("Projects").click();
  await expect.poll(async () => Object.values(await stored(other.page)).join()).toContain("From the first tab.");
  await context.clock.resume();
  await expect(other.alert).toContainText("Both versions are kept");
  expect(Object.values(await stored(other.page)).map((json) => /From the \w+/.exec(json)?.[0]).sort()).toEqual([
    "From the first",
    "From the second",
  ]);
});

test("a new version waits for the user, and the old page keeps its own worker", async ({ page }, { outputDir }) => {
  const folder = join(outputDir, "site");
  cpSync(join(root, "dist"), folder, { recursive: true });
  const site = await serve({ folder, path: "/a/b/" });
  const app = await new App(page).open(site.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  const old = readdirSync(folder).find((name) => name.startsWith("build-"));
  renameSync(join(folder, old), join(folder, "build-next"));
  for (const file of ["index.html", "service-worker.js"].map((name) => join(folder, name))) {
    writeFileSync(file, readFileSync(file, "utf8").replaceAll(old, "build-next"));
  }
  const builds = () => page.workers().map((worker) => /build-\w+/.exec(worker.url())[0]);
  await page.reload();
  await expect(app.button("Reload now")).toBeVisible();
  await app.feature("Fare", { requirements: FARE });
  await app.generate();
  await expect.poll(builds).toEqual([old, old, old]);

  await app.button("Reload now").click();
  await expect.poll(builds).toEqual(Array(3).fill("build-next"));
  await expect(app.requirements).toHaveValue(FARE);
  site.close();
});
