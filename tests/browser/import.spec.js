import { readFile } from "node:fs/promises";
import { expect, test } from "./fixtures.js";

const sample = async (name) => ({ name, text: await readFile(new URL(`../imports/documents/${name}`, import.meta.url)) });
const preview = (page) => page.getByRole("dialog");
const rows = (page) => page.getByRole("list", { name: "What is imported" }).getByRole("listitem");
const choose = (page, name, label) => preview(page).getByRole("combobox", { name, exact: true }).selectOption({ label });

/** Pastes as a user does, through the clipboard. */
async function paste(page, flavours) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((all) => navigator.clipboard.write([new ClipboardItem(all)]), flavours);
  await page.keyboard.press("Control+V");
}

test("a Word file is previewed, and its sections become features", async ({ app, page }) => {
  await app.upload(await sample("parcels.docx"));
  await expect(preview(page)).toContainText("It has tracked changes");
  await expect(rows(page).filter({ hasText: "1.1." })).toContainText("from 1 to 30.");
  await preview(page).getByRole("checkbox", { name: "Tracking" }).uncheck();
  await expect(preview(page).getByRole("checkbox", { name: "TR-2" })).not.toBeChecked();
  await choose(page, "Put into", "A feature per section (4)");
  await app.expectAccessible();
  await app.button("Add to project").click();

  await app.item("2 Fees").click();
  await expect(app.item("Tracking")).toHaveCount(0);
  await app.generate();
  expect((await app.column("Requirements")).join()).toContain("SHIP-01");
  await app.button("Undo").click();
  await app.button("Undo").click();
  await expect(app.item("parcels")).toHaveCount(0);
});

test("a workbook's sheet and columns are guessed, and can be chosen", async ({ app, page }) => {
  await app.upload(await sample("loans.xlsx"));
  await expect(preview(page).getByRole("status")).toHaveText("3 of 3 chosen");
  await choose(page, "Take from", "Rates");
  await expect(rows(page)).toHaveText([/yes2024-02-290.30 €3.5%/]);
  await choose(page, "Take from", "Requirements");
  await expect(rows(page).first()).toHaveText("Application");
  await choose(page, "Section", "None");
  await expect(rows(page)).toHaveCount(3);
  await preview(page).getByRole("checkbox", { name: "LN-003" }).uncheck();
  await preview(page).getByRole("textbox", { name: "Name" }).fill("Loans");
  await app.expectAccessible();
  await app.button("Add to project").click();
  await expect(app.item("Loans")).toHaveAttribute("aria-selected", "true");
  await expect(app.requirements).toHaveValue("LN-001: Age is an integer from 18 to 75.\n\nLN-002: The term is an integer from 6 to 60.\n");
});

test("a newer copy updates requirements by id, after a reload too", async ({ app, page }) => {
  const first = "Key;Requirement\nA-1;Age is from 1 to 9.\nA-2;The fee is 5.\nA-3;The system shall beep.\n";
  await app.upload({ name: "rules.csv", text: first });
  await app.button("Add to project").click();
  await expect(app.requirements).toHaveValue(/A-3/);
  const edited = `${await app.requirements.inputValue()}Use 3-value boundaries.\n`;
  await app.requirements.fill(edited);
  await app.saved();
  await page.reload();

  await app.upload({ name: "rules v2.csv", text: first.replace("is 5", "is 6").replace("A-3;The system shall beep", "A-4;The system shall log") });
  await expect(preview(page).getByRole("status")).toHaveText("1 new, 1 changed, 1 removed, 1 unchanged");
  await expect(rows(page).first()).toHaveText("A-2: The fee is 6.A-2: The fee is 5.changed");
  await app.expectAccessible();
  await app.button("Update").click();
  await expect(app.requirements).toHaveValue("A-1: Age is from 1 to 9.\nA-2: The fee is 6.\nA-4: The system shall log.\nUse 3-value boundaries.\n");
  await app.button("Undo").click();
  await expect(app.requirements).toHaveValue(edited);
});

test("a dropped file is previewed, and cancelling or a bad file changes nothing", async ({ app, page }) => {
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const data = new DataTransfer();
    data.items.add(new File([new Uint8Array(bytes)], "doors.reqifz"));
    return data;
  }, [...(await sample("doors.reqifz")).text]);
  await page.getByRole("main").dispatchEvent("drop", { dataTransfer });
  await expect(rows(page)).toHaveText(["Locking", /R17: If the speed/, /door.chime/]);
  await page.keyboard.press("Escape");
  await app.upload({ name: "spec.docx", text: "not a zip file" });
  await expect(app.alert).toContainText("“spec.docx” was not opened. It is damaged");
  await expect(app.button("Undo")).toBeDisabled();
});

test("pasted text keeps its lists and tables, and a list of requirements gets a preview", async ({ app, page }) => {
  await app.feature("Pasted", { requirements: "Age is from 1 to 9." });
  await app.requirements.press("End");
  await paste(page, { "text/html": String((await sample("wiki-page.html")).text), "text/plain": "flattened" });
  await expect(app.requirements).toHaveValue(`Age is from 1 to 9.\n${String((await sample("wiki-page.md")).text).trimEnd()}`);
  await app.button("Undo").click();

  await app.requirements.fill("");
  await paste(page, { "text/html": "<p>Only <b>words</b>.</p>", "text/plain": "Only words." });
  await expect(app.requirements).toHaveValue("Only words.");
  const range = "<table><tr><td>B-1<td>High<td>If it rains, the roof is closed.<tr><td>B-2<td>Low<td>The system shall log each move.</table>";
  await paste(page, { "text/html": range, "text/plain": "flattened" });
  await app.button("Update").click();
  await expect(app.requirements).toHaveValue(/^Only words.\n\nB-1: If it rains, the roof is closed.\nB-2: The system shall log each move.\s*$/);

  await page.getByRole("heading", { name: "Pasted" }).click();
  await paste(page, { "text/plain": "The lamp is red or green." });
  await app.button("Add to project").click();
  await expect(app.item("Pasted text")).toHaveAttribute("aria-selected", "true");
});
