import { expect, test } from "./fixtures.js";

const outline = (page) =>
  page.getByRole("treeitem").evaluateAll((items) => items.map((item) => "-".repeat(item.ariaLevel - 1) + item.ariaLabel).join(" "));

test.beforeEach(async ({ app }) => {
  await app.menu("Projects", "New project");
  await app.item("New feature").press("F2");
  await app.name("f");
  await app.create("folder", "A");
  await app.create("folder", "B");
});

test("move by drag, menu and key; delete; undo and redo", async ({ app, page }) => {
  const expectOutline = (text) => expect.poll(() => outline(page)).toBe(text);
  await expectOutline("f A -B");
  await app.item("f").dragTo(app.item("B"));
  await expectOutline("A -B --f");
  await app.item("A").dragTo(app.item("B"));
  await expect(app.alert).toContainText("cannot be put inside itself");

  await app.item("f").press("Shift+F10");
  await app.menu(null, "Move to…");
  await expect(page.getByRole("menuitem", { name: "Top level" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expectOutline("A -B f");
  await app.item("f").press("Alt+ArrowUp");
  await expectOutline("f A -B");

  await app.item("A").press("ArrowLeft");
  await expectOutline("f A");
  await app.item("A").press("Delete");
  await expectOutline("f");
  await page.keyboard.press("Control+z");
  await app.item("A").press("ArrowRight");
  await expectOutline("f A -B");
  await app.button("Redo").click();
  await page.reload();
  await expectOutline("f");
});

test("one history covers the tree, the text and the tests", async ({ app, page }) => {
  await app.requirements.pressSequentially("Age is an integer from 18 to 65.");
  await app.generate();
  const ages = await app.column("age");
  await app.item("f").press("Delete");
  await expect(page.getByText("No features yet")).toBeVisible();
  await app.button("Undo").click();
  await expect.poll(() => app.column("age")).toEqual(ages);
  await app.button("Undo").click();
  await expect(page.getByText("No tests yet")).toBeVisible();
  await app.requirements.press("Control+z");
  await expect(app.requirements).not.toHaveValue(/65/);
  await app.requirements.press("Control+Shift+z");
  await expect(app.requirements).toHaveValue("Age is an integer from 18 to 65.");
});

test("a context applies to all features, or to chosen ones", async ({ app, page }) => {
  await app.requirements.fill("If the age is over 60, the fare is 5. Otherwise the fare is 9.");
  await app.create("context", "People");
  await page.getByRole("textbox", { name: "Context" }).fill("The age is an integer from 18 to 77.");
  const agesAfterGenerating = async () => {
    await app.item("f").click();
    await app.generate();
    return app.column("age");
  };
  expect(await agesAfterGenerating()).toContain("78");

  await app.item("People").click();
  await page.getByRole("radio", { name: "Chosen features" }).check();
  await app.item("f").click();
  await expect(app.stale).toBeVisible();
  await app.tab("Model");
  await expect(app.model).not.toHaveValue(/77/);

  await app.item("People").click();
  await page.getByRole("checkbox", { name: "f", exact: true }).check();
  await app.item("f").click();
  await expect(app.model).toHaveValue(/18\.\.77/);
});

test("projects are renamed, switched and deleted", async ({ app, page }) => {
  await app.menu("Projects", "Rename project");
  await app.name("Mine");
  await app.menu("Projects", "Example: bike rental");
  await expect(app.item("Ride price")).toBeVisible();
  await app.menu("Projects", "Delete project…");
  await app.button("Delete project").click();
  await expect(app.item("f")).toBeVisible();
  await app.button("Projects").click();
  await expect(page.getByRole("menuitemradio")).toHaveText(["Mine"]);
});

test("a text or model file becomes a feature, and an unusable file changes nothing", async ({ app, page }) => {
  await app.upload({ name: "Ages.txt", text: "\ufeffAge is an integer from 18 to 65.\r\n" });
  await app.button("Add to project").click();
  await expect(app.requirements).toHaveValue("Age is an integer from 18 to 65.\n");
  await app.upload({ name: "Sizes.model", text: "input size: s | m | l\n" });
  await expect(app.item("Sizes")).toHaveAttribute("aria-selected", "true");
  await app.generate();
  expect(await app.column("size")).toEqual(expect.arrayContaining(["s", "m", "l"]));

  await app.upload({ name: "next.json", text: '{"casewright": 99}' });
  await expect(app.alert).toContainText("newer Casewright");
  await app.upload({ name: "old.model", text: [0xff, 0xfe, 0x41, 0] });
  await expect(app.alert).toContainText("not UTF-8");
  expect(await outline(page)).toBe("f A -B Ages Sizes");
});
