//! A model text opened for editing.

use super::{Edited, Sketch, gone, key, tidy};
use crate::finding::{Finding, Severity};
use crate::model::behaviour::syntax::Behaviour;
use crate::model::syntax::*;
use crate::model::{Model, parse};
use crate::text::Span;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

#[derive(Clone)]
pub struct Draft<'a> {
    text: &'a str,
    /// The text's statements in order, then the added ones. Removing one leaves `None`, so places stay valid.
    pub lines: Vec<Option<Statement>>,
    pub sketches: Vec<Sketch>,
}

/// Where an expression stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Place {
    /// An index into [`Draft::lines`].
    pub line: usize,
    pub branch: usize,
    pub part: Part,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Part {
    /// Of a branch or a validity rule.
    Condition,
    /// Of the branch's effect with this index.
    Value(usize),
}

impl<'a> Draft<'a> {
    pub fn new(text: &'a str) -> Self {
        let lines = parse(text).0.into_iter().map(Some).collect();
        Self { text, lines, sketches: text.lines().filter_map(Sketch::read).collect() }
    }

    pub fn statements(&self) -> impl Iterator<Item = (usize, &Statement)> {
        self.lines.iter().enumerate().filter_map(|(line, statement)| Some((line, statement.as_ref()?)))
    }

    pub fn fields(&self) -> impl Iterator<Item = (usize, &Declaration)> {
        self.statements().filter_map(|(line, statement)| match &statement.kind {
            StatementKind::Field(declaration) => Some((line, declaration)),
            _ => None,
        })
    }

    pub fn field(&self, name: &str) -> Option<(usize, &Declaration)> {
        let name = key(name);
        self.fields().find(|(_, field)| key(&field.name) == name)
    }

    pub fn rules(&self) -> impl Iterator<Item = (usize, &Statement, &RuleSyntax)> {
        self.statements().filter_map(|(line, statement)| match &statement.kind {
            StatementKind::Rule(rule) => Some((line, statement, rule)),
            _ => None,
        })
    }

    pub fn behaviours(&self) -> impl Iterator<Item = (usize, &Statement, &Behaviour)> {
        self.statements().filter_map(|(line, statement)| match &statement.kind {
            StatementKind::Behaviour(behaviour) => Some((line, statement, behaviour)),
            _ => None,
        })
    }

    pub(super) fn behaviours_mut(&mut self) -> impl Iterator<Item = &mut Behaviour> {
        self.lines.iter_mut().flatten().filter_map(|statement| match &mut statement.kind {
            StatementKind::Behaviour(behaviour) => Some(behaviour),
            _ => None,
        })
    }

    /// `goes` may also change those that stay.
    pub(super) fn remove_behaviours(&mut self, mut goes: impl FnMut(&mut Behaviour) -> bool) {
        for line in &mut self.lines {
            line.take_if(|each| if let StatementKind::Behaviour(own) = &mut each.kind { goes(own) } else { false });
        }
    }

    /// Makes a change that sees only the statements that are `concerned`.
    pub fn among<T>(&mut self, concerned: impl Fn(&Statement) -> bool, change: impl FnOnce(&mut Self) -> T) -> T {
        let aside: Vec<_> = self.lines.iter_mut().map(|line| line.take_if(|statement| !concerned(statement))).collect();
        let result = change(self);
        self.lines.iter_mut().zip(aside).for_each(|(line, kept)| *line = line.take().or(kept));
        result
    }

    pub fn kind_mut(&mut self, line: usize) -> Result<&mut StatementKind, String> {
        self.lines.get_mut(line).and_then(Option::as_mut).map(|statement| &mut statement.kind).ok_or_else(gone)
    }

    pub fn branch_mut(&mut self, place: Place) -> Result<&mut Branch, String> {
        match self.kind_mut(place.line)? {
            StatementKind::Rule(rule) => rule.branches.get_mut(place.branch).ok_or_else(gone),
            _ => Err(gone()),
        }
    }

    /// The expression at `place`, or the part of it that `path` leads to from child to child.
    pub fn expression_mut(&mut self, place: Place, path: &[usize]) -> Result<&mut Expr<String>, String> {
        let whole = match (self.kind_mut(place.line)?, place.part) {
            (StatementKind::Require(condition) | StatementKind::Never(condition), _) => Some(condition),
            (StatementKind::Rule(rule), part) => rule.branches.get_mut(place.branch).and_then(|branch| match part {
                Part::Condition => branch.condition.as_mut(),
                Part::Value(effect) => branch.effects.get_mut(effect).map(|effect| &mut effect.value),
            }),
            _ => None,
        };
        whole.and_then(|whole| path.iter().try_fold(whole, |parent, index| nth_child(parent, *index))).ok_or_else(gone)
    }

