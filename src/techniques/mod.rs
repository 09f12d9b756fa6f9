//! Test design techniques. Each looks at the model and adds goals: things that some test must show.

pub mod blame;
mod boundary;
mod cause_effect;
mod class;
pub mod decision_table;
mod design;
mod domain;
pub mod edge;
mod extreme;
pub mod fault;
mod goal;
pub mod mutants;
mod partition;
mod requested;
mod rule;
mod sites;

pub use design::Design;
pub use goal::{Goal, Source};
pub use sites::{Owner, Site};

use crate::technique::{Technique, TechniqueUse};

struct Entry {
    technique: Technique,
    add_goals: fn(&mut Design),
    why: &'static str,
}

const fn entry(technique: Technique, add_goals: fn(&mut Design), why: &'static str) -> Entry {
    Entry { technique, add_goals, why }
}

/// The goals that leave the least freedom come first, because tests are built around them.
const TECHNIQUES: [Entry; 10] = [
    entry(Technique::Requested, requested::goals, requested::WHY),
    entry(Technique::Domain, domain::goals, domain::WHY),
    entry(Technique::Boundary, boundary::goals, boundary::WHY),
    entry(Technique::DecisionTable, decision_table::goals, decision_table::WHY),
    entry(Technique::CauseEffect, cause_effect::goals, cause_effect::WHY),
    entry(Technique::Rule, rule::goals, rule::WHY),
    entry(Technique::Extreme, extreme::goals, extreme::WHY),
    entry(Technique::Class, class::goals, class::WHY),
    entry(Technique::Partition, partition::goals, partition::WHY),
    entry(Technique::Fault, fault::goals, fault::WHY),
];

/// Adds the goals of every technique that the options allow.
pub fn apply(design: &mut Design) {
    for entry in &TECHNIQUES {
        if design.uses(entry.technique) {
            (entry.add_goals)(design);
        }
    }
}

/// The techniques that have goals.
pub fn used(design: &Design) -> Vec<TechniqueUse> {
    let used = TECHNIQUES.iter().filter(|entry| design.goals.iter().any(|goal| goal.technique == entry.technique));
    used.map(|entry| TechniqueUse { technique: entry.technique, why: entry.why.to_owned() }).collect()
}
