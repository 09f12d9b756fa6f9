//! The fields of an imported model, with types from declarations or else from use.

use super::feel::{Feel, Term};
use super::xml::{self, Element};
use crate::limits::MAX_NESTING;
use crate::model::edit::key;
use crate::model::quote;
use crate::model::syntax::*;
use indexmap::{IndexMap, IndexSet};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Integer,
    Number,
    Flag,
    Text,
}

/// What a document says about a type.
#[derive(Clone, Debug, Default)]
pub struct Declared {
    pub kind: Option<Kind>,
    /// Unary tests.
    pub allowed: Option<String>,
    /// What the type is, if the model has nothing like it.
    pub unsupported: Option<String>,
}

pub struct Variable {
    /// Unlike FEEL's names, the model's must differ in more than case.
    pub name: String,
    pub role: Role,
    pub declared: Declared,
    pub range: Range,
    pub values: IndexSet<String>,
    /// Whether `values` are all that it can take.
    pub closed: bool,
    pub used: bool,
}

#[derive(Default)]
pub struct Variables {
    /// By FEEL name.
    pub all: IndexMap<String, Variable>,
    /// Other names that engines give to results.
    pub aliases: IndexMap<String, String>,
    /// The spelling of each string in the model, where values too must differ in more than case.
    strings: IndexMap<(String, String), String>,
}

/// The simple parts of the type that `element` refers to, each with its path.
pub fn parts(root: Element, element: Element) -> Vec<(String, Declared)> {
    let mut found = Vec::new();
    collect(root, element, String::new(), None, &mut Vec::new(), &mut found);
    found
}

fn collect<'a>(
    root: Element<'a>,
    element: Element<'a>,
    path: String,
    allowed: Option<String>,
    within: &mut Vec<Element<'a>>,
    found: &mut Vec<(String, Declared)>,
) {
    let allowed = allowed.or(xml::feel(element, "allowedValues")).or(xml::feel(element, "typeConstraint"));
    let reference = xml::attribute(element, "typeRef").unwrap_or_else(|| xml::content(element, "typeRef"));
    let name = reference.rsplit([':', '}']).next().unwrap_or("");
    let unsupported = |what: String| Declared { unsupported: Some(what), ..Declared::default() };
    if element.attribute("isCollection") == Some("true") {
        return found.push((path, unsupported("a list".to_owned())));
    }
    if within.contains(&element) || within.len() > MAX_NESTING || found.len() > MAX_NESTING * MAX_NESTING {
        return found.push((path, unsupported("a type that holds itself, or too many parts".to_owned())));
    }
    within.push(element);
    if xml::child(element, "itemComponent").is_some() {
        for component in xml::children(element, "itemComponent") {
            let path = format!("{path}.{}", xml::attribute(component, "name").unwrap_or_default());
            collect(root, component, path, None, within, found);
        }
    } else if let Some(item) = xml::children(root, "itemDefinition").find(|item| item.attribute("name") == Some(name)) {
        collect(root, item, path, allowed, within, found);
    } else {
        let known = |kind| Declared { kind, allowed, unsupported: None };
        found.push((
            path,
            match name.to_lowercase().as_str() {
                "integer" | "int" | "long" => known(Some(Kind::Integer)),
                "number" | "double" | "decimal" => known(Some(Kind::Number)),
                "boolean" => known(Some(Kind::Flag)),
                "string" => known(Some(Kind::Text)),
                "" | "any" | "<undefined>" => known(None),
                _ => unsupported(format!("of the type {name}")),
            },
        ));
    }
    within.pop();
}

/// `name`, or `name (2)` and so on where `taken` has it in another case.
fn distinct<'a>(name: &str, taken: impl Iterator<Item = &'a String>) -> String {
    let taken: Vec<String> = taken.map(|other| key(other)).collect();
    let numbered = (2..).map(|number| format!("{name} ({number})"));
    [name.to_owned()].into_iter().chain(numbered).find(|name| !taken.contains(&key(name))).unwrap_or_default()
}

