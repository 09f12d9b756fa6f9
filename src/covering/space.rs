//! The rows that the constraints allow: checking one, mending one, and which combinations no row can hold.

use super::{Cell, Value, below};
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

/// The meaning of the constraints.
pub trait Rules {
    /// `None` if the row keeps to the constraint, else a number that says why not. Only the values in the
    /// constraint's scope may decide this.
    fn fault(&mut self, constraint: usize, row: &[Value]) -> Option<u16>;

    /// Changes `row`, within the scopes of `constraints`, so that it keeps to them and has `cells`.
    /// Gives whether that can be done, or `None` if it could not be decided.
    fn solve(&mut self, constraints: &[usize], cells: &[Cell], row: &mut [Value]) -> Option<bool>;
}

/// A combination that no row holds, though each smaller part of it can occur.
#[derive(Clone, Debug)]
pub struct Blocked {
    pub cells: Vec<Cell>,
    /// The faults that rule it out, or none where `Rules::solve` did. `None` if that could not decide.
    pub by: Option<Vec<u16>>,
}

/// Constraints with up to this many assignments remember their answers in a table.
const TABLE: usize = 1 << 14;
/// The answers that a larger one remembers.
const REMEMBERED: usize = 1 << 17;
/// The changes that are tried before a question goes to `Rules::solve`.
const PATIENCE: i32 = 400;

enum Memo {
    Table(Vec<Option<Option<u16>>>),
    Map(FxHashMap<Vec<Value>, Option<u16>>),
}

pub struct Space<'r> {
    pub sizes: Vec<usize>,
    pub blocked: Vec<Blocked>,
    pub work: u64,
    pub(super) random: fastrand::Rng,
    /// Some row that keeps to the constraints.
    base: Vec<Value>,
    rules: Box<dyn Rules + 'r>,
    scopes: Vec<Vec<usize>>,
    memos: Vec<Memo>,
    /// For each parameter, the constraints that read it.
    readers: Vec<Vec<usize>>,
    /// For each parameter, a number that it shares with all that constraints connect it to.
    groups: Vec<usize>,
    answers: FxHashMap<Vec<Cell>, bool>,
    locked: Vec<bool>,
    /// The faults that the latest mending ran into.
    met: Vec<u16>,
}

impl<'r> Space<'r> {
    /// `scopes` has the parameters that each constraint reads, at least one. Gives `None` if no row is found.
    pub fn new(sizes: Vec<usize>, scopes: Vec<Vec<usize>>, rules: Box<dyn Rules + 'r>, seed: u64) -> Option<Self> {
        let (mut sets, mut readers) = (UnionFind::new(sizes.len()), vec![Vec::new(); sizes.len()]);
        for (constraint, scope) in scopes.iter().enumerate() {
            for &parameter in scope {
                sets.union(scope[0], parameter);
                readers[parameter].push(constraint);
            }
        }
        let memo = |scope: &Vec<usize>| match scope.iter().fold(1_usize, |size, at| size.saturating_mul(sizes[*at])) {
            size @ ..=TABLE => Memo::Table(vec![None; size]),
            _ => Memo::Map(FxHashMap::default()),
        };
        let mut space = Self {
            blocked: Vec::new(),
            work: 0,
            random: fastrand::Rng::with_seed(seed),
            base: vec![0; sizes.len()],
            memos: scopes.iter().map(memo).collect(),
            groups: sets.into_labeling(),
            answers: FxHashMap::default(),
            locked: vec![false; sizes.len()],
            met: Vec::new(),
            rules,
            scopes,
            readers,
            sizes,
        };
        if space.sizes.contains(&0) {
            return None;
        }
        for constraint in 0..space.scopes.len() {
            let mut row = space.base.clone();
            if !space.holds(constraint, &row) {
                let group = space.constraints_of(space.scopes[constraint][0]);
                space.rules.solve(&group, &[], &mut row).filter(|solved| *solved)?;
                space.base = row;
            }
        }
        Some(space)
    }

    pub(super) fn is_constrained(&self, parameter: usize) -> bool {
        !self.readers[parameter].is_empty()
    }

    pub(super) fn group_of(&self, parameter: usize) -> usize {
        self.groups[parameter]
    }

    fn constraints_of(&self, parameter: usize) -> Vec<usize> {
        (0..self.scopes.len()).filter(|at| self.groups[self.scopes[*at][0]] == self.groups[parameter]).collect()
    }

