//! The variables of a GraphWalker file, and the guards and actions that use them, as model text.

use super::file::{Element, File};
use super::statements::{Statement, statements};
use crate::formats::import::conditions::{Conditions, mentioned};
use crate::formats::import::feel::{Feel, Term};
use crate::formats::import::script::{self, Dialect};
use crate::formats::import::variables::{Declared, Kind, variable};
use crate::formats::import::{Remarks, excerpt};
use crate::limits::MAX_FIELDS;
use crate::model::quote;
use crate::model::syntax::{Arith, ExprKind, Relation, Role};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

const GLOBAL: &str = "global.";

/// Actions, with the model that they belong to and their place in words.
pub struct Script<'a> {
    pub model: usize,
    pub actions: &'a [String],
    pub place: String,
}

impl<'a> Script<'a> {
    pub fn of(model: usize, element: &'a Element) -> Self {
        Self { model, actions: &element.actions, place: format!("“{}”", element.title()) }
    }

    fn statements(&self) -> impl Iterator<Item = Statement> {
        self.actions.iter().flat_map(|action| statements(action))
    }
}

#[derive(Default)]
pub struct Memory {
    pub conditions: Conditions,
    pub remarks: Remarks,
    /// The name of each model.
    scopes: Vec<String>,
    /// The models that assign to each name; `None` stands for `global.`.
    owners: FxHashMap<String, Vec<Option<usize>>>,
    initial: IndexMap<String, String>,
}

/// The name's scope, its first part, and the path after that.
fn parts(model: usize, name: &str) -> (Option<usize>, &str, &str) {
    let (scope, name) = name.strip_prefix(GLOBAL).map_or((Some(model), name), |name| (None, name));
    let (root, path) = name.split_at(name.find('.').unwrap_or(name.len()));
    (scope, root, path)
}

impl Memory {
    /// Declares all that is assigned to. `opening` are the scripts that run before the first step.
    pub fn new(file: &File, opening: &[Script]) -> Result<Self, String> {
        let mut memory =
            Self { scopes: file.models.iter().map(|model| model.name.clone()).collect(), ..Self::default() };
        let mut all: Vec<(usize, bool, Statement)> = Vec::new();
        for script in opening {
            all.extend(script.statements().map(|statement| (script.model, true, statement)));
        }
        for (at, model) in file.models.iter().enumerate() {
            let actions = model.edges.iter().chain(&model.vertices).flat_map(|element| &element.actions);
            all.extend(actions.flat_map(|action| statements(action)).map(|statement| (at, false, statement)));
        }
        for (model, _, statement) in &all {
            for (scope, root, _) in statement.targets.iter().map(|target| parts(*model, target)) {
                let owners = memory.owners.entry(root.to_owned()).or_default();
                owners.extend((!owners.contains(&scope)).then_some(scope));
            }
        }
        for (model, is_opening, statement) in &all {
            memory.declare(*model, *is_opening, statement);
            if memory.conditions.variables.all.len() > MAX_FIELDS {
                return Err(format!("A GraphWalker file can have {MAX_FIELDS} variables at most."));
            }
        }
        for variable in memory.conditions.variables.all.values_mut().filter(|each| each.declared.kind.is_none()) {
            variable.declared.unsupported = Some("set only by script that is not supported".to_owned());
        }
        Ok(memory)
    }

    fn declare(&mut self, model: usize, is_opening: bool, statement: &Statement) {
        let kind = statement.change.clone().ok().and_then(|(operator, value)| {
            let own = self.conditions.variables.kind_of(&self.scoped(model, value).ok()?);
            own.or(operator.map(|_| Kind::Number))
        });
        let unsupported = (is_opening && kind.is_none()).then(|| "set by script that is not supported".to_owned());
        for target in &statement.targets {
            let declared = Declared { kind, unsupported: unsupported.clone(), allowed: None };
            let name = self.name(model, target);
            self.conditions.variables.declare(&name, Role::Hidden, declared);
        }
    }

    /// Each model has its own variables, so a name that another model uses too gets its model's name.
    fn name(&self, model: usize, name: &str) -> String {
        let (scope, root, path) = parts(model, name);
        match scope {
            _ if self.owners.get(root).is_none_or(|owners| *owners == [scope]) => format!("{root}{path}"),
            Some(model) => format!("{root} of {}{path}", self.scopes[model]),
            None => format!("global {root}{path}"),
        }
    }

    fn scoped(&self, model: usize, mut expression: Feel) -> Result<Feel, String> {
        if let ExprKind::Name(Term::Variable(name)) = &mut expression.kind {
            if let Some((keyword, _)) = name.split_once(' ') {
                return Err(format!("“{keyword}” in this place"));
            }
            *name = self.name(model, name);
        }
        for child in expression.children_mut() {
            *child = self.scoped(model, child.clone())?;
        }
        Ok(expression)
    }

