//! The engine from model text to suite.

mod brute_force;
mod cases;
#[cfg(feature = "cli")]
mod combinations;
mod command_line;
mod forms;
mod machines;
mod oracle;
mod random_models;
mod suites;
mod typed;

use casewright::suite::Suite;

fn suite(model: &str) -> Suite {
    casewright::generate(model, &Default::default(), &[], &mut |_| {})
}
