import { expect, test } from "./fixtures.js";

const canvas = (app) => app.page.getByRole("listbox", { name: "Cause-effect graph" });
const nodes = (app) => canvas(app).getByRole("option");
const node = (app, name) => canvas(app).getByRole("option", { name, exact: true });
const drawn = (app) => expect(canvas(app)).toHaveAttribute("aria-busy", "false");

async function add(app, kind, name, operator, value) {
  await app.button(`Add ${kind}`).click();
  const form = app.page.getByRole("form", { name: `New ${kind}` });
  await form.getByLabel("Name").fill(name);
  if (operator) await form.getByLabel("Operator").selectOption({ label: operator });
  if (value) await form.getByLabel("Value").fill(value);
  await app.button("Add").click();
  await drawn(app);
}

async function connect(app, from, to) {
  await node(app, from).dragTo(node(app, to));
  await drawn(app);
}

async function modelText(app) {
  await app.tab("Model");
  const text = await app.model.inputValue();
  await app.tab("Graph");
  await drawn(app);
  return text;
}

async function generated(app) {
  await app.generate();
  await app.tab("Tests");
  await expect(app.stale).toHaveCount(0);
  await expect(app.tests.first()).toBeVisible();
  const rows = await app.tests.allTextContents();
  await app.tab("Graph");
  await drawn(app);
  return rows;
}

const SHOP = `input age: integer 0..120
input member: yes/no
output fee: number
R1: if age < 18 or member then fee = 5
R2: else if age >= 65 then fee = 7
R3: else fee = 9
`;

test("an ATM drawn with the mouse gets four tests, and the same after deleting a node and undoing", async ({ app }) => {
  await app.feature("ATM");
  await app.tab("Graph");
  const causes = ["card", "right PIN", "amount"];
  for (const cause of causes) await add(app, "cause", cause);
  await add(app, "effect", "pays out");
  for (const cause of causes) await connect(app, `${cause}, cause`, "pays out, effect");
  const [model, tests] = [await modelText(app), await generated(app)];
  expect(model).toContain("pays out = card and right PIN and amount");
  expect(tests).toHaveLength(4);

  await node(app, "right PIN, cause").click();
  await app.button("Delete").click();
  await expect(nodes(app)).toHaveCount(3);
  await app.page.keyboard.press("Control+z");
  await expect(nodes(app)).toHaveCount(4);
  expect(await modelText(app)).toBe(model);
  expect(await generated(app)).toEqual(tests);
});

test("a half-drawn graph survives a reload, and can be finished by keyboard", async ({ app, page }) => {
  await app.feature("Entry");
  await app.tab("Graph");
  await add(app, "cause", "age", "≥", "18");
  await add(app, "cause", "age", ">", "64");
  await add(app, "effect", "fee", "=", "9");
  await app.saved();
  await page.reload();
  await app.tab("Graph");
  await expect(nodes(app)).toHaveCount(4);
  await expect(node(app, "age, field")).toContainText("one value at a time");

  await canvas(app).focus();
  for (const keys of [["ArrowDown", "ArrowRight", "ArrowUp"], ["ArrowLeft", "ArrowDown"]]) {
    for (const key of keys) await page.keyboard.press(key);
    await page.keyboard.press("c");
    await expect(page.getByRole("combobox", { name: "Arrow to" })).toBeFocused();
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await drawn(app);
    await expect(canvas(app)).toBeFocused();
    await page.keyboard.press("ArrowRight");
  }
  await app.button("Negate age > 64").press("Enter");
  await drawn(app);
  await app.button("Or").press("Enter");
  expect(await modelText(app)).toMatch(/if (age >= 18 or not \(age > 64\)|not \(age > 64\) or age >= 18) then fee = 9\n$/);
});

test("nodes are renamed in place, and a refused edit says why", async ({ app, page }) => {
  await app.feature("Shop", { model: SHOP });
  await app.tab("Graph");
  await node(app, "member, cause").click();
  await app.name("age");
  await expect(app.alert).toContainText("There already is a field “age”");
  await app.name("in the club");
  await expect(node(app, "in the club, cause")).toBeVisible();
  await connect(app, "age < 18, cause", "R1 if, gate");
  await expect(app.alert).toContainText("already");
  expect(await modelText(app)).toBe(SHOP.replaceAll("member", "in the club"));

  const width = async () => (await node(app, "in the club, cause").boundingBox()).width;
  const fitted = await width();
  await app.button("Zoom in").click();
  await expect.poll(width).toBeGreaterThan(fitted * 1.2);
  await page.getByRole("button", { name: "Fit" }).click();
  await expect.poll(width).toBeCloseTo(fitted);
});

test("a node lists its tests, and a test shows which nodes are true", async ({ app, page }) => {
  await app.feature("Shop", { model: SHOP });
  await generated(app);
  await node(app, "fee = 7, effect").click();
  await app.expectAccessible();
  await page.getByRole("region", { name: "Graph details" }).getByRole("button", { name: /^T\d+$/ }).first().click();
  const truths = { "fee = 7, effect": true, "fee = 5, effect": false, "age >= 65, cause": true, "member, cause": false };
  for (const [name, truth] of Object.entries(truths)) await expect(node(app, name)).toHaveAttribute("data-truth", `${truth}`);
  await page.emulateMedia({ colorScheme: "dark" });
  await app.expectAccessible();
});

test("a requirement and its nodes highlight each other", async ({ app, page }) => {
  await app.feature("Fees", { requirements: "If the age is under 18, the fee is 5.\nIf the order is urgent, a courier is sent." });
  await app.tab("Graph");
  await nodes(app).filter({ hasText: "fee = 5" }).click();
  await page.getByRole("region", { name: "Graph details" }).getByRole("button", { name: "R1" }).click();
  await expect(nodes(app).filter({ hasText: "< 18" })).toHaveClass(/is-lit/);
  await expect(nodes(app).filter({ hasText: "courier" })).toHaveClass(/is-aside/);
});

test("a model of 300 rules opens on one result, and of the whole draws only what is in view", async ({ app, page }) => {
  const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");
  const fields = lines(100, (n) => `input n${n}: integer 0..99\ninput f${n}: yes/no\noutput r${n}: number`);
  const rules = lines(100, (n) => `if n${n} > 50 and f${n} then r${n} = 1\nelse if n${n} > 9 then r${n} = 2\nelse r${n} = 3`);
  await app.feature("Large", { model: `${fields}\n${rules}\n` });
  await app.tab("Graph");
  await expect(nodes(app)).toHaveCount(10);
  await page.getByRole("combobox", { name: "Show" }).selectOption({ label: "All results" });
  await expect(node(app, "r1 = 3, effect")).toBeAttached();
  expect(await nodes(app).count()).toBeLessThan(200);
  await page.getByRole("combobox", { name: "Show" }).selectOption({ label: "r77" });
  await expect(nodes(app)).toHaveCount(10);
  await expect(node(app, "r77 = 3, effect")).toBeInViewport();
});
