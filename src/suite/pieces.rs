//! A large suite as several small ones, so that the page can take it in between two keys.

use super::types::{Coverage, Suite, Test};

/// About how many values, reasons and goals make a piece.
const PIECE: usize = 3_000;

impl Suite {
    /// Takes out the long lists. `append` puts the pieces back, in their order.
    pub fn take_pieces(&mut self) -> Vec<Self> {
        let covering = |coverage| Self { coverage, ..Self::default() };
        let tests = cut(&mut self.tests, size).map(|tests| Self { tests, ..Self::default() });
        let goals =
            cut(&mut self.coverage.goals, |_| 2).map(|goals| covering(Coverage { goals, ..Coverage::default() }));
        let faults = cut(&mut self.coverage.faults, |_| 2);
        tests.chain(goals).chain(faults.map(|faults| covering(Coverage { faults, ..Coverage::default() }))).collect()
    }

    pub fn append(&mut self, piece: Self) {
        self.tests.extend(piece.tests);
        self.coverage.goals.extend(piece.coverage.goals);
        self.coverage.faults.extend(piece.coverage.faults);
    }
}

fn size(test: &Test) -> usize {
    1 + test.reasons.len() + test.steps.iter().map(|step| 1 + step.inputs.len() + step.expected.len()).sum::<usize>()
}

fn cut<T>(all: &mut Vec<T>, size: fn(&T) -> usize) -> impl Iterator<Item = Vec<T>> + use<T> {
    let mut rest = std::mem::take(all).into_iter().peekable();
    std::iter::from_fn(move || {
        let mut room = PIECE;
        let piece = std::iter::from_fn(|| rest.next_if(|_| room > 0).inspect(|each| room -= size(each).min(room)));
        Some(piece.collect::<Vec<T>>()).filter(|piece| !piece.is_empty())
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_pieces_make_the_suite_again() {
        let model: String = (0..40).map(|at| format!("input n{at}: integer 0..9\n")).collect();
        let whole = crate::generate(&model, &Default::default(), &[], &mut |_| {});
        let mut suite = whole.clone();
        let pieces = suite.take_pieces();
        assert!(suite.tests.is_empty() && pieces.iter().filter(|piece| !piece.tests.is_empty()).count() > 1);
        pieces.into_iter().for_each(|piece| suite.append(piece));
        assert_eq!(suite, whole);
    }
}
