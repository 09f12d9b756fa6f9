//! Behaviour statements to a checked machine.

use super::syntax::{Behaviour, StepSyntax, Verdict};
use super::{Action, Machine, Place, Publication, Transition};
use crate::finding::{Finding, Kind, Severity};
use crate::model::resolve::{Resolver, key};
use crate::model::syntax::{self, ExprKind, Role, Statement, StatementKind, Type};
use crate::model::{Expr, Field, Grid, Level, Rule};
use crate::step::Step;
use crate::text::{Span, closest};
use crate::value::Value;
use rust_decimal::Decimal;
use rustc_hash::FxHashMap;

/// A remembered decimal is exact to this many places; an update that needs more gives no result.
const REMEMBERED_PLACES: u32 = 6;

pub(super) fn behaviours(statements: &[Statement]) -> impl Iterator<Item = (&Statement, &Behaviour)> {
    statements
        .iter()
        .filter_map(|each| if let StatementKind::Behaviour(own) = &each.kind { Some((each, own)) } else { None })
}

/// Gives remembered values their start. What a precondition carries over comes last, and so wins.
pub fn remember(statements: &[Statement], fields: &mut [Field], findings: &mut Vec<Finding>) {
    let index: FxHashMap<String, usize> = fields.iter().enumerate().map(|(at, field)| (key(&field.name), at)).collect();
    let has_rules = |name: &str| {
        let rules = statements
            .iter()
            .filter_map(|each| if let StatementKind::Rule(rule) = &each.kind { Some(rule) } else { None });
        rules
            .flat_map(|rule| &rule.branches)
            .flat_map(|branch| &branch.effects)
            .any(|effect| key(&effect.target) == key(name))
    };
    let mut starts: Vec<_> = behaviours(statements).collect();
    starts.sort_by_key(|(_, behaviour)| matches!(behaviour, Behaviour::Carry(..)));
    for (statement, behaviour) in starts {
        let (name, value, carried) = match behaviour {
            Behaviour::States { name, states } => (name, Value::Text(states[0].clone()), false),
            Behaviour::Initially(name, value) => (name, value.clone(), false),
            Behaviour::Carry(name, value) => (name, value.clone(), true),
            _ => continue,
        };
        let problem = match index.get(&key(name)).map(|at| &mut fields[*at]) {
            Some(field) if carried && (field.role == Role::Input || has_rules(&field.name)) => continue,
            None if carried => continue,
            None => format!("“{name}” is not defined. Declare it with `output` or `hidden`."),
            Some(field) if field.role == Role::Input => format!("“{name}” is an input, so it has no start value."),
            Some(field) => match start_at(field, &value) {
                Ok(()) => continue,
                Err(_) if carried && !field.choices().is_empty() => continue,
                Err(problem) => problem,
            },
        };
        findings.push(
            Finding::new(Kind::Syntax, Severity::Error, problem).about(&statement.requirements).at(statement.span),
        );
    }
}

fn start_at(field: &mut Field, value: &Value) -> Result<(), String> {
    if let Type::Number { integer: false, .. } = field.kind {
        field.grid = Grid { origin: Decimal::ZERO, step: Decimal::new(1, REMEMBERED_PLACES) };
    }
    let position = field.position_of(value)?;
    if !field.choices().is_empty() && position >= field.choices().len() as i128 {
        return Err(format!("“{value}” is not a value of “{}”.", field.name));
    }
    field.start = Some(position);
    Ok(())
}

pub struct MachineBuilder<'a, 'b> {
    pub names: &'b mut Resolver<'a>,
    pub rules: &'b mut Vec<Rule>,
    pub machine: Machine,
    places: FxHashMap<String, usize>,
    actions: FxHashMap<String, usize>,
}

impl<'a, 'b> MachineBuilder<'a, 'b> {
    pub fn build(statements: &'a [Statement], names: &'b mut Resolver<'a>, rules: &'b mut Vec<Rule>) -> Machine {
        let mut builder =
            Self { names, rules, machine: Machine::default(), places: Default::default(), actions: Default::default() };
        behaviours(statements).for_each(|(statement, behaviour)| builder.declare(statement, behaviour));
        behaviours(statements).for_each(|(statement, behaviour)| builder.add(statement, behaviour));
        builder.add_flows(statements);
        builder.machine
    }

    fn declare(&mut self, statement: &'a Statement, behaviour: &Behaviour) {
        self.names.requirements = &statement.requirements;
        let (names, kind) = match behaviour {
            Behaviour::States { states, .. } => (&states[..], None),
            Behaviour::Node(name, kind) => (std::slice::from_ref(name), Some(*kind)),
            _ => return,
        };
        if self.machine.state_field.is_some() || kind.is_none() && self.machine.is_process() {
            self.names.error(statement.span, "A model has one list of states, or the nodes of a process.".to_owned());
            return;
        }
        if let Behaviour::States { name, .. } = behaviour {
            self.machine.state_field = self.names.find(name);
            let start = self.machine.state_field.and_then(|field| self.names.fields[field].start);
            self.machine.start = start.map_or(0, |start| start as usize).min(names.len() - 1);
        }
        for name in names {
            if self.places.insert(key(name), self.machine.places.len()).is_some() && kind.is_some() {
                self.names.error(statement.span, format!("There is another node called “{name}”."));
            }
            let requirements = statement.requirements.clone();
            self.machine.places.push(Place { name: name.clone(), kind, requirements, span: statement.span });
        }
    }

