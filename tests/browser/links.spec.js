import { expect, test } from "./fixtures.js";
import { LOGIN, spending } from "./samples.js";

test("a published state goes through two further features, changes and is withdrawn", async ({ app, page }) => {
  test.slow();
  const dialog = page.getByRole("dialog");
  const within = async (button, action) => {
    await app.button(button).click();
    await action();
    await app.expectAccessible();
    await app.button("Close").click();
  };
  const creditAfterPaying = async () => {
    const [actions, outcomes, credits] = [await app.column("Action"), await app.column("Outcome"), await app.column("credit")];
    return credits.find((_, row) => actions[row] === "pay" && outcomes[row] === "accepted");
  };

  await app.feature("Login", { model: LOGIN });
  await app.feature("Cart", { model: `given "the user is logged in"\n${spending("cart", ["empty", "filled"], "add a book", 20)}` });
  await app.generate();
  await app.feature("Checkout", { model: spending("order", ["open", "paid"], "pay", 1) });
  await within("Start from", () => dialog.getByRole("radio", { name: /^filled of Cart/ }).check());
  await expect(app.model).toHaveValue(/given filled\n$/);
  await app.generate();
  await app.tab("Tests");
  await expect.poll(creditAfterPaying).toBe("29");
  await expect(app.tests.first()).toContainText("Precondition");
  await page.getByRole("button", { name: "a precondition of 2 steps" }).click();
  await expect.poll(async () => (await app.column("Action")).slice(0, 2)).toEqual(["log in", "add a book"]);
  await expect(app.item("Checkout")).toHaveAccessibleDescription("");

  await app.item("Login").click();
  await app.tab("Model");
  await app.model.fill(LOGIN.replace("credit = 50", "credit = 70"));
  for (const user of ["Cart", "Checkout"]) await expect(app.item(user)).toHaveAccessibleDescription("Out of date");
  await app.button("Project map").click();
  const checkout = dialog.getByRole("button", { name: "Checkout" });
  await expect(checkout).toHaveAccessibleDescription(/^Out of date. Starts from “filled” of Cart/);
  await app.expectAccessible();
  await checkout.click();
  await expect(dialog).toBeHidden();
  await app.tab("Tests");
  await app.button("Update the tests").click();
  await expect(page.getByRole("region", { name: "Tests" })).toContainText("The state that it starts from");
  await app.accept();
  await expect.poll(creditAfterPaying).toBe("49");
  await expect(app.item("Checkout")).toHaveAccessibleDescription("");

  await app.item("Login").click();
  await within("Published states", async () => {
    await expect(dialog).toContainText("Used by Cart");
    await app.button("Unpublish logged in").click();
    await expect(app.button("Publish logged in")).toBeFocused();
  });
  for (const user of ["Cart", "Checkout"]) await expect(app.item(user)).toHaveAccessibleDescription("Cannot start");
  await app.item("Cart").click();
  await app.tab("Findings");
  await expect(page.getByRole("list", { name: "Findings" })).toContainText("a state that “Login” has withdrawn");

  await app.item("Login").click();
  await within("Published states", () => app.button("Publish logged in").click());
  await expect(app.item("Checkout")).toHaveAccessibleDescription("");
});
