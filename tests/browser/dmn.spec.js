import { expect, test } from "./fixtures.js";

const rule = (age, fare) => `<rule><inputEntry><text>${age}</text></inputEntry><outputEntry><text>${fare}</text></outputEntry></rule>`;
const FARES = `<?xml version="1.0" encoding="UTF-8"?>
<definitions xmlns="https://www.omg.org/spec/DMN/20191111/MODEL/" name="Fares">
  <decision name="Fare">
    <decisionTable hitPolicy="FIRST">
      <input><inputExpression typeRef="integer"><text>age</text></inputExpression></input>
      <output name="fare" typeRef="number"/>
      ${rule("&lt; 18", "5")}${rule("[18..65)", "9")}${rule("-", "sqrt(age)")}
    </decisionTable>
  </decision>
</definitions>`;

test("a DMN file becomes a table with tests, and its unsupported FEEL is named", async ({ app, page }) => {
  await app.upload({ name: "fares.dmn", text: FARES });
  await expect(page.getByText(/the function sqrt\(\)/).first()).toBeVisible();
  await app.generate();
  await app.tab("Tests");
  await expect.poll(() => app.column("age")).toEqual(expect.arrayContaining(["17", "18", "64"]));
  const [ages, fares] = [await app.column("age"), await app.column("fare")];
  expect(["17", "18"].map((age) => fares[ages.indexOf(age)])).toEqual(["5", "9"]);
  await app.tab("Decision table");
  await expect(page.getByLabel("fare, rule 3")).toHaveValue("?");
});
