//! The branches of all rules as one list, which is how graphs and tables show them.

use crate::model::edit::{Draft, Part, Place};
use crate::model::syntax::{Branch, Effect, Lead};

pub struct RuleBranch<'a> {
    /// Of its condition.
    pub place: Place,
    pub branch: &'a Branch,
    /// With their indices, so that a view can leave some out.
    pub effects: Vec<(usize, &'a Effect<String>)>,
    pub requirements: &'a [String],
    /// Of the rule that it is part of; never `Else`.
    pub lead: Lead,
    /// Whether it is an `else` to the branch before it.
    pub continues: bool,
}

pub fn branches<'a>(draft: &'a Draft) -> Vec<RuleBranch<'a>> {
    let mut all: Vec<RuleBranch> = Vec::new();
    for (line, statement, rule) in draft.rules() {
        let before = all.last().map(|last| last.lead).filter(|_| rule.lead == Lead::Else);
        let lead = before.unwrap_or(if rule.lead == Lead::Else { Lead::None } else { rule.lead });
        all.extend(rule.branches.iter().enumerate().map(|(index, branch)| RuleBranch {
            place: Place { line, branch: index, part: Part::Condition },
            branch,
            effects: branch.effects.iter().enumerate().collect(),
            requirements: &statement.requirements,
            lead,
            continues: index > 0 || before.is_some(),
        }));
    }
    all
}

impl RuleBranch<'_> {
    /// The words that say when it is tried.
    pub fn opening(&self) -> &'static str {
        match (self.lead, self.branch.condition.is_some()) {
            (_, true) if self.continues => "else if",
            (_, false) if self.continues => "else",
            (Lead::Except, _) => "exception",
            (Lead::Otherwise, true) => "otherwise if",
            (Lead::Otherwise, false) => "otherwise",
            (_, true) => "if",
            (_, false) if self.branch.effects.iter().all(|effect| effect.op.is_some()) => "always",
            (_, false) => "by default",
        }
    }
}
