//! A model whose names are resolved and whose types fit. Whatever had an error is `Unknown` in it.

use super::behaviour::Machine;
use super::combining::Steered;
use super::syntax::{self, ExprKind, Role, Setting, Type};
use crate::data::{Cause, Details, OwnClass, Stock, Test};
use crate::finding::Finding;
use crate::text::Span;
use crate::value::Value;
use rust_decimal::Decimal;

pub type Expr = syntax::Expr<Ref>;
pub type Effect = syntax::Effect<Ref, usize>;

/// Fields, rules, constraints and stages refer to each other by their index here.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub fields: Vec<Field>,
    pub rules: Vec<Rule>,
    pub constraints: Vec<Constraint>,
    pub settings: Vec<Setting>,
    pub steered: Steered,
    pub own_classes: Vec<(OwnClass, Span)>,
    pub machine: Machine,
    pub stages: Vec<Stage>,
    /// Every rule and stage, each after all that it reads.
    pub order: Vec<Node>,
    /// Errors of syntax, names and types.
    pub findings: Vec<Finding>,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    pub role: Role,
    pub kind: Type,
    pub unit: Option<String>,
    pub details: Details,
    pub requirements: Vec<String>,
    pub span: Span,
    /// The values that a number input can take.
    pub grid: Grid,
    /// The values that tests can give an input.
    pub stock: Stock,
    /// The stage that gives a result its final value.
    pub stage: Option<usize>,
    /// For a remembered value: the position on its grid, or in its list, at which it starts.
    pub start: Option<i128>,
    /// In the model's language.
    pub labels: crate::messages::Labels,
}

/// The numbers `origin + n * step`, for whole `n`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    pub origin: Decimal,
    pub step: Decimal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ref {
    Field(usize),
    /// A result's value after this stage, where a rule reads the result that it sets.
    Stage(usize),
    /// A field and one of its values. One past the last value stands for any that is not listed.
    Choice(usize, usize),
    /// A condition on what was entered for an input.
    Is(usize, Test),
}

/// One branch of a rule as written.
#[derive(Clone, Debug)]
pub struct Rule {
    pub requirements: Vec<String>,
    pub span: Span,
    pub level: Level,
    pub condition: Option<Expr>,
    /// The branch that this is the `else` of.
    pub after: Option<usize>,
    pub effects: Vec<Effect>,
}

/// From weakest to strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Default,
    Otherwise,
    OtherwiseIf,
    If,
    Exception,
}

/// A condition on a test's input.
#[derive(Clone, Debug)]
pub struct Constraint {
    pub requirements: Vec<String>,
    pub span: Span,
    pub kind: ConstraintKind,
    pub condition: Expr,
    /// What is shown when input breaks it.
    pub message: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConstraintKind {
    /// One end of this field's range, its list of values, its form, or that it is required.
    Limit(usize),
    Require,
    Never,
    Test,
}

/// One step in working out a result.
#[derive(Clone, Debug)]
pub struct Stage {
    pub field: usize,
    pub kind: StageKind,
    /// Each a rule, and the index of one of its effects.
    pub effects: Vec<(usize, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StageKind {
    /// The strongest rule that applies gives the value.
    Base(Implied),
    /// Additions to and subtractions from the stage before.
    Sum(usize),
    /// One effect that, where it applies, replaces the value of the stage before.
    Replace(usize),
}

/// The value that is assumed where no rule gives one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Implied {
    Nothing,
    Flag(bool),
    Zero,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Node {
    Rule(usize),
    Stage(usize),
}

impl ConstraintKind {
    /// Whether input that breaks it must be rejected.
    pub fn decides_validity(self) -> bool {
        matches!(self, Self::Limit(_) | Self::Require)
    }
}

impl Constraint {
    /// What it rejects, if it is a limit against values that are not ordinary.
    pub fn rejected_class(&self) -> Option<Test> {
        match (self.kind, &self.condition.kind) {
            (ConstraintKind::Limit(_), ExprKind::Not(inner)) if let ExprKind::Name(Ref::Is(_, test)) = inner.kind => {
                Some(test)
            }
            _ => None,
        }
    }
}

impl Field {
    /// A limit of this field, which has the index `at`.
    pub(super) fn limit(&self, at: usize, condition: ExprKind<Ref>, cause: Cause) -> Constraint {
        Constraint {
            requirements: self.requirements.clone(),
            span: self.span,
            kind: ConstraintKind::Limit(at),
            condition: Expr::new(self.span, condition),
            message: self.details.message(cause).cloned(),
        }
    }

    /// Whether it is a date or a time that nobody types in, such as today's.
    pub fn is_clock(&self) -> bool {
        self.details.calendar().is_some() && self.details.classes == Some(false)
    }

    /// The function that gives the number which its range limits, where that is not its value.
    pub fn size(&self) -> Option<syntax::Function> {
        let function = if self.details.is_selection() { syntax::Function::Count } else { syntax::Function::Length };
        matches!(self.kind, Type::Text(_)).then_some(function)
    }

    /// Whether tests give it a value, which they cannot if its declaration has an error.
    pub fn is_input(&self) -> bool {
        self.role == Role::Input && self.kind != Type::Unknown
    }

    /// Whether its value is given, by a test or by the steps before, and not worked out by rules.
    pub fn is_variable(&self) -> bool {
        (self.role == Role::Input || self.start.is_some()) && self.kind != Type::Unknown
    }

    pub fn choices(&self) -> &[String] {
        if let Type::Choice(values) = &self.kind { values } else { &[] }
    }

    /// The values of a choice between numbers, which can be calculated with.
    pub fn numeric_choices(&self) -> Option<Vec<Decimal>> {
        self.choices().iter().map(|value| value.parse().ok()).collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())
    }

    /// Whether a value that is not in the list is invalid.
    pub fn has_closed_list(&self) -> bool {
        self.role == Role::Input
            && !self.choices().is_empty()
            && !self.choices().iter().any(|value| value.eq_ignore_ascii_case("other"))
    }
}

impl Rule {
    /// Its condition, and the values of its effects.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.condition.iter().chain(self.effects.iter().map(|effect| &effect.value))
    }

