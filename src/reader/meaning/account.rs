//! Checks that a sentence's reading accounts for its words, so that a part cannot be lost in silence.

use super::fields::Sort;
use super::plausibility::Place;
use super::{Expr, Line, Meaning, Remark};
use crate::model::syntax::{ExprKind, Relation, StatementKind};
use crate::reader::gloss::{is_no_quantity, is_torn};
use crate::reader::grammar::{Clause, Logic, Opening, Part, Statement, threshold, verb_at};
use crate::reader::language::Class as C;
use crate::reader::typed::spelled;
use crate::reader::words::{AUXILIARIES, MODALS, PEOPLE, RELATIONS, Unit, Word, Words};
use rust_decimal::Decimal;
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

/// A name of more words than this is hardly one thing.
const LONGEST_NAME: usize = 20;
const LONGEST_QUANTITY: usize = 7;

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
pub struct Account {
    stems: FxHashSet<String>,
    numbers: Vec<Decimal>,
    pub fields: Vec<usize>,
    /// The quantities that it compares with something.
    pub limited: Vec<usize>,
    /// The fields that it compares with each other.
    pub compared: Vec<[usize; 2]>,
    /// The results that it sets, each once.
    pub set: BTreeSet<usize>,
    /// The yes/no results that it states with no condition.
    asserted: Vec<usize>,
    /// A quantity that two alternatives limit on the same side.
    repeated: Option<String>,
    is_flagged: bool,
    pub has_condition: bool,
    /// Whether it asks for a quantity to be one number.
    pub has_equality: bool,
    /// Whether it asks for a quantity to be both above a number and below a smaller one.
    pub is_impossible: bool,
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

fn repeated(options: &[Expr]) -> Option<String> {
    options.windows(2).find_map(|pair| match (&pair[0].kind, &pair[1].kind) {
        (ExprKind::Compare(first, own, one), ExprKind::Compare(second, other, two))
            if first == second
                && *first != Relation::Equal
                && own == other
                && [one, two].iter().all(|limit| matches!(limit.kind, ExprKind::Number(_))) =>
        {
            Some(own.to_string())
        }
        _ => None,
    })
}

fn exclude_each_other(pair: &[Expr]) -> bool {
    let (ExprKind::Compare(first, own, one), ExprKind::Compare(second, other, two)) = (&pair[0].kind, &pair[1].kind)
    else {
        return false;
    };
    let (ExprKind::Number(one), ExprKind::Number(two)) = (&one.kind, &two.kind) else { return false };
    let is_floor = |relation: &Relation| matches!(relation, Relation::Greater | Relation::AtLeast);
    let is_ceiling = |relation: &Relation| matches!(relation, Relation::Less | Relation::AtMost);
    own == other
        && (is_floor(first) && is_ceiling(second) && one > two || is_ceiling(first) && is_floor(second) && one < two)
}

/// Whether a second auxiliary follows the first with no word that opens a clause for it.
fn has_two_clauses(words: &[Word]) -> bool {
    const OPENERS: [C; 7] = [C::Relative, C::Reporting, C::Timing, C::To, C::Pronoun, C::Joiner, C::As];
    let is_finite = |word: &Word| word.is_any(&AUXILIARIES) && !["be", "been", "being"].contains(&word.gloss());
    let mut runs = words.split(|word| word.is_any(&OPENERS) || word.is_any(&RELATIONS));
    !words.is_glossed()
        && runs.next().is_some_and(|run| run.iter().filter(|word| is_finite(word) && word.is(C::Be)).count() > 1)
}

/// "If the applicant is under 18, consent is required, otherwise the sign-up is rejected".
fn refuses_either_way(demand: &Part, next: &Part) -> bool {
    let is_refusal =
        next.opening == Opening::Otherwise && next.condition.is_none() && next.effect_words.has(C::Refused);
    let asks_for = demand.effect_words.has_any(&[C::Must, C::Presence]) && !demand.effect_words.has(C::System);
    demand.condition.is_some() && asks_for && is_refusal
}

impl<'a> Meaning<'a> {
    pub(super) fn check_accounts(&mut self) {
        let is_charge = |at: &usize| {
            self.fields[*at].sort == Sort::Number
                && self.fields[*at].assigned
                && self.fields[*at].words.has_any(&[C::Price, C::Rated])
        };
        let charge = (0..self.fields.len()).find(is_charge);
        let accounts = self.accounts();
        let mut setters = vec![0_usize; self.fields.len()];
        accounts.iter().flat_map(|account| &account.set).for_each(|field| setters[*field] += 1);
        let mut first = vec![0; self.fields.len()];
        for (at, account) in accounts.iter().enumerate().rev() {
            account.fields.iter().for_each(|field| first[*field] = at);
        }
        for (at, account) in accounts.iter().enumerate() {
            let Statement::Rules(parts) = &self.entries[at].statement else { continue };
            // A default that quotes its result is read as written.
            let is_quoted = self.entries[at].words.starts(&[C::Default]) && self.entries[at].words.has(C::Quoted);
            if account.is_flagged || is_quoted || account.fields.is_empty() || self.text.read_apart.contains(&at) {
                continue;
            }
            self.here = at;
            let logics = parts.iter().flat_map(|part| part.condition.iter().chain([&part.effect]));
            let mut lost = logics.flat_map(|logic| logic.clauses()).flat_map(|clause| self.lost(clause, account));
            let garbled = || account.fields.iter().find(|field| self.is_garbled(**field));
            if let Some(word) = lost.next().or_else(|| self.lost_condition(account)).or_else(|| self.lost_noun(account))
            {
                let message = format!("The reading makes no use of “{}”.", word.text);
                self.doubt(message, "If it matters, state it as a condition or a result of its own.");
            } else if let Some((field, charge)) =
                account.fields.iter().find(|field| self.is_about_paying(**field)).zip(charge)
            {
                let (name, charge) = (&self.fields[*field].name, &self.fields[charge].name);
                let message = format!("“{name}” was read as a yes or no of its own, and does not change “{charge}”.");
                self.doubt(message, format!("If it should, write “{charge} is 0”."));
            } else if let Some(remark) =
                self.implausible(&Place { own: account, earlier: &accounts[..at], setters: &setters, first: &first })
            {
                self.remark(remark);
            } else if let Some(field) = account.asserted.iter().find(|field| self.hides_a_rule(**field)) {
                let message = format!(
                    "“{}” was read as one statement to check, with no condition or input.",
                    self.fields[*field].name
                );
                self.doubt(message, "If it depends on something, write “If …, then …”. If not, write it with “shall”.");
            } else if let Some(noun) =
                parts.iter().filter_map(|part| part.condition.as_ref()).find_map(|logic| self.stray_noun(logic))
            {
                let message = format!("“{}” was read as a condition by itself.", noun.text());
                self.doubt(message, "Give each condition a verb of its own.");
            } else if parts.windows(2).any(|pair| refuses_either_way(&pair[0], &pair[1])) {
                let message = "“Otherwise” was read as: where the condition does not hold. It can also mean: where the demand is not met.";
                self.doubt(message.to_owned(), "Say when it is refused: “If … and not …, it is rejected.”");
            } else if let Some(name) = &account.repeated {
                let message = format!("Both limits were taken to be about “{name}”, so one of them adds nothing.");
                self.doubt(message, "Name the quantity for each limit.");
            } else if let Some(field) =
                garbled().or_else(|| account.fields.iter().find(|field| self.hides_a_figure(**field, account)))
            {
                let message = format!("“{}” was read as one name, but seems to say more.", self.fields[*field].name);
                self.doubt(message, "Give each condition and each result a clause of its own: “If …, then …”.");
            }
        }
    }

