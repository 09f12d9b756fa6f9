//! Import of BPMN 2.0: processes become nodes and flows. `docs/imports.md` has the details.
//! The file is read into a graph, which is rewritten until it has only what the model language has.

mod document;
mod events;
mod gateways;
mod graph;
mod guards;
mod messages;
mod read;
mod write;

use super::import::{Import, xml};
use document::Document;
use read::Reader;

/// Part of the namespace that every BPMN 2.0 file declares.
pub const NAMESPACE: &str = "/spec/BPMN/";

/// The error says why the file cannot be used at all.
pub fn import(xml: &str) -> Result<Import, String> {
    let parsed = xml::document(xml)?;
    let document = Document::new(parsed.root_element())?;
    let mut reader = Reader::new(&document);
    reader.read_all();
    gateways::lower_inclusive(&mut reader.graph, &mut reader.conditions, &mut reader.remarks);
    reader.join_processes();
    let Reader { mut graph, mut conditions, mut remarks, .. } = reader;
    graph.tidy();
    guards::make_exclusive(&mut graph, &mut conditions);
    let once = guards::constants(&graph, &conditions, &mut remarks);
    let fields = [conditions.declarations(), once].concat();
    let [nodes, flows] = write::statements(&graph, &mut conditions);
    remarks.finish(document.title(), [fields, nodes, flows])
}