impl Variables {
    /// Declares a variable, or adds to what is known of it.
    pub fn declare(&mut self, name: &str, role: Role, declared: Declared) -> &mut Variable {
        let name = self.resolve(name);
        if !self.all.contains_key(&name) {
            let own = distinct(&name, self.all.values().map(|variable| &variable.name));
            let (range, values, blank) = Default::default();
            let used = role != Role::Input;
            self.all.insert(
                name.clone(),
                Variable { name: own, role, declared: blank, range, values, closed: false, used },
            );
        }
        let variable = &mut self.all[&name];
        let known = &mut variable.declared;
        known.kind = known.kind.or(declared.kind);
        known.allowed = known.allowed.take().or(declared.allowed);
        known.unsupported = known.unsupported.take().or(declared.unsupported);
        variable
    }

    /// Forgets all but the first `count` variables.
    pub fn truncate(&mut self, count: usize) {
        self.all.truncate(count);
        self.strings.retain(|(name, _), _| self.all.contains_key(name));
    }

    fn resolve(&self, name: &str) -> String {
        self.aliases.get(name).filter(|_| !self.all.contains_key(name)).map_or(name, String::as_str).to_owned()
    }

    pub fn get(&self, name: &str) -> Option<&Variable> {
        self.all.get(&self.resolve(name))
    }

    /// Longest first.
    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<String> = self.all.keys().chain(self.aliases.keys()).cloned().collect();
        names.sort_by_key(|name| std::cmp::Reverse(name.len()));
        names
    }

    /// What keeps `expression` out of the model, if anything does.
    pub fn obstacle(&self, expression: &Feel) -> Option<String> {
        let mut found = None;
        expression.walk(&mut |part| {
            let ExprKind::Name(Term::Variable(name)) = &part.kind else { return };
            let within = |outer: &str, inner: &str| inner.strip_prefix(outer).is_some_and(|rest| rest.starts_with('.'));
            let what = match self.get(name) {
                Some(variable) => variable.declared.unsupported.clone(),
                None if self.all.keys().any(|part| within(name, part)) => Some("a structure".to_owned()),
                None => self.all.iter().find(|(whole, _)| within(whole, name)).and_then(|(_, whole)| {
                    let computed = (whole.role != Role::Input).then(|| "a result that was not imported".to_owned());
                    whole
                        .declared
                        .unsupported
                        .clone()
                        .or(computed)
                        .map(|what| format!("part of something that is {what}"))
                }),
            };
            found = found.take().or(what.map(|what| format!("“{name}”, which is {what}")));
        });
        found
    }

    pub fn kind_of(&self, expression: &Feel) -> Option<Kind> {
        match &expression.kind {
            ExprKind::Name(Term::Variable(name)) => self.get(name)?.declared.kind,
            ExprKind::Name(Term::Text(_)) => Some(Kind::Text),
            ExprKind::Number(_) | ExprKind::Arith(..) | ExprKind::Call(..) => Some(Kind::Number),
            ExprKind::Unknown => None,
            _ => Some(Kind::Flag),
        }
    }

    /// Model text for an expression of the kind `wanted` that is assigned to, or compared with, `beside`.
    /// Variables take their types and values from it.
    pub fn write(&mut self, expression: &Feel, wanted: Option<Kind>, beside: Option<&str>) -> String {
        let mut expression = expression.clone();
        self.adopt(&mut expression, wanted, beside);
        expression.written(&|(Term::Variable(name) | Term::Text(name))| quote(name))
    }

    fn adopt(&mut self, expression: &mut Feel, wanted: Option<Kind>, beside: Option<&str>) {
        let variable = |side: &Feel| match &side.kind {
            ExprKind::Name(Term::Variable(name)) => Some(name.clone()),
            _ => None,
        };
        let inner = match &mut expression.kind {
            ExprKind::Name(Term::Variable(name)) => {
                let variable = self.declare(name, Role::Input, Declared { kind: wanted, ..Declared::default() });
                variable.used = true;
                return name.clone_from(&variable.name);
            }
            ExprKind::Name(Term::Text(text)) => {
                return beside.into_iter().for_each(|field| *text = self.value(field, text));
            }
            ExprKind::Compare(relation, left, right) => {
                let ordered = !relation.is_equality();
                let kind = self.kind_of(left).or(self.kind_of(right)).or(ordered.then_some(Kind::Number));
                let (first, second) = (variable(left), variable(right));
                self.adopt(left, kind, second.as_deref());
                return self.adopt(right, kind, first.as_deref());
            }
            ExprKind::Arith(..) | ExprKind::Call(..) => Kind::Number,
            _ => Kind::Flag,
        };
        expression.children_mut().into_iter().for_each(|child| self.adopt(child, Some(inner), None));
    }

    /// Adds `text` to the values of a variable, and gives its spelling in the model.
    pub fn value(&mut self, name: &str, text: &str) -> String {
        let entry = (self.resolve(name), text.to_owned());
        if let Some(known) = self.strings.get(&entry) {
            return known.clone();
        }
        let variable = self.declare(name, Role::Input, Declared { kind: Some(Kind::Text), ..Declared::default() });
        let spelling = distinct(&text.replace(['\r', '\n'], " "), variable.values.iter());
        // A string that the allowed values lack stays out, so that the model reports its use.
        if !variable.closed {
            variable.values.insert(spelling.clone());
        }
        self.strings.insert(entry, spelling.clone());
        spelling
    }

    /// Makes allowed values part of a variable's type. `false` if they are more than a type can say.
    pub fn restrict(&mut self, name: &str, allowed: &Feel) -> bool {
        if let Some(texts) = literals(allowed).and_then(|values| values.iter().map(string).collect::<Option<Vec<_>>>())
        {
            if self.get(name).is_some_and(|variable| variable.closed) {
                return self.get(name).is_some_and(|known| known.values.iter().all(|value| texts.contains(value)));
            }
            texts.iter().for_each(|text| drop(self.value(name, text)));
            self.declare(name, Role::Input, Declared::default()).closed = true;
            return true;
        }
        let variable = self.declare(name, Role::Input, Declared::default());
        match range(allowed) {
            Some(range) if variable.range == Range::default() || variable.range == range => {
                variable.declared.kind.get_or_insert(Kind::Number);
                variable.range = range;
                true
            }
            _ => variable.declared.kind == Some(Kind::Flag) && allowed.children().len() == 2,
        }
    }

    pub fn declarations(&self) -> Vec<Declaration> {
        let shown = self.all.values().filter(|variable| variable.used && variable.declared.unsupported.is_none());
        let mut all: Vec<Declaration> = shown.map(Variable::declaration).collect();
        all.sort_by_key(|field| field.role != Role::Input);
        all
    }
}

