import { expect, test } from "./fixtures.js";

test("fields and validity rules are made in forms, and bad entries lose nothing", async ({ app, page }) => {
  const entry = (name) => page.getByRole("dialog").getByLabel(name, { exact: true });
  await app.feature("Parcel");
  await app.tab("Fields");
  await app.button("Add input").click();
  await entry("Name").fill("weight");
  await entry("Type").selectOption({ label: "Decimal number" });
  await entry("Lower limit").fill("40");
  await entry("Lower limit itself is valid").uncheck();
  await entry("Upper limit").fill("30");
  await entry("Step").fill("0.1");
  await entry("Unit").fill("kg");
  await app.button("Save").click();
  await expect(app.alert).toContainText("The lower limit, 40, is above the upper limit, 30.");
  await app.expectAccessible();
  await entry("Lower limit").fill("0");
  await page.keyboard.press("Enter");
  await expect(app.button("Add input")).toBeFocused();

  await app.button("Add input").click();
  await entry("Name").fill("zone");
  await entry("Type").selectOption({ label: "One of a list" });
  await entry("Choice 1").fill("home");
  await entry("Choice 2").fill("abroad");
  await app.button("Save").click();

  const rule = page.getByRole("form", { name: "New validity rule" }).getByLabel("Condition");
  await rule.fill("zone = home or wieght <= 20");
  await app.button("Add rule").click();
  await expect(app.alert).toContainText("Did you mean “weight”?");
  await rule.fill("zone = home or weight <= 20");
  await app.button("Add rule").click();

  await app.button("Edit zone").click();
  await entry("Name").fill("region");
  await entry("Choice 1").fill("inland");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("list", { name: "Fields" })).toContainText("inland or abroad");
  await app.expectAccessible();
  await app.button("Delete weight").click();
  await expect(page.getByRole("form", { name: "Validity rule", exact: true }).getByLabel("Condition")).toHaveValue("region = inland");
  await page.keyboard.press("Control+z");
  await app.tab("Model");
  await expect(app.model).toHaveValue(
    "input weight: decimal >0..30 step 0.1 unit kg\ninput region: inland | abroad\nM1: require region = inland or weight <= 20\n",
  );
});
