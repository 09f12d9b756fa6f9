//! Rows, with running totals that make the effect of changing one value a look-up.
//!
//! Most combinations of small parameters are held by many rows whatever happens, so the ledger counts only
//! the sets of parameters that it is told to watch.

use super::grid::Grid;
use super::{Cell, MAX_STRENGTH, Row, Space, Tuples, Value};

#[derive(Clone, Copy)]
struct Slot {
    rows: u16,
    /// The XOR of those rows, which names the row when there is one.
    owner: u16,
    /// What losing it costs. An impossible combination has 0.
    weight: u32,
}

/// A combination that no row holds.
#[derive(Clone, Copy)]
pub struct Gap {
    slot: u32,
    length: u8,
    cells: [(u16, Value); MAX_STRENGTH],
}

impl Gap {
    fn new(slot: usize, own: impl Iterator<Item = Cell>) -> Self {
        let mut cells = [(0, 0); MAX_STRENGTH];
        let length = cells.iter_mut().zip(own).map(|(place, (at, value))| *place = (at as u16, value)).count();
        Self { slot: slot as u32, length: length as u8, cells }
    }

    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.cells[..usize::from(self.length)].iter().map(|&(parameter, value)| (usize::from(parameter), value))
    }
}

#[derive(Clone)]
pub struct Ledger {
    /// Rows keep their places when others are dropped.
    pub rows: Vec<Row>,
    pub alive: Vec<usize>,
    pub grid: Grid,
    pub gaps: Vec<Gap>,
    pub work: u64,
    width: usize,
    slots: Vec<Slot>,
    /// For each row and parameter, the weight of the combinations that only this value of this row holds.
    losses: Vec<i64>,
    /// For each parameter and size of set, the watched sets that it is in. Each is its first slot, the
    /// parameter's own stride, and then every other parameter with its stride in the upper half of the word.
    links: Vec<[Vec<u32>; MAX_STRENGTH]>,
}

impl Ledger {
    pub fn new(sizes: &[usize], rows: Vec<Row>) -> Self {
        Self {
            alive: (0..rows.len()).collect(),
            grid: Grid::of(sizes, rows.iter().map(|row| &row.values[..])),
            gaps: Vec::new(),
            work: 0,
            width: sizes.len(),
            slots: Vec::new(),
            losses: vec![0; rows.len() * sizes.len()],
            links: vec![Default::default(); sizes.len()],
            rows,
        }
    }

    /// How many combinations are watched.
    pub fn watched(&self) -> usize {
        self.slots.len()
    }

    pub fn living(&self) -> Vec<Row> {
        self.alive.iter().map(|row| self.rows[*row].clone()).collect()
    }

    pub fn watch(&mut self, set: &[usize], tuples: &Tuples, space: &mut Space) {
        let first = self.slots.len();
        self.slots.resize(first + tuples.size(set) as usize, Slot { rows: 0, owner: 0, weight: 1 });
        for &row in &self.alive {
            let slot = &mut self.slots[first + tuples.index(set, &self.rows[row].values)];
            (slot.rows, slot.owner) = (slot.rows + 1, slot.owner ^ row as u16);
        }
        let mut at = first;
        tuples.each_of(set, |cells| {
            let slot = &mut self.slots[at];
            match slot.rows {
                0 if space.is_possible(cells) => self.gaps.push(Gap::new(at, cells.iter().copied())),
                0 => slot.weight = 0,
                1 => set.iter().for_each(|own| self.losses[usize::from(slot.owner) * self.width + own] += 1),
                _ => {}
            }
            at += 1;
        });
        let stride = |place: usize| tuples.size(&set[place + 1..]) as u32;
        for (place, &parameter) in set.iter().enumerate() {
            let others =
                (0..set.len()).filter(|other| *other != place).map(|other| set[other] as u32 | stride(other) << 16);
            self.links[parameter][set.len() - 1].extend([first as u32, stride(place)].into_iter().chain(others));
        }
        self.work += (self.alive.len() + 2 * (at - first)) as u64;
    }

