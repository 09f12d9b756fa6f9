//! Every rule both firing and not.

use super::design::Design;
use super::goal::{Goal, Source};
use crate::logic::Change;
use crate::model::ConstraintKind;
use crate::solver::Proof;
use crate::technique::Technique;

pub const WHY: &str = "Every rule is tested where it applies and where it does not, and every validity rule is broken \
                       once, on its own.";

pub fn goals(design: &mut Design) {
    let model = design.model;
    for (at, rule) in model.rules.iter().enumerate().filter(|(_, rule)| !rule.effects.is_empty()) {
        let (source, name, fires) = (Source::Rule(at), model.rule_name(at), design.logic.rules[at].fires);
        let valid = design.logic.counts(at);
        let exposure = design.logic.exposure(Change::Silence(at));
        let firing = Goal::new(Technique::Rule, source, format!("{name} applies"), valid, fires.yes);
        // A rule that only repeats what holds anyway cannot be seen to apply, but still has to be tested.
        let seen = firing.clone().exposing(&exposure, &mut design.logic.terms);
        let visible = design.ask(seen.given, seen.wanted).point().is_some();
        design.goals.push(if visible { seen } else { firing });
        if rule.is_conditional() {
            design.goals.push(Goal::new(Technique::Rule, source, format!("{name} does not apply"), valid, fires.no));
        }
    }
    for (at, constraint) in
        model.constraints.iter().enumerate().filter(|(_, each)| each.kind == ConstraintKind::Require)
    {
        let (given, kept) = (design.logic.others_kept[at], design.logic.kept[at]);
        for (verb, wanted) in [("keeps to", kept), ("breaks only", !kept)] {
            let text = format!("the input {verb} the rule {}", model.show(&constraint.condition));
            design.goals.push(Goal::new(Technique::Rule, Source::Constraint(at), text, given, wanted));
        }
        if design.ask(given, !kept) == Proof::Impossible {
            let text = format!(
                "the input breaks the rule {}, which it cannot without another",
                model.show(&constraint.condition)
            );
            let goal = Goal::new(Technique::Rule, Source::Constraint(at), text, design.within_other_limits(at), !kept);
            design.add_if_possible(goal);
        }
    }
}
