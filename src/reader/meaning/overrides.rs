//! Finds the earlier result that an exception is about, where it has other words for it or none.

use super::fields::{Sort, only};
use super::logic::{all, any, effect, names, not, number, truth};
use super::{Effect, Expr, Line, Meaning, Remark};
use crate::model::syntax::{Branch, ExprKind, Lead, StatementKind};
use crate::reader::grammar::{Clause, Statement, clause};
use crate::reader::language::Class as C;
use crate::reader::words::{AUXILIARIES, PEOPLE, Word, Words};

/// How many statements back an exception can reach.
const REACH: usize = 8;

/// The words that carry the meaning of a result.
pub fn telling<'w>(words: &'w [Word], verb: Option<&Word>) -> Vec<&'w Word> {
    const SILENT: [C; 11] = [
        C::Determiner,
        C::Pronoun,
        C::There,
        C::Preposition,
        C::Filler,
        C::Symbol,
        C::System,
        C::Extra,
        C::Number,
        C::Free,
        C::Only,
    ];
    let is_slight =
        |word: &Word| word.is(C::Slight) && (word.is(C::Past) || verb.is_some_and(|verb| verb.stem == word.stem));
    let tells = |word: &&Word| {
        !word.is_any(&SILENT)
            && !word.is_any(&AUXILIARIES)
            && (!word.is_any(&PEOPLE) || word.is(C::Possessive))
            && !is_slight(word)
    };
    words.iter().filter(tells).collect()
}

/// Whether two words are forms of one, as "notified" and "notification" are, or its two poles.
pub fn are_akin(first: &Word, second: &Word) -> bool {
    let sense = |word: &Word| word.detail(C::Pole).or(word.detail(C::Antipole)).or(word.detail(C::Same));
    let shared = first.stem.bytes().zip(second.stem.bytes()).take_while(|(one, other)| one == other).count();
    let shorter = first.stem.len().min(second.stem.len());
    let is_derived = |word: &Word| {
        ["ment", "tion", "sion", "al", "anc", "enc", "ry", "ung"].iter().any(|end| word.stem.ends_with(end))
    };
    first.stem == second.stem
        || sense(first).is_some() && sense(first) == sense(second)
        || shared >= 3
            && shared + 1 >= shorter
            && (shared == shorter || shared > 4)
            && (is_derived(first) || is_derived(second))
}