    #[inline]
    fn holds(&mut self, constraint: usize, row: &[Value]) -> bool {
        self.fault(constraint, row).is_none()
    }

    #[inline]
    fn fault(&mut self, constraint: usize, row: &[Value]) -> Option<u16> {
        let scope = &self.scopes[constraint];
        self.work += 1 + scope.len() as u64 / 2;
        match &mut self.memos[constraint] {
            Memo::Table(table) => {
                let index = scope.iter().fold(0, |index, at| index * self.sizes[*at] + usize::from(row[*at]));
                *table[index].get_or_insert_with(|| self.rules.fault(constraint, row))
            }
            Memo::Map(map) => {
                if map.len() == REMEMBERED {
                    map.clear();
                }
                self.work += 20;
                *map.entry(scope.iter().map(|at| row[*at]).collect()).or_insert_with(|| {
                    self.work += 100 * scope.len() as u64;
                    self.rules.fault(constraint, row)
                })
            }
        }
    }

    /// Whether the constraints that read `parameter` hold.
    pub(super) fn allows(&mut self, row: &[Value], parameter: usize) -> bool {
        (0..self.readers[parameter].len()).all(|at| self.holds(self.readers[parameter][at], row))
    }

    /// Gives `cells` to a row that keeps to the constraints, and changes a few other values, none of them
    /// `fixed`, so that it still does. `changes` gets the old values. If `tries` run out, the row stays as it was.
    pub(super) fn put(
        &mut self,
        row: &mut [Value],
        cells: &[Cell],
        fixed: &[bool],
        changes: &mut Vec<Cell>,
        tries: &mut i32,
    ) -> bool {
        changes.clear();
        self.met.clear();
        for &(parameter, value) in cells {
            self.locked[parameter] = true;
            if row[parameter] != value {
                changes.push((parameter, std::mem::replace(&mut row[parameter], value)));
            }
        }
        let mended = self.mend(row, fixed, changes, tries);
        cells.iter().for_each(|(parameter, _)| self.locked[*parameter] = false);
        if !mended {
            changes.drain(..).for_each(|(parameter, old)| row[parameter] = old);
        }
        mended
    }

    /// Some value that a broken constraint reads must change, so trying each in turn is a complete search.
    fn mend(&mut self, row: &mut [Value], fixed: &[bool], changes: &mut Vec<Cell>, tries: &mut i32) -> bool {
        let is_free = |locked: &[bool], at: usize| !locked[at] && fixed.get(at) != Some(&true);
        let mut tightest: Option<(usize, usize, u16)> = None;
        for &(parameter, _) in changes.iter().rev() {
            for at in 0..self.readers[parameter].len() {
                let constraint = self.readers[parameter][at];
                if let Some(fault) = self.fault(constraint, row) {
                    let free = self.scopes[constraint].iter().filter(|at| is_free(&self.locked, **at)).count();
                    tightest = tightest.filter(|(least, ..)| *least <= free).or(Some((free, constraint, fault)));
                }
            }
            if let Some((0, ..)) = tightest {
                break;
            }
        }
        let Some((free, constraint, fault)) = tightest else { return true };
        self.met.push(fault);
        if free == 0 {
            return false;
        }
        self.work += 20;
        let mut free: Vec<usize> =
            self.scopes[constraint].iter().copied().filter(|at| is_free(&self.locked, *at)).collect();
        let turn = below(&mut self.random, free.len());
        free.rotate_left(turn);
        // Beginning with a change that satisfies the constraint keeps the changes few.
        let remedy = free.iter().enumerate().find_map(|(place, at)| Some((place, self.remedy(constraint, row, *at)?)));
        if remedy.is_none() && matches!(self.memos[constraint], Memo::Map(_)) {
            // Changing several of a large constraint's values blindly is hopeless.
            *tries = -1;
            return false;
        }
        let (place, first) = remedy.unwrap_or((0, 0));
        free.swap(0, place);
        let mended = free.iter().any(|&parameter| {
            let (old, size) = (row[parameter], self.sizes[parameter]);
            self.locked[parameter] = true;
            changes.push((parameter, old));
            for value in (first..first + size).map(|value| (value % size) as Value).filter(|value| *value != old) {
                *tries -= 1;
                row[parameter] = value;
                if *tries >= 0 && self.mend(row, fixed, changes, tries) {
                    return true;
                }
            }
            changes.pop();
            row[parameter] = old;
            false
        });
        free.iter().for_each(|parameter| self.locked[*parameter] = false);
        mended
    }

