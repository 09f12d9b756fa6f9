// The optional route through an LLM, against services that the tests start on loopback.
import { inflateSync } from "node:zlib";
import { App, expect, test as base } from "./fixtures.js";
import { llmService } from "./llm-service.js";
import { storedText } from "./stored.js";

const KEY = "sk-test-0123456789abcdef";
const FRENCH = "L'âge est un entier de 0 à 120.\nLe tarif est de 9 euros.\nAvant 18 ans, le tarif est de 5 euros.";
const FRENCH_READ = "R1: input âge: integer 0..120\nR2: output tarif: number\nR2: tarif = 9\nR3: if âge < 18 then tarif = 5";
const ENGLISH = "Age is a whole number from 0 to 120.\nThe fare is 9 euros.\nIf the age is under 18, the fare is 5 euros.";
const ENGLISH_READ = FRENCH_READ.replaceAll("âge", "age").replaceAll("tarif", "fare");
const answer = (lines) => `Here it is:\n\`\`\`\n${lines}\n@end\n\`\`\``;

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  service: async ({}, use) => {
    const service = await llmService();
    await use(service);
    service.close();
  },
  /** As `app`, but failed requests are expected, and none can leave this computer. */
  app: async ({ page, site }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.text().includes(KEY) && faults.push(message.text()));
    await page.context().route(({ hostname }) => !["127.0.0.1", "localhost"].includes(hostname), (route) => {
      faults.push(route.request().url());
      return route.abort();
    });
    await use(await new App(page).open(site));
    expect(faults).toEqual([]);
  },
});

const dialog = (app, name) => app.page.getByRole("dialog", { name });
const bar = (app) => app.page.getByRole("status", { name: "Reader" });
const stored = async (page) => (await page.evaluate(() => JSON.stringify([localStorage, sessionStorage, document.cookie]))) + (await storedText(page));

async function setUp(app, service, { kind = "Anthropic", keep = false } = {}) {
  await app.menu("LLM", "LLM settings…");
  const form = dialog(app, "LLM settings");
  await form.getByLabel("Service").selectOption(kind);
  await form.getByLabel("Address").fill(service.address);
  await form.getByLabel("Key", { exact: true }).fill(KEY);
  await form.getByLabel("Keep the key").setChecked(keep);
  await form.getByLabel("Model").fill("big");
  await form.getByRole("button", { name: "Save" }).click();
  await expect(form).toBeHidden();
}

async function send(app, service, item = "Read with an LLM…") {
  await app.menu("LLM", item);
  await app.button(`Send to ${service.host}`).click();
}

async function log(app) {
  await app.menu("LLM", "Generation log");
  const { text } = await app.download(() => app.button("Save as a file").click());
  await app.button("Close").click();
  return text;
}

test("settings list the models and test the connection, and a key goes only to its own address", async ({ app, service }) => {
  await app.menu("LLM", "LLM settings…");
  const form = dialog(app, "LLM settings");
  const [key, status] = [form.getByLabel("Key", { exact: true }), form.getByRole("status", { name: "Connection" })];
  await form.getByLabel("Address").fill(service.host);
  await key.fill(KEY);
  expect(service.requests).toEqual([]);
  await app.button("List models").click();
  await expect(status).toContainText("offers 2 models");
  await form.getByLabel("Model").selectOption("small");
  service.replies.push({ status: 401, error: { message: `Invalid key ${KEY}` } }, "OK");
  await app.button("Test connection").click();
  await expect(status).toHaveText("The service did not accept the key. (HTTP 401: “Invalid key [key]”)");
  await app.expectAccessible();
  await app.button("Test connection").click();
  await expect(status).toHaveText("Connected: small answers.");
  expect(service.requests.map(({ headers }) => [headers.authorization, headers.referer])).toEqual(Array(4).fill([`Bearer ${KEY}`, undefined]));

  const other = await llmService();
  service.replies.push({ status: 307, headers: { location: `${other.address}/messages` } });
  await app.button("Test connection").click();
  await expect(status).toContainText("could not be reached");
  expect(other.requests).toEqual([]);
  await form.getByLabel("Address").fill(other.address);
  await expect(key).toHaveValue("");
  await app.button("List models").click();
  await expect(status).toContainText("offers 2 models");
  expect(JSON.stringify(other.requests)).not.toContain(KEY);
  other.close();
});