impl Meaning<'_> {
    /// The statements of the sentences before this one, the latest first.
    pub(super) fn earlier(&self) -> impl Iterator<Item = &Line> {
        let context = self.entries[self.here].context;
        let lines = self.text.lines.iter().rev().take(REACH);
        lines.filter(move |line| self.entries[line.entry].context == context)
    }

    /// Whether the sentence says that it holds in spite of others.
    pub(super) fn insists(&self) -> bool {
        self.is_exception(self.here) || self.entries[self.here].words.has_any(&[C::Emphatic, C::Regardless, C::Waiver])
    }

    /// The result that the clause contradicts in other words, and whether those are its opposite.
    pub(super) fn contradicted(&mut self, own: &Clause, words: &[Word]) -> Option<(usize, bool)> {
        let denies = own.negated || own.body.starts(&[C::Withheld]) || self.insists();
        if !denies || self.fields.aliases.is_apart(words) || self.fields.aliases.name(words).is_some() {
            return None;
        }
        let known = self.known_flag(words);
        let set = |line: &Line| line.branch().into_iter().flat_map(|branch| branch.effects.clone()).collect::<Vec<_>>();
        let is_rule = |line: &&Line| {
            line.when.is_some() || self.insists() || line.targets().any(|name| self.fields.named(name) == known)
        };
        let results: Vec<(usize, bool)> = (self.earlier().filter(is_rule).flat_map(set))
            .filter_map(|each| {
                Some((
                    self.fields.named(&each.target)?,
                    if let ExprKind::Flag(value) = each.value.kind { value } else { return None },
                ))
            })
            .collect();
        if results.iter().any(|(at, _)| Some(*at) == known) {
            return None;
        }
        // A subject that has become the condition is no part of the result.
        let is_group =
            self.text.group.start <= own.subject.span().start && own.subject.span().end <= self.text.group.end;
        let said = telling(if is_group { &own.body } else { words }, own.body.first());
        let withholds = own.body.starts(&[C::Withheld]) && own.helpers.has(C::Be) && !own.negated;
        let said: Vec<&Word> = said.into_iter().filter(|word| !(withholds && word.is(C::Withheld))).collect();
        let is_exception = self.is_exception(self.here);
        let (at, opposite) = results.into_iter().find_map(|(at, value)| {
            let name = &self.fields[at].words[..];
            let verb = clause(name).body.first().cloned();
            let other = telling(name, verb.as_ref());
            let has = |all: &[&Word], word: &Word| all.iter().any(|each| are_akin(each, word));
            // "No refund" denies that "a refund is claimed", but not that "a refund is cancelled".
            let is_given = |verb: &Word| {
                let is_subject = |word: &&Word| word.span.start >= verb.span.start || has(&said, word);
                verb.is(C::Past)
                    && !verb.is_any(&[C::Antipole, C::Withheld, C::Brings, C::Decrease, C::Subtract])
                    && other.iter().all(is_subject)
            };
            let is_same = |verb: &Word| own.body.first().is_some_and(|own| own.stem == verb.stem);
            let covers_verb = verb.as_ref().is_none_or(|verb| verb.is(C::Slight) || has(&said, verb) || is_given(verb));
            // "Members are not charged" has no word but its verb.
            let is_bare =
                said.is_empty() && verb.as_ref().is_some_and(is_same) && own.helpers.has(C::Be) == name.has(C::Be);
            let is_within =
                said.iter().all(|word| has(&other, word)) || is_exception && other.iter().all(|word| has(&said, word));
            let poles = |all: &[&Word]| {
                all.iter().filter(|word| word.is(C::Antipole) && has(&said, word) && has(&other, word)).count()
            };
            let opposite = ((poles(&said) + poles(&other)) % 2 == 1) != (withholds && !name.has(C::Withheld));
            let contradicts = (own.negated == opposite) != value;
            ((is_bare || !said.is_empty() && !other.is_empty()) && covers_verb && is_within && contradicts)
                .then_some((at, opposite))
        })?;
        let message = format!("“{}” was taken to be about “{}”.", words.text(), self.fields[at].name);
        self.remark(Remark::Assumed(message));
        Some((self.named_by(words, at), opposite))
    }

    /// "Goes ahead without approval" denies that "approval is needed".
    pub(super) fn done_without(&mut self, own: &Clause) -> Option<Effect> {
        let (_, noun) = own.body.around(&[C::Without]).filter(|_| !own.negated)?;
        let denial =
            Clause { subject: noun.to_vec(), helpers: self.words("is"), body: self.words("needed"), negated: true };
        let (at, opposite) = self.contradicted(&denial, &denial.words())?;
        Some(effect(&self.fields[at].name, None, truth(opposite)))
    }

    /// Whether the rule is an exception though it does not say so: an emphatic one, one for some of a group, or a denial on
    /// other grounds.
    pub(super) fn overrides(&mut self, condition: Option<&Expr>, effects: &[Effect]) -> bool {
        let says_if = self.entries[self.here].words.has_any(&[C::If, C::Unless]);
        let grounds = condition.map(names).unwrap_or_default();
        let is_overridden = |branch: &Branch, own: &Effect| {
            let is_opposed =
                |other: &Effect| other.target == own.target && other.op.is_none() && other.value != own.value;
            let is_apart = branch.condition.iter().flat_map(names).all(|name| !grounds.contains(&name));
            let is_narrower = matches!(own.value.kind, ExprKind::Flag(value) if !says_if || !value && is_apart);
            branch.effects.iter().any(is_opposed) && (self.insists() || is_narrower)
        };
        let found = condition.is_some()
            && self
                .earlier()
                .filter(|line| line.entry != self.here)
                .filter_map(Line::branch)
                .any(|branch| branch.condition.is_some() && effects.iter().any(|own| is_overridden(branch, own)));
        if found {
            self.remark(Remark::Assumed("This was taken to be an exception to the rules before it.".to_owned()));
        }
        found
    }

    /// "This does not apply to members", "members are exempt": undoes the sentence before where the condition holds.
    pub(super) fn set_aside(&mut self, own: &Clause, condition: &Expr) -> Option<Vec<Effect>> {
        let is_bare = own.body.len() == 1 || own.body.ends(&[C::Norm, C::Determiner, C::Relative]);
        let is_waived =
            own.body.starts(&[C::Waiver, C::Norm]) && own.helpers.has(C::Be) && is_bare && !own.body[0].is(C::Verb);
        let is_bypassed = own.body.starts(&[C::Bypass])
            && own.body.len() <= 4
            && (own.body.ends(&[C::Norm, C::Follows]) || own.body.len() == 2 && own.body.ends(&[C::Determiner]));
        let cited = own
            .subject
            .last()
            .filter(|id| own.negated && own.body.is_just(&[C::Apply]) && self.ids.contains(id.text.as_str()));
        ((is_waived || is_bypassed) && !own.negated || cited.is_some()).then_some(())?;
        let is_meant = |entry: &super::Entry| {
            !matches!(entry.statement, Statement::Joined(_)) && cited.is_none_or(|id| id.text == entry.item.id)
        };
        let before = self.entries[..self.here].iter().rposition(is_meant)?;
        let undone = |each: &Effect| match each.value.kind {
            ExprKind::Flag(value) => Some(effect(&each.target, None, truth(!value))),
            _ => {
                let field = &self.fields[self.fields.named(&each.target)?];
                (field.sort == Sort::Number && each.op.is_none() && field.words.has(C::Charge))
                    .then(|| effect(&each.target, None, number(0)))
            }
        };
        let lines = &self.text.lines;
        let since = lines.iter().rev().take_while(|line| line.entry >= before).count();
        let rules = || {
            (lines.len() - since..lines.len()).filter(|at| lines[*at].entry == before && lines[*at].branch().is_some())
        };
        if let Some(at) = only(rules()).or_else(|| only(rules().filter(|at| lines[*at].when.is_some()))) {
            let effects: Option<Vec<Effect>> = lines[at].branch()?.effects.iter().map(undone).collect();
            return effects.or_else(|| self.narrow(at, condition));
        }
        let mut checks = Vec::new();
        for (at, relation, value) in std::mem::take(&mut self.text.bounds)
            .into_iter()
            .filter(|(entry, _)| *entry == before)
            .map(|(_, bound)| bound)
        {
            let range = &mut self.fields[at].range;
            [&mut range.low, &mut range.high].into_iter().for_each(|end| _ = end.take_if(|end| end.value == value));
            checks.push(super::logic::compare(self.subject(at).value.expr, relation, number(value)));
        }
        for line in self
            .text
            .lines
            .extract_if(.., |line| line.entry == before && matches!(line.kind, StatementKind::Require(_)))
        {
            checks.extend(if let StatementKind::Require(check) = line.kind { Some(check) } else { None });
        }
        (!checks.is_empty() || self.pass != super::Pass::Final).then_some(())?;
        self.text.remarks.push((before, Remark::Said("this holds but for the exception after it".to_owned())));
        checks.into_iter().for_each(|check| self.add(StatementKind::Require(any([condition.clone(), check]))));
        Some(Vec::new())
    }

    /// Keeps the rule of a line from where the condition holds, and asks for a test there.
    fn narrow(&mut self, at: usize, condition: &Expr) -> Option<Vec<Effect>> {
        let is_else = |line: &Line| matches!(&line.kind, StatementKind::Rule(rule) if rule.lead != Lead::None);
        (!self.text.lines[at..].iter().take(2).any(is_else)).then_some(())?;
        let line = &mut self.text.lines[at];
        let StatementKind::Rule(rule) = &mut line.kind else { return None };
        let before = line.when.take();
        line.when = Some(all(before.iter().cloned().chain([not(condition.clone())])));
        rule.branches[0].condition.clone_from(&line.when);
        self.remark(Remark::Said("this sets an earlier rule aside".to_owned()));
        self.add(StatementKind::Test(all(before.into_iter().chain([condition.clone()]))));
        Some(Vec::new())
    }
}
