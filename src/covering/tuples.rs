//! The combinations that an array must hold, in the order that suits building it.

use super::{Cell, MAX_STRENGTH, Space, Value};
use std::cmp::Reverse;

/// Every combination of the values of any `strength` of these parameters.
#[derive(Clone, Debug, PartialEq)]
pub struct Family {
    pub parameters: Vec<usize>,
    pub strength: usize,
}

#[derive(Clone)]
pub struct Tuples {
    /// The strongest first, each with its largest parameters first. None is empty.
    pub(super) families: Vec<Family>,
    pub(super) sizes: Vec<usize>,
}

impl Tuples {
    pub fn new(sizes: &[usize], mut families: Vec<Family>) -> Self {
        for family in &mut families {
            family.parameters.sort_by_key(|at| (Reverse(sizes[*at]), *at));
            family.parameters.dedup();
            family.strength = family.strength.min(family.parameters.len()).min(MAX_STRENGTH);
        }
        families.retain(|family| family.strength > 0);
        families.sort_by_key(|family| Reverse(family.strength));
        Self { families, sizes: sizes.to_vec() }
    }

    /// That of the strongest family.
    pub fn strength(&self) -> usize {
        self.families.first().map_or(0, |family| family.strength)
    }

    /// How many there are at most, impossible ones included.
    pub fn count(&self) -> u64 {
        let of_family = |family: &Family| {
            let mut of_size = [0_u64; MAX_STRENGTH + 1];
            of_size[0] = 1;
            for &parameter in &family.parameters {
                for size in (1..=family.strength).rev() {
                    of_size[size] =
                        of_size[size].saturating_add(of_size[size - 1].saturating_mul(self.sizes[parameter] as u64));
                }
            }
            of_size[family.strength]
        };
        self.families.iter().map(of_family).fold(0, u64::saturating_add)
    }

    /// The number of combinations of a set's values.
    pub(super) fn size(&self, set: &[usize]) -> u64 {
        set.iter().fold(1, |size, at| size.saturating_mul(self.sizes[*at] as u64))
    }

    /// Visits the sets of parameters whose combinations are wanted, while `visit` gives true. Gives whether it did.
    pub(super) fn all_sets(&self, mut visit: impl FnMut(&[usize]) -> bool) -> bool {
        self.columns().all(|(family, column)| self.sets_ending(family, column, &mut visit))
    }

    pub(super) fn each_set(&self, mut visit: impl FnMut(&[usize])) {
        self.all_sets(|set| {
            visit(set);
            true
        });
    }

    /// Each family, with each place in it at which sets end.
    pub(super) fn columns(&self) -> impl Iterator<Item = (usize, usize)> {
        let families = self.families.iter().enumerate();
        families.flat_map(|(at, own)| (own.strength - 1..own.parameters.len()).map(move |column| (at, column)))
    }

    /// As `all_sets`, for the sets of a family whose last parameter is at `column`.
    pub(super) fn sets_ending(&self, family: usize, column: usize, mut visit: impl FnMut(&[usize]) -> bool) -> bool {
        let Family { parameters, strength } = &self.families[family];
        let (mut places, mut set) = ([0, 1, 2, 3, 4, 5], [0; MAX_STRENGTH]);
        places[strength - 1] = column;
        loop {
            set.iter_mut().zip(&places[..*strength]).for_each(|(parameter, place)| *parameter = parameters[*place]);
            let set = &set[..*strength];
            let is_in = |earlier: &Family| set.iter().all(|parameter| earlier.parameters.contains(parameter));
            if !self.families[..family].iter().any(is_in) && !visit(set) {
                return false;
            }
            let Some(moving) = (0..strength - 1).find(|at| places[*at] + 1 < places[at + 1]) else { return true };
            places[moving] += 1;
            (0..moving).for_each(|at| places[at] = at);
        }
    }

    /// Visits the combinations of a set's values. The last parameter changes fastest.
    #[inline]
    pub(super) fn each_of(&self, set: &[usize], mut visit: impl FnMut(&[Cell])) {
        let mut cells = [(0, 0); MAX_STRENGTH];
        cells.iter_mut().zip(set).for_each(|(cell, parameter)| cell.0 = *parameter);
        let cells = &mut cells[..set.len()];
        loop {
            visit(cells);
            let wrapped = cells.iter_mut().rev().all(|(parameter, value)| {
                *value = if usize::from(*value) + 1 < self.sizes[*parameter] { *value + 1 } else { 0 };
                *value == 0
            });
            if wrapped {
                return;
            }
        }
    }

    /// The place of a row's combination in the order of `each_of`.
    #[inline]
    pub(super) fn index(&self, set: &[usize], row: &[Value]) -> usize {
        set.iter().fold(0, |index, at| index * self.sizes[*at] + usize::from(row[*at]))
    }

    /// No array has fewer rows.
    pub fn lower_bound(&self, space: &mut Space) -> usize {
        let mut most = 1;
        self.each_set(|set| {
            if self.size(set) > most {
                let mut possible = 0;
                self.each_of(set, |cells| possible += u64::from(space.is_possible(cells)));
                most = most.max(possible);
            }
        });
        let of_pairs = self.families.iter().filter(|family| family.strength >= 2).map(|family| {
            let free = family.parameters.iter().filter(|at| self.sizes[**at] >= 2 && !space.is_constrained(**at));
            // Each further unit of strength at least doubles the rows, at the cost of one parameter.
            let (free, further) = (free.count(), family.strength - 2);
            if free >= family.strength { super::construct::binary_rows(free - further) << further } else { 0 }
        });
        of_pairs.fold(most as usize, usize::max)
    }
}
