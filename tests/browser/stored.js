// What the app keeps in local storage.
import { inflateSync } from "node:zlib";

const entries = (page) => page.evaluate(() => Object.entries(localStorage).sort());

/** One for each project. */
export async function manifests(page) {
  return (await entries(page)).filter(([key]) => key.startsWith("casewright.project."));
}

/** All that is stored of projects, uncompressed. */
export async function storedText(page) {
  const text = ([key, value]) => (key.startsWith("casewright.record.") ? inflateSync(Buffer.from(value, "base64url")) : value);
  return (await entries(page)).filter(([key]) => /^casewright\.(project|record)\./.test(key)).map(text).join("\n");
}

/** Takes all the room that is left, or all but so many characters. */
export function fill(page, spare = 0) {
  return page.evaluate((spare) => {
    localStorage.spare = "x".repeat(spare);
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        // Too large; the next is half the size.
      }
    }
    localStorage.removeItem("spare");
  }, spare);
}