    pub fn is_conditional(&self) -> bool {
        self.condition.is_some() || self.after.is_some()
    }
}

impl Model {
    /// The field that a name stands for; none for a choice value.
    pub fn field_of(&self, name: Ref) -> Option<usize> {
        match name {
            Ref::Field(field) | Ref::Is(field, _) => Some(field),
            Ref::Stage(stage) => Some(self.stages[stage].field),
            Ref::Choice(..) => None,
        }
    }

    /// The field that an expression consists of, alone or as the length of a text.
    pub fn sole_field(&self, expr: &Expr) -> Option<usize> {
        match &expr.kind {
            ExprKind::Name(name) => self.field_of(*name),
            ExprKind::Call(syntax::Function::Length | syntax::Function::Count, arguments) => {
                self.sole_field(&arguments[0])
            }
            _ => None,
        }
    }

    /// The choice field whose values a comparison is between, if it is not between numbers.
    pub fn compared_choice(&self, relation: syntax::Relation, left: &Expr, right: &Expr) -> Option<usize> {
        let list = |side: &Expr| match side.kind {
            ExprKind::Name(Ref::Choice(field, _)) => Some(field),
            _ => self.sole_field(side).filter(|field| !self.fields[*field].choices().is_empty()),
        };
        list(right).and(list(left)).filter(|_| relation.is_equality())
    }

    /// The position of a value of an input, under any of its names, or why it has none.
    pub fn position_of(&self, field: usize, value: &Value) -> Result<i128, String> {
        let is_named = |names: &[String]| names.iter().any(|name| Value::Text(name.clone()).agrees(value));
        let alias = self.steered.aliases.iter().find(|(pick, names)| pick.field == field && is_named(names));
        match alias.and_then(|(pick, _)| pick.choice) {
            Some(choice) => Ok(choice as i128),
            None => self.fields[field].position_of(value),
        }
    }

    /// The fields that an expression reads, each once, in the order written.
    pub fn fields_in(&self, expr: &Expr) -> Vec<usize> {
        let mut fields = indexmap::IndexSet::<usize, rustc_hash::FxBuildHasher>::default();
        expr.walk(&mut |part| {
            if let ExprKind::Name(name) = part.kind {
                fields.extend(self.field_of(name));
            }
        });
        fields.into_iter().collect()
    }

    /// Those of the rules and the constraints.
    pub fn all_expressions(&self) -> impl Iterator<Item = &Expr> {
        let rules = self.rules.iter().flat_map(Rule::expressions);
        rules.chain(self.constraints.iter().map(|constraint| &constraint.condition))
    }

    /// The conditional rules that `applies(id)` asks about.
    pub fn rules_of<'a>(&'a self, id: &'a str) -> impl Iterator<Item = usize> + 'a {
        let tagged = move |rule: &Rule| rule.requirements.iter().any(|tag| tag.eq_ignore_ascii_case(id));
        (0..self.rules.len()).filter(move |at| self.rules[*at].condition.is_some() && tagged(&self.rules[*at]))
    }

    /// The stages of a result, from the last back to its base.
    pub fn stages_of(&self, field: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.fields[field].stage, |at| match self.stages[*at].kind {
            StageKind::Base(_) => None,
            StageKind::Sum(before) | StageKind::Replace(before) => Some(before),
        })
    }

    /// The rules that have an effect on a result.
    pub fn rules_setting(&self, field: usize) -> impl Iterator<Item = usize> {
        let effects = self.stages_of(field).flat_map(|at| &self.stages[at].effects);
        let mut rules: Vec<usize> = effects.map(|(rule, _)| *rule).collect();
        rules.sort_unstable();
        rules.dedup();
        rules.into_iter()
    }

