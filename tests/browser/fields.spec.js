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

test("a form in prose gets its messages as expected results, and keeps its probes as text", async ({ app, page }) => {
  await app.feature("Contact", {
    requirements: "Email is required and at most 64 characters, otherwise show 'Invalid email'.\nThe comment has at most 200 characters.",
  });
  await app.generate();
  const [emails, messages] = [await app.column("email"), await app.column("error message")];
  expect(messages[emails.indexOf("(empty)")]).toBe("Invalid email");
  const comments = await app.column("comment");
  expect((await app.column("kept and shown"))[comments.indexOf("<script>alert(1)</script>")]).toBe("comment");
  await app.expectAccessible();

  await app.button("Options").click();
  await page.getByRole("group", { name: "Data classes" }).getByLabel("None").check();
  await app.button("Close").last().click();
  await app.generate();
  await expect(app.tests.filter({ hasText: "<script>" })).toHaveCount(0);
  await expect(app.tests.filter({ hasText: "(empty)" }).filter({ hasText: "Invalid email" })).toHaveCount(1);
});

test("typed fields are made in the form, and dates stay dates", async ({ app, page }) => {
  const entry = (name) => page.getByRole("dialog").getByLabel(name, { exact: true });
  await app.feature("Booking");
  await app.tab("Fields");
  await app.button("Add input").click();
  await entry("Name").fill("arrival");
  await entry("Type").selectOption({ label: "Date" });
  await entry("Earliest").fill("2024-01-01");
  await entry("Latest").fill("2024-02-30");
  await entry("Error message").fill("Pick another day");
  await app.button("Save").click();
  await expect(app.alert).toContainText("There is no such date");
  await entry("Latest").fill("29.02.2024");
  await app.button("Save").click();

  await app.button("Add input").click();
  await entry("Name").fill("door code");
  await entry("Type").selectOption({ label: "Password" });
  await entry("Shortest length").fill("6");
  await entry("Digit").check();
  await entry("Left empty").selectOption({ label: "Rejected: it is required" });
  await page.getByText("A message for each cause").click();
  await entry("Empty").fill("Choose a code");
  await app.expectAccessible();
  await app.button("Save").click();
  await app.tab("Model");
  await expect(app.model).toHaveValue(
    'input arrival: date 2024-01-01..2024-02-29, error "Pick another day"\n' +
      'input door code: password 6.., required, needs digit, error empty "Choose a code"\n',
  );
  await app.generate();
  await app.tab("Domains");
  await expect(page.getByRole("group", { name: "2024-01-01 to 2024-02-29, valid" })).toBeVisible();
  await expect(page.getByRole("button", { name: /^arrival 2024-03-01/ })).toBeVisible();
});

test("a class of the user's own is saved with the project, and tested in other features", async ({ app, page }) => {
  await app.item("Sign-up form").click();
  await app.tab("Fields");
  const form = page.getByRole("form", { name: "New data class" });
  await form.getByLabel("Class", { exact: true }).fill("blocked");
  await form.getByLabel("Value", { exact: true }).fill("root@example.com");
  await form.getByLabel("It is").selectOption({ label: "Invalid" });
  await form.getByLabel("For", { exact: true }).selectOption({ label: "Every email address" });
  await app.button("Add class").click();
  await expect(page.getByRole("list", { name: "Your data classes" })).toContainText("root@example.com");
  await app.expectAccessible();
  await app.saved();
  await page.reload();

  await app.feature("Newsletter", { requirements: "Email is required." });
  await app.generate();
  await app.tab("Tests");
  await expect(app.tests.filter({ hasText: "root@example.com" })).toContainText("rejected");
  await app.tab("Fields");
  await app.button("Delete the class blocked").click();
  await expect(page.getByRole("list", { name: "Your data classes" })).toHaveCount(0);
});
