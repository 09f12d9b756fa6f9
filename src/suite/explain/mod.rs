//! Turns a verified case into a test: its values, its expected results, and why it is there.

mod rows;

pub use rows::described_as_rows;

use super::aims::Aims;
use super::types::*;
use super::verify::Case;
use crate::data::{KEPT, MESSAGE, Test as Asked, Verdict as Judged};
use crate::logic::{Evaluator, Trace};
use crate::model::syntax::{ExprKind, Role};
use crate::model::{Constraint, ConstraintKind, Model};
use crate::techniques::{Design, Goal};
use crate::text::capitalised;
use rustc_hash::FxHashSet;

/// The step of a test that has no actions to choose from, and the action for inputs that no step reads.
pub(crate) const ACTION: &str = "enter the inputs";

pub struct Explainer<'a, 'm> {
    design: &'a Design<'m>,
    /// The inputs and visible results that tests have.
    pub fields: Vec<usize>,
    /// For each input, the goals that can explain its value.
    explanations: Vec<Vec<usize>>,
    /// Every requirement id, in the model's order.
    requirements: Vec<&'m String>,
    at: Evaluator,
}

impl<'a, 'm> Explainer<'a, 'm> {
    pub fn new(design: &'a Design<'m>, aims: &Aims) -> Self {
        let model = design.model;
        let tested = |at: &usize| {
            let field = &model.fields[*at];
            (field.is_input() || field.role == Role::Output)
                && aims.groups[design.logic.groups.of_field[*at]].ordinary.is_some()
        };
        let mut explanations = vec![Vec::new(); model.fields.len()];
        for (at, goal) in design.goals.iter().enumerate() {
            goal.input.into_iter().for_each(|input| explanations[input].push(at));
        }
        let fields = (0..model.fields.len()).filter(tested).collect();
        Self { design, fields, explanations, requirements: model.requirements(), at: Evaluator::default() }
    }

    /// `own` are the goals that this case is the first to cover.
    pub fn test(&mut self, case: &Case, own: &[usize]) -> Test {
        self.at.go_to(&case.point);
        let design = self.design;
        let goals: Vec<&Goal> = own.iter().map(|goal| &design.goals[*goal]).collect();
        let relevant = self.relevant_inputs(case, &goals);
        let mut step = self.step(case);
        let inputs = self.fields.iter().filter(|field| design.model.fields[**field].is_input());
        step.irrelevant =
            inputs.filter(|at| !relevant.contains(at)).map(|at| design.model.fields[*at].name.clone()).collect();
        Test {
            id: case.id.clone(),
            title: self.title(case, &goals),
            requirements: self.requirements(case, &goals),
            reasons: self.reasons(case, &goals, &relevant),
            steps: vec![step],
            ..Test::default()
        }
    }

    /// Whether the results of a case rest on the input of this name.
    pub fn depends_on(&mut self, case: &Case, name: &str) -> bool {
        self.at.go_to(&case.point);
        self.relevant_inputs(case, &[]).iter().any(|at| self.design.model.fields[*at].name == name)
    }

    /// The inputs of a case and what must come of them.
    pub fn step(&mut self, case: &Case) -> Step {
        let (model, logic) = (self.design.model, &self.design.logic);
        if self.at.point() != case.point {
            self.at.go_to(&case.point);
        }
        let inputs: Vec<usize> = self.fields.iter().copied().filter(|at| model.fields[*at].is_input()).collect();
        let mut step = Step {
            action: ACTION.to_owned(),
            valid: case.broken.is_empty(),
            inputs: logic.inputs_at(&inputs, &case.point),
            ..Step::default()
        };
        case.broken.first().into_iter().for_each(|broken| step.reject(model, *broken));
        for field in self.results(case) {
            step.expect(&model.fields[field].name, logic.result(field, &mut self.at));
        }
        let is_kept = |at: &&usize| {
            model.fields[**at].stock.special(case.point[**at]).is_some_and(|class| class.verdict == Judged::Kept)
        };
        let kept: Vec<&str> = inputs.iter().filter(is_kept).map(|at| model.fields[*at].name.as_str()).collect();
        if step.valid && !kept.is_empty() {
            step.expected.insert(KEPT.to_owned(), Value::Text(kept.join(", ")));
        }
        step
    }

