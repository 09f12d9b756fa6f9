// Seeded requirement texts of several shapes. Each function gives one group of related sentences.

const THINGS = "basket parcel ticket invoice claim booking permit meter shift loan policy voucher cabin crate licence".split(" ");
const KINDS = "red blue green amber north south east west spare bulk".split(" ");

/** @typedef {(name: string, pick: (low: number, high: number) => number, previous: string) => string[]} Shape */

/** @type {Record<string, Shape>} */
export const SHAPES = {
  // Fields with ranges and little logic, as on a form.
  form: (name, pick) => [
    `The ${name} count is an integer from ${pick(0, 9)} to ${pick(50, 900)}.`,
    `The ${name} code must be ${pick(2, 5)} to ${pick(8, 30)} characters.`,
    `The ${name} size is small, medium or large.`,
  ],
  // Independent decisions over numbers and choices.
  rules: (name, pick) => [
    `The ${name} weight is an integer from 0 to 1000.`,
    `The ${name} class is basic, standard or premium.`,
    `If the ${name} weight is over ${pick(100, 400)} and the ${name} class is basic, the ${name} fee is ${pick(5, 40)}; otherwise it is 2.`,
    `If the ${name} weight is at least ${pick(500, 900)} or the ${name} class is premium, the ${name} is insured.`,
    `If the ${name} weight is under ${pick(10, 90)}, the ${name} is posted.`,
  ],
  // Causes and effects in free text, linked from group to group.
  logic: (name, _, previous) => [
    `If the ${name} is scanned and the ${name} is paid and the ${previous} is signed, the ${name} is released.`,
    `If the ${name} is damaged or the ${name} is not signed, the ${name} is reported.`,
  ],
  // Calculations that feed decisions, with an input that all groups share.
  arithmetic: (name, pick) => [
    `The ${name} price is between 1 and 500 euros.`,
    `The ${name} extra is between 0 and 50 euros.`,
    `If the ${name} price is at least ${pick(100, 300)} euros and the customer is a member, the ${name} discount is ${pick(5, 20)}% of the ${name} price; otherwise it is 0.`,
    `The ${name} total is the ${name} price plus the ${name} extra minus the ${name} discount.`,
    `If the ${name} total is over ${pick(310, 400)} euros, the ${name} is reviewed.`,
  ],
};

/** @type {(shape: Shape, count: number, seed: number) => string} */
export function requirements(shape, count, seed) {
  const pick = picker(seed);
  const names = KINDS.flatMap((kind) => THINGS.map((thing) => `${kind} ${thing}`));
  const sentences = names.flatMap((name, at) => shape(name, pick, names[Math.max(0, at - 1)]));
  return sentences.slice(0, count).join("\n");
}

/**
 * A model in which each state has a step for each action. The first action goes round all states.
 * @type {(states: number, actions: number, seed: number) => string}
 */
export function machine(states, actions, seed) {
  const pick = picker(seed);
  const names = Array.from({ length: states }, (_, at) => `page${at}`);
  /** @type {(from: number, action: number) => string} */
  const step = (from, action) => {
    const to = action === 0 ? (from + 1) % states : pick(0, states - 1);
    return `R${from + 1}: on press button${action} while ${names[from]} => message${pick(1, 40)} is shown -> ${names[to]}`;
  };
  const steps = names.flatMap((_, from) => Array.from({ length: actions }, (_, action) => step(from, action)));
  return [`state screen: ${names.join(" | ")}`, ...steps].join("\n");
}

/** @type {(seed: number) => (low: number, high: number) => number} */
export function picker(seed) {
  return (low, high) => {
    seed = (seed * 48271) % 2147483647;
    return low + (seed % (high - low + 1));
  };
}