    /// Adds a statement. A rule gets an id of its own, so that tests and findings can name it.
    pub fn add(&mut self, kind: StatementKind) {
        let requirements = if declares(&kind) { Vec::new() } else { vec![self.free_id()] };
        self.lines.push(Some(Statement::new(requirements, kind)));
    }

    pub(super) fn add_behaviour(&mut self, behaviour: Behaviour, requirements: Vec<String>) {
        self.lines.push(Some(Statement::new(requirements, StatementKind::Behaviour(behaviour))));
    }

    pub(super) fn free_id(&self) -> String {
        let taken: FxHashSet<String> =
            self.statements().flat_map(|(_, statement)| &statement.requirements).map(|id| key(id)).collect();
        (1..).map(|number| format!("M{number}")).find(|id| !taken.contains(&key(id))).unwrap_or_default()
    }

    pub fn add_rule(&mut self, lead: Lead, condition: Option<Expr<String>>, effects: Vec<Effect<String>>) {
        let branches = vec![Branch { span: Span::default(), condition, effects }];
        self.add(StatementKind::Rule(RuleSyntax { lead, branches }));
    }

    /// The new text. An edit that would leave the model with more errors is refused.
    pub fn finish(self) -> Edited {
        let errors = |text: &str| -> Vec<Finding> {
            Model::new(text).findings.into_iter().filter(|finding| finding.severity == Severity::Error).collect()
        };
        let before = errors(self.text);
        let text = self.write()?;
        let after = errors(&text);
        match after.iter().find(|error| before.iter().all(|old| old.message != error.message)) {
            Some(error) if after.len() > before.len() => {
                Err(format!("{} {}", error.message, error.suggestion.as_deref().unwrap_or("")).trim_end().to_owned())
            }
            _ => Ok(text),
        }
    }

    fn write(mut self) -> Edited {
        tidy::statements(&mut self.lines);
        let (before, errors) = parse(self.text);
        let added = self.lines.split_off(before.len());
        let (fields, rules): (Vec<_>, Vec<_>) =
            added.into_iter().flatten().partition(|statement| declares(&statement.kind));
        let line_break = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let mut old = before.iter().zip(&self.lines).peekable();
        let mut lines: Vec<String> = Vec::new();
        let (mut start, mut after_fields) = (0, 0);
        for (index, raw) in self.text.split_inclusive('\n').enumerate() {
            let (line, end) = (raw.trim_end_matches(['\r', '\n']), start + raw.len());
            match old.next_if(|(was, _)| was.span.start < end) {
                Some((was, now)) => {
                    let broken = || errors.iter().filter_map(|e| e.span).any(|at| (start..end).contains(&at.start));
                    if now.as_ref().is_some_and(|now| now != was && broken()) {
                        return Err(format!("Line {} of the model has an error. Correct it first.", index + 1));
                    }
                    lines.extend(rewritten(line, start, was, now.as_ref()));
                    if declares(&was.kind) {
                        after_fields = lines.len();
                    }
                }
                None if Sketch::read(line).is_none() => lines.push(line.to_owned()),
                None => {}
            }
            start = end;
        }
        lines.splice(after_fields..after_fields, fields.iter().map(ToString::to_string));
        lines.extend(rules.iter().map(ToString::to_string));
        lines.extend(self.sketches.iter().map(ToString::to_string));
        Ok(lines.iter().flat_map(|line| [line.as_str(), line_break]).collect())
    }
}

/// Such statements are kept together, above those that use them.
fn declares(kind: &StatementKind) -> bool {
    use Behaviour::{Initially, Node, Once, States};
    matches!(
        kind,
        StatementKind::Field(_) | StatementKind::Behaviour(States { .. } | Initially(..) | Once(_) | Node(..))
    )
}

fn nth_child(parent: &mut Expr<String>, index: usize) -> Option<&mut Expr<String>> {
    parent.children_mut().into_iter().nth(index)
}

/// The line that began at `start` and held `was`. Its comment outlives the statement.
fn rewritten(line: &str, start: usize, was: &Statement, now: Option<&Statement>) -> Option<String> {
    let indent = line.get(..was.span.start - start).unwrap_or("");
    let comment = line.get(was.span.end - start..).unwrap_or("");
    match now {
        Some(now) if now == was => Some(line.to_owned()),
        Some(now) => Some(format!("{indent}{now}{comment}")),
        None => Some(comment.trim().to_owned()).filter(|comment| !comment.is_empty()),
    }
}