    fn add(&mut self, statement: &'a Statement, behaviour: &Behaviour) {
        self.names.requirements = &statement.requirements;
        let span = statement.span;
        match behaviour {
            Behaviour::Action { name, inputs } => {
                let (action, inputs): (_, Vec<_>) =
                    (self.action(name), inputs.iter().filter_map(|name| self.input(name, span)).collect());
                self.machine.actions[action].inputs.extend(inputs);
            }
            Behaviour::Once(name) => {
                let input = self.input(name, span);
                self.machine.once.extend(input);
            }
            Behaviour::Step(_) if self.machine.is_process() => {
                self.names
                    .error(span, "A process has flows, not steps. Put these in a feature of their own.".to_owned());
            }
            Behaviour::Step(step) => self.step(span, step),
            Behaviour::OtherwiseRefused => self.machine.otherwise_refused = Some(statement.requirements.clone()),
            Behaviour::OtherwiseImpossible => self.machine.otherwise_impossible = true,
            Behaviour::Publish { state, condition, description } => {
                let condition = condition.as_ref().map(|condition| self.condition(condition));
                let place =
                    if condition.is_some() { self.places.get(&key(state)).copied() } else { self.place(state, span) };
                let (name, description, requirements) =
                    (state.clone(), description.clone(), statement.requirements.clone());
                if place.or(condition).is_some() {
                    self.machine.publications.push(Publication {
                        name,
                        description,
                        place,
                        condition,
                        requirements,
                        span,
                    });
                }
            }
            Behaviour::Unpublish(state) => self.machine.withdrawn.push(key(state)),
            Behaviour::Before { action, inputs, expected } => self.machine.precondition.push(Step {
                action: action.clone(),
                valid: true,
                inputs: inputs.clone(),
                expected: expected.clone(),
                precondition: true,
                ..Step::default()
            }),
            Behaviour::Carry(name, value) => _ = self.machine.carried.insert(name.clone(), value.clone()),
            _ => {}
        }
    }

    pub(super) fn action(&mut self, name: &str) -> usize {
        *self.actions.entry(key(name)).or_insert_with(|| {
            self.machine.actions.push(Action { name: name.to_owned(), inputs: Vec::new() });
            self.machine.actions.len() - 1
        })
    }

    fn input(&mut self, name: &str, span: Span) -> Option<usize> {
        let field = self.names.find(name).filter(|field| self.names.fields[*field].role == Role::Input);
        if field.is_none() {
            self.names.error(span, format!("“{name}” is not declared as an input."));
        }
        field.filter(|field| self.names.fields[*field].is_input())
    }

    pub(super) fn place(&mut self, name: &str, span: Span) -> Option<usize> {
        let place = self.places.get(&key(name)).copied();
        if place.is_none() {
            let what = if self.machine.is_process() { "node" } else { "state" };
            let finding = Finding::new(Kind::Undefined, Severity::Error, format!("There is no {what} “{name}”."));
            let likely = closest(name, self.machine.places.iter().map(|place| place.name.as_str()));
            let advice = likely.map_or(format!("Declare it with `{what}`."), |name| format!("Did you mean “{name}”?"));
            self.names.findings.push(finding.about(self.names.requirements).at(span).suggest(advice));
        }
        place
    }

    pub(super) fn condition(&mut self, written: &syntax::Expr<String>) -> usize {
        let condition = self.names.condition(written);
        self.rule(condition)
    }

    pub(super) fn rule(&mut self, condition: Expr) -> usize {
        let (requirements, span) = (self.names.requirements.to_vec(), condition.span);
        self.rules.push(Rule {
            requirements,
            span,
            level: Level::If,
            condition: Some(condition),
            after: None,
            effects: Vec::new(),
        });
        self.rules.len() - 1
    }

    fn step(&mut self, span: Span, step: &StepSyntax) {
        let errors = self.names.findings.len();
        let mut transition = Transition {
            requirements: self.names.requirements.to_vec(),
            span,
            action: Some(self.action(&step.action)),
            sources: step.sources.iter().filter_map(|state| self.place(state, span)).collect(),
            verdict: step.verdict,
            target: step.target.as_ref().and_then(|state| self.place(state, span)),
            ..Transition::default()
        };
        for effect in &step.effects {
            match self.names.find(&effect.target) {
                None if effect.value.kind == ExprKind::Flag(true) => transition.responses.push(effect.target.clone()),
                Some(field) if Some(field) == self.machine.state_field => {
                    self.names.error(effect.span, "Change the state with `->` at the end of the step.".to_owned());
                }
                _ => transition.updates.extend(self.names.update(effect)),
            }
        }
        if step.verdict != Verdict::Accepted && (step.target.is_some() || !transition.updates.is_empty()) {
            self.names.error(span, "A step that is refused or impossible changes nothing.".to_owned());
        }
        // What a step with an error does is not known, so no test may take it.
        transition.guard = match self.names.findings.len() > errors {
            true => Some(self.rule(Expr::new(span, ExprKind::Unknown))),
            false => step.guard.as_ref().map(|guard| self.condition(guard)),
        };
        transition.condition = step.condition.as_ref().map(|condition| self.condition(condition));
        self.machine.transitions.push(transition);
    }

    /// A step that could not be parsed may have been of any action that it names, in any state.
    /// A flow that could not be parsed is just missing from its process.
    pub fn blocked_by(machine: &mut Machine, rule: usize, words: &str, statement: &Statement) {
        if machine.is_process() {
            return;
        }
        for (action, _) in
            machine.actions.iter().enumerate().filter(|(_, action)| words.contains(&format!(" {} ", key(&action.name))))
        {
            let (requirements, span) = (statement.requirements.clone(), statement.span);
            machine.transitions.push(Transition {
                requirements,
                span,
                action: Some(action),
                guard: Some(rule),
                ..Transition::default()
            });
        }
    }
}
