import { writeFileSync } from "node:fs";
import { expect, test } from "./fixtures.js";
import { FARE, LOGIN } from "./samples.js";

/** The parts of the Run tab. */
function parts(page) {
  const procedure = page.getByRole("region", { name: "Procedure" });
  return {
    procedure,
    title: procedure.getByRole("heading", { level: 3 }),
    step: procedure.locator("[aria-current=step]"),
    note: page.getByRole("textbox", { name: "Note", exact: true }),
    progress: page.getByRole("status", { name: "Progress of the run" }),
    rows: page.getByRole("grid", { name: "Tests to run" }).getByRole("row").filter({ has: page.getByRole("rowheader") }),
    dialog: page.getByRole("dialog"),
  };
}

async function open(app, source) {
  await app.feature("Fare", source);
  await app.generate();
  await app.tab("Run");
  await expect(parts(app.page).step).toBeVisible();
  return parts(app.page);
}

/** With SCREENS=folder, also a picture to look at. */
async function inspect(app, name) {
  for (const colorScheme of ["dark", "light"]) {
    await app.page.emulateMedia({ colorScheme });
    if (process.env.SCREENS) await app.page.screenshot({ path: `${process.env.SCREENS}/run ${name} ${colorScheme}.png` });
    await app.expectAccessible({ softly: true });
  }
}

test("a run by keyboard is saved, undone, listed and rolled up", async ({ app, page }) => {
  const { title, note, progress, rows } = await open(app, { requirements: FARE });
  const count = await rows.count();
  await page.keyboard.press("p");
  await expect(title).toContainText("T2");
  await page.keyboard.type("fThe fare is off by 1");
  await expect(note).toHaveValue("The fare is off by 1");
  await page.keyboard.press("Enter");
  await page.keyboard.press("b");
  await page.keyboard.press("Enter");
  await page.keyboard.press("p");
  await expect(title).toContainText("T5");
  await page.keyboard.press("Control+z");
  await expect(title).toContainText("T4");
  await expect(progress).toHaveText(`1 passed, 1 failed, 1 blocked, ${count - 3} not run`);
  await expect(rows).toContainText(["Passed", "Failed", "Blocked", "Not run"]);

  await app.saved();
  await page.reload();
  await app.tab("Tests");
  await expect(app.tests).toContainText(["Passed", "Failed", "Blocked", "Not run"]);
  await app.tests.nth(1).click();
  await app.tab("Run");
  await expect(note).toHaveValue("The fare is off by 1");
  await inspect(app, "failed");
  await app.button("Results").click();
  await expect(page.getByRole("group", { name: "All tests" })).toContainText(`1 of ${count} tests passed`);
  await expect(page.getByRole("list", { name: "Failures, blocks and notes" })).toContainText("The fare is off by 1");
  const requirements = page.getByRole("list", { name: "By requirement" }).getByRole("listitem");
  await expect(requirements.filter({ hasText: "Failed" }).first()).toContainText("1 failed");
  await inspect(app, "results");
  const own = await requirements.allTextContents();

  await app.button("Whole project").click();
  const fare = page.getByRole("list", { name: "By feature" }).getByRole("listitem").filter({ hasText: "Run 1" });
  await expect(fare).toContainText("of 3 requirements passed");
  await fare.getByText("Fare", { exact: true }).click();
  await expect(requirements).toHaveText(own);
  await inspect(app, "project");
});

test("a failure counts against the requirement of the wrong result, is found by its note, and is still known when stale", async ({ app, page }) => {
  const requirements = `${FARE}If the age is over 64, the bonus is 2, otherwise it is 1.\n`;
  const { step, note, dialog } = await open(app, { requirements });
  await page.keyboard.type("fNo stamp was given");
  await step.getByRole("checkbox", { name: /^Bonus: \d R4/ }).check();
  await expect(note).toHaveValue("No stamp was given");
  await inspect(app, "wrong result");
  await app.button("Results").click();
  const rows = page.getByRole("list", { name: "By requirement" }).getByRole("listitem");
  await expect(page.getByRole("list", { name: "Failures, blocks and notes" })).toContainText(/✕ Bonus: \d\sNo stamp was given/);
  await expect(rows.filter({ hasText: "1 failed" })).toHaveText([/^R4/]);
  await expect(rows.filter({ hasText: "1 inconclusive" }).first()).toBeVisible();
  await inspect(app, "inconclusive");
  const matrix = (await app.tab("Tests"), await app.exported("Traceability matrix")).text.split("\n");
  expect(matrix.filter((line) => line.includes("Failed"))).toEqual([expect.stringMatching(/^R4/)]);
  await page.keyboard.press("Escape");

  await app.item("Ride price").click();
  await page.keyboard.press("Control+k");
  await page.keyboard.type("stamp given");
  await dialog.getByRole("option").filter({ hasText: "T1 · Run 1" }).click();
  await expect(step.getByRole("checkbox", { name: /^Bonus/ })).toBeChecked();

  await app.requirements.fill(requirements.replace("is 2, otherwise it is 1", "is 4, otherwise it is 3"));
  await app.generate();
  await app.button("Results").click();
  await expect(page.getByRole("list", { name: "Changed since they were run" })).toContainText("Stale, was failed");
  await app.tab("Tests");
  expect((await app.exported("HTML report")).text).toContain("Stale, was failed");
});

test("a German feature is printed with its results in German", async ({ app, page }) => {
  await open(app, { requirements: "Das Alter ist eine ganze Zahl von 18 bis 65." });
  await page.keyboard.press("p");
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await expect(page.locator(".paper")).toContainText(/Durchlauf 1.*Bestanden/s);
});

