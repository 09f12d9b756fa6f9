//! Tells whether a test is still the one that was run, or reworded. Stamps are saved, so the sums must never change.

use super::Stamp;
use crate::suite::{Test, Value};

/// FNV-1a, with an end mark.
pub(super) fn sum(before: u32, bytes: &[u8]) -> u32 {
    bytes
        .iter()
        .chain(&[0xff])
        .fold(before ^ 0x811c_9dc5, |sum, byte| (sum ^ u32::from(*byte)).wrapping_mul(0x0100_0193))
}

impl Stamp {
    /// The same for a test with its explanations and without.
    pub fn of(test: &Test) -> Self {
        let mut stamp = Self::default();
        for step in &test.steps {
            let responses = step.responses.iter().map(|each| sum(0, each.as_bytes())).fold(0, u32::wrapping_add);
            let frame = sum(sum(responses, step.action.as_bytes()), &[step.valid.into(), step.precondition.into()]);
            for values in [&step.inputs, &step.expected] {
                let (mut names, mut named, mut placed) = (0u32, frame, frame);
                for (name, value) in values.iter().filter(|(name, _)| !step.responses.contains(name)) {
                    let bytes = match value {
                        Value::Flag(flag) => &[0xfe - u8::from(*flag)][..],
                        Value::Text(text) => text.as_bytes(),
                    };
                    let name = sum(0, name.as_bytes());
                    names = names.wrapping_add(name);
                    named = named.wrapping_add(sum(name, bytes));
                    placed = sum(placed, bytes);
                }
                stamp.names = sum(stamp.names, &names.to_le_bytes());
                stamp.named = sum(stamp.named, &named.to_le_bytes());
                stamp.placed = sum(stamp.placed, &placed.to_le_bytes());
            }
        }
        stamp
    }

    pub fn fits(self, test: &Test) -> bool {
        let now = Self::of(test);
        if now.names == self.names { now.named == self.named } else { now.placed == self.placed }
    }
}