test("French requirements are read after consent, repaired, and only a change is read again", async ({ app, service, page }) => {
  await app.feature("Tarifs", { requirements: FRENCH });
  await setUp(app, service);
  await app.menu("LLM", "Read with an LLM…");
  await expect(dialog(app, "Read with an LLM")).toContainText(new RegExp(`3 requirements.*big at ${service.address}, on this computer`, "s"));
  await page.getByText("Show the exact text").click();
  const shown = await page.getByRole("textbox", { name: "Prompt" }).inputValue();
  await app.expectAccessible();
  expect(service.requests).toEqual([]);
  service.replies.push(answer(FRENCH_READ.replace("if âge", "if aeg")), answer(FRENCH_READ));
  await app.button(`Send to ${service.host}`).click();
  await expect(bar(app)).toHaveText("Read by big.");
  const [first, repair] = service.requests.map(({ body }) => body);
  expect(shown).toContain(first.system[0].text);
  expect(shown).toContain(first.messages[0].content);
  expect(repair.messages[2].content).toContain("if aeg < 18");
  await app.generate();
  expect(await app.column("âge")).toEqual(expect.arrayContaining(["17", "18", "121"]));
  await expect(page.locator(".badge.reader")).toHaveText(["LLM", "LLM", "LLM"]);
  expect(await log(app)).toMatch(/1 problem back for repair[^]*2,200 tokens in \(2,000 from the cache\), 50 out/);

  await app.requirements.fill(FRENCH.split("\n").reverse().join("\n"));
  await app.saved();
  await page.reload();
  await expect(page.locator(".badge.reader")).toHaveText(["LLM", "LLM", "LLM"]);
  await app.requirements.fill(FRENCH.replace("18", "16"));
  await expect(bar(app)).toContainText("but for 1");
  await app.expectAccessible();
  expect(service.requests).toHaveLength(2);
  service.replies.push(answer("R3: if âge < 16 then tarif = 5"));
  await send(app, service, "Read the changes…");
  await expect(bar(app)).toHaveText("Read by big.");
  expect(service.requests[2].body.messages[0].content).toContain("Translate only R3.");
  await app.tab("Model");
  await expect(app.model).toHaveValue(`${FRENCH_READ.replace("18", "16")}\n`);

  await app.menu("LLM", "Go back to the built-in reader");
  await expect(bar(app)).toBeHidden();
  await app.button("Undo").click();
  await expect(bar(app)).toHaveText("Read by big.");
  expect(service.requests).toHaveLength(3);
});

test("each failure leaves the built-in reading, and the log says what happened", async ({ app, service }) => {
  await app.feature("Fares", { requirements: ENGLISH });
  await setUp(app, service, { kind: "Ollama" });
  const thrice = (reply) => [reply, reply, reply];
  const failures = [
    ["did not accept the key", [{ status: 401, error: { message: `Wrong key: ${KEY}` } }]],
    ["no credit left", [{ status: 429, error: { code: "insufficient_quota" } }]],
    ["does not know this model", [{ status: 404, error: "model not found" }]],
    ["overloaded", thrice({ status: 529 })],
    ["rate limit", [{ status: 429, headers: { "retry-after": "3600" } }]],
    ["connection broke", thrice({ text: answer(ENGLISH_READ), then: "break" })],
    ["declined", [{ text: "No.", stop: "content_filter" }]],
    ["cut off", [{ text: answer(ENGLISH_READ), stop: "length" }]],
    ["no statement for any requirement", thrice(answer(`R1, R2, R3: @none ${KEY}`))],
    ["could not be reached", []],
  ];
  for (const [words, replies] of failures) {
    service.requests.length = 0;
    service.replies.push(...replies);
    if (replies.length === 0) service.close();
    await send(app, service);
    await expect(app.alert).toContainText(new RegExp(`${words}.*The built-in reader has read the requirements instead`));
    expect(service.requests).toHaveLength(replies.length);
  }
  await app.button("Show the log").click();
  await app.expectAccessible();
  await app.button("Close").click();
  const text = await log(app);
  failures.forEach(([words]) => expect(text).toContain(words));
  expect(text).not.toContain(KEY);
  await expect(bar(app)).toBeHidden();
  await app.generate();
  expect(await app.column("age")).toContain("17");
});

test("a call waits as the service asks, shows its progress, and can be cancelled", async ({ app, service, page }) => {
  await app.feature("Fares", { requirements: ENGLISH });
  await setUp(app, service);
  service.replies.push({ status: 429, headers: { "retry-after": "2" } }, { text: answer(ENGLISH_READ), then: "hang" });
  await send(app, service);
  await expect(page.getByText("Trying again in 2 seconds")).toBeVisible();
  await expect(page.getByText(/Writing.*2,200 tokens in/)).toBeVisible();
  expect(service.requests[1].at - service.requests[0].at).toBeGreaterThan(1900);
  await app.expectAccessible();
  await app.button("Cancel").click();
  await expect.poll(() => service.hungUp).toBe(1);
  expect(await log(app)).toMatch(/Cancelled\. Nothing was changed\.\s*$/);
  await expect(bar(app)).toBeHidden();
  expect(service.requests).toHaveLength(2);
});

