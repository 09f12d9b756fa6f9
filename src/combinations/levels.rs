//! The values that an input brings to combinations.

use crate::data::{Class, Verdict};
use crate::logic::{Evaluator, Interval, Lit, Logic};
use crate::model::syntax::Type;
use crate::model::{ConstraintKind, Field};
use crate::solver::Prover;
use crate::techniques::Design;

/// One choice, or the valid or the invalid values of one partition.
pub struct Level {
    pub interval: Interval,
    pub valid: bool,
    /// That the input is at this level.
    pub lit: Lit,
    /// The position that stands for it, where no other input has a say.
    pub position: i128,
    pub label: String,
}

/// The levels of an input, in order. `own` are the limits and validity rules that read it alone.
/// With `edges`, the two ends of each valid partition are levels of their own.
pub fn levels(
    design: &Design,
    logic: &mut Logic,
    prover: &mut Prover,
    at: usize,
    own: &[usize],
    edges: bool,
) -> Vec<Level> {
    let (model, field) = (logic.model, &logic.model.fields[at]);
    let kept: Vec<Lit> = own.iter().map(|constraint| logic.kept[*constraint]).collect();
    let (kept, settled) = (logic.terms.and(kept), logic.terms.and(own.iter().map(|each| logic.settled[*each])));
    let (valid, input) = (logic.terms.and([kept, settled]), logic.terms.input(at));
    let is_limit = |constraint: &&usize| matches!(model.constraints[**constraint].kind, ConstraintKind::Limit(_));
    let limits = logic.terms.and(own.iter().filter(is_limit).map(|each| logic.kept[*each]));

    let mut point = vec![0; model.fields.len()];
    let (mut levels, mut evaluator) = (Vec::new(), Evaluator::default());
    let partitions = &design.partitions[at];
    for (place, &(whole, in_range)) in partitions.iter().enumerate() {
        let ends = design.partition_ends(at, whole);
        for interval in split(whole, edges && in_range && ends.0.is_some(), edges && in_range && ends.1.is_some()) {
            let within = logic.terms.within(input, interval);
            // Outside the range, the value next to it is the most telling.
            let is_below = partitions[place..].iter().any(|(_, in_range)| *in_range);
            let obvious = match () {
                _ if interval.low == interval.high || !in_range && !is_below => Some(interval.low),
                _ if !in_range => Some(interval.high),
                _ => Some(field.stock.usual).filter(|usual| field.size().is_some() && interval.contains(*usual)),
            };
            if let Some(position) = obvious {
                point[at] = position;
                evaluator.go_to(&point);
            }
            // A table of choices has no row for a value outside their list.
            if model.steered.only && !field.choices().is_empty() && !evaluator.holds(&logic.terms, limits) {
                continue;
            }
            let mut found = Vec::new();
            for (valid, condition) in [(true, valid), (false, !kept)] {
                let lit = logic.terms.and([within, condition]);
                let position = match obvious.filter(|_| evaluator.holds(&logic.terms, lit)) {
                    None if interval.low < interval.high => {
                        prover.ask(&logic.terms, Lit::TRUE, lit).point().map(|point| point[at])
                    }
                    position => position,
                };
                let label = match design.partition_ends(at, interval) {
                    _ if interval.low == interval.high => label(field, interval.low),
                    (Some(from), Some(to)) => format!("{from} to {to}"),
                    (Some(from), None) => format!("{from} or more"),
                    (None, Some(to)) => format!("{to} or less"),
                    (None, None) => "any value".to_owned(),
                };
                found.extend(position.map(|position| Level { interval, valid, lit, position, label }));
            }
            if let [_, invalid] = &mut found[..] {
                invalid.label += ", invalid";
            }
            levels.append(&mut found);
        }
    }
    // Unusual valid text is no partition of its own, and shares tests without being combined.
    let is_level = |class: &&Class| class.tested && (!class.verdict.is_valid() || class.verdict == Verdict::Omitted);
    for class in field.stock.specials().filter(is_level) {
        let interval = Interval::only(class.position);
        point[at] = class.position;
        evaluator.go_to(&point);
        let (valid, lit) = (evaluator.holds(&logic.terms, valid), logic.terms.within(input, interval));
        levels.push(Level { interval, valid, lit, position: class.position, label: class.label.clone() });
    }
    levels.sort_by_key(|level| level.interval.high);
    levels
}

fn label(field: &Field, position: i128) -> String {
    match field.kind {
        Type::Text(_) if field.is_measured() && !field.details.is_selection() => format!("of length {position}"),
        _ => field.value_at(position).to_string(),
    }
}

/// The interval, with its low or high end on its own.
fn split(whole: Interval, low: bool, high: bool) -> Vec<Interval> {
    let inside = Interval::new(whole.low + i128::from(low), whole.high - i128::from(high));
    let ends = [low.then_some(whole.low), high.then_some(whole.high)].map(|end| end.map(Interval::only));
    let mut parts: Vec<Interval> = [ends[0], Some(inside), ends[1]].into_iter().flatten().collect();
    parts.retain(|part| !part.is_empty());
    parts.dedup();
    parts
}
