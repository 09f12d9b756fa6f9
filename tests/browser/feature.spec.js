import { expect, test } from "./fixtures.js";
import { FARE } from "./samples.js";

test.beforeEach(({ app }) => app.feature("Fare", { requirements: FARE }));

const readings = (page) => page.getByRole("list", { name: "How it was read" }).getByRole("listitem");
const findings = (page) => page.getByRole("list", { name: "Findings" }).getByRole("listitem");

async function editModel(app, from, to) {
  await app.tab("Model");
  await expect(app.model).toHaveValue(from);
  await app.model.fill((await app.model.inputValue()).replace(from, to));
}

test("each sentence is marked as the user types", async ({ app, page }) => {
  await expect(readings(page).getByRole("img", { name: "read", exact: true })).toHaveCount(3);
  await app.requirements.fill(`${FARE}If over the, 7 than under and.`);
  await expect(readings(page).last().getByRole("img")).toHaveAccessibleName(/unread|in doubt/);
  await expect(page.locator(".editor [data-tag$=R4]")).toHaveCSS("text-decoration-line", "underline");
});

test("selecting a requirement or a test highlights what is related", async ({ app, page }) => {
  await app.generate();
  await readings(page).nth(1).click();
  await expect(page.locator(".editor .is-related")).toHaveText("If the age is under 18, the fare is 5.");
  const traces = await app.column("Requirements");
  await expect(app.tests.and(page.locator(".is-related"))).toHaveCount(traces.filter((ids) => ids.includes("R2")).length);

  await app.tests.nth((await app.column("age")).indexOf("18")).click();
  await expect(page.getByRole("region", { name: "Reasons" })).toContainText("18 is");
  await expect(readings(page).nth(2)).toHaveClass(/is-related/);
  await app.tab("Model");
  await expect(page.locator(".editor-code .line:has(.is-related)").filter({ hasText: "= 9" })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.locator(".is-related")).toHaveCount(0);
});

test("a model error shows in place, after text of any script", async ({ app, page }) => {
  await editModel(app, /$/, "# Größe 😀\nif agge > 100 then fare = 0\n");
  await expect(page.locator(".editor .has-error")).toHaveText("agge");
  await page.getByRole("list", { name: "Problems" }).getByRole("button", { name: /agge/ }).click();
  await expect.poll(() => app.model.evaluate((box) => box.value.slice(box.selectionStart, box.selectionEnd))).toBe("agge");
});

test("hand edits outlive changes to the requirements", async ({ app, page }) => {
  await editModel(app, /= 5/, "= 4");
  await expect(page.getByText("Edited by hand")).toBeVisible();
  const longer = `The zone is inner or outer.\n${FARE.replace("is 9", "is 11")}`;
  await app.requirements.fill(longer);
  await expect(app.model).toHaveValue(/R3: .*= 4\n.*= 11/s);

  const collision = page.getByRole("group", { name: "Collision" });
  await expect(collision).toBeHidden();
  await app.requirements.fill(longer.replace("is 5", "is 6"));
  await expect(collision).toContainText(/= 4.*= 6/);
  await app.button("Use the requirements").click();
  await expect(app.model).toHaveValue(/= 6/);
  await app.button("Undo").click();
  await app.button("Keep my edit").click();
  await expect(collision).toBeHidden();

  await app.button("Back to the requirements").click();
  await expect(app.model).toHaveValue(/= 6/);
  await app.button("Undo").click();
  await page.reload();
  await app.generate();
  expect(await app.column("fare")).toEqual(expect.arrayContaining(["4", "11"]));
});

test("findings follow the text, and a fix is one undoable click", async ({ app, page }) => {
  await app.tab("Findings");
  await app.requirements.fill(FARE.replace("under 18", "at most 18"));
  await expect(findings(page).filter({ hasText: "Conflict" })).toContainText(/R2.*R3.*age = 18/is);
  await app.tab("Tests");
  await app.requirements.fill(FARE.replace("at least 18", "over 19"));
  await app.tab("Findings");
  await expect(findings(page).filter({ hasText: "Gap" })).toBeVisible();

  const text = "The price is between 1 and 50.";
  await app.requirements.fill(text);
  const precision = findings(page).filter({ hasText: "0.01" });
  await precision.locator(".fixes").getByRole("button").first().click();
  await expect(app.requirements).not.toHaveValue(text);
  await expect(precision).toBeHidden();
  await app.button("Undo").click();
  await expect(app.requirements).toHaveValue(text);
  await expect(precision).toBeVisible();
});

