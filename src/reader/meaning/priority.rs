//! Ranks a rule against those before it: `if`, `else`, `otherwise` or `except`.

use super::logic::{all, any, names, not};
use super::{Effect, Expr, Line, Meaning};
use crate::model::syntax::{Branch, ExprKind, Lead, RuleSyntax, StatementKind};
use crate::reader::grammar::Opening;
use crate::reader::layout::Form;
use crate::text::Span;
use rustc_hash::FxHashSet;

/// How many rules in a row an "otherwise" can look back over.
const LONGEST_RUN: usize = 100;

pub struct Rule {
    pub opening: Opening,
    pub condition: Option<Expr>,
    pub effects: Vec<Effect>,
    /// Whether its results are nothing where no rule gives them.
    pub granted: bool,
}

#[derive(Default)]
pub struct History {
    /// The results that conditional rules have set.
    ruled: FxHashSet<String>,
    /// The conditions that an "otherwise" would deny, each with its entry.
    run: Vec<(usize, Expr)>,
    /// The first of them that the last line's chain of `else` holds.
    chain: usize,
    /// Whether the run has had its "otherwise".
    answered: bool,
}

fn sets(effect: &Effect) -> bool {
    effect.op.is_none() && !names(&effect.value).contains(&effect.target.as_str())
}

/// Where the last conditions start that are about the same fields, or lie in one sentence.
fn related(run: &[(usize, Expr)]) -> usize {
    let mut read: Vec<&str> = Vec::new();
    let mut start = run.len();
    for (at, (entry, condition)) in run.iter().enumerate().rev() {
        let own = names(condition);
        if run.get(start).is_some_and(|(next, _)| next != entry) && !own.iter().any(|name| read.contains(name)) {
            break;
        }
        read.extend(own);
        start = at;
    }
    start
}

