export const CHECKOUT = "Checkout is not possible until the total price reaches 10 euros.";

export const FARE = `The age is an integer from 0 to 120.
If the age is under 18, the fare is 5.
If the age is at least 18, the fare is 9.
`;

/** A model with this many independent inputs and results. */
export function wideModel(count) {
  const block = (n) => `R${n}: input in${n}: integer 0..99\nR${n}: output out${n}: yes/no\nR${n}: out${n} = in${n} > 50\n`;
  return Array.from({ length: count }, (_, n) => block(n + 1)).join("");
}