test("coverage names the test that catches each fault, and the requirements with no test", async ({ app, page }) => {
  await app.requirements.fill(`${FARE}If the age is over 130, a card is sent.\nIf and or, then unless.`);
  await app.generate();
  await app.tab("Coverage");
  await expect(page.getByRole("region", { name: "Faults caught" })).toContainText(/(\d+) of \1/);
  await expect(page.getByRole("img", { name: "Coverage against tests run" })).toBeVisible();
  await expect(page.getByRole("region", { name: "Impossible goals" })).toContainText(/blocked by.*R1/);
  const matrix = page.getByRole("grid", { name: "Requirements by test" });
  await expect(matrix.getByRole("row", { name: /^R2/ })).toContainText("✓");
  await expect(matrix.getByRole("row", { name: /^R5/ })).toContainText("no test");

  const faults = page.getByRole("region", { name: "Planted faults" });
  await faults.getByText("Wrong comparison").click();
  const catcher = faults.getByRole("button", { name: /^T\d+$/ }).first();
  const id = await catcher.textContent();
  await catcher.click();
  await expect(page.getByRole("row", { selected: true }).getByRole("rowheader")).toHaveText(id);
});

test("a user's own suite is scored and completed", async ({ app, page }) => {
  await app.generate();
  const generated = await app.exported("CSV");
  await app.tab("Coverage");
  await app.button("Score my suite").click();
  await app.button("Score").click();
  await expect(app.alert).toContainText("No header row");

  await page.getByRole("textbox", { name: "Your tests" }).fill("ID\tAge\tFare\tOwner\nA\t10\t5\tQA\nB\t10\t5\tQA\nC\t18\t5\tQA\n");
  await app.button("Score").click();
  const verdicts = page.getByRole("region", { name: "Verdicts" });
  await expect(verdicts).toContainText("1 wrong, 1 redundant, 1 needed");
  await expect(verdicts.getByRole("listitem").first()).toContainText(/^C .*9/);
  await expect(page.getByText("“Owner”")).toBeVisible();
  await expect(page.getByRole("region", { name: "Faults caught" })).toContainText("missed");
  await app.expectAccessible();
  expect((await app.exported("CSV", "Export additions")).text).toContain(",17,");

  await app.saved();
  await page.reload();
  await app.idle();
  await app.tab("Coverage");
  await app.button("Score my suite").click();
  await expect(page.getByRole("textbox", { name: "Your tests" })).toHaveValue(/^ID\tAge/);

  // As Excel saves "Unicode text".
  await app.upload({ ...generated, text: Buffer.from(`\ufeff${generated.text.replace(/^\ufeff/, "")}`, "utf16le") }, "Open a CSV file");
  await expect(page.getByText("No further test is needed.")).toBeVisible();
});

test("the expected results of a wide form stay in sight, and open ones are counted", async ({ app, page }) => {
  const short = page.getByRole("columnheader", { name: "Expected, in short" });
  await expect(short).toHaveCount(0);
  const inputs = ["first", "second", "third", "fourth"].map((name) => `input ${name} address: email, required`);
  await app.feature("Wide", { model: `${inputs.join("\n")}\ninput age: integer 0..99\noutput fare: integer\nif age < 18 then fare = 5` });
  await app.generate();
  await app.tab("Tests");
  await expect(short).toBeInViewport({ ratio: 1 });
  for (const name of ["fare = 5", "fare is left open"]) await expect(page.getByRole("gridcell", { name }).first()).toBeInViewport();
  await app.expectAccessible();
  await page.getByRole("button", { name: /^\d+ left open$/ }).click();
  await expect(page.getByRole("tab", { name: "Findings" })).toHaveAttribute("aria-selected", "true");
});