    pub fn guard(&mut self, model: usize, edge: &Element) -> Option<Feel> {
        let text = Some(edge.guard.trim()).filter(|text| !text.is_empty())?;
        let guard = script::expression(text, Dialect::JavaScript).and_then(|guard| self.scoped(model, guard));
        Some(guard.and_then(|guard| self.conditions.accept(guard)).unwrap_or_else(|what| {
            let (edge, text) = (edge.title(), excerpt(text));
            self.remarks.unsupported(format!(
                "{what} (in the guard of “{edge}”, “{text}”). No test takes the edge until its ? in the model is replaced."
            ));
            ExprKind::Unknown.into()
        }))
    }

    /// Takes each variable's first constant as its initial value, and gives the effects that remain.
    pub fn open(&mut self, script: &Script) -> Vec<String> {
        let mut effects = Vec::new();
        for statement in script.statements() {
            let is_constant = matches!(&statement.change, Ok((None, value)) if value.children().is_empty() && mentioned(value).is_empty());
            match self.assignment(script.model, &statement) {
                Ok((name, effect)) if is_constant && !self.initial.contains_key(&name) => {
                    self.initial.insert(name, effect);
                }
                _ => effects.extend(self.statement(script, &statement)),
            }
        }
        effects
    }

    pub fn effects(&mut self, script: &Script) -> Vec<String> {
        script.statements().flat_map(|statement| self.statement(script, &statement)).collect()
    }

    fn statement(&mut self, script: &Script, statement: &Statement) -> Vec<String> {
        let what = match self.assignment(script.model, statement) {
            Ok((_, effect)) => return vec![effect],
            Err(what) => what,
        };
        let outcome =
            if statement.targets.is_empty() { "It is left out." } else { "What it sets is not known from there on." };
        let text = excerpt(&statement.text);
        self.remarks.unsupported(format!("{what} (in an action of {}, “{text}”). {outcome}", script.place));
        let targets =
            statement.targets.iter().filter_map(|name| self.conditions.variables.get(&self.name(script.model, name)));
        targets
            .filter(|each| each.declared.unsupported.is_none())
            .map(|each| format!("{} = ?", quote(&each.name)))
            .collect()
    }

    /// The variable and the effect on it.
    fn assignment(&mut self, model: usize, statement: &Statement) -> Result<(String, String), String> {
        let (operator, value) = statement.change.clone()?;
        let name = self.name(model, statement.targets.first().map_or("", String::as_str));
        let (target, value) = (variable(&name), self.scoped(model, value)?);
        if let Some(obstacle) = self.conditions.variables.obstacle(&target) {
            return Err(obstacle);
        }
        let kind = self.conditions.variables.kind_of(&target);
        let whole: Feel = operator
            .map_or(value.clone(), |op| ExprKind::Arith(op, target.clone().into(), value.clone().into()).into());
        let is_string = matches!(whole.kind, ExprKind::Name(Term::Text(_)));
        self.conditions.accept(match kind {
            Some(Kind::Text) if !is_string => return Err("a string that is worked out".to_owned()),
            Some(Kind::Flag | Kind::Number) if is_string => return Err("values whose types do not fit".to_owned()),
            Some(Kind::Flag) => whole.clone(),
            _ => ExprKind::Compare(Relation::Equal, target.clone().into(), whole.clone().into()).into(),
        })?;
        let (sign, value) = match operator {
            Some(op @ (Arith::Add | Arith::Subtract | Arith::Multiply)) => (op.symbol(), value),
            _ => ("", whole),
        };
        let variables = &mut self.conditions.variables;
        let effect =
            format!("{} {sign}= {}", variables.write(&target, kind, None), variables.write(&value, kind, Some(&name)));
        Ok((name, effect))
    }

    /// The fields and their initial values. `started` are the effects of the steps out of the start state.
    pub fn declarations(&mut self, started: &[String]) -> Vec<String> {
        let mut lines = Vec::new();
        for (key, variable) in
            self.conditions.variables.all.iter_mut().filter(|(_, each)| each.declared.unsupported.is_none())
        {
            let name = &variable.name;
            if variable.role == Role::Input {
                self.remarks
                    .assumed(format!("No action sets “{name}”, so it is an input, which tests choose at each step."));
                continue;
            }
            let assignment = self.initial.get(key).cloned().unwrap_or_else(|| {
                let value = match variable.declared.kind {
                    Some(Kind::Flag) => "no",
                    Some(Kind::Text) => "not set",
                    _ => "0",
                };
                variable.values.extend((variable.declared.kind == Some(Kind::Text)).then(|| value.to_owned()));
                let assigned = format!("{} = ", quote(name));
                if !started.iter().any(|effect| effect.starts_with(&assigned)) {
                    self.remarks.assumed(format!("“{name}” has no initial value, so it starts as {value}."));
                }
                assigned + &if variable.values.is_empty() { value.to_owned() } else { quote(value) }
            });
            lines.push(format!("initially {assignment}"));
        }
        [self.conditions.declarations(), lines].concat()
    }
}
