import { expect, test } from "./fixtures.js";

const FARES = `input age: integer 0..120
input member: yes/no
output fare: number
R1: if age < 18 then fare = 5
R2: if age >= 65 then fare = 7
R3: if member and age >= 65 then fare = 6
`;

const table = (app) => app.page.getByRole("grid", { name: "Decision table" });
const footer = (app) => app.page.getByRole("status").filter({ hasText: /\d+ (column|rule)/ });

test("the full table marks impossible columns, gaps and conflicts, which can be settled in it", async ({ app }) => {
  await app.feature("Fares", { model: FARES });
  await app.tab("Decision table");
  await app.button("Full").click();
  await expect(footer(app)).toHaveText("8 columns, 2 impossible, 2 with a gap, 1 with a conflict");
  await app.expectAccessible();
  await app.button("Collapsed").click();
  await expect(footer(app)).toHaveText("4 columns, 1 with a gap, 1 with a conflict");
  for (const [hole, fare] of [["gap", "9"], ["conflict", "6"]]) {
    await table(app).getByPlaceholder(hole).fill(fare);
    await app.page.keyboard.press("Enter");
    await expect(footer(app)).not.toContainText(hole);
  }
  await app.page.getByLabel("A test for every column").check();
  await app.generate();
  await app.button("Full").click();
  await expect(footer(app)).toHaveText("8 columns, 2 impossible, 6 tested");
});

test("a table is built from nothing, and its cells are changed by keyboard", async ({ app, page }) => {
  await app.feature("Shipping");
  await app.tab("Decision table");
  await app.button("Add result").click();
  await app.name("fee");
  await app.button("Add condition").click();
  for (const name of ["express", "abroad"]) {
    await page.getByRole("form", { name: "New condition" }).getByLabel("Name").fill(name);
    await page.keyboard.press("Enter");
  }
  await app.button("Done").click();
  for (const [clicks, fee] of [[1, "9"], [2, "4"]]) {
    await app.button("Add rule").click();
    for (let click = 0; click < clicks; click++) await page.getByRole("button", { name: "express, new rule" }).click();
    await page.getByLabel("fee, new rule").fill(fee);
    await app.button("Save the new rule").click();
  }
  await page.getByRole("button", { name: "express, rule 1: yes" }).focus();
  for (const key of ["ArrowRight", "ArrowDown", "Space"]) await page.keyboard.press(key);
  await expect(app.button("abroad, rule 2: yes")).toBeFocused();
  await page.keyboard.press("Space");
  await app.expectAccessible();
  await app.tab("Model");
  await expect(app.model).toHaveValue(/M1: if express then fee = 9\nM2: if not express and not abroad then fee = 4\n$/);

  await app.tab("Decision table");
  await app.button("Remove condition abroad").click();
  await app.button("Remove rule 1").click();
  await app.tab("Model");
  await expect(app.model).toHaveValue("output fee: number\ninput express: yes/no\nM2: if not express then fee = 4\n");
});