impl Variable {
    pub fn declaration(&self) -> Declaration {
        let input = self.role == Role::Input;
        let kind = match self.declared.kind {
            Some(Kind::Flag) => Type::Flag,
            Some(Kind::Text) => {
                let mut values: Vec<String> = self.values.iter().cloned().collect();
                if input && !self.closed || values.is_empty() {
                    values.push(distinct("other", self.values.iter()));
                }
                Type::Choice(values)
            }
            kind => {
                let range = if input { self.range } else { Range::default() };
                Type::Number { integer: input && kind == Some(Kind::Integer), range, step: None }
            }
        };
        Declaration::new(self.role, &self.name, kind)
    }
}

pub fn variable(name: &str) -> Feel {
    ExprKind::Name(Term::Variable(name.to_owned())).into()
}

fn string(value: &Feel) -> Option<String> {
    match &value.kind {
        ExprKind::Name(Term::Text(text)) => Some(text.clone()),
        _ => None,
    }
}

/// The values of unary tests that are a plain list, in order.
pub fn literals(tests: &Feel) -> Option<Vec<Feel>> {
    let parts = if let ExprKind::Or(parts) = &tests.kind { parts.iter().collect() } else { vec![tests] };
    let literal = |part: &Feel| match &part.kind {
        ExprKind::Compare(Relation::Equal, _, value) => Some(*value.clone()),
        ExprKind::Name(_) => Some(ExprKind::Flag(true).into()),
        ExprKind::Not(inner) if matches!(inner.kind, ExprKind::Name(_)) => Some(ExprKind::Flag(false).into()),
        _ => None,
    };
    parts.into_iter().map(literal).collect()
}

fn range(tests: &Feel) -> Option<Range> {
    let mut range = Range::default();
    for part in if let ExprKind::And(parts) = &tests.kind { parts.iter().collect() } else { vec![tests] } {
        let ExprKind::Compare(relation, left, right) = &part.kind else { return None };
        let (ExprKind::Name(_), ExprKind::Number(value)) = (&left.kind, &right.kind) else { return None };
        let end = match relation {
            Relation::Greater | Relation::AtLeast => &mut range.low,
            Relation::Less | Relation::AtMost => &mut range.high,
            _ => return None,
        };
        if end
            .replace(Bound { value: *value, excluded: matches!(relation, Relation::Greater | Relation::Less) })
            .is_some()
        {
            return None;
        }
    }
    Some(range)
}
