import { expect, test } from "./fixtures.js";

const MODEL = "input total: decimal 0..100\noutput checkout: yes/no\nR1: if total >= 10 then checkout  # the minimum\n";

test("the domain table and the number line show the test points, and a threshold can be changed", async ({ app, page }) => {
  await app.feature("Checkout", { model: MODEL });
  await app.generate();
  await app.tab("Domains");
  const points = (condition) => page.getByRole("row", { name: condition }).getByRole("cell");
  await expect(points("total >= 10").nth(0)).toContainText("10.00");
  await expect(points("total >= 10").nth(1)).toContainText("9.99");

  const point = page.getByRole("button", { name: /^total 9\.99: T/ });
  await point.press("Enter");
  await expect(point).toHaveAttribute("aria-pressed", "true");
  await expect(points("total >= 10").nth(1).getByRole("button")).toHaveAttribute("aria-pressed", "true");
  await app.expectAccessible();

  await app.button("total >= 10").click();
  await page.getByLabel("Operator").selectOption({ label: ">" });
  await page.getByLabel("Value").fill("2,5");
  await app.button("Save and generate").click();
  await expect(app.alert).toContainText("“2,5” cannot be read");
  await page.getByLabel("Value").fill("25");
  await app.button("Save and generate").click();
  await app.button("Accept all").click();
  await expect(points("total > 25").nth(0)).toContainText("25.01");
  await app.tab("Model");
  await expect(app.model).toHaveValue(MODEL.replace(">= 10", "> 25"));
});