    /// Those that the case in hand has.
    fn results(&mut self, case: &Case) -> Vec<usize> {
        let (model, logic) = (self.design.model, &self.design.logic);
        let all = self.fields.iter().copied().filter(|at| case.broken.is_empty() && !model.fields[*at].is_input());
        all.filter(|field| !self.at.holds(&logic.terms, logic.void[*field])).collect()
    }

    /// The inputs on which the test's results and its own goals rest, ascending.
    fn relevant_inputs(&mut self, case: &Case, goals: &[&Goal]) -> Vec<usize> {
        let (model, logic) = (self.design.model, &self.design.logic);
        let results = self.results(case);
        let mut trace = Trace::new(&logic.terms, &mut self.at);
        for &broken in &case.broken {
            trace.condition(logic.kept[broken]);
        }
        goals.iter().for_each(|goal| trace.condition(goal.local));
        results.into_iter().for_each(|at| trace.value(logic.field(at)));
        goals.iter().filter(|_| case.broken.is_empty()).for_each(|goal| trace.condition(goal.wanted));
        self.fields.iter().copied().filter(|at| model.fields[*at].is_input() && trace.reaches(*at)).collect()
    }

    fn statement(&mut self, goal: &Goal) -> String {
        let value = goal
            .measure
            .as_ref()
            .and_then(|measure| Some((measure, measure.value(&self.design.logic.terms, &mut self.at)?)));
        match value {
            Some((measure, value)) => format!("{} = {value} is {}", measure.label, goal.text),
            None => goal.text.clone(),
        }
    }

    fn reason(&mut self, goal: &Goal) -> Reason {
        let statement = capitalised(&self.statement(goal));
        Reason {
            technique: goal.technique,
            text: if goal.detail.is_empty() {
                format!("{statement}.")
            } else {
                format!("{statement}: {}.", goal.detail)
            },
            input: goal.input.map(|input| self.design.model.fields[input].name.clone()),
        }
    }

    fn reasons(&mut self, case: &Case, goals: &[&Goal], relevant: &[usize]) -> Vec<Reason> {
        let design = self.design;
        let (faults, goals): (Vec<&Goal>, Vec<&Goal>) = goals.iter().partition(|goal| goal.fault.is_some());
        let mut reasons: Vec<Reason> = goals.iter().map(|goal| self.reason(goal)).collect();
        let explained: FxHashSet<usize> = goals.iter().filter_map(|goal| goal.input).collect();
        for &input in relevant.iter().filter(|input| !explained.contains(input)) {
            let field = &design.model.fields[input];
            reasons.push(match self.explanations[input].iter().find(|goal| case.covers[**goal]) {
                Some(goal) => self.reason(&design.goals[*goal]),
                None => Reason {
                    technique: Technique::Partition,
                    text: format!(
                        "{}, as the rest of the test needs.",
                        capitalised(&field.describe(case.point[input]))
                    ),
                    input: Some(field.name.clone()),
                },
            });
        }
        reasons.extend(Reason::catching(&faults.iter().map(|fault| fault.text.as_str()).collect::<Vec<_>>()));
        let mut seen = FxHashSet::default();
        reasons.retain(|reason| seen.insert(reason.text.clone()));
        reasons
    }

