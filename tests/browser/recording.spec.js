// Recording, replaying and correcting steps, and the link between the two windows.
import { expect } from "./fixtures.js";
import { test } from "./tester.js";

const cart = (tester) => ({
  "Add a pizza": (shop) => shop.getByRole("button", { name: "Add Pizza" }).click({ force: true }),
  "Remove a pizza": (shop) => shop.getByRole("button", { name: "Remove Pizza" }).click({ force: true }),
  "Check: number of pizzas": (shop) => tester.point(shop.getByTestId("pizzas"), "Text"),
  "Check: total": (shop) => tester.point(shop.getByTestId("total"), "Text"),
  "Check: a dessert": (shop) => tester.point(shop.getByText("A dessert is on us."), "Visible"),
});
const record = (tester, title) => tester.row(title).getByRole("button", { name: "Record", exact: true }).click();

async function picture(page, name) {
  if (process.env.SCREENS) await page.screenshot({ path: `${process.env.SCREENS}/recording ${name}.png` });
}

test("the walk-through works offline: record, plant a fault, replay, correct a step, undo", async ({ app, page, context, tester }) => {
  test.slow();
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await context.setOffline(true);
  await app.example("Pizza shop");
  await tester.automate("Cart");
  await expect(tester.progress).toContainText("0 recordings automate 0 of");
  await picture(page, "before");
  let shop = await tester.opening(() => app.button("Record test").click());
  await expect(tester.panel).toContainText("recording");
  await picture(shop, "shop");
  expect(await tester.answer(cart(tester))).toContain("recorded");
  expect(tester.asked).toBe(5);
  await expect(tester.progress).toContainText(/5 recordings automate (\d+) of \1 steps/);
  await expect(tester.row("Check: total = 12.50")).toContainText('expect test id "total" to have text "EUR 12.50"');

  await shop.getByText("A demo for Casewright").click();
  await shop.getByLabel("The dessert comes").check();
  shop = await tester.opening(() => app.button("Replay test").click());
  await expect(tester.outcome).toContainText("failed at “Check: a dessert is offered = no”", { timeout: 40_000 });
  await expect(shop.getByTestId("total")).toHaveText("EUR 25.00");
  await expect(page.getByRole("listitem").filter({ has: page.getByText("Failed", { exact: true }) })).toBeInViewport({ ratio: 1 });
  await picture(page, "failed");
  const run = page.getByRole("status", { name: "Progress of the run" });
  await expect(run).not.toContainText("failed");
  await app.button("Save as failed").click();
  await expect(run).toContainText("1 failed");

  await tester.command("Add a pizza", "Edit the steps");
  const steps = page.getByLabel("Steps, one to a line");
  await steps.fill('click buton "Add"');
  await app.button("Save").click();
  await expect(app.alert).toContainText("Did you mean “button”?");
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    await app.expectAccessible();
    await picture(page, `editing ${colorScheme}`);
  }
  await steps.fill("click button");
  await app.button("Save and replay").click();
  await expect(tester.row("Add a pizza")).toContainText("2 elements fit");
  await app.button("Undo").click();
  await tester.row("Add a pizza").getByRole("button", { name: "Replay" }).click();
  await expect(shop.getByTestId("pizzas")).toHaveText("3");

  await app.saved();
  await page.reload();
  await tester.automate("Cart");
  await expect(tester.progress).toContainText("5 recordings");
  expect(context.pages()).toHaveLength(2);
});

test("the bookmark works under a strict policy, and a page load is explained", async ({ app, page, tester, shop }) => {
  await app.feature("Shopping", { model: "input total: integer 25..25\noutput shown: integer\nshown = 2" });
  await app.generate();
  await tester.automate("Shopping", `${shop}/bare/?page=account`);
  await page.getByText("How to connect your application").click();
  const bookmark = await page.getByRole("link", { name: "Casewright recorder" }).getAttribute("href");
  // The longest bookmark that Firefox keeps.
  expect(bookmark.length).toBeLessThan(65_536);
  const window = await tester.opening(() => record(tester, "Enter the inputs"));
  const click = () => window.evaluate(decodeURIComponent(bookmark.slice("javascript:".length)));
  await expect(tester.link).toContainText("click the Casewright bookmark");
  await picture(page, "connecting");
  await click();
  await expect(tester.link).toContainText("Connected");
  await window.getByRole("link", { name: "Cart" }).click();
  await expect(tester.link).toContainText("the recorder went with it");
  await window.waitForLoadState();
  await click();
  await click();
  await expect(tester.panel).toContainText('click link "Cart"');
  await window.getByRole("button", { name: "Add Pizza" }).dblclick();
  await tester.press("Done");
  await expect(tester.row("Enter the inputs").locator("pre")).toHaveText('click link "Cart"\nclick button "Add Pizza Chicken"\nclick button "Add Pizza Chicken"');
  await expect(tester.row("Enter the inputs")).toContainText("Kept for this test alone");

  await record(tester, "Check: shown");
  await expect(tester.panel).toContainText("Point at");
  await tester.point(window.getByTestId("total"), "Text");
  await expect(tester.panel).toContainText("The page shows “EUR 25.00”, and the test expects “2”");
  await picture(window, "pointing");
  await tester.point(window.getByRole("heading").first(), "Text");
  await expect(tester.panel).toContainText("That check does not see “2”");
});

