//! Seeded random models that are small enough for brute force, and their faulty copies.

use crate::oracle::{Input, Lead, Outcome, Rule, Spec, Term};
use fastrand::Rng;
use rust_decimal::Decimal;

const RELATIONS: [&str; 6] = ["<", "<=", ">", ">=", "=", "!="];

fn pick<T: Copy>(random: &mut Rng, from: &[T]) -> T {
    from[random.u32(..from.len() as u32) as usize]
}

fn constant(random: &mut Rng) -> Term {
    Term::Number(random.i64(-3..9).into())
}

fn number(random: &mut Rng, fields: usize, depth: u32) -> Term {
    let field = Term::Field(random.u32(..fields as u32) as usize);
    if depth == 0 || random.u8(..3) == 0 {
        return field;
    }
    let inner = number(random, fields, depth - 1);
    match pick(random, &["+", "+", "-", "*", "*", "/", "mod", "min", "max", "abs", "floor", "ceil", "round"]) {
        op @ ("floor" | "ceil" | "round") => {
            let divisor = if random.bool() { field } else { Term::Number(random.i64(2..8).into()) };
            Term::Op(op, vec![Term::Op("/", vec![inner, divisor])])
        }
        "abs" => Term::Op("abs", vec![inner]),
        "/" => Term::Op("/", vec![inner, Term::Number(pick(random, &[2, 4, -5]).into())]),
        op => Term::Op(op, vec![inner, if random.bool() { field } else { constant(random) }]),
    }
}

fn condition(random: &mut Rng, fields: usize, depth: u32) -> Term {
    match pick(random, if depth == 0 { &["="] } else { &["=", "=", "and", "and", "or", "not"] }) {
        "=" => {
            let depth = pick(random, &[0, 0, 1, 2]);
            let other = if random.u8(..4) == 0 { number(random, fields, 0) } else { constant(random) };
            Term::Op(pick(random, &RELATIONS), vec![number(random, fields, depth), other])
        }
        "not" => Term::Op("not", vec![condition(random, fields, depth - 1)]),
        op => Term::Op(op, (0..random.u8(2..4)).map(|_| condition(random, fields, depth - 1)).collect()),
    }
}

fn rules(random: &mut Rng, fields: usize) -> Vec<Rule> {
    let mut leads = vec![pick(random, &[Lead::Default, Lead::Default, Lead::If])];
    for _ in 0..random.u8(..4) {
        let lead = pick(random, &[Lead::If, Lead::ElseIf, Lead::ElseIf, Lead::OtherwiseIf, Lead::Add, Lead::Except]);
        let continues = matches!(leads.last(), Some(Lead::If | Lead::ElseIf));
        leads.push(if lead == Lead::ElseIf && !continues { Lead::If } else { lead });
    }
    let rule = |lead| {
        let depth = pick(random, &[0, 1, 1, 2]);
        let value = if random.bool() { constant(random) } else { number(random, fields, 2) };
        Rule { lead, condition: condition(random, fields, depth), value }
    };
    leads.into_iter().map(rule).collect()
}

pub fn spec(seed: u64) -> Spec {
    let random = &mut Rng::with_seed(seed);
    let input = |_| {
        let low = random.i64(-4..3);
        Input {
            low,
            high: low + random.i64(1..8),
            step: pick(random, &[Decimal::ONE, Decimal::ONE, Decimal::new(5, 1)]),
        }
    };
    let inputs: Vec<Input> = (0..3).map(input).collect();
    let count = random.u32(1..4) as usize;
    let result = |at| Outcome { hidden: at + 1 < count && random.bool(), rules: rules(random, inputs.len() + at) };
    let results = (0..count).map(result).collect();
    let requires = (0..pick(random, &[0, 0, 1, 2])).map(|_| {
        let fields = inputs.len() + pick(random, &[0, 0, 1]);
        condition(random, fields, 1)
    });
    Spec { requires: requires.collect(), inputs, results }
}

fn mutants_of(term: &Term) -> Vec<Term> {
    let Term::Op(op, parts) = term else { return Vec::new() };
    let with = |op| Term::Op(op, parts.clone());
    let mut all: Vec<Term> = match *op {
        "and" | "or" => {
            let without = (0..parts.len()).map(|at| Term::Op(op, [&parts[..at], &parts[at + 1..]].concat()));
            without.chain([with(if *op == "and" { "or" } else { "and" })]).collect()
        }
        "not" => vec![parts[0].clone()],
        "+" => vec![with("-")],
        "-" | "*" => vec![with("+")],
        "min" => vec![with("max")],
        "round" => vec![with("floor"), with("ceil")],
        _ if RELATIONS.contains(op) => RELATIONS.map(with).into(),
        _ => Vec::new(),
    };
    for (at, part) in parts.iter().enumerate() {
        // A threshold moves by the step of what it is compared with, which only a bare input makes plain.
        let inner = if RELATIONS.contains(op) { mutants_of(part) } else { value_mutants(part) };
        all.extend(inner.into_iter().map(|part| Term::Op(op, [&parts[..at], &[part], &parts[at + 1..]].concat())));
    }
    all
}

fn value_mutants(term: &Term) -> Vec<Term> {
    match term {
        Term::Number(number) => vec![Term::Number(number + Decimal::ONE), Term::Number(number - Decimal::ONE)],
        _ => mutants_of(term),
    }
}

/// Copies of `spec` with one fault each.
pub fn mutants(spec: &Spec) -> Vec<Spec> {
    let mut all = Vec::new();
    let never = Term::Op("<", vec![Term::Number(Decimal::ONE); 2]);
    for (result, outcome) in spec.results.iter().enumerate() {
        for (at, rule) in outcome.rules.iter().enumerate() {
            let conditions = mutants_of(&rule.condition).into_iter().chain([never.clone()]);
            let conditions = conditions.map(|condition| Rule { condition, ..rule.clone() });
            for rule in
                conditions.chain(value_mutants(&rule.value).into_iter().map(|value| Rule { value, ..rule.clone() }))
            {
                all.push(spec.clone());
                all.last_mut().unwrap().results[result].rules[at] = rule;
            }
        }
    }
    for (at, require) in spec.requires.iter().enumerate() {
        for require in mutants_of(require) {
            all.push(spec.clone());
            all.last_mut().unwrap().requires[at] = require;
        }
    }
    all
}
