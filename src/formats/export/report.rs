//! One page for people to read: requirements, graphs, procedures, results and findings.

use super::document::{Block, Item, list, section};
use super::file::Content;
use super::table::{Cell, Table};
use super::{Chapter, DOCUMENTS, Export, File, Format, analysis, graphs, matrix, svg};
use crate::runs::Counts;
use crate::suite::steps;
use crate::suite::summary::Tally;

/// A graph with more arrows cannot be read at the width of a page.
const ARROWS: usize = 150;
/// The matrix has a column for each test, if there are no more.
const COLUMNS: usize = 12;

pub const FORMAT: Format = Format {
    name: "html",
    label: "HTML report",
    group: DOCUMENTS,
    hint: "One file to send or print, with requirements, graphs, procedures, results and findings.",
    write: |export| {
        let blocks = match export.chapters[..] {
            [only] => chapter(only, 1),
            _ => {
                let start = [Block::Heading(1, export.title().to_owned()), Block::Table(features(export))];
                start.into_iter().chain(export.chapters.iter().flat_map(|each| chapter(each, 2))).collect()
            }
        };
        Ok(vec![File { name: export.file_name(".html"), content: Content::Page(export.words(), blocks) }])
    },
};

fn features(export: &Export) -> Table {
    let words = export.words();
    let mut table = Table::new(words, "Feature", &["Feature", "Tests", "Planted faults caught", "Findings", "Results"]);
    table.rows.extend(export.chapters.iter().map(|chapter| {
        let faults = Some(Tally::of(&chapter.suite.coverage.faults)).filter(|tally| tally.possible() > 0);
        let counts = chapter.run().map(|_| Counts::from_iter(chapter.results().iter().map(|(_, now)| now.status)));
        let results =
            |counts: Counts| Cell { text: matrix::told(counts, words), ..Cell::status(counts.status(), words) };
        vec![
            chapter.name.as_str().into(),
            Cell::count(chapter.tests().len()),
            faults.map(|tally| analysis::share(words, tally)).unwrap_or_default().into(),
            Cell::count(chapter.suite.findings.len()),
            counts.map(results).unwrap_or_default(),
        ]
    }));
    table.without_empty_columns()
}

fn chapter(chapter: &Chapter, top: usize) -> Vec<Block> {
    let (Chapter { suite, words, .. }, level) = (chapter, top + 1);
    let (results, writer, run) = (chapter.results(), chapter.writer(), chapter.run());
    let mut blocks = vec![Block::Heading(top, chapter.name.clone()), analysis::summary(chapter)];
    if let Some(run) = run {
        let counts: Counts = results.iter().map(|(_, now)| now.status).collect();
        let text = format!("{}: {}.", words.of_runs().run(run), matrix::told(counts, *words));
        blocks.push(Block::Verdict(Cell::status(counts.status(), *words), text));
    }
    let traces = Some(matrix::table(&[chapter], *words, COLUMNS)).filter(|table| table.rows.len() > 1);
    blocks.extend(section(level, words.say("Requirements"), traces.map(Block::Table)));
    blocks.extend(section(level, words.say("Findings"), analysis::findings(&suite.findings, *words)));
    for graph in graphs::of(suite).iter().filter(|graph| graph.arrows() > 0) {
        let drawn = (graph.arrows() <= ARROWS).then(|| svg::drawn(graph, chapter).ok()).flatten();
        let apology = || Block::Paragraph(words.say("The graph is too large for this report.").to_owned());
        blocks.extend(section(level, words.say(graph.title()), [drawn.map_or_else(apology, Block::Svg)]));
    }
    let sequences = steps::has_sequences(suite);
    if !results.is_empty() && !sequences {
        blocks.extend(section(level, words.say("Tests"), [Block::Table(analysis::overview(chapter))]));
    }
    let procedures = results.into_iter().flat_map(|(test, now)| {
        let mut own = vec![Block::Heading(level + 1, analysis::title(test))];
        own.extend(run.map(|_| Block::Verdict(Cell::standing(&now, *words), now.notes.join("\n"))));
        let beside = if sequences { steps::reasons(test) } else { Vec::new() };
        own.extend(analysis::procedure(writer.procedure(test), &beside, *words));
        own.into_iter().chain(list(analysis::reasons(test, *words).filter(|_| !sequences).map(Item::plain)))
    });
    blocks.extend(section(level, words.say("Procedures"), procedures));
    blocks.extend(analysis::design(chapter, level));
    blocks
}
