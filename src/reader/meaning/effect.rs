//! One part of a sentence: decides what each of its effects is, and writes the statements.

use super::description::description;
use super::fields::Sort;
use super::logic::{all, any, effect, is_unknown, names, not, not_if, truth};
use super::moments::Dated;
use super::priority::Rule;
use super::{Effect, Expr, Line, Meaning, Pass, Remark};
use crate::model::syntax::{ExprKind, StatementKind};
use crate::reader::grammar::{Change, Clause, Logic, Opening, Part, Statement, action, clause, is_entity};
use crate::reader::language::Class as C;
use crate::reader::words::{PEOPLE, RELATIONS, Word, Words};
use crate::text::Span;

/// How many sentences on each side are searched for the step that a sentence refers to.
const NEAR: usize = 30;

/// What the effects of one part come to.
#[derive(Default)]
struct Sum {
    effects: Vec<Effect>,
    /// What must hold where the part's condition does.
    checks: Vec<Expr>,
    granted: bool,
}

impl Meaning<'_> {
    pub(super) fn part(&mut self, part: &Part) {
        if self.pass == Pass::Declarations {
            return self.declarations(part);
        }
        if self.only_enforces(part) {
            return;
        }
        match self
            .withheld_elsewhere(part)
            .or_else(|| self.by_time(part))
            .or_else(|| self.by_window(part))
            .map(|part| vec![part])
            .or_else(|| self.by_agent(part))
        {
            Some(parts) => parts.iter().for_each(|part| self.plain_part(part)),
            None => self.plain_part(part),
        }
    }

    /// In "… must …, otherwise it is rejected", the demand has said it all.
    fn only_enforces(&self, part: &Part) -> bool {
        let demands = |line: &Line| line.entry == self.here && matches!(line.kind, StatementKind::Require(_));
        let Statement::Rules(parts) = &self.entries[self.here].statement else { return false };
        part.opening == Opening::Otherwise
            && parts.iter().all(|part| part.condition.is_none())
            && matches!(&part.effect, Logic::Clause(clause) if clause.body.is_just(&[C::Refused]))
            && self.text.lines.last().is_some_and(demands)
    }

    fn plain_part(&mut self, part: &Part) {
        self.text.causes.clear();
        let stated = part.condition.iter().flat_map(Logic::clauses).flat_map(Clause::words).collect::<Vec<_>>();
        let spans = stated.iter().map(|word| word.span).filter(|span| span.start < span.end);
        self.text.group =
            spans.reduce(|all, one| Span::new(all.start.min(one.start), all.end.max(one.end))).unwrap_or_default();
        let in_sentence = self.text.lines.last().is_some_and(|line| line.entry == self.here);
        let earlier = std::mem::take(&mut self.text.result_subject);
        // In "a year is a leap year if it ...", the effect comes first and says what "it" is.
        let first = |logic: &Logic| logic.clauses().first().map(|clause| clause.subject.clone()).unwrap_or_default();
        let (topic, asked) = (first(&part.effect), part.condition.as_ref().map(first).unwrap_or_default());
        let effect_leads = !topic.is_empty() && topic.span().start < asked.span().start;
        let is_number = |words: &[Word]| !self.fields.meant_by(words, &|field| field.sort == Sort::Number).is_empty();
        let keeps_quantity = !is_entity(&topic)
            && !is_number(&topic)
            && is_number(&self.text.subject)
            && part.effect_words.ends(&[C::Pole, C::Antipole]);
        if effect_leads && !topic.has_any(&[C::Pronoun, C::There]) && !in_sentence && !keeps_quantity {
            self.mention(&self.operand_of(&part.effect).unwrap_or_else(|| topic.clone()));
            part.effect.clauses().into_iter().take(1).for_each(|clause| self.mention_object(clause));
        }
        let stated = part.condition.as_ref().map(|logic| {
            if part.necessary || self.is_one_of_kinds(logic) {
                self.setting_apart(logic)
            } else {
                self.condition(logic)
            }
        });
        // A pronoun between two conditions points back.
        let before = part
            .condition
            .iter()
            .flat_map(Logic::clauses)
            .filter(|clause| !clause.subject.is_empty() && clause.subject.span().end <= topic.span().start);
        if let Some(clause) = before
            .max_by_key(|clause| clause.subject.span().start)
            .filter(|_| topic.is_just(&[C::Pronoun]) && topic.span().end < self.text.group.end)
            && !clause.subject.is_just(&[C::Pronoun])
        {
            self.mention(&clause.subject);
            self.mention_object(clause);
        }
        let resumed = (part.opening == Opening::Same).then(|| self.last_condition());
        let condition = Some(all(resumed.into_iter().chain(stated).chain(self.not_refused(part))))
            .filter(|condition| *condition != truth(true));
        if part.opening != Opening::Plain || in_sentence || effect_leads || condition.is_none() {
            self.text.result_subject = earlier;
        }
        let conditional = condition.is_some() || matches!(part.opening, Opening::Otherwise | Opening::Remaining);
        if !conditional && self.list_of_values(part).or_else(|| self.offered_values(part)).is_some() {
            return;
        }
        let mut sum = Sum::default();
        let (remarks, lines) = (self.text.remarks.len(), self.text.lines.len());
        self.effects(part, condition.as_ref(), conditional, &mut sum);
        let is_void = sum.effects.is_empty() && sum.checks.is_empty() && self.text.lines.len() == lines;
        if conditional && is_void && self.text.remarks.len() == remarks {
            self.give_up(&part.effect_words, &part.effect_words, condition.as_ref());
        }
        for check in sum.checks.into_iter().filter(|check| !is_unknown(check)) {
            let unless = condition.clone().map(|condition| not_if(!part.necessary, condition));
            let whole = match check.kind {
                ExprKind::Flag(accepted) => condition.clone().map(|condition| not_if(!accepted, condition)),
                _ if part.necessary => Some(any([not(check)].into_iter().chain(unless))),
                _ => Some(any(unless.into_iter().chain([check]))),
            };
            whole
                .into_iter()
                .filter(|whole| !is_unknown(whole))
                .for_each(|whole| self.add(StatementKind::Require(whole)));
        }
        self.rule(part, condition, sum.effects, sum.granted);
    }

    /// "3 weeks for books and 1 for DVDs": among several, even the commonest thing is a kind.
    fn is_one_of_kinds(&self, condition: &Logic) -> bool {
        let is_kind = |logic: &Logic| matches!(logic, Logic::Clause(it) if it.is_noun() && !it.subject.ends(&PEOPLE));
        let Statement::Rules(parts) = &self.entries[self.here].statement else { return false };
        is_kind(condition) && parts.len() > 1 && parts.iter().all(|part| part.condition.as_ref().is_some_and(is_kind))
    }

    /// "Any other accepted parcel" leaves out those that an earlier rule rejects.
    fn not_refused(&self, part: &Part) -> Option<Expr> {
        let words = &self.entries[self.here].words;
        let narrows = |three: &&[Word]| three[0].is(C::Other) && three[1].is(C::Accepted) && is_entity(&three[2..]);
        let noun = &words.windows(3).find(narrows).filter(|_| part.opening == Opening::Remaining)?[2..];
        let at = self.known_flag(&[noun, &self.words("is rejected")].concat())?;
        self.fields[at].assigned.then(|| not_if(self.fields[at].key.opposite, self.name(at)))
    }

    fn declarations(&mut self, part: &Part) {
        if part.condition.is_some()
            || part.opening != Opening::Plain
            || self.list_of_values(part).is_some()
            || matches!(part.effect, Logic::Any(_))
        {
            return;
        }
        for clause in part.effect.clauses() {
            if clause.helpers.has(C::Maybe) {
                self.presence(clause);
            } else if let Some(found) = description(clause).filter(|found| {
                Self::is_firm(found, part) && !clause.subject.has(C::Pronoun) && self.is_about_a_field(clause)
            }) {
                self.describe(clause, &found, false);
            }
        }
    }

    /// "Only if" says when a yes/no effect does not happen.
    fn rule(&mut self, part: &Part, condition: Option<Expr>, mut effects: Vec<Effect>, granted: bool) {
        let denial = |each: &Effect| {
            if let ExprKind::Flag(value) = each.value.kind {
                Some(effect(&each.target, None, truth(!value)))
            } else {
                None
            }
        };
        let denials = effects
            .iter()
            .map(denial)
            .collect::<Option<Vec<_>>>()
            .filter(|_| part.necessary && matches!(part.opening, Opening::Plain | Opening::However));
        match (denials, condition) {
            (Some(denials), Some(condition)) => self.place(Rule {
                opening: Opening::However,
                condition: Some(not(condition)),
                effects: denials,
                granted,
            }),
            (_, condition) => {
                fold_caps(&mut effects);
                let clashes = |pair: &&[Effect]| {
                    pair[0].target == pair[1].target && pair[1].op.is_none() && pair[0].value != pair[1].value
                };
                if let Some(pair) = effects
                    .windows(2)
                    .find(clashes)
                    .filter(|pair| !names(&pair[1].value).contains(&pair[1].target.as_str()))
                {
                    let message = format!("This gives “{}” several values at once.", pair[0].target);
                    self.distrust(message, "Give each value its own condition: “If …, ….”");
                }
                let overrides = part.opening == Opening::Plain && self.overrides(condition.as_ref(), &effects);
                let opening = if overrides { Opening::However } else { part.opening };
                self.place(Rule { opening, condition, effects, granted: granted || part.necessary });
            }
        }
    }

    fn effects(&mut self, part: &Part, condition: Option<&Expr>, conditional: bool, sum: &mut Sum) {
        let (clauses, has_alternatives) = (part.effect.clauses(), part.effect.has_alternatives());
        let obliges = clauses.iter().all(|clause| {
            description(clause).is_some()
                || clause.helpers.has(C::Must) && clause.body.len() <= 2 && clause.helpers.has(C::Be)
        });
        if has_alternatives && part.effect_words.has(C::Cap) {
            return self.give_up(&part.effect_words, &part.effect_words, condition);
        }
        if has_alternatives
            && (obliges || clauses.iter().any(|clause| description(clause).is_some() && clause.body.has_digits()))
        {
            return sum.checks.push(self.condition(&part.effect));
        }
        let whole = clause(&part.effect_words);
        for each in if has_alternatives { vec![&whole] } else { clauses } {
            let each = &self.with_antecedent(each, true);
            let remarks = self.text.remarks.len();
            if let Some(undone) = condition.and_then(|condition| self.set_aside(each, condition)) {
                sum.effects.extend(undone);
                self.remark(Remark::Implied);
            } else if each.body.is_just(&[C::Norm]) && each.body[0].text.contains(' ') {
                self.give_up(&self.entries[self.here].words, &[], condition);
            } else if condition.is_some_and(|condition| self.substitute(each, condition).is_some()) {
                self.remark(Remark::Implied);
            } else if self.effect(each, conditional, sum).is_none() {
                self.text.remarks.truncate(remarks);
                if let Some(check) = self.plain_limit(each, conditional) {
                    sum.checks.push(check);
                } else if let Some(made) = self.plain_effect(each, conditional) {
                    sum.effects.push(made);
                } else {
                    self.give_up(&each.words(), &each.words(), condition);
                }
            }
            if !each.subject.is_empty() && !each.subject.is_just(&[C::There]) {
                self.text.result_subject.clone_from(&each.subject);
                if each.subject.ends(&[C::Plural]) && self.text.owner_in != self.here
                    || each.subject.ends(&PEOPLE) && conditional
                {
                    self.text.owner = each.subject.skipping(&[C::Each]).to_vec();
                }
            }
        }
    }

    /// Whether the subject can be a quantity: "the system shall respond within 2 seconds" limits no field.
    fn is_about_a_field(&self, clause: &Clause) -> bool {
        !clause.subject.ends(&[C::System, C::There]) && !clause.subject.has(C::Relative) && clause.subject.len() <= 8
    }

    fn effect(&mut self, clause: &Clause, conditional: bool, sum: &mut Sum) -> Option<()> {
        if self.states_order(clause) {
            self.remark(Remark::Implied);
            return Some(());
        }
        if let Some(accepted) = self.verdict(clause) {
            if conditional {
                sum.checks.push(truth(accepted))
            } else {
                (!clause.words().has_digits()).then(|| self.remark(Remark::Implied))?
            }
            return Some(());
        }
        if !conditional && self.presence(clause).is_some() {
            return Some(());
        }
        if let Some(dated) = self.dated_effect(clause, conditional) {
            match dated {
                Dated::Limited => {}
                Dated::Checked(check) => sum.checks.push(check),
                Dated::Set(effect) => sum.effects.push(effect),
            }
            return Some(());
        }
        let limit = self.as_limit(clause, conditional).or_else(|| self.as_display(clause));
        let clause = limit.as_ref().unwrap_or(clause);
        // "If …, the speed is limited to 8 km/h" is what the product does, and no rule for its input.
        let is_held = conditional
            && clause.body.starts(&[C::Cap])
            && clause.body.starts(&[C::Past])
            && self.fields.meant_by(&clause.subject, &|field| field.declared || field.assigned).is_empty()
            && !clause.subject.ends(&[C::Charge, C::Price, C::Plural]);
        if is_held {
            sum.effects.push(self.flag_effect(clause)?);
            return Some(());
        }
        if let Some(found) =
            description(clause).filter(|found| self.is_about_a_field(clause) && self.is_numeric(&clause.subject, found))
        {
            let demands = self.describe(clause, &found, conditional)?;
            sum.checks.extend(demands.checks);
            sum.effects.extend(demands.caps);
            return Some(());
        }
        let quoted = self.exactly_named(clause);
        if let Some(found) = action(clause).filter(|found| !quoted && self.changes_number(found, clause)) {
            sum.effects.push(self.number_effect(&found, clause, &mut sum.granted)?);
            // Where there is no charge, it is also untrue that "a charge applies".
            let denied =
                (found.change == Change::Cancel && clause.negated).then(|| self.contradicted(clause, &clause.words()));
            sum.effects
                .extend(denied.flatten().map(|(at, opposite)| effect(&self.fields[at].name, None, truth(opposite))));
        } else if self.is_precondition(clause) && !(conditional && clause.body.starts(&[C::Assent])) {
            let helpers = [self.words("does"), clause.helpers.without(&[C::Must, C::Can])].concat();
            sum.checks.push(self.condition(&Logic::Clause(Clause { helpers, ..clause.clone() })));
        } else if let Some(made) = self.choice_effect(clause) {
            sum.effects.push(made);
        } else if self.hides_a_calculation(clause) || self.hides_a_denial(clause) {
            return None;
        } else if let Some(check) = self.plain_limit(clause, conditional) {
            sum.checks.push(check);
        } else if conditional || self.is_requirement(clause) || self.is_plain_statement(clause) {
            let is_limit = |pair: &[Word]| {
                pair.starts(&RELATIONS) && pair.ends(&[C::Number]) && pair[1].unit().is_none_or(|unit| !unit.is_time())
            };
            let is_threshold =
                |pair: &[Word]| pair.ends(&[C::Number]) && pair.starts(&RELATIONS) && !pair.starts(&[C::Preposition]);
            let words = clause.words();
            let is_range = |three: &[Word]| {
                three.starts(&[C::Number]) && three.is_at(1, &[C::To, C::Joiner]) && three.ends(&[C::Number])
            };
            let restricts =
                (!conditional || clause.helpers.has_any(&[C::Can, C::Must])) && !clause.helpers.has(C::Shall);
            if clause.body.windows(2).any(is_limit) && !clause.body.has(C::Times) && (restricts || !conditional)
                || words.is_glossed() && words.windows(3).any(is_range)
                || restricts && clause.body.windows(2).any(is_threshold)
            {
                self.doubt_limit(&clause.words());
            }
            sum.effects.push(self.flag_effect(clause)?);
            sum.effects.extend(conditional.then(|| self.done_without(clause)).flatten());
        } else if self.may_be_a_rule(clause) {
            return None;
        }
        Some(())
    }

    /// A tail such as ", applied after the cap". Rules take effect in the order written, so any other order is a doubt.
    fn states_order(&mut self, clause: &Clause) -> bool {
        let words = &self.entries[self.here].words;
        let opens = |three: &[Word]| {
            three[0].is(C::Comma)
                && three[1].is(C::Past)
                && three[1].is_any(&[C::Apply, C::Add, C::Subtract, C::Compute])
                && three[2].is(C::Timing)
                && clause.body.iter().any(|word| word.span == three[1].span)
        };
        let Some(at) = words.windows(3).position(opens) else { return false };
        let tail = words[at + 1..].trimmed();
        let own = clause.body.skipping(&[C::Get, C::Pay, C::Have]);
        if tail.has_digits() || own.has_digits() || tail.has_any(&[C::If, C::Unless, C::Comma]) {
            return false;
        }
        let Some(step) = tail.last() else { return false };
        let names_step = |entry: &super::Entry| entry.words.iter().any(|word| word.stem.starts_with(&step.stem));
        let near = |range: std::ops::Range<usize>| self.entries[range].iter().any(names_step);
        let earlier = near(self.here.saturating_sub(NEAR)..self.here);
        let later = near(self.here + 1..self.entries.len().min(self.here + NEAR));
        let is_before = tail[1].is(C::KeptIf);
        if earlier == later || later != is_before {
            let message = format!("“{}” may ask for another order than that of the text.", tail.text());
            self.distrust(message, "Write the steps in the order in which they apply.");
        }
        true
    }

    pub(super) fn exactly_named(&self, clause: &Clause) -> bool {
        clause.body.is_just(&[C::True, C::False]) && !clause.subject.is_empty()
    }

    /// Whether the clause accepts the input or rejects it, if it does either.
    fn verdict(&self, clause: &Clause) -> Option<bool> {
        let (verb, object) = clause.body.split_first().filter(|(verb, _)| verb.is_any(&[C::Refused, C::Accepted]))?;
        let judged = if object.is_empty() || clause.helpers.has(C::Be) && !object.starts(&[C::Preposition]) {
            &clause.subject[..]
        } else {
            object
        };
        let is_input = |at: &usize| {
            !self.fields[*at].assigned
                && !is_entity(judged)
                && (self.fields[*at].declared
                    || self.text.causes.contains(at) && !judged.ends(&[C::Plural])
                    || self.text.causes.is_empty())
                && (self.fields[*at].sort != Sort::Text || self.fields[*at].declared)
        };
        let general = judged.skipping(&[C::Determiner, C::Other, C::Antipole]);
        let concerns_input = general.is_just(&[C::Input])
            || general.starts(&[C::Input]) && general.is_at(1, &[C::Outside])
            || self.fields.meant_by(judged, &|_| true).iter().any(is_input);
        concerns_input.then_some(verb.is(C::Accepted) != clause.negated)
    }
}

/// "The fee is 2% of the price, but at most 50": the cap limits this value, not those of other rules.
fn fold_caps(effects: &mut Vec<Effect>) {
    let mut folded: Vec<Effect> = Vec::new();
    for mut each in effects.drain(..) {
        let earlier = folded.iter_mut().find(|earlier| earlier.target == each.target && earlier.op.is_none());
        match (earlier, &mut each.value.kind) {
            (Some(earlier), ExprKind::Call(_, arguments))
                if names(&arguments[0]) == [each.target.as_str()] && matches!(arguments[0].kind, ExprKind::Name(_)) =>
            {
                arguments[0] = earlier.value.clone();
                earlier.value = each.value;
            }
            _ => folded.push(each),
        }
    }
    *effects = folded;
}
