//! Statements as an LLM wrote them, each with the passages that it rests on.

use super::passages::Passages;
use crate::model::behaviour::syntax::{Behaviour, StepSyntax};
use crate::model::lexer::{TokenKind, tokens};
use crate::model::syntax::{ExprKind, Lead, Statement, StatementKind};
use crate::model::{key, parse, quote};

#[derive(Clone, Debug)]
pub struct Line {
    /// Places among the passages.
    pub cites: Vec<usize>,
    /// Without its ids. It is kept as written, so that an error in it stays visible.
    pub text: String,
    pub kind: StatementKind,
}

/// A line's ids, and the rest of it.
pub fn untagged(line: &str) -> (Vec<&str>, &str) {
    let all = tokens(line);
    let tags: Vec<&str> = all.iter().filter(|token| token.kind == TokenKind::Tag).map(|token| token.text).collect();
    let rest = if tags.is_empty() { line } else { line.split_once(':').map_or(line, |(_, rest)| rest) };
    (tags, rest.trim())
}

impl Line {
    /// `None` for a comment.
    pub fn new(cites: Vec<usize>, text: &str) -> Option<Self> {
        let comment = tokens(text).into_iter().find(|token| token.kind == TokenKind::Comment);
        let text = text[..comment.map_or(text.len(), |comment| comment.span.start)].trim();
        // Behind an id of its own, no word of the text can be taken for one.
        let kind = parse(&format!("_: {text}")).0.pop().filter(|_| !text.is_empty())?.kind;
        Some(Self { cites, text: text.to_owned(), kind })
    }

    pub fn of(cites: Vec<usize>, kind: StatementKind) -> Self {
        Self { cites, text: kind.to_string(), kind }
    }

    /// The same line with other names or limits. A validity rule keeps its message.
    pub fn with(&self, kind: StatementKind) -> Self {
        let mut statement = Statement::new(Vec::new(), kind);
        statement.message = parse(&format!("_: {}", self.text)).0.pop().and_then(|own| own.message);
        Self { cites: self.cites.clone(), text: statement.to_string(), kind: statement.kind }
    }

    /// The key of the name that it declares. All lists of states have the same, as a model has one at most.
    pub fn declared(&self) -> Option<String> {
        match &self.kind {
            StatementKind::Field(field) => Some(key(&field.name)),
            StatementKind::Behaviour(Behaviour::States { .. }) => Some(String::new()),
            _ => None,
        }
    }

    /// The keys of the results that it sets, or of its action.
    pub fn subjects(&self) -> Vec<String> {
        match &self.kind {
            StatementKind::Rule(rule) => {
                rule.branches.iter().flat_map(|branch| &branch.effects).map(|effect| key(&effect.target)).collect()
            }
            StatementKind::Behaviour(Behaviour::Step(step)) => vec![key(&step.action)],
            _ => Vec::new(),
        }
    }

    /// Whether it needs a name that is declared elsewhere.
    pub fn uses(&self, declared: &str) -> bool {
        let mut found = false;
        let mut kind = self.kind.clone();
        super::align::each_name(&mut kind, &mut |name| found |= key(name) == declared);
        found
            || declared.is_empty()
                && matches!(&self.kind, StatementKind::Behaviour(Behaviour::Step(step)) if step.target.is_some() || !step.sources.is_empty())
    }

    /// Statements that leave open all that this one decides, each with its subject.
    pub fn withheld(&self) -> Vec<(String, String)> {
        match &self.kind {
            StatementKind::Rule(rule) => {
                let targets = rule.branches.iter().flat_map(|branch| &branch.effects).map(|effect| &effect.target);
                targets.map(|target| (key(target), format!("except if ? then {} = ?", quote(target)))).collect()
            }
            StatementKind::Behaviour(Behaviour::Step(StepSyntax { action, sources, .. })) => {
                let (action, sources, guard) = (action.clone(), sources.clone(), Some(ExprKind::Unknown.into()));
                vec![(key(&action), StepSyntax { action, sources, guard, ..StepSyntax::default() }.to_string())]
            }
            _ => Vec::new(),
        }
    }
}

/// Adds a line to those before it. An `else` joins the rule that it continues, so that the two never part.
pub fn append(lines: &mut Vec<Line>, cites: Vec<usize>, text: &str) {
    let Some(line) = Line::new(cites, text) else { return };
    let continues = matches!(&line.kind, StatementKind::Rule(rule) if rule.lead == Lead::Else);
    let Some(mut before) = lines.pop_if(|before| continues && matches!(before.kind, StatementKind::Rule(_))) else {
        return lines.push(line);
    };
    before.cites.extend(line.cites.into_iter().filter(|at| !before.cites.contains(at)).collect::<Vec<_>>());
    lines.extend(Line::new(before.cites, &format!("{} {}", before.text, line.text)));
}

/// The lines of a model that is tagged with these passages' ids.
pub fn lines_of(model: &str, passages: &Passages) -> Vec<Line> {
    let mut lines = Vec::new();
    for (ids, text) in model.lines().map(untagged) {
        append(&mut lines, ids.iter().filter_map(|id| passages.place(id)).collect(), text);
    }
    lines
}

pub fn written<'a>(lines: impl IntoIterator<Item = &'a Line>, passages: &Passages) -> String {
    let write = |line: &Line| match passages.ids(line.cites.iter().copied()).join(", ") {
        ids if ids.is_empty() => format!("{}\n", line.text),
        ids => format!("{ids}: {}\n", line.text),
    };
    lines.into_iter().map(write).collect()
}
