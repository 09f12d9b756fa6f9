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

export const LOGIN = `R1: state account: logged out | logged in | locked
R2: output credit: integer
R2: initially credit = 0
R2: hidden failures: integer
R2: initially failures = 0
R3: on log in while logged out => credit = 50, failures = 0, a greeting appears -> logged in
R4: on mistype while logged out => failures += 1
R4: on mistype while logged out => if failures >= 3 then -> locked
R5: on log out while logged in => -> logged out
R6: on unlock while locked => failures = 0 -> logged out
R7: otherwise refused
`;

/** Two states, and an action between them that costs some credit. */
export function spending(name, [from, to], action, cost) {
  return `R1: state ${name}: ${from} | ${to}
R2: output credit: integer
R2: initially credit = 0
R3: on ${action} while ${from} => credit -= ${cost} -> ${to}
R4: otherwise refused
`;
}
