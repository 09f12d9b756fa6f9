//! Conditions.

use super::fields::Sort;
use super::logic::{all, any, compare, names, not, not_if, number, truth};
use super::{Expr, Meaning, Pass, Remark};
use crate::model::syntax::{ExprKind, Relation};
use crate::reader::grammar::{Clause, Logic, count, is_entity, nominal, threshold};
use crate::reader::language::Class as C;
use crate::reader::words::{PEOPLE, RELATIONS, Word, Words};

fn object_of(clause: &Clause) -> Option<&[Word]> {
    let start =
        clause.body.find(&[C::Determiner]).filter(|start| (1..=2).contains(start) && !clause.helpers.has(C::Be))?;
    let object = &clause.body[start..];
    Some(&object[..object.find(&[C::Preposition, C::Relative]).unwrap_or(object.len())])
        .filter(|object| object.len() > 1)
}

impl Meaning<'_> {
    pub(super) fn condition(&mut self, logic: &Logic) -> Expr {
        match logic {
            Logic::Clause(clause) => self.cause(clause),
            Logic::Label(words) => self.label(words),
            Logic::Not(inner) => not(self.setting_apart(inner)),
            Logic::All(parts) => {
                let parts: Vec<Expr> = parts.iter().map(|part| self.condition(part)).collect();
                if self.are_values_of_one_choice(&parts) { any(parts) } else { all(parts) }
            }
            Logic::Any(parts) => any(parts.iter().map(|part| self.setting_apart(part)).collect::<Vec<_>>()),
            Logic::Mixed(inner, groupings) => {
                self.remark(Remark::Mixed(groupings.clone()));
                self.condition(inner)
            }
        }
    }

    /// A condition that must be able to fail. "Only staff" and "except subscriptions" set a group apart,
    /// though elsewhere these words stand for everyone or everything.
    pub(super) fn setting_apart(&mut self, logic: &Logic) -> Expr {
        let condition = self.condition(logic);
        match logic {
            Logic::Clause(group) if condition == truth(true) && !group.subject.has(C::Pronoun) => {
                self.flag_cause(group).unwrap_or(condition)
            }
            _ => condition,
        }
    }

    /// "For Europe and Asia" lists alternatives.
    fn are_values_of_one_choice(&self, parts: &[Expr]) -> bool {
        let choice = |part: &Expr| match &part.kind {
            ExprKind::Compare(Relation::Equal, field, _) => {
                names(field).first().and_then(|name| self.fields.named(name))
            }
            _ => None,
        };
        let first = parts.first().and_then(choice).filter(|at| self.fields[*at].sort == Sort::Choice);
        first.is_some() && parts.iter().all(|part| choice(part) == first)
    }

    /// A title is a condition only if it names a group of people, or something that the text tests elsewhere.
    fn label(&mut self, words: &[Word]) -> Expr {
        let known = words.ends(&PEOPLE)
            || words.len() > 1
                && words.has_any(&[C::Pole, C::Antipole, C::No])
                && !words.has(C::Label)
                && !words.starts(&[C::Verb])
            || self.values_in(words).is_some()
            || self.known_flag(words).is_some_and(|at| !self.fields[at].assigned || self.fields[at].is_term);
        if known { self.condition(&nominal(words)) } else { truth(true) }
    }

    fn cause(&mut self, clause: &Clause) -> Expr {
        let clause = &self.with_antecedent(clause, false);
        if let Some(test) = self.remembered_cause(clause) {
            return test;
        }
        if !clause.subject.is_empty() {
            self.mention(&clause.subject);
            self.mention_object(clause);
        }
        let remarks = self.text.remarks.len();
        let close = self.positive_cause(clause).filter(|found| !self.hides_a_limit(found));
        let plain = |meaning: &mut Self| {
            meaning.text.remarks.truncate(remarks);
            meaning.plain_test(clause).or_else(|| meaning.positive_cause(clause))
        };
        let Some(mut positive) = close.or_else(|| plain(self)) else {
            self.remark(Remark::Unread(clause.words()));
            return ExprKind::Unknown.into();
        };
        if let ExprKind::Compare(relation @ Relation::Equal, _, _) = &mut positive.kind
            && self.has_passed(clause)
        {
            *relation = Relation::AtLeast;
        }
        let read: Vec<usize> = names(&positive).into_iter().filter_map(|name| self.fields.named(name)).collect();
        read.iter().for_each(|at| self.fields[*at].tested = true);
        self.text.causes.extend(read);
        if !matches!(positive.kind, ExprKind::Name(_) | ExprKind::Not(_) | ExprKind::Flag(_)) {
            let wording = self.positive_words(clause).text();
            self.text.wordings.entry(positive.to_string()).or_insert(wording);
        }
        not_if(clause.negated, positive)
    }

    /// Whether the clause's time is one that has gone by: what is so "5 days after" something is so on the sixth too.
    fn has_passed(&self, clause: &Clause) -> bool {
        let words = &self.entries[self.here].words;
        let is_own = |word: &Word| clause.subject.iter().chain(&clause.body).any(|own| own.span == word.span);
        let time = words
            .iter()
            .position(|word| word.value.is_some() && word.unit().is_some_and(|unit| unit.is_time()) && is_own(word));
        let is_after = |word: &Word| ["after", "past", "overdue"].iter().any(|end| word.gloss().ends_with(end));
        time.is_some_and(|at| {
            !words[..at].ends(&[C::Equal]) && words[at.saturating_sub(1)..].iter().take(3).any(is_after)
        })
    }

    /// Whether the condition is a yes/no name with a limit or a count left in it.
    fn hides_a_limit(&self, condition: &Expr) -> bool {
        let fields = names(condition).into_iter().filter_map(|name| Some(&self.fields[self.fields.named(name)?]));
        let mut flags = fields.filter(|field| field.sort == Sort::Flag && !field.assigned && !field.declared);
        flags.any(|flag| {
            flag.words.has_any(&[C::Number, C::Ordinal])
                && threshold(&flag.words).or_else(|| count(&flag.words)).is_some()
        })
    }

    fn positive_cause(&mut self, clause: &Clause) -> Option<Expr> {
        if let Some(id) = clause.subject.last().filter(|id| {
            clause.subject.len() <= 2
                && clause.body.is_just(&[C::Apply])
                && id.text.contains(|c: char| c.is_ascii_digit())
        }) {
            let spellings = [id.text.clone(), format!("R{}", id.text), clause.subject.text().replace(' ', "-")];
            let found = spellings.into_iter().find(|id| self.ids.contains(id.as_str()));
            if found.is_some() || !clause.body.is_just(&[C::True]) {
                return Some(ExprKind::Applies(found?).into());
            }
        }
        if let Some(test) =
            self.dated_cause(clause).or_else(|| self.entry_cause(clause)).or_else(|| self.comparing_cause(clause))
        {
            self.text.resolved.push((self.here, clause.words()));
            return Some(test);
        }
        // Tests with an invalid field expect nothing else, so where there are results, all fields are valid.
        let is_form = clause.subject.starts(&[C::Each])
            && clause.subject.len() <= 3
            && clause.subject.ends(&[C::Input, C::NameColumn, C::Label]);
        if is_form
            && !clause.negated
            && clause.body.is_just(&[C::Accepted])
            && (0..self.fields.len()).any(|at| self.fields[at].declared)
        {
            self.text.resolved.push((self.here, clause.words()));
            return Some(truth(true));
        }
        if clause.is_noun() {
            return self.kind(&clause.subject);
        }
        // A bare "weight", as over a column, is one of the weights.
        let is_one = clause.subject.len() == 1
            && !clause.subject.ends(&[C::Plural])
            && !(clause.negated && clause.body.has_digits());
        if let Some((members, every)) = self.quantified(&clause.subject).filter(|_| !is_one) {
            let each = members
                .into_iter()
                .map(|at| self.positive_cause(&Clause { subject: self.fields[at].words.clone(), ..clause.clone() }));
            let parts = each.collect::<Option<Vec<_>>>()?;
            // "No score is below 5" and "any score is not ..." deny it of each.
            return Some(if every != (clause.negated && clause.subject.starts(&[C::Some])) {
                all(parts)
            } else {
                any(parts)
            });
        }
        if let Some((subject, predicate)) = self.comparison(clause) {
            return self.test(&subject, &predicate);
        }
        if let Some(found) = self.choice_cause(clause).or_else(|| self.has_some(clause)) {
            return Some(found);
        }
        let words = clause.words();
        let about_number = !self.fields.meant_by(&clause.subject, &|field| field.sort == Sort::Number).is_empty()
            && !is_entity(&clause.subject);
        if clause.body.has_digits() && (about_number || clause.subject.is_empty()) {
            return None;
        }
        if words.has_digits()
            && (words.iter().any(|word| word.is_any(&RELATIONS) && !word.is(C::AtLeast))
                || words.has_any(&[C::OrMore, C::OrLess, C::Between, C::Timing])
                || words.iter().any(|word| word.value.is_some() && word.is(C::Unit)) && !words.has(C::Scope)
                || words.windows(2).any(|pair| pair[0].is(C::AtLeast) && pair[1..].has_digits()))
        {
            self.doubt_limit(&words);
        }
        self.flag_cause(clause)
    }

    pub(super) fn doubt_limit(&mut self, words: &[Word]) {
        self.doubt(
            format!("“{}” was read as a plain yes or no, so its limit is not tested.", words.text()),
            "Name the quantity and compare it with a number, as in “the waiting time is more than 5 minutes”.",
        );
    }

    /// The fields that "any score" or "all scores" ranges over, and whether it means each of them.
    pub(super) fn quantified(&self, subject: &[Word]) -> Option<(Vec<usize>, bool)> {
        let noun = subject.skipping(&[C::Each, C::Some, C::Determiner]).skipping(&[C::Number]);
        let members = self.members(noun);
        let exact = self.fields.named(&noun.text()).is_some();
        let every = subject.starts(&[C::Each]) || noun.ends(&[C::Plural]) && !subject.starts(&[C::Some]);
        let counted = subject.iter().find_map(|word| word.value).is_none_or(|count| count == members.len().into());
        (members.len() > 1
            && !exact
            && counted
            && (every || !subject.starts(&[C::Determiner]) || subject.starts(&[C::Some, C::Indefinite])))
        .then_some((members, every))
    }

    /// The inputs whose names end in this noun.
    pub(super) fn members(&self, noun: &[Word]) -> Vec<usize> {
        let ([noun], false) = (noun, is_entity(noun)) else { return Vec::new() };
        let ends_so = |at: &usize| {
            let field = &self.fields[*at];
            field.sort == Sort::Number
                && !field.assigned
                && field.words.len() > 1
                && field.words.last().is_some_and(|head| head.stem == noun.stem)
        };
        self.fields.with_stem(&noun.stem).filter(ends_so).collect()
    }

    /// A noun phrase as a condition: "members", "domestic orders", "a valid ticket".
    fn kind(&mut self, words: &[Word]) -> Option<Expr> {
        let core = words.skipping(&[C::Determiner, C::Each]);
        if core.is_empty()
            || core.is_just(&[C::Anyone, C::Thing, C::Pronoun])
                && !core.has(C::Past)
                && self.values_in(core).is_none()
                && (core.ends(&[C::Anyone, C::Plural])
                    || !self.fields.named(&core.text()).is_some_and(|at| self.fields[at].sort == Sort::Flag))
        {
            return Some(truth(true));
        }
        if let Some(positive) = self.language.without_negation(&core[0].text) {
            let renamed = [self.words(positive), core[1..].to_vec()].concat();
            return self.outside(&renamed);
        }
        if let Some(values) = self.values_in(core) {
            return Some(values);
        }
        // Where the input is "the member's age", everyone is a member.
        let is_theirs = |at: usize| self.fields[at].declared && self.fields[at].words.starts(&[C::Possessive]);
        let is_declared = self.known_flag(core).is_some_and(|at| self.fields[at].declared);
        if core.is_just(&[C::Role]) && !is_declared && self.fields.with_stem(&core[0].stem).any(is_theirs) {
            return Some(truth(true));
        }
        if let Some(at) = self.price().filter(|_| core.len() == 2 && core.starts(&[C::Free]) && core.ends(&[C::Thing]))
        {
            return Some(compare(self.name(at), Relation::Equal, number(0)));
        }
        if let [value, noun] = core
            && !core.ends(&PEOPLE)
            && (noun.is(C::Category) || !noun.is(C::Plural))
            && !value.is_any(&[C::Number, C::Pole, C::Antipole, C::Past, C::Quality])
        {
            let clause = Clause {
                subject: self.singular(&core[1..]),
                helpers: self.words("is"),
                body: core[..1].to_vec(),
                negated: false,
            };
            return self.choice_cause(&clause).or_else(|| self.flag_cause(&Clause::noun(core)));
        }
        let is_number =
            !is_entity(core) && self.fields.named(&core.text()).is_some_and(|at| self.fields[at].sort == Sort::Number);
        // "Late returns cost 20" has made its subject the name of the result.
        if is_number
            && core.ends(&[C::Plural])
            && self.fields.named(&core.text()).is_some_and(|at| self.fields[at].based)
        {
            return Some(truth(true));
        }
        let refers = core.starts(&[C::First]) && core.has_digits()
            || core.has_any(&[C::Rest, C::Remaining, C::Part])
            || core.is_just(&[C::Relative]);
        if is_number || refers || core.has_digits() && core.has_any(&RELATIONS) || core.starts(&[C::Number]) {
            return None;
        }
        self.flag_cause(&Clause::noun(core))
    }

    /// "Non-members", where the text speaks only of "Prime members", are those who are no Prime members.
    fn outside(&mut self, group: &[Word]) -> Option<Expr> {
        if self.values_in(group).is_none() && self.known_flag(group).is_none() {
            if self.pass != Pass::Final {
                return Some(ExprKind::Unknown.into());
            }
            let kinds = self.kinds_of(group);
            if !kinds.is_empty() {
                return Some(not(any(kinds.into_iter().map(|at| self.name(at)))));
            }
        }
        self.kind(group).map(not)
    }

    /// The yes/no inputs that name a kind of this group.
    fn kinds_of(&self, group: &[Word]) -> Vec<usize> {
        let [noun] = group else { return Vec::new() };
        let is_kind = |at: &usize| {
            let field = &self.fields[*at];
            field.sort == Sort::Flag
                && !field.assigned
                && field.words.len() <= 3
                && field.words.last().is_some_and(|head| head.stem == noun.stem)
        };
        self.fields.with_stem(&noun.stem).filter(is_kind).collect()
    }

    /// "Has claims" and "without claims", where the claims are counted.
    fn has_some(&mut self, clause: &Clause) -> Option<Expr> {
        let noun = clause.body.after(&[C::Have, C::With, C::Without])?.skipping(&[C::Determiner]);
        let at =
            self.find(noun, &|field| field.sort == Sort::Number && field.words.has(C::Plural) && !field.assigned)?;
        (self.text.compared, self.text.compared_in) = (Some(at), self.here);
        Some(not_if(clause.body.starts(&[C::Without]), compare(self.name(at), Relation::Greater, number(0))))
    }

    pub(super) fn mention(&mut self, subject: &[Word]) {
        // After "its battery", "it" is still the owner.
        if !(subject.starts(&[C::Owned]) && subject.len() > 1 && !self.text.subject.is_empty()) {
            self.text.subject = subject.to_vec();
        }
        if !subject.ends(&[C::Plural, C::There, C::Pronoun])
            && !subject.starts(&[C::Gerund, C::Timing, C::Preposition, C::Owned])
            && !subject.ends(&PEOPLE)
        {
            (self.text.single, self.text.single_in) = (subject.to_vec(), self.here);
        }
        // "They" looks to an earlier sentence only if its own has nobody that it could mean.
        let may_be_person = self.text.owner_in != self.here
            && !subject.ends(&[C::Thing, C::System, C::Pronoun, C::There, C::Quantity, C::Charge, C::Category])
            && subject
                .last()
                .is_some_and(|head| ["er", "or", "ant", "ent", "ist"].iter().any(|end| head.text.ends_with(end)));
        if subject.ends(&PEOPLE) || subject.ends(&[C::Plural]) && !subject.has(C::Counted) || may_be_person {
            (self.text.owner, self.text.owner_in) = (subject.to_vec(), self.here);
        }
        self.text.object.clear();
    }

    /// In "when a clerk opens a claim, it …", the pronoun stands for the object.
    pub(super) fn mention_object(&mut self, clause: &Clause) {
        let acts = clause.subject.ends(&PEOPLE)
            || clause.subject.ends(&[C::Plural]) && clause.helpers.has(C::Can)
            || clause.subject.ends(&[C::System]) && clause.helpers.has(C::Shall);
        let is_state = clause.body.starts(&[C::Have, C::Contain, C::Comparing, C::Get, C::With])
            || clause
                .body
                .first()
                .is_some_and(|verb| verb.detail(C::Pole).or(verb.detail(C::Antipole)) == Some("success"))
            || clause.subject.ends(&[C::Thing])
            || clause.subject.starts(&[C::Indefinite]) && !acts
            || clause.negated;
        match object_of(clause) {
            Some(object) if acts => self.text.subject = object.to_vec(),
            Some(object) if !is_state => self.text.object = object.to_vec(),
            _ => {}
        }
    }

    /// The clause with "it" or "they" replaced by what they stand for.
    pub(super) fn with_antecedent(&self, clause: &Clause, is_effect: bool) -> Clause {
        let repeats_result = is_effect && !self.text.result_subject.is_empty();
        let is_personal = clause.subject.is_just(&[C::Personal]) && !self.text.owner.is_empty();
        let last = &self.text.subject;
        let cannot_be_it = last.ends(&[C::Plural, C::There]) && !last.has(C::Of)
            || last.starts(&[C::Gerund]) && last.len() == 1
            || last.ends(&PEOPLE) && !last.has(C::Preposition);
        let antecedent = if is_personal {
            &self.text.owner
        } else if repeats_result {
            &self.text.result_subject
        } else if is_effect
            && clause.helpers.has(C::Be)
            && clause.body.starts(&[C::Past])
            && !self.text.object.is_empty()
        {
            &self.text.object
        } else if self.text.single_in == self.here
            && !self.text.single.is_empty()
            && clause.subject.first().is_some_and(|word| word.gloss() == "it")
            && cannot_be_it
        {
            &self.text.single
        } else {
            &self.text.subject
        };
        let stands_in = clause.subject.is_just(&[C::Pronoun])
            && !antecedent.is_empty()
            && (clause.subject[0].gloss().eq_ignore_ascii_case("it")
                || is_personal
                || clause.subject.has(C::Personal)
                    && (clause.subject.is_glossed()
                        || antecedent.ends(&[C::Plural])
                        || antecedent.starts(&[C::Indefinite])
                        || antecedent.first().is_some_and(|first| first.stem == "the")));
        // "It is raining" and "it is Sunday" are about nothing.
        let is_empty_subject = !is_effect
            && (clause.body.ends(&[C::Ambient]) && !clause.body.starts(&[C::Past])
                || clause.words().is_glossed()
                    && !clause.body.starts(&[
                        C::Past,
                        C::Pole,
                        C::Antipole,
                        C::Quality,
                        C::Have,
                        C::Gerund,
                        C::Adjective,
                        C::Indefinite,
                    ])
                    && !clause.body.starts(&RELATIONS)
                    && (clause.helpers.has(C::Be) || clause.body.len() == 1))
            && !clause.body.has_digits()
            && clause.subject.first().is_some_and(|word| word.gloss().len() == 2)
            && self.values_in(&clause.body).is_none();
        // "He" is no plural and no thing, and "they" are no single thing of another sentence.
        let is_other_kind =
            clause.subject.is_just(&[C::Personal]) && !clause.subject.is_glossed() && !antecedent.ends(&PEOPLE) && {
                let is_far = antecedent.span().end <= self.entries[self.here].item.span.start;
                match clause.subject[0].stem.as_str() {
                    "they" => {
                        let mut before =
                            self.entries[self.here].words.iter().take_while(|word| word.span != clause.subject[0].span);
                        is_far
                            && (!is_personal && !antecedent.has(C::Plural)
                                || before.any(|word| word.is(C::Plural) && !word.is_any(&[C::Verb, C::Unit])))
                    }
                    _ => antecedent.ends(&[C::Plural, C::Thing]) || is_far && !is_personal,
                }
            };
        let is_many = antecedent.ends(&[C::Plural])
            && !antecedent.has(C::Of)
            && !antecedent.is_glossed()
            && clause.subject.first().is_some_and(|it| it.stem == "it");
        let is_other_kind = is_other_kind
            || is_many && antecedent.span().end <= self.entries[self.here].item.span.start && !clause.body.has_digits();
        let mut made = clause.clone();
        if stands_in && !is_empty_subject && !is_other_kind {
            made.subject.clone_from(antecedent);
            let verb = made.helpers.first_mut().or(made.body.first_mut()).filter(|_| !antecedent.ends(&[C::Plural]));
            if let Some(verb) = verb {
                let is_bare = verb.is(C::Verb)
                    && !verb.is_any(&[C::Plural, C::Past])
                    && !verb.text.contains(' ')
                    && verb.origin.is_none();
                let form = verb.detail(C::Singular).map(str::to_owned);
                let form = form.or_else(|| is_bare.then(|| self.language.third_person(&verb.text)));
                *verb = form.map_or(verb.clone(), |form| verb.respelled(&form));
            }
        }
        made
    }
}
