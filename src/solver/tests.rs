//! The solver against brute force, on random terms over small inputs.

use super::{Answer, Solver};
use crate::logic::{Evaluator, Input, Int, Interval, Lit, Terms};
use fastrand::Rng;

const INPUTS: usize = 3;
const REACH: i128 = 5;

fn int(terms: &mut Terms, random: &mut Rng, depth: u32) -> Int {
    if depth == 0 {
        return terms.input(random.u32(..INPUTS as u32) as usize);
    }
    let (a, b) = (int(terms, random, depth - 1), int(terms, random, depth / 2));
    match random.u8(..8) {
        0 => terms.product(a, b),
        1 => terms.floor(a, Int::of(random.i128(2..9))),
        2 | 3 => {
            let condition = condition(terms, random, depth - 1);
            let other = if random.bool() { b } else { Int::of(random.i128(-9..9)) };
            terms.either(condition, a, other)
        }
        _ => terms.combine(a, random.i128(-13..14), b, random.i128(-13..14)),
    }
}

fn condition(terms: &mut Terms, random: &mut Rng, depth: u32) -> Lit {
    let lit = if depth > 0 && random.bool() {
        let parts: Vec<Lit> = (0..random.u8(2..4)).map(|_| condition(terms, random, depth - 1)).collect();
        terms.and(parts)
    } else {
        let (value, limit) = (int(terms, random, depth), Int::of(random.i128(-8..9) * i128::from(1 + depth)));
        if random.u8(..3) == 0 { terms.equal(value, limit) } else { terms.at_most(value, limit, 0) }
    };
    lit.is(random.bool())
}

#[test]
fn answers_agree_with_brute_force() {
    let side = 2 * REACH + 1;
    let points: Vec<Vec<i128>> =
        (0..side.pow(3)).map(|n| [1, side, side * side].map(|by| n / by % side - REACH).into()).collect();
    let mut tally = [0; 3];
    for seed in 0..std::env::var("CASEWRIGHT_SEEDS").map_or(120, |count| count.parse().unwrap()) {
        let random = &mut Rng::with_seed(seed);
        let mut terms = Terms::new(vec![Input { range: Interval::ALL, usual: 10 }; INPUTS]);
        let mut solver = Solver::new(&terms, seed);
        for input in 0..INPUTS {
            let input = terms.input(input);
            let within = terms.within(input, Interval::new(-REACH, REACH));
            solver.assume(&terms, within);
        }
        let mut left: Vec<&Vec<i128>> = points.iter().collect();
        let mut at = Evaluator::default();
        for _ in 0..12 {
            let lit = condition(&mut terms, random, 3);
            let mut meeting = left.clone();
            meeting.retain(|point| {
                at.go_to(point);
                at.holds(&terms, lit)
            });
            assert!(meeting.is_empty() || !solver.rules_out(&terms, lit), "seed {seed}");
            let answer = solver.ask(&terms, lit, 20_000);
            tally[answer as usize] += 1;
            match answer {
                Answer::Yes => assert!(meeting.contains(&solver.point()), "seed {seed}"),
                Answer::No => assert!(meeting.is_empty(), "seed {seed}"),
                Answer::Unknown => {}
            }
            if answer == Answer::Yes && random.u8(..3) > 0 {
                solver.assume(&terms, lit);
                left = meeting;
            }
        }
    }
    let [yes, no, unknown] = tally;
    assert!(yes > 300 && no > 200 && unknown * 100 < yes + no, "{tally:?}");
}

#[test]
fn large_numbers_are_exact() {
    let mut terms = Terms::new(vec![Input { range: Interval::ALL, usual: 10 }; 2]);
    let (x, y) = (terms.input(0), terms.input(1));
    let sum = terms.combine(x, 1_000_003, y, -999_983);
    let wanted =
        [terms.equal(sum, Int::ONE), terms.within(x, Interval::new(10_i128.pow(12), 10_i128.pow(12) + 999_983))];
    let wanted = terms.and(wanted);
    let mut solver = Solver::new(&terms, 0);
    assert_eq!(solver.ask(&terms, wanted, 1_000), Answer::Yes);
    assert_eq!(1_000_003 * solver.point()[0] - 999_983 * solver.point()[1], 1);

    let even = terms.combine(x, 600_000_000_002, y, 4);
    let odd = terms.equal(even, Int::of(10_i128.pow(15) + 1));
    assert_eq!(solver.ask(&terms, odd, 1_000), Answer::No);
}
