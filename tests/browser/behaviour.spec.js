import { expect, test } from "./fixtures.js";

const canvas = (app) => app.page.locator("#graph-canvas");
const part = (app, name) => canvas(app).getByRole("option", { name, exact: true });
const drawn = (app) => expect(canvas(app)).toHaveAttribute("aria-busy", "false");
const dialog = (app) => app.page.getByRole("dialog");
const details = (app) => app.page.getByRole("region", { name: "Graph details" });
const tab = (app, name) => app.page.getByRole("tab", { name, exact: true });

const DOOR = `R1: state door: closed | open | locked | broken
R2: on push while closed => it swings -> open
R3: on pull while open => -> closed
R4: on turn the key while closed => -> locked
R5: on turn the key while locked => -> closed
`;

async function begin(app, kind) {
  await app.feature("Drawn");
  await app.tab("Graph");
  await app.page.getByLabel("Kind of graph").selectOption({ label: kind });
}

async function add(app, kind, name, requirements) {
  await app.button(`Add ${kind}`).click();
  const form = app.page.getByRole("form", { name: `New ${kind}` });
  await form.getByLabel("Name").fill(name);
  if (requirements) await form.getByLabel("Requirements").fill(requirements);
  await app.button("Add").click();
  await drawn(app);
}

async function connect(app, from, to) {
  await part(app, from).dragTo(part(app, to));
  await drawn(app);
}

async function save(app, entries) {
  for (const [label, text] of Object.entries(entries)) await dialog(app).getByLabel(label).first().fill(text);
  await dialog(app).getByRole("button", { name: "Save" }).click();
  await expect(dialog(app)).toHaveCount(0);
}

async function expectModel(app, text) {
  await app.tab("Model");
  await expect(app.model).toHaveValue(text);
}

test("a state machine is drawn by mouse and keyboard, and its tests are traced", async ({ app, page }) => {
  await begin(app, "States");
  await add(app, "state", "shut");
  await add(app, "state", "open");
  await expect(part(app, "open, state")).toHaveAttribute("data-standing", "unreachable");
  await connect(app, "shut, start state", "open, state");
  await app.expectAccessible();
  await save(app, { Action: "pay", Guard: "coins >= 2", Updates: "visits += 1", Responses: "the light is green" });
  await drawn(app);

  await canvas(app).press("ArrowDown");
  await canvas(app).press("ArrowDown");
  await expect(part(app, "open, state")).toHaveAttribute("aria-selected", "true");
  await canvas(app).press("c");
  await expect(page.getByLabel("Arrow to")).toBeFocused();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(dialog(app).getByLabel("Action")).toBeFocused();
  await page.keyboard.type("walk through");
  await page.keyboard.press("Enter");
  await expect(part(app, "walk through, from open")).toBeVisible();
  await expect(canvas(app)).toBeFocused();
  await page.keyboard.press("n");
  await page.keyboard.press("Delete");
  await expect(part(app, "walk through, from open")).toHaveCount(0);
  await page.keyboard.press("Control+z");
  await expect(part(app, "walk through, from open")).toBeVisible();

  await part(app, "shut, start state").click();
  await details(app).getByLabel("Name").fill("barred");
  await details(app).getByLabel("Name").press("Enter");
  await expect(part(app, "pay [coins >= 2], from barred")).toBeVisible();
  await app.generate();
  await app.tab("Graph");
  await part(app, "pay [coins >= 2], from barred").click();
  await details(app).getByRole("button", { name: /^T\d+$/ }).first().click();
  await expect(part(app, "pay [coins >= 2], from barred")).toHaveClass(/is-lit/);
  await app.expectAccessible();
  await expectModel(app, /M1: on pay while barred if coins >= 2 => visits \+= 1, the light is green -> open\nM2: on walk through while open => -> barred/);
});

test("a process is drawn, and its tests take every flow", async ({ app }) => {
  await begin(app, "Process");
  await add(app, "activity", "enter the order", "R1");
  await add(app, "decision", "how large");
  await add(app, "activity", "approve it", "R2");
  await add(app, "end", "");
  await connect(app, "start, start", "enter the order, activity");
  await connect(app, "enter the order, activity", "how large, decision");
  await connect(app, "how large, decision", "approve it, activity");
  await save(app, { Condition: "amount > 1000" });
  await drawn(app);
  await expect(part(app, "how large, decision")).toHaveAttribute("aria-description", "1 missing");
  await connect(app, "how large, decision", "end, end");
  await dialog(app).getByLabel("Else").check();
  await save(app, {});
  await drawn(app);
  await connect(app, "approve it, activity", "end, end");
  await app.generate();
  await app.tab("Graph");
  await part(app, "approve it, activity").click();
  await expect(details(app)).toContainText("In tests");
  await expect(canvas(app).locator("[data-standing]")).toHaveCount(0);
  await expect(tab(app, "States")).toHaveCount(0);
  await expect(tab(app, "Decision table")).toHaveCount(0);
  await app.expectAccessible();
  await expectModel(app, /R2: node approve it: activity[^]*flow how large -> approve it if amount > 1000\nflow how large -> end else/);
});

test("missing steps are accepted, edited and rejected, and a rejection is remembered", async ({ app, page }) => {
  await app.feature("Door", { model: DOOR.replace(" | broken", "") });
  await app.tab("States");
  const count = page.getByRole("status", { name: "Missing steps" });
  await expect(count).toHaveText("5 missing");
  await app.expectAccessible();
  await app.button("Accept as no change").click();
  await app.button("Accept as refused").click();
  await app.button("Reject: cannot happen").click();
  await app.button("Edit").click();
  await save(app, { Responses: "it rattles" });
  await expect(count).toHaveText("1 missing");

  await app.tab("Graph");
  await expect(part(app, "open, state")).toHaveAttribute("aria-description", "1 missing");
  await part(app, "open, state").click({ position: { x: 20, y: 18 } });
  await app.button("Reject: cannot happen").click();
  await expect(part(app, "open, state")).not.toHaveAttribute("aria-description");
  await app.saved();
  await page.reload();
  await app.tab("States");
  await expect(count).toHaveText("None missing");
  await expectModel(app, /on push while open =>\n.*on push while locked => refused\n.*on pull while closed => impossible\n.*on pull while locked => it rattles\n/);
});

test("a remembered value is set up in its form, and steps follow its name", async ({ app }) => {
  await app.feature("Door", { model: `output swings: integer\ninitially swings = 0\n${DOOR.replace("it swings", "swings += 1")}` });
  await app.tab("Fields");
  await app.button("Edit swings").click();
  await save(app, { Name: "uses", "Starts as": "5" });
  await expectModel(app, /initially uses = 5[^]*=> uses \+= 1 -> open/);
});

test("a graph of 1,500 steps is shown a neighbourhood at a time", async ({ app, page }) => {
  const states = Array.from({ length: 300 }, (_, index) => `s${index}`);
  const steps = states.flatMap((from, at) => [1, 2, 7, 30, 99].map((by) => `on go${by} while ${from} => -> s${(at + by) % 300}`));
  await app.feature("Large", { model: `state place: ${states.join(" | ")}\n${steps.join("\n")}` });
  await app.tab("Graph");
  await expect(part(app, "s0, start state")).toBeVisible();
  expect(await canvas(app).getByRole("option").count()).toBeLessThan(60);
  await page.getByLabel("Show", { exact: true }).selectOption({ label: "Around s150" });
  await expect(part(app, "go99, from s150")).toHaveCount(1);
});
