//! The meaning of the values that are not ordinary: empty, malformed, or text of a special kind.

use super::{Data, Int, Interval, Lit, Logic, Num, Terms, Val};
use crate::data::{Test, Verdict};
use crate::model::syntax::Type;
use crate::model::{Constraint, ConstraintKind, Field};

impl Terms {
    fn within_any(&mut self, int: Int, runs: Vec<Interval>) -> Lit {
        let each: Vec<Lit> = runs.into_iter().map(|run| self.within(int, run)).collect();
        self.or(each)
    }

    /// That `position` is that of an ordinary value of the field.
    pub fn is_ordinary(&mut self, field: &Field, position: Int) -> Lit {
        !self.at_most(position, Int::ZERO, field.positions().low - 1)
    }

    /// `ordinary` with what the field's special positions stand for. Valid text has a length; the rest has no value.
    pub(super) fn with_specials(&mut self, field: &Field, position: Int, ordinary: Val) -> Val {
        if field.stock.specials().next().is_none() {
            return ordinary;
        }
        let is_ordinary = self.is_ordinary(field, position);
        if !matches!(field.kind, Type::Text(_)) {
            return Val { known: is_ordinary, ..ordinary };
        }
        let valid = || field.stock.specials().filter(|class| class.verdict.is_valid());
        let mut sizes: Vec<i128> = valid().map(|class| field.size_at(class)).collect();
        sizes.sort_unstable();
        sizes.dedup();
        let mut special = Int::of(sizes.pop().unwrap_or(0));
        for size in sizes {
            let runs = field.stock.runs(|class| class.verdict.is_valid() && field.size_at(class) == size);
            let has_it = self.within_any(position, runs);
            special = self.either(has_it, Int::of(size), special);
        }
        let length = if valid().next().is_some() { self.either(is_ordinary, position, special) } else { position };
        let known = !self.within_any(position, field.stock.runs(|class| !class.verdict.is_valid()));
        Val { known, data: Data::Number(Num::whole(length)) }
    }

    /// A date moved by whole years. It has no value where that would be a 29 February that does not exist.
    pub(super) fn years_later(&mut self, date: Val, years: i128) -> Val {
        // From 1 March 1900 to 28 February 2100, every four years from a 1 March have this many days and end in a leap day.
        const CYCLE: i128 = 1461;
        const SINCE_MARCH_1900: i128 = 45_597;
        let whole = self.rounded_down(date.number()).top;
        let day = self.combine(whole, 1, Int::of(SINCE_MARCH_1900), 1);
        let mut cycles = |ahead: i128| self.floor(Int { offset: day.offset + ahead, ..day }, Int::of(CYCLE));
        let ahead = -(-CYCLE * years).div_euclid(4);
        let [own, tomorrow, moved] = [0, 1, ahead].map(&mut cycles);
        let leap_days = if years % 4 == 0 { Int::of(years / 4) } else { self.combine(moved, 1, own, -1) };
        let later = self.combine(Int { offset: whole.offset + 365 * years, ..whole }, 1, leap_days, 1);
        let exists = if years % 4 == 0 { Lit::TRUE } else { self.at_most(tomorrow, own, 0) };
        let regular = self.within(day, Interval::new(0.max(-366 * years), 50 * CYCLE - 2 - 0.max(366 * years)));
        Val { known: self.and([date.known, regular, exists]), data: Data::Number(Num::whole(later)) }
    }
}

impl Logic<'_> {
    pub fn passes(&mut self, field: usize, test: Test) -> Lit {
        let position = self.terms.input(field);
        self.terms.within_any(position, self.model.fields[field].positions_where(test))
    }

    /// That one of these inputs is left empty, as it may be.
    pub fn omits(&mut self, fields: &[usize]) -> Lit {
        let omitted = |at: &usize| {
            let position = self.terms.input(*at);
            self.terms
                .within_any(position, self.model.fields[*at].stock.runs(|class| class.verdict == Verdict::Omitted))
        };
        let each: Vec<Lit> = fields.iter().map(omitted).collect();
        self.terms.or(each)
    }

    /// That a limit does not apply, because its input is left empty.
    pub fn waives(&mut self, constraint: &Constraint) -> Lit {
        if let ConstraintKind::Limit(field) = constraint.kind { self.omits(&[field]) } else { Lit::FALSE }
    }
}
