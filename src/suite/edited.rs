//! The user's own words in a test's procedure, as data. `runs` makes and follows them.

use serde::{Deserialize, Serialize};

/// What the user changed in the procedure of one test.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Edited {
    /// Of the test at that time.
    pub stamp: Stamp,
    pub precondition: Option<Rewrite>,
    pub steps: Vec<StepEdit>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StepEdit {
    pub anchor: Anchor,
    /// 0 for a step of the test; else the number of one that the user added after it, unique in the procedure.
    pub added: u32,
    pub action: Option<String>,
    pub data: Option<Rewrite>,
    pub expected: Option<Rewrite>,
}

/// Finds a step again after others have come or gone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Anchor {
    /// Its index in `Test::steps` at that time.
    pub step: usize,
    pub action: String,
    /// How many steps with this action came before it.
    pub earlier: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rewrite {
    /// The lines that the test gave.
    pub base: Vec<String>,
    /// The lines as the user left them.
    pub text: Vec<String>,
}

/// Stays valid when fields are renamed, or when they change their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    /// Of the fields' names, in any order.
    pub names: u32,
    /// Of the steps, with each value beside its name, in any order.
    pub named: u32,
    /// Of the steps, with the values in their order.
    pub placed: u32,
}
