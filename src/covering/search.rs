//! Local search: closes the gaps of a ledger without adding rows.

use super::ledger::{Gap, Ledger};
use super::{Cell, Row, Space, Value, below};

/// The rows that are mended in one step, at most.
const MENDED: usize = 4;
const TRIES: i32 = 8;
const STRESS_ONE_IN: usize = 3;
/// Rows that lack several of a gap's values are considered now and then, and when no other can take it.
const FAR_ONE_IN: usize = 1_000;
const MAX_FAR_ROWS: usize = 200;

#[derive(Clone)]
pub struct Search {
    pub ledger: Ledger,
    steps: u64,
    /// For each row and parameter, the step before which it may not change again.
    resting: Vec<Vec<u64>>,
    pinned: Vec<Vec<bool>>,
    /// What giving a gap to each row promises, before the constraints are looked at.
    offers: Vec<Offer>,
    related: Vec<Gap>,
    cells: Vec<Cell>,
    changes: Vec<Cell>,
    chosen: Vec<Cell>,
}

#[derive(Clone, Copy)]
struct Offer {
    score: i64,
    /// When its value was last changed; the oldest wins a tie.
    age: u64,
    row: usize,
}

impl Search {
    pub fn new(sizes: &[usize], rows: Vec<Row>) -> Self {
        let pins = |row: &Row| {
            let mut pinned = vec![false; sizes.len()];
            row.pinned.iter().for_each(|parameter| pinned[*parameter] = true);
            pinned
        };
        Self {
            steps: 0,
            resting: vec![vec![0; sizes.len()]; rows.len()],
            pinned: rows.iter().map(pins).collect(),
            ledger: Ledger::new(sizes, rows),
            offers: Vec::new(),
            related: Vec::new(),
            cells: Vec::new(),
            changes: Vec::new(),
            chosen: Vec::new(),
        }
    }

    /// Drops the row that holds the least on its own, if any may go.
    pub fn drop_a_row(&mut self) -> bool {
        let ledger = &mut self.ledger;
        let worth = |row: &usize| (0..ledger.rows[*row].values.len()).map(|at| ledger.loss(*row, at)).sum::<i64>();
        let least = ledger.alive.iter().copied().filter(|row| ledger.rows[*row].pinned.is_empty()).min_by_key(worth);
        ledger.work += (ledger.alive.len() * self.resting[0].len()) as u64 / 4;
        least.map(|row| ledger.drop_row(row)).is_some()
    }

    /// Gives a random gap to the row where that costs least, even if it opens others. A gap that is closed at
    /// no gain may weigh more from then on, which leads the search out of dead ends.
    pub fn step(&mut self, space: &mut Space) {
        let gap = below(&mut space.random, self.ledger.gaps.len());
        let Some((score, row)) = self.choose(gap, space) else { return };
        if score <= 0 && below(&mut space.random, STRESS_ONE_IN) == 0 {
            self.ledger.stress(gap);
        }
        self.apply(row, space);
    }

    /// As `step`, with no change of weights, and only if that loses at most `tolerance` combinations.
    pub fn climb(&mut self, space: &mut Space, tolerance: i64) {
        let gap = below(&mut space.random, self.ledger.gaps.len());
        if let Some((_, row)) = self.choose(gap, space).filter(|(score, _)| *score >= -tolerance) {
            self.apply(row, space);
        }
    }

    fn choose(&mut self, gap: usize, space: &mut Space) -> Option<(i64, usize)> {
        self.steps += 1;
        self.ledger.work += 30;
        self.offers.clear();
        let own = self.ledger.gaps[gap];
        if below(&mut space.random, FAR_ONE_IN) > 0 {
            self.near_offers(own);
        }
        self.best_offer(own, space).or_else(|| {
            self.far_offers(own, space);
            self.best_offer(own, space)
        })
    }

