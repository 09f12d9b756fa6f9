//! A hybrid artificial bee colony, which looks for the rows of a given number that hold the most combinations.
//!
//! A food source is a whole suite. Bees change it by the moves of the local search, not blindly: that is the
//! hybrid part. The best suite ever seen is kept, so the result is never worse than the start.

use super::search::Search;
use super::{Row, Space, Tuples, below};

const SOURCES: usize = 8;
/// Generations without a gain after which a scout replaces a source.
const ABANDON_AFTER: usize = 8;
/// The combinations that all the sources together may count.
const MAX_COUNTED: u64 = 12_000_000;
/// The values of a row that a bee tries to change, at most.
const MOVES_PER_ROW: usize = 12;

pub struct Hive {
    pub generations: usize,
    /// As percentages.
    pub mutation_rate: usize,
    pub elite_share: usize,
    /// The colony ends early once it has spent this.
    pub work: u64,
}

#[derive(Clone)]
struct Source {
    search: Search,
    /// The fewest gaps that it has had, and for how many generations.
    record: usize,
    stale: usize,
}

impl Source {
    fn new(space: &mut Space, tuples: &Tuples, rows: Vec<Row>) -> Self {
        let mut search = Search::new(&tuples.sizes, rows);
        tuples.each_set(|set| search.ledger.watch(set, tuples, space));
        Self { record: search.ledger.gaps.len(), stale: 0, search }
    }

    /// Random rows in place of all that have no pinned value.
    fn scouted(space: &mut Space, tuples: &Tuples, start: &[Row]) -> Self {
        let row = |row: &Row| {
            let random = row.pinned.is_empty().then(|| space.row_with(&[])).flatten();
            random.map_or_else(|| row.clone(), |values| Row { values, pinned: Vec::new() })
        };
        let rows = start.iter().map(row).collect();
        Self::new(space, tuples, rows)
    }

    fn gaps(&self) -> usize {
        self.search.ledger.gaps.len()
    }
}

/// As many rows as `start`, with its pinned values. `progress` is told each generation.
pub fn forage(
    space: &mut Space,
    tuples: &Tuples,
    start: &[Row],
    hive: &Hive,
    progress: &mut dyn FnMut(usize),
) -> Vec<Row> {
    let count = (MAX_COUNTED / tuples.count().max(1)).min(SOURCES as u64) as usize;
    if count == 0 || start.is_empty() {
        return start.to_vec();
    }
    let mut sources = vec![Source::new(space, tuples, start.to_vec()); count.div_ceil(2)];
    sources.resize_with(count, || Source::scouted(space, tuples, start));
    let moves = (start.len() * hive.mutation_rate).div_ceil(100) * tuples.sizes.len().min(MOVES_PER_ROW);
    let (mut best, mut work) = ((sources[0].gaps(), start.to_vec()), 0);
    for generation in 0..hive.generations {
        progress(generation);
        // An employed bee visits each source. As many onlookers follow, and favour the better ones.
        let onlookers: Vec<usize> =
            (0..count).map(|_| below(&mut space.random, count).min(below(&mut space.random, count))).collect();
        for at in (0..count).chain(onlookers) {
            let source = &mut sources[at];
            for step in 0..moves {
                if best.0 == 0 || work > hive.work {
                    return best.1;
                }
                // A visit begins with one move that may lose, to leave a local optimum.
                if source.gaps() > 0 {
                    source.search.climb(space, if step == 0 { 2 } else { 0 });
                }
                work += std::mem::take(&mut source.search.ledger.work);
                if source.gaps() < source.record {
                    (source.record, source.stale) = (source.gaps(), 0);
                }
                if source.gaps() < best.0 {
                    best = (source.gaps(), source.search.ledger.living());
                    work += (start.len() * 20) as u64;
                }
            }
        }
        sources.iter_mut().for_each(|source| source.stale += 1);
        sources.sort_by_key(Source::gaps);
        for source in sources.iter_mut().skip((count * hive.elite_share).div_ceil(100)) {
            if source.stale > ABANDON_AFTER {
                *source = Source::scouted(space, tuples, start);
            }
        }
    }
    best.1
}
