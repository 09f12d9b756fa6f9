//! Checks that a sentence's reading accounts for its words, so that a part cannot be lost in silence.

use super::fields::Sort;
use super::{Expr, Line, Meaning, Remark};
use crate::model::syntax::{ExprKind, StatementKind};
use crate::reader::grammar::{Clause, Statement};
use crate::reader::language::Class as C;
use crate::reader::words::{MODALS, PEOPLE, Word, Words};
use rust_decimal::Decimal;
use rustc_hash::FxHashSet;

/// The classes that say nothing of what a word does in a rule.
const PLAIN: [C; 13] = [
    C::Plural,
    C::Past,
    C::Gerund,
    C::Possessive,
    C::Capital,
    C::Adjective,
    C::Noun,
    C::Verb,
    C::Pole,
    C::Antipole,
    C::Role,
    C::AgeGroup,
    C::Quality,
];

/// What the statements of one sentence hold.
#[derive(Default)]
struct Account {
    stems: FxHashSet<String>,
    numbers: Vec<Decimal>,
    fields: Vec<usize>,
    is_flagged: bool,
}

fn expressions(line: &Line) -> Vec<&Expr> {
    match &line.kind {
        StatementKind::Require(check) | StatementKind::Never(check) => vec![check],
        _ => line
            .branch()
            .into_iter()
            .flat_map(|branch| branch.condition.iter().chain(branch.effects.iter().map(|effect| &effect.value)))
            .collect(),
    }
}

impl Meaning<'_> {
    pub(super) fn check_accounts(&mut self) {
        for (at, account) in self.accounts().into_iter().enumerate() {
            let Statement::Rules(parts) = &self.entries[at].statement else { continue };
            if account.is_flagged || account.fields.is_empty() || self.text.read_apart.contains(&at) {
                continue;
            }
            self.here = at;
            let logics = parts.iter().flat_map(|part| part.condition.iter().chain([&part.effect]));
            let mut lost = logics.flat_map(|logic| logic.clauses()).flat_map(|clause| self.lost(clause, &account));
            let garbled = || account.fields.iter().find(|field| self.is_garbled(**field));
            if let Some(word) = lost.next() {
                let message = format!("The reading makes no use of “{}”.", word.text);
                self.doubt(message, "If it matters, state it as a condition or a result of its own.");
            } else if let Some(field) = garbled() {
                let message = format!("“{}” was read as one name, but seems to say more.", self.fields[*field].name);
                self.doubt(message, "Give each condition and each result a clause of its own: “If …, then …”.");
            }
        }
    }

    fn accounts(&self) -> Vec<Account> {
        let mut all: Vec<Account> = self.entries.iter().map(|_| Account::default()).collect();
        for line in &self.text.lines {
            let account = &mut all[line.entry];
            account.fields.extend(line.targets().filter_map(|name| self.fields.named(name)));
            for whole in expressions(line).into_iter().chain(&line.when) {
                whole.walk(&mut |part| match &part.kind {
                    ExprKind::Number(value) => account.numbers.push(*value),
                    ExprKind::Name(name) => match self.fields.named(name) {
                        Some(field) => account.fields.push(field),
                        None => account.stems.extend(self.words(name).iter().map(|word| word.stem.clone())),
                    },
                    _ => {}
                });
            }
        }
        for at in 0..self.fields.len() {
            self.fields[at].described_in.iter().for_each(|entry| all[*entry].fields.push(at));
        }
        for (entry, words) in &self.text.resolved {
            all[*entry].stems.extend(words.iter().map(|word| word.stem.clone()));
        }
        for (entry, remark) in &self.text.remarks {
            all[*entry].is_flagged |= !matches!(remark, Remark::Assumed(_) | Remark::Said(_));
        }
        for account in &mut all {
            account.fields.dedup();
            let words = account.fields.iter().flat_map(|at| &self.fields[*at].words);
            account.stems.extend(words.map(|word| word.stem.clone()));
        }
        all
    }

    /// The numbers and the qualifying words of the clause that have left no trace.
    fn lost<'w>(&self, clause: &'w Clause, account: &Account) -> Vec<&'w Word> {
        let declares = account.fields.iter().any(|at| self.fields[*at].described_in.contains(&self.here));
        let is_used = |word: &Word, value: Decimal| {
            let share = value / Decimal::ONE_HUNDRED;
            let units = account.fields.iter().filter_map(|at| self.fields[*at].unit);
            let mut forms = units.filter_map(|unit| word.unit()?.convert(value, unit));
            [value, Decimal::ONE + share, Decimal::ONE - share].iter().any(|form| account.numbers.contains(form))
                || forms.any(|form| account.numbers.contains(&form))
                || value.is_zero()
                || value == Decimal::ONE
        };
        let is_lost = |word: &&Word| match word.value {
            _ if account.stems.contains(&word.stem) || declares => false,
            Some(value) => !is_used(word, value),
            None => {
                word.is_only(&PLAIN) && (!word.is(C::Verb) || word.is(C::Gerund)) && word.span.end > word.span.start
            }
        };
        // A subject's own noun often goes without saying: "parcels over 5 kg cost 9".
        let head = clause.subject.last().filter(|head| !clause.is_noun() || head.is(C::Plural)).map(|head| head.span);
        let body = &clause.body[..clause.body.find(&[C::Timing]).unwrap_or(clause.body.len())];
        // The words before an amount's noun are its label: "a late fee of 5", "per kg of body weight".
        let is_label = |at: usize| {
            let names = |next: &Word| next.is(C::Charge) || account.stems.contains(&next.stem);
            body[at + 1..].iter().take(2).any(names) && body.has_digits()
        };
        let own = (0..body.len()).filter(|at| body[*at].is(C::Number) || !is_label(*at)).map(|at| &body[at]);
        clause.subject.iter().filter(|word| Some(word.span) != head).chain(own).filter(is_lost).collect()
    }

    /// Whether a name holds what should have been taken apart.
    fn is_garbled(&self, at: usize) -> bool {
        let (field, words) = (&self.fields[at], &self.fields[at].words[..]);
        let is_money = |word: &Word| word.value.is_some() && word.unit().is_some_and(|unit| unit.is_money());
        let dangles = words.ends(&[C::Determiner, C::Of, C::For, C::With, C::Relative, C::And, C::Or])
            && !words.ends(&[C::Anyone, C::Pronoun])
            && !words.has(C::Past)
            || words.starts(&[C::And, C::Or, C::Comma]);
        match field.sort {
            _ if dangles && !words.is_glossed() => true,
            Sort::Flag if field.assigned => {
                let subject = &words[..crate::reader::grammar::verb_at(words).unwrap_or(0)];
                subject.has(C::Relative)
                    || words.has(C::Whose)
                    || words.windows(2).any(|pair| pair.starts(&MODALS) && pair.ends(&PEOPLE) && !pair.ends(&[C::Verb]))
                    || words.is_just(&[C::Plural]) && !words.has(C::Verb)
                    || words.iter().any(is_money)
                    || words.starts(&[C::Preposition, C::Relative])
            }
            Sort::Flag => words.iter().any(is_money) || words.has_any(&[C::Or, C::But, C::Comma]),
            _ => words.starts(&[C::Must, C::Shall, C::Can, C::Have, C::Of, C::By, C::To, C::With]) && words.len() > 1,
        }
    }
}