    fn accounts(&self) -> Vec<Account> {
        let mut all: Vec<Account> = self.entries.iter().map(|_| Account::default()).collect();
        for line in &self.text.lines {
            let account = &mut all[line.entry];
            account.set.extend(line.targets().filter_map(|name| self.fields.named(name)));
            account.fields.extend(line.targets().filter_map(|name| self.fields.named(name)));
            if line.when.is_none() && line.branch().is_some_and(|branch| branch.condition.is_none()) {
                let set = line.targets().filter_map(|name| self.fields.named(name));
                account
                    .asserted
                    .extend(set.filter(|at| self.fields[*at].sort == Sort::Flag && !self.fields[*at].is_term));
            }
            account.has_condition |= line.when.is_some() || line.branch().is_none_or(|it| it.condition.is_some());
            let is_glossed = self.entries[line.entry].words.is_glossed();
            let stated = match &line.kind {
                StatementKind::Require(check) => Some(&check.kind),
                _ => line.branch().and_then(|branch| branch.condition.as_ref()).map(|condition| &condition.kind),
            };
            if let Some(ExprKind::Or(options) | ExprKind::And(options)) =
                stated.filter(|kind| is_glossed || matches!(kind, ExprKind::Or(_)))
            {
                account.repeated = account.repeated.take().or_else(|| repeated(options));
            }
            for whole in expressions(line).into_iter().chain(&line.when) {
                let is_stated = line.when.as_ref().is_none_or(|when| !std::ptr::eq(when, whole));
                whole.walk(&mut |part| match &part.kind {
                    ExprKind::Number(value) => account.numbers.push(*value),
                    ExprKind::And(parts) if is_stated => {
                        account.is_impossible |= parts.windows(2).any(exclude_each_other)
                    }
                    ExprKind::Compare(relation, left, right) if is_stated => {
                        let field = |side: &Expr| match &side.kind {
                            ExprKind::Name(name) => {
                                self.fields.named(name).filter(|at| self.fields[*at].sort == Sort::Number)
                            }
                            _ => None,
                        };
                        account.has_equality |= *relation == Relation::Equal && field(left).is_some();
                        account.limited.extend(field(left));
                        account.compared.extend(field(left).zip(field(right)).map(<[usize; 2]>::from));
                    }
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
        for pair in self.text.bounds.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            let ((field, relation, value), other) = (pair[0].1, pair[1].1);
            if (field, relation) == (other.0, other.1) && value != other.2 {
                all[pair[0].0].repeated = Some(self.fields[field].name.clone());
            }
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

    /// A word that the form of its own language puts into a condition, where the reading has none.
    fn lost_condition(&self, account: &Account) -> Option<&'a Word> {
        let words: &'a [Word] = &self.entries[self.here].words;
        let meant = &words[..words.find(&[C::Reason, C::Regardless, C::Example]).unwrap_or(words.len())];
        let is_lost = |word: &&Word| {
            word.origin.as_ref().is_some_and(|origin| origin.is_conditional) && !account.stems.contains(&word.stem)
        };
        meant.iter().find(is_lost).filter(|_| !account.has_condition && !account.set.is_empty())
    }

    /// What a number counts, where that is another field or the reading has a quantity that it cannot be: "at most 3 rents".
    fn lost_noun(&self, account: &Account) -> Option<&'a Word> {
        let words: &'a [Word] = &self.entries[self.here].words;
        let is_lost = |three: &&[Word]| {
            let noun = &three[2];
            let is_field = || self.fields.with_stem(&noun.stem).any(|at| self.fields[at].words.ends(&[C::Charge]));
            let is_counted = noun.is(C::Plural) && is_field() && !noun.is(C::Pay)
                || noun.is_only(&[]) && !noun.text.is_empty() && three[1].value == Some(Decimal::ONE);
            three[0].is_any(&RELATIONS)
                && three[1].is(C::Number)
                && !three[1].is(C::Unit)
                && is_counted
                && !account.stems.contains(&noun.stem)
        };
        words.windows(3).find(is_lost).map(|three| &three[2])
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
            _ if account.stems.contains(&word.stem) || word.text.contains(' ') && word.value.is_none() => false,
            None if declares => {
                word.unit().is_some_and(|unit| unit.dimension == "length")
                    && account.fields.iter().all(|at| self.fields[*at].sort == Sort::Number)
            }
            _ if declares => false,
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

    /// Whether the sentence says "however" of one before it.
    pub(super) fn is_exception(&self, at: usize) -> bool {
        let words = &self.entries[at].words;
        let is_set_off = |three: &[Word]| three[0].is(C::Comma) && three[1].is(C::However) && three[2].is(C::Comma);
        at > 0
            && (words.starts(&[C::However]) && !words.starts(&[C::Regardless])
                || words.windows(3).any(is_set_off)
                || words.trimmed().ends(&[C::Instead]) && words.has_digits() && !words.has(C::If))
    }

    /// "The copy" in "if the copy and the original differ", which has lost its verb.
    fn stray_noun<'l>(&self, condition: &'l Logic) -> Option<&'l [Word]> {
        let Logic::All(parts) = condition else { return None };
        parts.windows(2).find_map(|pair| match pair {
            [Logic::Clause(first), Logic::Clause(next)] if first.is_noun() && !next.is_noun() => {
                let is_definite =
                    first.subject.starts(&[C::Determiner]) && !first.subject.starts(&[C::Indefinite, C::Each, C::Some]);
                let is_apart =
                    first.subject.span().end < next.subject.span().start && self.known_flag(&first.subject).is_some();
                (is_definite && is_apart).then_some(&first.subject[..])
            }
            _ => None,
        })
    }

    /// Whether a plain statement has the marks of a rule or of a field: a limit, a list of values, or a cause as its subject.
    fn hides_a_rule(&self, at: usize) -> bool {
        let words = &self.fields[at].words[..];
        let (subject, rest) = words.split_at(verb_at(words).unwrap_or(0));
        let is_caused = subject.starts(&[C::Some, C::Gerund, C::Number, C::Indefinite])
            && !subject.ends(&PEOPLE)
            && rest.starts(&[C::Verb])
            && rest.is_at(1, &[C::Determiner]);
        let is_narrowed = subject
            .iter()
            .skip(1)
            .any(|word| word.is_any(&[C::With, C::Without, C::Number, C::Or]) || word.is_any(&RELATIONS));
        let is_limited = rest.has_any(&[C::Between, C::Outside]) && rest.has_digits()
            || rest.has(C::Without) && rest.has_any(&[C::Pole, C::Antipole, C::Can])
            || rest.has_digits() && rest.has(C::Timing);
        let picks = |three: &[Word]| three[1].is(C::Past) && (three[2].is(C::Preposition) || three[0].is(C::Plural));
        let is_picked = subject.windows(3).any(picks) && !subject.starts(&[C::Determiner]);
        // "After three failures", "at level 20", "more than four times", "20-60 mm".
        let is_counted = rest.windows(3).any(|three| {
            let is_count = |word: &Word| word.is(C::Number) && !word.is(C::Unit);
            three[0].is(C::Timing) && is_count(&three[1])
                || three[0].gloss() == "at" && three[1].is(C::Quantity) && is_count(&three[2])
                || three[0].is_any(&RELATIONS) && is_count(&three[1]) && three[2].is(C::Times)
                || is_count(&three[0]) && three[1].is(C::To) && three[2].is(C::Number)
        });
        let is_listed = rest.has(C::Or) && rest.has(C::Comma);
        is_caused
            || is_picked
            || is_counted
            || words.has(C::Colon) && !words.ends(&[C::Number, C::Quoted])
            || rest.windows(2).any(|pair| pair[0].is(C::Only) && pair[1].is_any(&[C::Preposition, C::If]))
            || is_narrowed
            || rest.has_any(&[C::OrMore, C::OrLess])
            || is_listed
            || is_limited && !rest.has(C::Shall)
    }

    /// Whether a yes/no result says that something is paid or free, and names no charge of its own.
    fn is_about_paying(&self, at: usize) -> bool {
        let (field, words) = (&self.fields[at], &self.fields[at].words[..]);
        let is_due = words.ends(&[C::Pay]) && !words.ends(&[C::Gerund])
            || words.ends(&[C::Free]) && !words.has(C::Past)
            || words.ends(&[C::Get]) && !words.ends(&[C::Past]);
        let is_extreme = words.has_any(&[C::Maximum, C::Minimum]) && !self.mentioned_results(words).is_empty()
            || words.has_any(&[C::Reduction, C::Surcharge]) && words.has_digits();
        field.sort == Sort::Flag
            && field.assigned
            && (is_extreme || is_due && !words.has_any(&[C::Charge, C::Waiver, C::Thing]))
    }

    /// Whether a name holds a figure or a calculation that tests should work with, or is too tangled to name a quantity.
    fn hides_a_figure(&self, at: usize, account: &Account) -> bool {
        let (field, words) = (&self.fields[at], &self.fields[at].words[..]);
        let is_quantity = |word: &Word| word.value.is_some() && word.is(C::Unit);
        let is_operator = |word: &Word| {
            word.is_any(&[C::Plus, C::Minus, C::Divided, C::Sum, C::Average])
                && !word.is_any(&[C::Symbol, C::Fewer, C::Capital])
        };
        let takes_share = words.windows(2).any(|pair| pair[1].is(C::Of) && pair[0].unit() == Some(Unit::PERCENT));
        let has_numbers = !self.text.results.is_empty();
        // "For 15 consecutive minutes", "on three days", "before age 65".
        let is_count = |at: usize| {
            let is_counted = words[at + 1..].iter().take(2).any(|noun| noun.is(C::Unit) && noun.is(C::Plural));
            words[at].value.is_some_and(|value| value > Decimal::ONE)
                && (is_counted || words[..at].ends(&[C::Countable]))
        };
        let narrows =
            words.find(&[C::Relative]).is_some_and(|at| threshold(&words[at..]).is_some()) && !words.has(C::Reporting);
        let is_timed = words
            .windows(2)
            .any(|pair| pair[0].is(C::Between) && pair[1].value.is_none() && spelled(&pair[1].text).is_some());
        match field.sort {
            _ if !field.assigned && !field.declared && (0..words.len()).any(is_count) => true,
            Sort::Number if !field.assigned && !field.declared && words.iter().any(is_quantity) => true,
            Sort::Flag if field.assigned && (narrows || is_timed) => true,
            _ if words.is_glossed() || field.declared && field.sort != Sort::Number => false,
            Sort::Flag if account.asserted.contains(&at) => {
                let is_sized =
                    |word: &Word| ["-digit", "-character", "-letter"].iter().any(|end| word.text.ends_with(end));
                words.iter().any(|word| {
                    is_operator(word) || is_sized(word) || word.value.is_none() && self.ids.contains(word.text.as_str())
                }) || takes_share
                    || words.has(C::Comparing) && words.has_digits()
                    || words.windows(2).any(|pair| is_quantity(&pair[0]) && pair[1].is(C::Timing))
            }
            Sort::Flag if field.assigned => {
                has_numbers
                    && (takes_share || words.dropping(&[C::Factor]).has(C::Factor) || words.iter().any(is_operator))
            }
            Sort::Flag => {
                let is_timed = |word: &Word| {
                    word.value.is_none()
                        && word.text.starts_with(|first: char| first.is_ascii_digit())
                        && spelled(&word.text).is_some()
                };
                let compares = |word: &Word| {
                    word.text.ends_with("than") && !word.is_any(&[C::Qualitative, C::Unequal, C::InsteadOf])
                };
                words.iter().any(|word| {
                    is_quantity(word) || is_timed(word) || compares(word) || ["shall", "should"].contains(&word.gloss())
                })
            }
            Sort::Number => {
                let is_clause = words.has(C::Be) && words.has(C::Of) && words.has(C::Indefinite)
                    || words.has_any(&[C::Open, C::Filler, C::Relative]) && !words.ends(&[C::Close]);
                !field.assigned && (words.len() > LONGEST_QUANTITY || is_clause || words.iter().any(is_quantity))
            }
            _ => false,
        }
    }

    /// Whether a name holds what should have been taken apart.
    fn is_garbled(&self, at: usize) -> bool {
        let (field, words) = (&self.fields[at], &self.fields[at].words[..]);
        let is_money = |word: &Word| word.value.is_some() && word.unit().is_some_and(|unit| unit.is_money());
        let dangles = words.ends(&[C::Determiner, C::Of, C::For, C::With, C::Without, C::Relative, C::And, C::Or])
            && !words.ends(&[C::Anyone, C::Pronoun])
            && !words.has(C::Past)
            || words.starts(&[C::And, C::Or, C::Comma, C::OrMore, C::OrLess])
            || words.ends(&[C::OrMore, C::OrLess]) && !words.has_digits()
            || words.ends(&RELATIONS) && !words.ends(&[C::Preposition, C::Comparing]);
        let is_stated =
            field.assigned && !field.is_term && !self.entries[self.here].words.has_any(&[C::True, C::False]);
        let is_result_named = |other: usize| {
            let other = &self.fields[other];
            other.sort == Sort::Number
                && other.assigned
                && other.words.last().is_some_and(|head| head.text == words[0].text)
        };
        let count = |class| words.iter().filter(|word| word.is(class)).count();
        match field.sort {
            _ if words.len() > LONGEST_NAME * (1 + usize::from(field.assigned && words.has(C::Shall)))
                || count(C::Open) != count(C::Close) =>
            {
                true
            }
            _ if dangles && !words.is_glossed() || words.is_just(&RELATIONS) && !words.has(C::Preposition) => true,
            Sort::Flag if (is_stated || !field.assigned) && is_torn(words, is_stated) => true,
            Sort::Number if field.assigned && is_no_quantity(words) => true,
            Sort::Flag if field.assigned => {
                let verb = verb_at(words);
                let subject = &words[..verb.unwrap_or(0)];
                let is_time = |word: &Word| word.value.is_some() && word.unit().is_some_and(|unit| unit.is_time());
                let is_fragment = words.first().is_some_and(is_time) && words.is_at(1, &[C::Timing, C::Must, C::Shall])
                    || !words.is_glossed()
                        && (words.starts(&[C::Outside, C::Be, C::As, C::Shall])
                            && !words.starts(&[C::Finite, C::Thing])
                            || words[0].text == "so"
                            || words.starts(&[C::Indefinite])
                                && verb.is_none()
                                && self.entries[self.here].words.has(C::And)
                            || verb.is_none()
                                && words.ends(&[C::Number])
                                && !words.starts(&[C::Verb, C::Get])
                                && words.len() > 2
                            || subject.iter().any(|word| word.text.ends_with(" than"))
                                && !words.starts(&[C::Only, C::Verb]));
                is_fragment
                    || subject.has(C::Relative)
                    || verb.is_none() && words.starts(&[C::Determiner]) && words.has(C::Relative)
                    || words.has(C::Whose)
                    || words.has(C::Comma) && words.has(C::Or) && !words.has(C::Number) && !words.has(C::Shall)
                    || words.starts(&[C::Each]) && words.len() == 2
                    || words.windows(2).any(|pair| pair.starts(&MODALS) && pair.ends(&PEOPLE) && !pair.ends(&[C::Verb]))
                    || words.is_just(&[C::Plural]) && !words.has(C::Verb)
                    || words.iter().any(is_money) && self.price().is_some()
                    || words.starts(&[C::Preposition, C::Relative])
            }
            Sort::Flag => {
                words.starts(&[C::Relative]) && !words.starts(&[C::Determiner])
                    || words.iter().any(is_money)
                    || words.has_any(&[C::Or, C::But, C::Comma])
                    || words.is_just(&[C::No])
                    || words.starts(&[C::KeptIf])
                        && words.starts(&[C::Preposition])
                        && verb_at(words).is_some()
                        && self.entries[self.here].words.has_digits()
                    || words.len() == 1 && !field.declared && self.fields.with_stem(&words[0].stem).any(is_result_named)
                    || words.windows(3).any(|three| {
                        three[0].is_any(&[C::AtLeast, C::AtMost])
                            && !three[0].is(C::Preposition)
                            && three[2].is(C::Unit)
                    })
                    || has_two_clauses(words)
                    || words.has_digits() && threshold(words).is_some()
                    || words.windows(2).any(|pair| pair[0].is(C::Timing) && spelled(&pair[1].text).is_some())
            }
            Sort::Number
                if words.len() == 1
                    && !field.declared
                    && words[0].is(C::Verb)
                    && words[0].is_only(&[C::Verb, C::Plural, C::Supply, C::Measure]) =>
            {
                true
            }
            _ => {
                words.starts(&[C::Must, C::Shall, C::Can, C::Have, C::Of, C::By, C::To, C::With, C::For, C::Per])
                    && words.len() > 1
            }
        }
    }
}