impl Meaning<'_> {
    pub(super) fn last_condition(&mut self) -> Expr {
        self.text.history.run.last().map_or_else(|| ExprKind::Unknown.into(), |(_, condition)| condition.clone())
    }

    pub(super) fn place(&mut self, rule: Rule) {
        let Rule { opening, condition: stated, effects, granted } = rule;
        let is_otherwise = matches!(opening, Opening::Otherwise | Opening::Remaining);
        let history = &self.text.history;
        let is_ruled = |effect: &Effect| sets(effect) && history.ruled.contains(&effect.target);
        let overrides = opening == Opening::However
            && stated.is_some()
            && effects
                .iter()
                .any(|effect| is_ruled(effect) || sets(effect) && !matches!(effect.value.kind, ExprKind::Flag(_)));
        let (lead, condition, when) = if is_otherwise && !effects.is_empty() {
            let all_ruled = effects.iter().all(is_ruled);
            self.otherwise(opening, stated.clone(), all_ruled)
        } else {
            (if overrides { Lead::Except } else { Lead::None }, stated.clone(), stated.clone())
        };
        self.remember(stated, is_otherwise, lead);
        if effects.is_empty() {
            return;
        }
        if condition.is_some() {
            self.text
                .history
                .ruled
                .extend(effects.iter().filter(|effect| sets(effect)).map(|effect| effect.target.clone()));
        }
        let kind = StatementKind::Rule(RuleSyntax {
            lead,
            branches: vec![Branch { span: Span::default(), condition, effects }],
        });
        self.text.lines.push(Line { entry: self.here, kind, when, granted });
    }

    /// The first entry of the text or the context that is being read.
    pub(super) fn first_of_text(&self) -> usize {
        let order = |at: Option<usize>| at.unwrap_or(usize::MAX);
        self.entries.partition_point(|entry| order(entry.context) < order(self.entries[self.here].context))
    }

    fn remember(&mut self, condition: Option<Expr>, is_otherwise: bool, lead: Lead) {
        let history = &mut self.text.history;
        let paragraph = |entry: usize| (self.entries[entry].context, self.entries[entry].item.paragraph);
        let moved_on = history.run.last().is_some_and(|(entry, _)| paragraph(*entry) != paragraph(self.here));
        if condition.is_some() && !is_otherwise && (history.answered || moved_on) || history.run.len() > LONGEST_RUN {
            (history.run, history.answered) = (Vec::new(), false);
        }
        if lead != Lead::Else {
            history.chain = history.run.len();
        }
        history.answered |= is_otherwise;
        history.run.extend(condition.map(|condition| (self.here, condition)));
    }

    /// The lead and the condition to write, and where the rule then holds.
    fn otherwise(
        &mut self,
        opening: Opening,
        stated: Option<Expr>,
        all_ruled: bool,
    ) -> (Lead, Option<Expr>, Option<Expr>) {
        let item = &self.entries[self.here].item;
        let run = &self.text.history.run;
        let last = self.text.lines.last().and_then(|line| match &line.kind {
            StatementKind::Rule(rule)
                if rule.branches[0].condition.is_some()
                    && run.last().is_some_and(|(entry, _)| *entry == line.entry) =>
            {
                Some((line.entry, rule.lead))
            }
            _ => None,
        });
        // The items of a list under "Otherwise:" are equals, in no order.
        let is_tier = |entry: usize| {
            let says_so =
                self.entries[self.here].words.iter().any(|word| word.is(crate::reader::language::Class::Otherwise));
            item.parent.is_some() && self.entries[entry].item.parent == item.parent && !says_so && stated.is_some()
        };
        let own = |entry: usize| entry == self.here || item.named && self.entries[entry].item.id == item.id;
        let start = match run.iter().position(|(entry, _)| own(*entry) && !is_tier(*entry)) {
            Some(first) if opening == Opening::Otherwise => first
                .min(if last.is_some_and(|(_, lead)| lead == Lead::Else) { self.text.history.chain } else { first }),
            Some(first) if !all_ruled && run[first].0 == self.here => first,
            _ if !all_ruled => {
                let is_sibling = |(entry, _): &(usize, Expr)| self.entries[*entry].item.parent == item.parent;
                let is_listed = item
                    .parent
                    .is_some_and(|lead| self.entries[self.first_of_text() + lead].item.shape != Form::Heading);
                run.iter().position(is_sibling).filter(|_| is_listed).unwrap_or_else(|| related(run))
            }
            _ => 0,
        };
        let denied: Vec<&(usize, Expr)> = run[start..]
            .iter()
            .filter(|(entry, _)| {
                !is_tier(*entry) || last.is_none_or(|(_, lead)| lead == Lead::None) && opening == Opening::Remaining
            })
            .collect();
        let when =
            all([not(any(denied.iter().map(|(_, condition)| condition.clone())))].into_iter().chain(stated.clone()));
        let continued = last.filter(|(entry, _)| !is_tier(*entry)).map(|(_, lead)| lead);
        let one_list = denied.iter().all(|(entry, _)| {
            *entry == denied[0].0 || self.entries[*entry].item.parent.is_some() || self.entries[*entry].words.is_empty()
        });
        let is_chain = start >= self.text.history.chain;
        if denied.is_empty() {
            self.doubt(
                "“Otherwise” follows no condition here.".to_owned(),
                "Put it straight after the rule that it completes.",
            );
            return (Lead::Otherwise, stated.clone(), stated);
        }
        let lead = match continued {
            Some(Lead::Otherwise | Lead::Else) if all_ruled || is_chain => Lead::Else,
            _ if all_ruled => Lead::Otherwise,
            Some(Lead::None) if is_chain => Lead::Else,
            _ => Lead::None,
        };
        if lead == Lead::None && opening == Opening::Otherwise && !one_list {
            let message =
                "“Otherwise” was read as “if none of the conditions before it holds”, not only the last.".to_owned();
            self.doubt(message, "Write “In all other cases”, or join it to the last rule with a semicolon.");
        }
        (lead, if lead == Lead::None { Some(when.clone()) } else { stated }, Some(when))
    }
}
