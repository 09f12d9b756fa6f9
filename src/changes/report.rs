//! The changes to tests in words.

use super::{Cell, Changes, Fate, Row, rows};
use crate::formats::summary::counted;

impl Changes {
    /// "2 modified, 1 new, 9 unchanged".
    pub fn summary(&self) -> String {
        let counts = [Fate::Modified, Fate::New, Fate::Removed, Fate::Same].map(|fate| (self.count(fate), fate.word()));
        let parts: Vec<String> =
            counts.iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!("{count} {word}")).collect();
        if parts.is_empty() { counted(0, "test") } else { parts.join(", ") }
    }

    /// The summary, and a line for each renamed field and each changed test.
    pub fn report(&self) -> String {
        let mut lines = vec![self.summary()];
        lines.extend(self.renames.pairs().map(|(old, new)| format!("  renamed: {old} → {new}")));
        for change in &self.tests {
            let (old, new) = self.pair(change);
            let mut line = format!("  {} {}", self.test(change).id, change.fate().word());
            if change.fate() == Fate::Modified {
                let rows = rows(old, new).into_iter().filter(|row| row.fate != Fate::Same);
                line += &format!(": {}", rows.map(|row| in_words(&row)).collect::<Vec<_>>().join("; "));
            }
            let causes: Vec<&str> = change.causes.iter().map(|cause| cause.text.as_str()).collect();
            lines.push(if causes.is_empty() { line } else { format!("{line} ({})", causes.join("; ")) });
        }
        lines.join("\n") + "\n"
    }
}

fn in_words(row: &Row) -> String {
    let value = |value: &Option<String>| value.clone().unwrap_or_else(|| "nothing".to_owned());
    let cell = |cell: &Cell| format!("{} {} → {}", cell.name, value(&cell.old), value(&cell.new)).trim().to_owned();
    let cells: Vec<String> = row.cells.iter().filter(|cell| cell.fate() != Fate::Same).map(cell).collect();
    match (row.fate, row.label.is_empty()) {
        (Fate::Modified, true) => cells.join(", "),
        (Fate::Modified, false) => format!("{}: {}", row.label, cells.join(", ")),
        (fate, _) => format!("{} is {}", row.label, fate.word()),
    }
}