    fn title(&mut self, case: &Case, goals: &[&Goal]) -> String {
        let design = self.design;
        if let Some(constraint) = case.broken.first().map(|broken| &design.model.constraints[*broken]) {
            return match constraint.kind {
                ConstraintKind::Limit(field) => {
                    format!("Rejected: {}", design.model.fields[field].describe(case.point[field]))
                }
                _ => format!("Rejected: breaks the rule “{}”", design.model.show(&constraint.condition)),
            };
        }
        let main = goals.iter().copied().min_by_key(|goal| (goal.technique, !goal.at_edge));
        match main {
            Some(Goal { fault: Some(kind), .. }) => format!("Catches a planted fault: {kind}"),
            Some(goal) => {
                let plain =
                    goal.measure.as_ref().and_then(|measure| measure.in_words(&design.logic.terms, &mut self.at));
                capitalised(plain.as_ref().unwrap_or(&goal.text))
            }
            None => "Valid input".to_owned(),
        }
    }

    /// Those that the test is there for, and those whose rules give its results.
    fn requirements(&mut self, case: &Case, goals: &[&Goal]) -> Vec<String> {
        let (design, logic) = (self.design, &self.design.logic);
        let mut ids: FxHashSet<&String> = goals.iter().flat_map(|goal| design.requirements(goal.source)).collect();
        ids.extend(case.broken.iter().flat_map(|broken| &design.model.constraints[*broken].requirements));
        for (rule, state) in design.model.rules.iter().zip(&logic.rules).filter(|_| case.broken.is_empty()) {
            let is_void = !rule.effects.is_empty()
                && rule.effects.iter().all(|effect| self.at.holds(&logic.terms, logic.void[effect.target]));
            if !is_void && self.at.holds(&logic.terms, state.fires.yes) {
                ids.extend(&rule.requirements);
            }
        }
        self.requirements.iter().filter(|id| ids.contains(**id)).map(|id| (*id).clone()).collect()
    }
}

impl Step {
    /// Notes the limit or validity rule that its input breaks, and the message for that.
    pub(crate) fn reject(&mut self, model: &Model, broken: usize) {
        let constraint = &model.constraints[broken];
        self.rejection = Some(demand(model, constraint));
        self.expected.extend(constraint.message.clone().map(|message| (MESSAGE.to_owned(), Value::Text(message))));
    }

    /// Notes a result and whether it is exact, or that the requirements leave it open.
    pub(crate) fn expect(&mut self, name: &str, result: Option<(Value, bool)>) {
        let Some((value, exact)) = result else { return self.undetermined.push(name.to_owned()) };
        self.approximate.extend((!exact).then(|| name.to_owned()));
        self.expected.insert(name.to_owned(), value);
    }
}

impl Reason {
    /// For a test that is the first to catch these faults.
    pub(crate) fn catching(faults: &[&str]) -> Option<Self> {
        let text = match faults {
            [only] => format!("It is the first to catch the fault where {only}."),
            _ => format!("It is the first to catch {} faults, such as where {}.", faults.len(), faults.last()?),
        };
        Some(Self { technique: Technique::Fault, text, input: None })
    }
}

/// What a limit or validity rule asks, as a sentence.
pub fn demand(model: &Model, constraint: &Constraint) -> String {
    if let (ConstraintKind::Limit(at), Some(test)) = (constraint.kind, constraint.rejected_class()) {
        let field = &model.fields[at];
        return format!(
            "{} must {}",
            field.name,
            if test == Asked::Empty { "be given".to_owned() } else { field.form_demanded() }
        );
    }
    let (ConstraintKind::Limit(at), ExprKind::Compare(relation, subject, bound)) =
        (constraint.kind, &constraint.condition.kind)
    else {
        return format!("{} must hold", model.show(&constraint.condition));
    };
    let field = &model.fields[at];
    match field.choices() {
        [] => {
            let timely = ["", "", "before", "no later than", "after", "no earlier than"][*relation as usize];
            let words = if field.details.calendar().is_some() { timely } else { relation.words() };
            format!("{} must be {words} {}", model.show(subject), model.show(bound))
        }
        values => format!("{} must be {}", field.name, crate::text::listing(values, "or")),
    }
}