    #[inline]
    pub fn loss(&self, row: usize, parameter: usize) -> i64 {
        self.losses[row * self.width + parameter]
    }

    #[inline]
    pub fn weight(&self, gap: &Gap) -> i64 {
        self.slots[gap.slot as usize].weight.into()
    }

    /// Makes a gap count for more from now on.
    pub fn stress(&mut self, gap: usize) {
        self.slots[self.gaps[gap].slot as usize].weight += 1;
    }

    pub fn change(&mut self, row: usize, (parameter, value): Cell) {
        let old = self.rows[row].values[parameter];
        self.each_size(row, parameter, Some(value), 0);
        self.grid.set(row, (parameter, old), false);
        self.grid.set(row, (parameter, value), true);
        self.rows[row].values[parameter] = value;
    }

    pub fn drop_row(&mut self, row: usize) {
        (0..self.width).for_each(|parameter| self.each_size(row, parameter, None, parameter));
        self.grid.set_row(row, &self.rows[row].values, false);
        self.alive.retain(|other| *other != row);
    }

    #[inline]
    fn each_size(&mut self, row: usize, parameter: usize, new: Option<Value>, lowest: usize) {
        self.recount::<2>(row, parameter, new, lowest);
        self.recount::<3>(row, parameter, new, lowest);
        self.recount::<4>(row, parameter, new, lowest);
        self.recount::<5>(row, parameter, new, lowest);
        self.recount::<6>(row, parameter, new, lowest);
        self.recount::<7>(row, parameter, new, lowest);
    }

    /// Takes a row's value out of the sets whose links have `N` words, and puts `new` in. Sets that have a
    /// parameter before `lowest` are left alone.
    #[inline]
    fn recount<const N: usize>(&mut self, row: usize, parameter: usize, new: Option<Value>, lowest: usize) {
        let Self { rows, slots, losses, gaps, links, width, work, .. } = self;
        let (links, values) = (links[parameter][N - 2].as_chunks::<N>().0, &rows[row].values[..]);
        let old = values[parameter];
        *work += (links.len() * N) as u64 / 2;
        for link in links {
            let others = || link[2..].iter().map(|other| (other & 0xffff) as usize);
            if lowest > 0 && others().any(|other| other < lowest) {
                continue;
            }
            let offsets = link[2..].iter().map(|other| u32::from(values[(other & 0xffff) as usize]) * (other >> 16));
            let start = link[0] + offsets.sum::<u32>();
            let mut charge = |owner: usize, weight: i64| {
                let losses = &mut losses[owner * *width..];
                losses[parameter] += weight;
                others().for_each(|other| losses[other] += weight);
                *work += 2;
            };

            let at = (start + u32::from(old) * link[1]) as usize;
            let slot = &mut slots[at];
            (slot.rows, slot.owner) = (slot.rows - 1, slot.owner ^ row as u16);
            if slot.rows == 1 {
                charge(slot.owner.into(), slot.weight.into());
            } else if slot.rows == 0 && slot.weight > 0 {
                charge(row, -i64::from(slot.weight));
                gaps.push(Gap::new(at, others().map(|other| (other, values[other])).chain([(parameter, old)])));
            }

            let Some(new) = new else { continue };
            let at = start + u32::from(new) * link[1];
            let slot = &mut slots[at as usize];
            if slot.rows == 1 {
                charge(slot.owner.into(), -i64::from(slot.weight));
            } else if slot.rows == 0
                && let Some(gap) = gaps.iter().rposition(|gap| gap.slot == at)
            {
                charge(row, slot.weight.into());
                gaps.swap_remove(gap);
            }
            (slot.rows, slot.owner) = (slot.rows + 1, slot.owner ^ row as u16);
        }
    }
}
