import { expect, test } from "./fixtures.js";

test("German requirements give German names, findings, fixes and reasons", async ({ app, page }) => {
  await app.feature("Versand", {
    requirements:
      "Der Bestellwert beträgt höchstens 1.000 Euro.\n" +
      "Liegt der Wert der Bestellung unter 49,90 Euro, so beträgt das Porto 4,95 Euro, sonst 0 Euro.",
  });
  await app.generate();
  expect(await app.column("Bestellwert")).toEqual(expect.arrayContaining(["49.89", "49.90", "1000.01"]));
  expect(await app.column("Porto")).toContain("4.95");
  await expect(app.tests.filter({ hasText: "Abgelehnt: Bestellwert ist 1000.01" })).toHaveCount(1);

  await app.tab("Findings");
  const question = page.getByText("Wie klein kann „Bestellwert“ sein?");
  await expect(question.first()).toBeVisible();
  await app.expectAccessible();
  await app.button("Hinzufügen: „Bestellwert“ ist mindestens 0.").first().click();
  await expect(question).toHaveCount(0);
  await expect(app.requirements).toHaveValue(/\n„Bestellwert“ ist mindestens 0\.\n$/);
});

test("the German example opens with its tests", async ({ app, page }) => {
  await app.example("Parkhaus");
  await expect(page.getByRole("columnheader", { name: /^Parkdauer/ }).first()).toBeVisible();
  await expect(app.tests.filter({ hasText: "genau an der Grenze" }).first()).toBeVisible();
  await app.expectAccessible();
});