test("each kind of field is recorded as a step and replayed, and a password never leaves the page", async ({ app, page, tester, shop }) => {
  await app.feature("Form", { model: "output saved: yes/no\ninput size: small | large\nsaved = yes" });
  await app.generate();
  await tester.automate("Form", `${shop}/forms/`);
  await page.evaluate(() => addEventListener("message", (event) => (globalThis.heard += event.data)));
  let form = await tester.opening(() => record(tester, "Enter the inputs"));
  await expect(tester.panel).toContainText("recording");
  await form.getByLabel("Name", { exact: true }).pressSequentially("Ann");
  await form.locator("[type=password]").pressSequentially("hunter2");
  await form.locator("[type=password]").evaluate((field) => (field.type = "text"));
  await form.keyboard.type("more");
  await form.getByLabel("Day", { exact: true }).fill("2025-03-04");
  await form.getByLabel("Extras").selectOption("Chili");
  await form.getByRole("group", { name: "Shipping" }).getByText("Yes").click();
  await form.getByLabel("Message").fill("Hi");
  await form.getByLabel("Inner").fill("deep");
  await form.getByText("Basic").dblclick();
  await form.getByLabel("Inner").press("Escape");
  await tester.press("Done");
  await expect(tester.row("Enter the inputs").locator("pre")).toHaveText(
    `fill textbox "Name" with "Ann"
    fill label "Password" with secret PASSWORD
    fill textbox "Day" with "2025-03-04"
    select "Chili" in listbox "Extras"
    tick radio "Yes" in group "Shipping"
    fill textbox "Message" with "Hi"
    fill textbox "Inner" with "deep"
    double-click text "Basic"
    press "Escape" in textbox "Inner"`,
  );
  expect(await page.evaluate(() => globalThis.heard)).toMatch(/^(?!.*hunter).*Ann/s);

  await record(tester, "Check: saved");
  await expect(tester.panel).toContainText("arrow keys");
  for (const key of ["ArrowDown", "Enter"]) await form.keyboard.press(key);
  await tester.press("Visible");
  await expect(tester.row("Check: saved")).toContainText('expect link "Home" to be visible');

  form = await tester.opening(() => app.button("Replay test").click());
  expect(await tester.answer({ "Type the password": () => tester.press("Continue") })).toContain("has passed");
  await expect(form.getByLabel("Day", { exact: true })).toHaveValue("2025-03-04");
  await expect(form.getByLabel("Extras")).toHaveValues(["Chili"]);
  await expect(form.getByRole("group", { name: "Shipping" }).getByRole("radio")).toBeChecked();
  await expect(form.getByLabel("Inner")).toHaveValue("deep");

  await tester.command("Enter the inputs", "Record again");
  await expect(tester.panel).toContainText("recording");
  await form.locator("[name=bare]").evaluate((field) => (field.name = "api_token"));
  await form.locator("[name=api_token]").pressSequentially("hunter3");
  await expect(tester.panel).toContainText("with secret");
  expect(await page.evaluate(() => globalThis.heard)).not.toContain("hunter");
});

test("only the opened window is heard, with its token and on a trusted site, and a cut link is explained", async ({ app, page, tester, shop, site }) => {
  await tester.automate("Ride price", "javascript:alert(1)");
  await app.button("Open").click();
  await expect(tester.link).toContainText("An address starts with http");
  expect(page.context().pages()).toHaveLength(1);

  await tester.automate("Ride price", `${shop}/tag/`);
  await page.evaluate(() => addEventListener("message", (event) => event.data.includes('"step"') && (globalThis.real ??= event.data)));
  const window = await tester.opening(() => record(tester, "Enter the inputs"));
  await expect(tester.panel).toContainText("recording");
  await window.getByRole("button", { name: "Add Pizza" }).click();
  await expect(tester.panel).toContainText("Add Pizza");
  const real = await page.evaluate(() => globalThis.real);
  await page.evaluate((data) => postMessage(data), real);
  await window.evaluate((data) => opener.postMessage(data.replace(/"token":"\w+"/, '"token":"guess"'), "*"), real);
  const order = { mode: "play", id: 99, step: { verb: "click", target: [{ by: "css", name: "#add" }] } };
  await window.evaluate((data) => postMessage(data), JSON.stringify({ casewright: 1, token: JSON.parse(real).token, order }));
  await window.getByRole("link", { name: "Cart" }).click();
  await expect(tester.row("Enter the inputs").locator("pre")).toHaveText('click button "Add Pizza Chicken"\nclick link "Cart"');
  await expect(window.getByTestId("pizzas")).toHaveText("1");

  await window.evaluate((address) => location.assign(address), `${site}shop/`);
  await expect(tester.link).toContainText(`The window has gone to ${new URL(site).origin}`);
  await expect(tester.panel).toBeHidden();
  await app.button("Trust it").click();
  await expect(tester.panel).toContainText('click link "Cart"');

  await app.button("Stop").click();
  await tester.automate("Ride price", `${shop}/isolated/`);
  await tester.opening(() => app.button("Open").click());
  await expect(tester.link).toContainText("Cross-Origin-Opener-Policy");
});

test("a DevTools recording is imported, and opens nothing", async ({ app, page, tester }) => {
  await app.feature("Delivery", { model: "input distance: integer 11..11\noutput fee: number\nfee = 4.50" });
  await app.generate();
  await tester.automate("Delivery");
  const give = async (files) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), tester.command("Enter the inputs", "Import from DevTools Recorder")]);
    await chooser.setFiles(files);
  };
  await give({ name: "flow.json", mimeType: "text/plain", buffer: Buffer.from("const page = 1;") });
  await expect(tester.row("Enter the inputs")).toContainText("The file is not JSON");
  await give("tests/workbench/data/devtools.json");
  await expect(tester.row("Enter the inputs")).toContainText('set css "#distance" to "11"');
  await expect(tester.row("Enter the inputs")).toContainText("Step 11 was left out: it is inside a frame.");
  await expect(tester.address).toHaveValue("https://shop.example/delivery");
  expect(page.context().pages()).toHaveLength(1);
});