    /// A value of `parameter` with which the constraint would hold.
    fn remedy(&mut self, constraint: usize, row: &mut [Value], parameter: usize) -> Option<usize> {
        let (old, size) = (row[parameter], self.sizes[parameter]);
        let start = below(&mut self.random, size);
        let found = (start..start + size).map(|value| value % size).find(|value| {
            row[parameter] = *value as Value;
            self.holds(constraint, row)
        });
        row[parameter] = old;
        found
    }

    /// As `put`, for cells of one group, with no limit on the changes.
    fn force(&mut self, row: &mut [Value], cells: &[Cell]) -> Result<(), Option<Vec<u16>>> {
        let mut tries = PATIENCE;
        if self.put(row, cells, &[], &mut Vec::new(), &mut tries) {
            return Ok(());
        }
        if tries >= 0 {
            self.met.sort_unstable();
            self.met.dedup();
            return Err(Some(self.met.clone()));
        }
        let group = self.constraints_of(cells[0].0);
        self.work += 20_000;
        match self.rules.solve(&group, cells, row) {
            Some(true) => Ok(()),
            answer => Err(answer.map(|_| Vec::new())),
        }
    }

    /// The cells of each group in turn.
    fn parts(&self, cells: &[Cell]) -> Vec<Vec<Cell>> {
        let mut cells = cells.to_vec();
        cells.sort_unstable_by_key(|cell| (self.groups[cell.0], *cell));
        cells.chunk_by(|a, b| self.groups[a.0] == self.groups[b.0]).map(<[Cell]>::to_vec).collect()
    }

    /// Gives `cells` to a row that keeps to the constraints, whatever else that changes, if any row has them.
    pub fn impose(&mut self, row: &mut [Value], cells: &[Cell]) -> bool {
        self.parts(cells).iter().all(|part| self.force(row, part).is_ok())
    }

    /// A row that has `cells` and is otherwise random, if there is one.
    pub fn row_with(&mut self, cells: &[Cell]) -> Option<Vec<Value>> {
        let (mut row, mut changes) = (self.base.clone(), Vec::new());
        if !self.impose(&mut row, cells) {
            return None;
        }
        let mut fixed = vec![false; row.len()];
        cells.iter().for_each(|(parameter, _)| fixed[*parameter] = true);
        for parameter in (0..row.len()).filter(|parameter| !fixed[*parameter]) {
            let value = below(&mut self.random, self.sizes[parameter]) as Value;
            self.put(&mut row, &[(parameter, value)], &fixed, &mut changes, &mut 3);
        }
        Some(row)
    }

    /// Whether some row has these few cells. What rules them out is added to `blocked`.
    #[inline]
    pub(super) fn is_possible(&mut self, cells: &[Cell]) -> bool {
        let mut part = [(0, 0); super::MAX_STRENGTH];
        (0..cells.len()).all(|at| {
            let group = self.groups[cells[at].0];
            if !self.is_constrained(cells[at].0) || cells[..at].iter().any(|cell| self.groups[cell.0] == group) {
                return true;
            }
            let own = cells[at..].iter().filter(|cell| self.groups[cell.0] == group);
            let length = part.iter_mut().zip(own).map(|(place, cell)| *place = *cell).count();
            part[..length].sort_unstable();
            self.is_part_possible(&part[..length])
        })
    }

    fn is_part_possible(&mut self, cells: &[Cell]) -> bool {
        self.work += 10;
        if let Some(known) = self.answers.get(cells) {
            return *known;
        }
        let without = |at: usize| [&cells[..at], &cells[at + 1..]].concat();
        let smaller = (0..cells.len()).filter(|_| cells.len() > 1);
        let mut possible = smaller.filter(|at| !self.is_part_possible(&without(*at))).count() == 0;
        if possible && let Err(by) = self.force(&mut self.base.clone(), cells) {
            self.blocked.push(Blocked { cells: cells.to_vec(), by });
            possible = false;
        }
        self.answers.insert(cells.to_vec(), possible);
        possible
    }
}