    /// Whether an effect gives its result a value that owes nothing to the one before.
    pub fn sets_anew(&self, effect: &Effect) -> bool {
        effect.op.is_none() && !self.fields_in(&effect.value).contains(&effect.target)
    }

    pub fn effects_on(&self, field: usize) -> Vec<&Effect> {
        let effects = self.stages_of(field).flat_map(|at| &self.stages[at].effects);
        effects.map(|&(rule, index)| &self.rules[rule].effects[index]).collect()
    }

    /// Every requirement id, with numbers in ascending order: R2 comes before R10.
    pub fn requirements(&self) -> Vec<&String> {
        let fields = self.fields.iter().map(|field| &field.requirements);
        let rules = self.rules.iter().map(|rule| &rule.requirements);
        let constraints = self.constraints.iter().map(|constraint| &constraint.requirements);
        let mut ids: Vec<&String> =
            fields.chain(rules).chain(constraints).chain(self.machine.requirements()).flatten().collect();
        ids.sort_by_key(|id| (id.trim_end_matches(|letter: char| letter.is_ascii_digit()), id.len(), *id));
        ids.dedup();
        ids
    }

    /// The rules and stages that an expression reads.
    pub fn nodes_in(&self, expr: &Expr) -> Vec<Node> {
        let mut nodes = Vec::new();
        expr.walk(&mut |part| match &part.kind {
            ExprKind::Name(Ref::Field(field)) => nodes.extend(self.fields[*field].stage.map(Node::Stage)),
            ExprKind::Name(Ref::Stage(stage)) => nodes.push(Node::Stage(*stage)),
            ExprKind::Applies(id) => nodes.extend(self.rules_of(id).map(Node::Rule)),
            _ => {}
        });
        nodes
    }

    /// The expressions in a rule's condition, or in a stage's effects.
    pub fn expressions(&self, node: Node) -> Vec<&Expr> {
        match node {
            Node::Rule(rule) => self.rules[rule].condition.iter().collect(),
            Node::Stage(stage) => {
                self.stages[stage].effects.iter().map(|&(rule, at)| &self.rules[rule].effects[at].value).collect()
            }
        }
    }

    /// The rules and stages that must be worked out before `node`.
    pub fn needs(&self, node: Node) -> Vec<Node> {
        match node {
            Node::Rule(rule) => {
                let rule = &self.rules[rule];
                let read = rule.condition.iter().flat_map(|condition| self.nodes_in(condition));
                read.chain(rule.after.map(Node::Rule)).collect()
            }
            Node::Stage(stage) => {
                let stage = &self.stages[stage];
                let mut nodes = match stage.kind {
                    StageKind::Base(_) => Vec::new(),
                    StageKind::Sum(before) | StageKind::Replace(before) => vec![Node::Stage(before)],
                };
                for &(rule, effect) in &stage.effects {
                    nodes.push(Node::Rule(rule));
                    nodes.extend(self.nodes_in(&self.rules[rule].effects[effect].value));
                }
                nodes
            }
        }
    }

    fn name(&self, name: Ref) -> String {
        match name {
            Ref::Field(field) => self.fields[field].name.clone(),
            Ref::Stage(stage) => self.fields[self.stages[stage].field].name.clone(),
            Ref::Choice(field, value) => {
                self.fields[field].choices().get(value).map_or("an unlisted value", |v| v).to_owned()
            }
            Ref::Is(field, test) => {
                let Field { name, details, .. } = &self.fields[field];
                match test {
                    Test::Empty => format!("{name} is empty"),
                    Test::Malformed => format!("{name} is malformed"),
                    Test::Has(option) => format!("{name} has {}", details.options[option]),
                }
            }
        }
    }

    /// An expression for people to read.
    pub fn show(&self, expr: &Expr) -> String {
        expr.written(&|name| self.name(*name))
    }

    /// An expression as model text.
    pub fn source(&self, expr: &Expr) -> String {
        expr.written(&|name| super::quote(&self.name(*name)))
    }

    pub fn show_effect(&self, effect: &Effect) -> String {
        effect.written(&self.fields[effect.target].name, &|name| self.name(*name))
    }

    pub fn show_effects(&self, rule: usize) -> String {
        self.rules[rule].effects.iter().map(|effect| self.show_effect(effect)).collect::<Vec<_>>().join(", ")
    }

    /// How a sentence refers to a rule.
    pub fn rule_name(&self, rule: usize) -> String {
        match self.rules[rule].requirements.as_slice() {
            [] => format!("the rule “{}”", self.show_effects(rule)),
            ids => format!("{} (“{}”)", ids.join("/"), self.show_effects(rule)),
        }
    }
}