    fn apply(&mut self, row: usize, space: &mut Space) {
        for &cell in &self.chosen {
            self.ledger.change(row, cell);
            self.resting[row][cell.0] = self.steps + 2 + u64::from(space.random.bool());
        }
    }

    /// From the rows that lack just one of the gap's values.
    fn near_offers(&mut self, own: Gap) {
        let Self { ledger, offers, related, resting, pinned, steps, .. } = self;
        let mut work = 0;
        for cell in own.cells() {
            related.clear();
            related.extend(ledger.gaps.iter().filter(|other| other.cells().any(|each| each == cell)));
            let mut offer = |row: usize| {
                let (values, age) = (&ledger.rows[row].values, resting[row][cell.0]);
                if age <= *steps && !pinned[row][cell.0] {
                    let closed =
                        related.iter().filter(|gap| gap.cells().all(|(at, value)| at == cell.0 || values[at] == value));
                    let score = closed.map(|gap| ledger.weight(gap)).sum::<i64>() - ledger.loss(row, cell.0);
                    offers.push(Offer { score, age, row });
                }
                work += 3 + related.len();
            };
            match own.cells().nth(1) {
                Some(_) => ledger.grid.rows(own.cells().filter(|other| *other != cell)).for_each(&mut offer),
                None => ledger.alive.iter().copied().for_each(&mut offer),
            }
            work += ledger.gaps.len() + ledger.rows.len() / 32;
        }
        ledger.work += work as u64;
    }

    /// From any rows, by an estimate that counts a combination once for each of its values that changes.
    fn far_offers(&mut self, own: Gap, space: &mut Space) {
        let Self { ledger, offers, resting, pinned, steps, .. } = self;
        let rows = ledger.alive.len();
        let first = below(&mut space.random, rows);
        offers.clear();
        for row in (first..first + rows.min(MAX_FAR_ROWS)).map(|at| ledger.alive[at % rows]) {
            let changing = own.cells().filter(|(at, value)| ledger.rows[row].values[*at] != *value);
            if changing.clone().all(|(at, _)| resting[row][at] <= *steps && !pinned[row][at]) {
                let score = ledger.weight(&own) - changing.clone().map(|(at, _)| ledger.loss(row, at)).sum::<i64>();
                offers.push(Offer { score, age: changing.map(|(at, _)| resting[row][at]).max().unwrap_or(0), row });
            }
        }
        ledger.work += 6 * rows.min(MAX_FAR_ROWS) as u64;
    }

    /// The score and row of the best offer once it keeps to the constraints. Its changes go to `chosen`.
    fn best_offer(&mut self, gap: Gap, space: &mut Space) -> Option<(i64, usize)> {
        let Self { ledger, offers, cells, changes, chosen, pinned, resting, steps, .. } = self;
        let mut best: Option<(i64, usize)> = None;
        cells.clear();
        cells.extend(gap.cells());
        for _ in 0..MENDED {
            let top = (0..offers.len()).max_by_key(|at| (offers[*at].score, std::cmp::Reverse(offers[*at].age)));
            let Some(offer) = top.map(|at| offers.swap_remove(at)) else { break };
            if best.is_some_and(|(score, _)| score >= offer.score) {
                break;
            }
            ledger.work += offers.len() as u64;
            let values: &mut [Value] = &mut ledger.rows[offer.row].values;
            if !space.put(values, cells, &pinned[offer.row], changes, &mut { TRIES }) {
                continue;
            }
            changes.iter_mut().for_each(|(at, value)| std::mem::swap(&mut values[*at], value));
            let further = changes.iter().filter(|change| !cells.contains(change));
            if further.clone().any(|(at, _)| resting[offer.row][*at] > *steps) {
                continue;
            }
            let score = offer.score - further.map(|(at, _)| ledger.loss(offer.row, *at)).sum::<i64>();
            if best.is_none_or(|(least, _)| score > least) {
                best = Some((score, offer.row));
                std::mem::swap(chosen, changes);
            }
        }
        best
    }
}
