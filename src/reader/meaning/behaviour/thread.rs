//! Passages that name no action: they continue the step before them, or follow every step that concerns them.

use super::super::Meaning;
use super::super::logic::{all, any, names, not, simplified};
use super::chunks::Passage;
use super::step::{HOW_TO_STEP, Thread};
use super::trigger::{Conditions, Trigger, both, shared};
use super::{Draft, Response, Watch};
use crate::model::behaviour::syntax::Verdict;
use crate::model::syntax::{ExprKind, Relation};
use crate::reader::language::Class as C;
use crate::reader::words::Words;

impl Meaning<'_> {
    /// A passage that names no action.
    pub(super) fn continuation(&mut self, trigger: &Trigger, passage: &Passage, is_attached: bool) -> bool {
        let acts = self.acts(passage.effect);
        let thread = self
            .text
            .steps
            .thread
            .clone()
            .filter(|thread| is_attached || thread.entry + 1 == self.here && (acts || passage.otherwise));
        let is_conditional = trigger.has_conditions() || passage.otherwise;
        let is_response = !self.is_rule(passage.effect)
            && (is_conditional
                || thread.as_ref().is_some_and(|thread| thread.entry == self.here)
                || passage.effect.has(C::Quoted));
        // "The sign is lit when …" holds at all times, whatever step precedes it.
        let is_standing = trigger.is_timed
            && passage.leading.is_empty()
            && thread.as_ref().is_none_or(|thread| thread.entry != self.here);
        if !acts && (thread.is_none() || !is_response || is_standing) {
            return false;
        }
        self.text.steps.action = thread.as_ref().and_then(|thread| thread.actions.first().copied());
        let conditions = self.conditions(trigger, None);
        let response = self.response(passage.effect);
        let reads_memory = conditions.test.iter().flat_map(names).any(|name| self.memory_named(name).is_some());
        let stands_alone =
            !passage.otherwise && (!is_attached || trigger.is_timed) && response.verdict == Verdict::Accepted;
        if stands_alone
            && (reads_memory || conditions.sources.is_some() && conditions.test.is_none() && trigger.is_timed)
        {
            let rising =
                conditions.test.clone().filter(|_| conditions.is_afterwards).and_then(|test| {
                    match simplified(test).kind {
                        ExprKind::Compare(Relation::Greater | Relation::AtLeast, ..) => Some(true),
                        ExprKind::Compare(Relation::Less | Relation::AtMost, ..) => Some(false),
                        _ => None,
                    }
                });
            let draft = Draft {
                entry: self.here,
                sources: conditions.sources,
                condition: conditions.test,
                response,
                ..Draft::default()
            };
            self.text.steps.watches.push(Watch { draft, rising });
            self.text.steps.thread = None;
        } else if let Some(thread) = thread.filter(|_| is_attached || is_conditional) {
            if !is_attached && !passage.otherwise && !reads_memory && response.target.is_some() {
                self.doubt("This was read as a part of the step before it.".to_owned(), HOW_TO_STEP);
            }
            self.continue_thread(thread, passage, &conditions, response);
        } else {
            self.reword(passage.effect, format!("Name the action that this follows. {HOW_TO_STEP}"));
        }
        true
    }

    pub(super) fn continue_thread(
        &mut self,
        mut thread: Thread,
        passage: &Passage,
        conditions: &Conditions,
        response: Response,
    ) {
        let mut draft =
            Draft { entry: self.here, sources: shared(&thread.sources, &conditions.sources), ..Draft::default() };
        let refuses = response.verdict == Verdict::Refused;
        let denied = (!thread.branches.is_empty() && !passage.elsewhere).then(|| not(any(thread.branches.clone())));
        let mut place = self.text.steps.drafts.len();
        if passage.otherwise && denied.is_none() {
            let others = self
                .all_states()
                .into_iter()
                .filter(|state| thread.sources.as_ref().is_some_and(|own| !own.contains(state)));
            (draft.sources, draft.guard) =
                (shared(&Some(others.collect()), &conditions.sources), conditions.test.clone());
        } else if passage.otherwise && thread.is_afterwards && refuses {
            (draft.guard, draft.forecast) = (thread.guard.clone(), both(&denied, &conditions.test));
        } else if passage.otherwise && thread.is_afterwards {
            (draft.guard, draft.condition) = (thread.guard.clone(), both(&denied, &conditions.test));
            place = self.place_of_otherwise(&thread, &response);
        } else if passage.otherwise {
            draft.guard = both(&denied, &conditions.test);
            thread.guard.clone_from(&draft.guard);
        } else if conditions.is_forecast {
            draft.forecast.clone_from(&conditions.test);
        } else if conditions.test.is_some() && (refuses || self.is_alternative(&thread, conditions, &response)) {
            draft.guard.clone_from(&conditions.test);
            thread.is_afterwards = false;
        } else if conditions.test.is_none() && conditions.sources.is_none() {
            // More of what was said last.
            let last = self.text.steps.drafts.last().cloned().unwrap_or_default();
            draft = Draft { entry: self.here, is_permit: false, ..last };
            self.machine.is_evident |= response.changes();
            let response =
                Response { verdict: if refuses { response.verdict } else { draft.response.verdict }, ..response };
            thread.entry = self.here;
            return self.add_to_thread(thread, Draft { response, ..draft }, place);
        } else {
            (draft.guard, draft.condition) = (thread.guard.clone(), conditions.test.clone());
            if !std::mem::replace(&mut thread.is_afterwards, true) {
                thread.branches.clear();
            }
        }
        if draft.sources.as_ref().is_some_and(Vec::is_empty) && !passage.otherwise {
            draft.sources.clone_from(&conditions.sources);
        }
        thread.branches.extend(conditions.test.clone());
        thread.entry = self.here;
        self.add_to_thread(thread, Draft { response, ..draft }, place);
    }

    fn add_to_thread(&mut self, thread: Thread, draft: Draft, place: usize) {
        let each = thread.actions.iter().map(|action| Draft { action: *action, ..draft.clone() });
        self.text.steps.drafts.splice(place..place, each);
        self.text.steps.thread = Some(thread);
    }

    /// An "otherwise" goes before the branches that it denies if they change what it reads.
    fn place_of_otherwise(&mut self, thread: &Thread, response: &Response) -> usize {
        let drafts = &self.text.steps.drafts;
        let read = all(thread.branches.clone());
        let first = drafts.len().saturating_sub(thread.branches.len() * thread.actions.len());
        if !drafts[first..].iter().any(|draft| draft.response.changes_what_is_read_by(&read)) {
            return drafts.len();
        }
        if response.changes_what_is_read_by(&read) {
            let message = "Both branches change the value that chooses between them, so both may run.";
            self.doubt(message.to_owned(), "Write each branch as a step of its own: “When … and …, ….”");
        }
        first
    }

    /// Whether an "if" offers another case of the step's own condition, rather than follows on its changes.
    fn is_alternative(&mut self, thread: &Thread, conditions: &Conditions, response: &Response) -> bool {
        let Some((guard, test)) = thread.guard.as_ref().zip(conditions.test.as_ref()) else { return false };
        if conditions.is_afterwards || !names(test).iter().any(|name| names(guard).contains(name)) {
            return false;
        }
        // One sentence gives both cases: "… if any are left; if none are left, …".
        if thread.entry == self.here && simplified(not(guard.clone())) == simplified(test.clone()) {
            return true;
        }
        let is_changed = thread.response.changes_what_is_read_by(test);
        let is_alternative = !is_changed || !response.changes() || thread.response.verdict == Verdict::Refused;
        if is_changed {
            let moment = if is_alternative {
                "before the action, as another case"
            } else {
                "after the changes of the step before"
            };
            self.doubt(
                format!("The condition was taken to be judged {moment}."),
                "Write “If … is then …” for afterwards, or name the action again for another case.",
            );
        }
        is_alternative
    }
}