test("copy the prompt, paste the answer: with a repair, and a disagreement flagged", async ({ app, page }) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  const copied = async (button) => {
    await app.button(button).click();
    await expect(page.getByText("Copied", { exact: true })).toBeVisible();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  const paste = async (text) => {
    await page.getByLabel("The chat's answer").fill(text);
    await app.button("Use the answer").click();
  };
  await app.feature("Fares", { requirements: ENGLISH });
  await app.menu("LLM", "Read with an LLM…");
  const prompt = await copied("Copy the prompt");
  expect(prompt).toMatch(/^You translate[^]*\[R3\] If the age is under 18/);
  await paste(prompt);
  await expect(app.alert).toContainText("This is the prompt");
  await paste(answer(ENGLISH_READ.replace(/\nR3.*/, "")));
  expect(await copied("Copy the follow-up")).toContain("no statement, @none or @unread for R3");
  await app.expectAccessible();
  await paste(answer(ENGLISH_READ.replace("<", "<=")));
  await expect(bar(app)).toHaveText("Read by an LLM in a chat.");
  await page.getByRole("tab", { name: /^Findings/ }).click();
  await expect(page.getByRole("list", { name: "Findings" })).toContainText("When age is 18, the LLM's reading says that “fare” is 5");
});

test("a question about a test is answered as text, and explanations are translated", async ({ app, service, page }) => {
  await app.feature("Fares", { requirements: ENGLISH });
  await app.generate();
  await setUp(app, service, { kind: "LM Studio" });
  await app.tests.first().click();
  await app.button("Ask an LLM…").click();
  await page.getByLabel("Question").fill("Why this age?");
  service.replies.push("Because of <b>R3</b>.");
  await app.button(`Send to ${service.host}`).click();
  await expect(page.getByRole("log", { name: "Answers" })).toContainText("Because of <b>R3</b>.");
  expect(service.requests[0].body.messages[1].content).toMatch(/"id":"T1"[^]*Why this age\?$/);
  await app.expectAccessible();
  await app.button("Close").click();

  const ages = await app.column("age");
  await app.menu("LLM", "Translate the explanations…");
  await page.getByLabel("Language").fill("French");
  service.replies.push((message) => answer(message.split("\n\n")[1].replace(/^(\d+\.) /gm, "$1 En français : ")));
  await app.button(`Send to ${service.host}`).click();
  await expect(page.getByRole("region", { name: "Reasons" })).toContainText("En français");
  await expect(app.stale).toBeHidden();
  await app.saved();
  await page.reload();
  await expect(app.tests.first()).toContainText("En français");
  expect(await app.column("age")).toEqual(ages);
  await app.menu("LLM", "Show the original explanations");
  await expect(app.tests.first()).not.toContainText("En français");
});

test("the key is in no export, link or storage unless kept, and a project sets no address and starts no call", async ({ app, service, page }) => {
  await app.feature("Tarifs", { requirements: FRENCH });
  await setUp(app, service);
  service.replies.push(answer(`${FRENCH_READ}\nR3: @doubt my key is ${KEY}`));
  await send(app, service);
  await expect(bar(app)).toHaveText("Read by big.");
  await app.saved();
  expect(await stored(page)).not.toContain(KEY);
  await page.reload();
  await app.menu("LLM", "Read everything again…");
  await expect(dialog(app, "Read with an LLM")).toContainText("No key is set");
  await app.button("Close").click();

  await setUp(app, service, { keep: true });
  await page.reload();
  expect(await stored(page)).toContain(KEY);
  const file = await app.download(() => app.button("Export project").click());
  await app.button("Share").click();
  await expect(page.getByLabel("Link", { exact: true })).toHaveValue(/#/);
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await app.button("Close").click();
  const carried = inflateSync(Buffer.from(link.split(".").at(-1), "base64url")).toString();
  for (const text of [file.text, carried]) {
    expect(text).toContain("my key is [key]");
    expect(text).not.toMatch(new RegExp(`${KEY}|${service.host}`));
  }

  const [project, other] = [JSON.parse(file.text), await llmService()];
  const { feature } = project.items.find(({ name }) => name === "Tarifs");
  feature.requirements.push("Après 65 ans, le tarif est de 6 euros.");
  project.name = "From a colleague";
  project.items = [{ id: 1, name: "Tarifs", feature }];
  await app.upload({ name: "colleague.json", text: JSON.stringify(project) });
  await expect(bar(app)).toContainText("but for 1");
  await app.generate();
  feature.llm.address = other.address;
  await app.upload({ name: "address.json", text: JSON.stringify(project) });
  await expect(app.alert).toContainText("address");
  await app.menu("LLM", "LLM settings…");
  await expect(page.getByLabel("Address")).toHaveValue(service.address);
  await app.button("Forget service and key").click();
  expect(await stored(page)).not.toContain(KEY);
  expect([service.requests.length, other.requests.length]).toEqual([1, 0]);
  other.close();
});
