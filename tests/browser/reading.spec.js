import { expect, test } from "./fixtures.js";

const MIXED = "If the door is open or the window is open and the alarm is armed, the siren sounds.";
const readings = (page) => page.getByRole("list", { name: "How it was read" }).getByRole("listitem");
const dialog = (page) => page.getByRole("dialog");

test("a reading is picked, follows its sentence, is saved, and can be taken back", async ({ app, page }) => {
  await app.feature("Alarm", { requirements: MIXED });
  await app.button("Choose the reading of R1").click();
  await dialog(page).getByRole("radio", { name: "If (the door is open or the window is open) and" }).check();
  await app.expectAccessible();
  await app.button("Use this reading").click();
  await expect(readings(page).first()).toContainText("Your choice");
  await expect(app.requirements).toHaveValue(MIXED);

  await app.requirements.fill(`Age is from 1 to 9.\nSEC-4: ${MIXED}`);
  await app.saved();
  await page.reload();
  await app.tab("Model");
  await expect(app.model).toHaveValue(/SEC-4: if \(the door is open or the window is open\) and/);

  await readings(page).nth(1).click();
  await app.button("Change the reading of SEC-4").click();
  await dialog(page).getByRole("radio", { name: "Leave it to Casewright" }).check();
  await app.button("Use this reading").click();
  await expect(readings(page).nth(1).getByRole("img")).toHaveAccessibleName("in doubt");
  await app.button("Undo").click();
  await expect(readings(page).nth(1).getByRole("img")).toHaveAccessibleName("read");
});

test("cause and effect are marked, and a rule is set aside as background", async ({ app, page }) => {
  await app.feature("Bus", { requirements: "Heavy snow, and off goes the bus. If we are lucky, the town grows." });
  await app.button("Reading").click();
  await readings(page).first().click();
  await page.getByRole("button", { name: "the reading of R1" }).click();
  await dialog(page).getByRole("radio", { name: "Mark cause and effect" }).check();
  const word = (name) => dialog(page).getByRole("group", { name: "Words" }).getByRole("button", { name, exact: true });
  await word("Heavy").click();
  await word("snow,").press("Space");
  await app.button("Effect").click();
  await word("off").hover();
  await page.mouse.down();
  for (const name of ["goes", "the", "bus."]) await word(name).hover();
  await page.mouse.up();
  await expect(dialog(page).getByRole("status")).toContainText(/If heavy snow, then .*off goes the bus/i);
  await app.expectAccessible();
  await app.button("Use this reading").click();

  await readings(page).nth(1).click();
  await app.button("Change the reading of R2").click();
  await dialog(page).getByRole("radio", { name: "Background" }).check();
  await app.button("Use this reading").click();
  await expect(readings(page).nth(1)).toContainText("Nothing tests it");
  await app.expectAccessible();
  await app.generate();
  expect((await app.column("heavy snow")).sort()).toEqual(["no", "yes"]);
  await expect(page.getByRole("columnheader", { name: "lucky" })).toHaveCount(0);
});

test("a list's conditions are all or any, and other words can stand for a sentence", async ({ app, page }) => {
  await app.feature("Bell", { requirements: "The bell rings if:\n- the gate is open\n- the shop is closed\n\nThe fee, as ever, 5." });
  await app.tab("Model");
  await page.getByRole("button", { name: "the reading of R1" }).first().click();
  await dialog(page).getByRole("radio", { name: "If the gate is open or the shop is closed" }).check();
  await app.button("Use this reading").click();
  await expect(app.model).toHaveValue(/if the gate is open or the shop is closed/);

  await app.button("Reading").click();
  await readings(page).last().click();
  await page.getByRole("button", { name: "the reading of R4" }).click();
  await dialog(page).getByRole("radio", { name: "Say it in other words" }).check();
  await dialog(page).getByRole("textbox").fill("The fee is 5");
  await app.button("Use this reading").click();
  await expect(app.model).toHaveValue(/R4: fee = 5/);
});

test("fields are merged and split", async ({ app, page }) => {
  const requirements = `Age is an integer from 18 to 65.
If the driver's age is under 25, a deposit is needed.
If the renter is a member, a gift is added.
If the renter holds a card, a drink is served.`;
  await app.feature("Rental", { requirements });
  await app.tab("Model");
  await app.button("Wordings").click();
  await app.button("Split off: driver's age").click();
  await expect(app.model).toHaveValue(/if driver's age < 25/);
  await app.button("Merge: the renter holds a card").click();
  await page.getByRole("combobox", { name: "It is the same as" }).selectOption("the renter is a member");
  await app.expectAccessible();
  await app.button("Merge").click();
  await expect(app.model).toHaveValue(/if the renter is a member then a drink is served/);

  await app.saved();
  await page.reload();
  await app.tab("Model");
  await app.button("Wordings").click();
  await app.button("Take back: driver's age").click();
  await expect(app.model).toHaveValue(/if age < 25[^]*member then a drink/);
});

test("a name that may be another field is settled from its sentence", async ({ app, page }) => {
  await app.feature("Gift", { requirements: "The order value is from 1 to 500 euros. If the turnover is over 50 euros, a gift is added." });
  await app.tab("Model");
  await page.emulateMedia({ colorScheme: "dark" });
  await page.getByRole("button", { name: "the reading of R2" }).click();
  await expect(dialog(page)).toContainText("Leave it to Casewright");
  await app.expectAccessible();
  await app.button("It is “order value”").click();
  await expect(app.model).toHaveValue(/if order value > 50/);
});

test("instructions are shown as understood or not, in a feature and in a context", async ({ app, page }) => {
  await app.create("context", "House rules");
  await page.getByRole("textbox", { name: "Context", exact: true }).fill("Use 3-value boundaries.\nWrite the tests in French.");
  await expect(readings(page)).toHaveText([/Instruction.*with 3 values/, /Instruction.*not understood/]);
  await app.expectAccessible();
  await app.feature("Age", { requirements: "Age is an integer from 18 to 65. Please add a test with age 40." });
  await expect(readings(page).filter({ hasText: "Instruction" })).toHaveText([/R2.*age is 40/, /House-rules.*3 values/, /not understood/]);
  await app.generate();
  expect(await app.column("age")).toEqual(expect.arrayContaining(["17", "18", "19", "40"]));
});

test("two sentences on a line each show their own tag", async ({ app, page }) => {
  await app.feature("Two", { requirements: "Age is 1 to 9. Size is 2 to 4." });
  const tags = page.locator(".editor [data-tag]");
  await expect(tags).toHaveCount(2);
  await app.expectAccessible();
  const lefts = await tags.evaluateAll((all) => all.map((tag) => parseFloat(getComputedStyle(tag, "::before").left)));
  expect(lefts[1] - lefts[0]).toBeGreaterThan(80);
});