test("a new feature opens on its tests, whichever view was in use", async ({ app, page }) => {
  await app.tab("Run");
  await app.feature("Fare");
  await expect(page.getByRole("tab", { name: "Tests" })).toHaveAttribute("aria-selected", "true");
});

test("a sequence is run step by step, and a new run can keep what has passed", async ({ app, page }) => {
  const { step, title, progress, rows, dialog } = await open(app, { model: LOGIN });
  const count = await rows.count();
  await app.button("Pass").click();
  await expect(step).toContainText(/^2/);
  await expect(progress).toContainText("1 started");
  await inspect(app, "sequence");
  await page.keyboard.press("a");
  await expect(title).toContainText("T2");
  await app.button("Fail").click();

  await app.menu("Runs", "Start a new run…");
  await dialog.getByLabel("Name").fill("Build 2");
  await dialog.getByLabel("Keep what has passed").check();
  await app.button("Start").click();
  await expect(app.button("Runs")).toHaveText("Build 2");
  await expect(progress).toHaveText(`1 passed, ${count - 1} not run`);
  await app.button("Runs").click();
  await page.getByRole("menuitemradio", { name: "Run 1" }).click();
  await expect(progress).toContainText("1 passed, 1 failed");
  await expect(app.button("Pass")).toBeDisabled();
  await app.menu("Runs", "Delete this run");
  await expect(app.button("Runs")).toHaveText("Build 2");
});

test("an edited procedure survives a change, which makes just the changed tests stale", async ({ app, page }) => {
  const { procedure, step, progress, rows, dialog } = await open(app, { requirements: FARE });
  const count = await rows.count();
  await step.click();
  while (!/Fare: 5/i.test(await step.textContent())) await page.keyboard.press("ArrowRight");
  await page.keyboard.press("e");
  await dialog.getByLabel("Expected result").fill("The ticket shows 5");
  await app.button("Add a step after this one").click();
  await dialog.getByLabel("Action").last().fill("Take the <b>ticket</b>");
  await inspect(app, "form");
  await app.button("Save").click();
  await expect(procedure).toContainText("1aTake the <b>ticket</b>");
  await app.menu("Runs", "Wording of all procedures…");
  await dialog.getByLabel("Precondition of every test").fill("The machine is on");
  await dialog.getByLabel("Enter the data").fill("Buy a ticket");
  await app.button("Save").click();
  await expect(procedure).toContainText("The machine is on");
  await expect(step).toContainText("Buy a ticket");
  await step.click();
  for (let done = 0; done < count; done++) await page.keyboard.press("a");
  await expect(progress).toHaveText(`${count} passed`);

  await app.requirements.fill(FARE.replace("is 5", "is 6"));
  await app.generate();
  await expect(progress).toHaveText(/^\d passed, \d stale$/);
  await page.getByLabel("List", { exact: true }).selectOption("Stale");
  await rows.first().click();
  const outdated = page.getByRole("group", { name: "Edited procedure" });
  await expect(outdated).toContainText("The ticket shows 5");
  await expect(step).toContainText(/Fare: 6/i);
  await expect(procedure).toContainText("Take the <b>ticket</b>");
  await inspect(app, "stale");
  await app.button("Put my words back").click();
  await expect(outdated).toBeHidden();
  await expect(step).toContainText("The ticket shows 5");
});

test("printing gives the requirements and every procedure, and nothing of the app", async ({ app, page }, info) => {
  const { rows } = await open(app, { model: LOGIN });
  const count = await rows.count();
  await page.keyboard.type("fNo greeting");
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.emulateMedia({ media: "print", colorScheme: "dark" });
  const paper = page.getByRole("article");
  await expect(paper.getByRole("heading", { level: 3 })).toHaveCount(count);
  await expect(paper).toContainText("No greeting");
  await expect(paper).toHaveCSS("color", "rgb(28, 34, 45)");
  await expect(app.button("Generate")).toBeHidden();
  await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  await expect(paper).toHaveCount(0);
  const pdf = await page.pdf({ format: "A4", path: process.env.SCREENS ? `${process.env.SCREENS}/run.pdf` : info.outputPath("run.pdf") });
  expect(pdf.toString("latin1").match(/\/Type \/Page\b/g).length).toBeGreaterThan(1);
});

test("a colleague's results are merged, and the list says what differs", async ({ app, page }) => {
  const { progress } = await open(app, { requirements: FARE });
  await page.keyboard.press("p");
  const copy = JSON.parse((await app.download(() => app.button("Export project").click())).text);
  copy.items.find((item) => item.context).context.text.push("A note.");
  await page.keyboard.press("Control+z");
  await app.menu("Projects", "Merge a colleague's copy…");
  await app.upload({ name: "copy.json", text: JSON.stringify(copy) }, "Choose a project file…");
  await expect(page.getByRole("list", { name: "Features" }).getByRole("listitem")).toContainText(["Results of runs changed", "Text changed"]);
  await expect(page.locator(".changed-features")).not.toContainText("unchanged");
  await app.button("Merge all").click();
  await expect(progress).toContainText("1 passed");
});

test("a project file may be larger than other files", async ({ app, page }, info) => {
  const path = info.outputPath("large.casewright.json");
  writeFileSync(path, `{"casewright": 2, "name": "Large", "items": []${" ".repeat(51_000_000)}}`);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), app.button("Import").click()]);
  await chooser.setFiles(path);
  await expect(app.button("Projects")).toHaveText("Large", { timeout: 60_000 });
});
