import { readdirSync, readFileSync } from "node:fs";
import { App, expect, test } from "./fixtures.js";

const panel = (app) => app.page.getByRole("complementary", { name: "Help" });
const tabs = (app) => app.page.getByRole("tab").evaluateAll((all) => all.map((tab) => tab.firstChild.textContent));

test("the welcome stays until it is closed or the user has a project", async ({ page, site }) => {
  const [app, welcome] = [new App(page), page.getByRole("region", { name: "Welcome" })];
  await page.goto(site);
  await app.saved();
  await page.reload();
  await expect(welcome).toBeVisible();
  await app.expectAccessible();
  await app.button("Close the welcome").click();
  await page.reload();
  await expect(app.requirements).toBeVisible();
  await expect(welcome).toBeHidden();
});

test("views come forward as a feature has use for them", async ({ app }) => {
  await app.feature("Door");
  await expect.poll(() => tabs(app)).toEqual(["Tests"]);
  await expect(app.button("Start from")).toBeHidden();
  await app.requirements.fill("If the age is over 17, the door opens.");
  await expect.poll(() => tabs(app)).toEqual(["Tests", "Findings", "Graph"]);
  await app.generate();
  await expect.poll(() => tabs(app)).toContain("Coverage");
  await app.menu("More views", "Domains");
  await app.tab("Tests");
  expect(await tabs(app)).toContain("Domains");
});

test("the phrase guide is filtered, and its phrases are added and undone", async ({ app, page }) => {
  await app.feature("Door");
  await app.button("Phrase guide").click();
  await panel(app).getByRole("searchbox").fill("door UNLESS");
  await expect(panel(app).getByRole("listitem")).toHaveCount(1);
  await app.expectAccessible();
  await app.button("Add").click();
  await expect(app.requirements).toHaveValue("The door opens unless it is locked.");
  await panel(app).getByRole("searchbox").fill("zebra");
  await expect(panel(app).getByText("No phrase has")).toBeVisible();
  await panel(app).getByRole("link", { name: "In German" }).click();
  await expect(panel(app)).toContainText("Bei Regen schließt das Dach.");
  await page.keyboard.press("Escape");
  await expect(app.button("Phrase guide")).toBeFocused();
  await page.keyboard.press("Control+z");
  await expect(app.requirements).toHaveValue("");
});

test("help opens at the view on screen", async ({ app, page }) => {
  await app.tab("Decision table");
  await page.keyboard.press("F1");
  const heading = panel(app).getByRole("heading", { name: "Decision table" });
  await expect(heading).toBeInViewport();
  await app.button("Contents").click();
  await panel(app).getByRole("link", { name: "Glossary" }).click();
  await expect(panel(app).getByRole("heading", { name: "Glossary" })).toBeInViewport();
  await app.button("Back").click();
  await app.button("Back").click();
  await expect(heading).toBeInViewport();
});

test("every topic that the app or a page of the help names is there", () => {
  const [build] = readdirSync("dist").filter((name) => name.startsWith("build-"));
  const all = (folder, ending) =>
    readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(ending)).map((name) => readFileSync(`${folder}/${name}`, "utf8"));
  const texts = [...all(`dist/${build}/help`, ".html"), ...all("src/bin/app", ".rs")].join();
  const topics = [...texts.matchAll(/(?:topic=|help: )"([\w-]+)(?:#([^"]+))?"/g)];
  expect(topics.length).toBeGreaterThan(50);
  for (const [whole, page, heading] of topics) {
    expect(readFileSync(`dist/${build}/help/${page}.html`, "utf8").includes(heading ? `id="help-${heading}"` : "<h2"), whole).toBe(true);
  }
});

test("the palette runs commands, and finds help", async ({ app, page }) => {
  const choose = async (words, first) => {
    await page.keyboard.press("Control+k");
    await page.getByRole("combobox", { name: "Words to find" }).fill(words);
    await expect(page.getByRole("option").first()).toContainText(first);
    await page.keyboard.press("Enter");
  };
  await app.button("Search and commands").click();
  await expect(page.getByRole("option", { name: /^Generate Ctrl\+Enter/ })).toBeVisible();
  await app.expectAccessible();
  await page.keyboard.press("Escape");
  await choose("theme dark", "Dark");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await choose("domains", "Domains");
  await expect(page.getByRole("tab", { selected: true })).toHaveText("Domains");
  await choose("options", "Options");
  await expect(page.getByRole("dialog", { name: "Options" })).toBeVisible();
  await page.keyboard.press("Escape");
  await choose("new feature", "New feature");
  await app.name("Refunds");
  await expect(app.item("Refunds")).toBeFocused();
  await choose("possible inputs", "Possible inputs");
  await expect(panel(app).getByRole("heading", { name: "Possible inputs" })).toBeInViewport();
  await page.keyboard.press("Escape");

  await page.keyboard.press("Control+b");
  await expect(app.item("Refunds")).toBeHidden();
  expect((await app.download(() => page.keyboard.press("Control+s"))).text).toContain("Refunds");
});

test("an example opens from the gallery as a project of its own, offline too", async ({ app, page, context }) => {
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await context.setOffline(true);
  await app.example("Order workflow");
  await app.item("Shipping").click();
  await expect(page.getByRole("button", { name: "a precondition of 3 steps" })).toBeVisible();
  await app.button("Projects").click();
  await expect(page.getByRole("menuitemradio")).toHaveText(["Example: bike rental", "Example: Order workflow"]);
});

test("the browser would install the app", async ({ playwright, launchOptions, site }, { outputDir }) => {
  // A private window installs nothing, so this needs a profile.
  const context = await playwright.chromium.launchPersistentContext(outputDir, launchOptions);
  const { page } = await new App(await context.newPage()).open(site);
  const browser = await context.newCDPSession(page);
  expect((await browser.send("Page.getInstallabilityErrors")).installabilityErrors).toEqual([]);
  expect((await browser.send("Page.getAppManifest")).manifest).toMatchObject({ startUrl: site, scope: site });
  await context.close();
});
