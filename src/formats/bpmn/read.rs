//! Reads processes into the graph, with subprocesses in place.

use super::document::{Document, flag, is_node, is_subprocess, name, nodes, tag, title};
use super::events::{self, Trigger};
use super::graph::{Graph, Kind, Link};
use super::guards;
use crate::formats::import::Remarks;
use crate::formats::import::conditions::Conditions;
use crate::formats::import::xml::{self, Element};
use indexmap::IndexMap;
use petgraph::Direction::Outgoing;
use petgraph::stable_graph::NodeIndex;

/// Parts of a process that have no bearing on its paths, by how their names start.
const INERT: [&str; 19] = [
    "data",
    "io",
    "lane",
    "extension",
    "documentation",
    "textAnnotation",
    "association",
    "group",
    "property",
    "incoming",
    "outgoing",
    "auditing",
    "monitoring",
    "sequenceFlow",
    "performer",
    "humanPerformer",
    "potentialOwner",
    "resourceRole",
    "categoryValueRef",
];

/// Where the flows of an element attach.
#[derive(Clone, Copy)]
pub struct Ports {
    pub entry: NodeIndex,
    /// Where an activity goes on after an event that does not interrupt it.
    pub resume: NodeIndex,
    pub exit: NodeIndex,
}

impl Ports {
    pub fn single(node: NodeIndex) -> Self {
        Self { entry: node, resume: node, exit: node }
    }
}

pub struct Reader<'a> {
    pub document: &'a Document<'a>,
    pub graph: Graph,
    pub conditions: Conditions,
    pub remarks: Remarks,
    pub ports: IndexMap<Element<'a>, Ports>,
    /// The event that each error, escalation, cancellation or link is thrown to.
    pub catchers: IndexMap<Element<'a>, Element<'a>>,
    /// The start nodes of each process.
    pub starts: IndexMap<Element<'a>, Vec<NodeIndex>>,
    /// Exits where a path ends unless a flow follows, each with the end of its subprocess.
    pub loose: Vec<(NodeIndex, Option<NodeIndex>)>,
}

impl<'a> Reader<'a> {
    pub fn new(document: &'a Document<'a>) -> Self {
        let (graph, conditions, remarks, ports, starts, loose) = Default::default();
        Self { document, graph, conditions, remarks, ports, catchers: events::catchers(document), starts, loose }
    }

    pub fn read_all(&mut self) {
        for &process in &self.document.processes {
            let mut starts = self.scope(process, None);
            if starts.is_empty() {
                starts.push(self.graph.add(Kind::Start, self.document.with_actor("start".to_owned(), process)));
                self.start_without_event(process, starts[0]);
            }
            self.starts.insert(process, starts);
        }
        for (element, ports) in self.ports.clone() {
            self.flows_from(element, ports.exit);
            self.wire_event(element, ports);
        }
        for (exit, done) in std::mem::take(&mut self.loose) {
            if self.graph.count(exit, Outgoing) == 0 {
                let end = done.unwrap_or_else(|| self.graph.add(Kind::End, ""));
                self.graph.join(exit, end);
            }
        }
        self.remark_on_the_rest();
    }

    /// Adds the nodes within `container`, whose paths end at `done`, and gives its start events.
    fn scope(&mut self, container: Element<'a>, done: Option<NodeIndex>) -> Vec<NodeIndex> {
        let mut starts = Vec::new();
        for element in container.children().filter(|child| child.is_element()) {
            if flag(element, "triggeredByEvent") == Some(true) {
                let stands_in = |start| self.is_thrown_to(start) && events::interrupts(start);
                self.scope(element, done.filter(|_| xml::children(element, "startEvent").any(stands_in)));
            } else if flag(element, "isForCompensation") == Some(true)
                || tag(element) == "boundaryEvent" && Trigger::of(element).is("compensate")
            {
                self.remarks.unsupported(format!("compensation. {} is left out.", title(element)));
            } else if is_node(element) {
                let ports =
                    if tag(element).ends_with("Event") { self.event(element, done) } else { self.node(element, done) };
                self.ports.insert(element, ports);
                starts.extend((tag(element) == "startEvent").then_some(ports.entry));
            } else if !INERT.iter().any(|start| tag(element).starts_with(start))
                && !tag(element).ends_with("LoopCharacteristics")
            {
                self.remarks.unsupported(format!(
                    "the element {} in {}. It is left out.",
                    tag(element),
                    title(container)
                ));
            }
        }
        starts
    }

    /// With no start event, all that no flow leads to starts at once.
    fn start_without_event(&mut self, container: Element<'a>, start: NodeIndex) {
        let is_free = |node: &Element<'a>| {
            tag(*node) != "boundaryEvent" && !(tag(*node) == "intermediateCatchEvent" && Trigger::of(*node).is("link"))
        };
        let all: Vec<Element> = nodes(container).filter(|node| self.ports.contains_key(node)).filter(is_free).collect();
        let mut first: Vec<&Element> =
            all.iter().filter(|node| self.document.referring("targetRef", **node).is_empty()).collect();
        if let Some(node) = all.first().filter(|_| first.is_empty()) {
            self.remarks.assumed(format!("{} has no start, so tests enter it at {}.", title(container), title(*node)));
            first.push(node);
        }
        for node in first {
            self.graph.join(start, self.ports[node].entry);
        }
    }

    /// An activity or a gateway.
    fn node(&mut self, element: Element<'a>, done: Option<NodeIndex>) -> Ports {
        let what = title(element);
        if element.children().any(|child| tag(child).ends_with("LoopCharacteristics")) {
            self.remarks.assumed(format!("{what} can run several times. Tests run it once."));
        }
        let mut gateway = |kind| Ports::single(self.graph.add(kind, name(element)));
        let ports = match tag(element) {
            "parallelGateway" => gateway(Kind::Parallel),
            "inclusiveGateway" => gateway(Kind::Inclusive),
            "complexGateway" => {
                self.remarks.unsupported(format!("the complex gateway {what}. It is read as an inclusive one."));
                gateway(Kind::Inclusive)
            }
            other if other.ends_with("Gateway") => gateway(Kind::Exclusive),
            _ if is_subprocess(element) && nodes(element).next().is_some() => self.subprocess(element),
            other => {
                if other == "callActivity" {
                    self.remarks.assumed(format!("{what} calls a process, which tests take as one step."));
                }
                let ports = self.step(
                    element,
                    Some(name(element)).filter(|name| !name.is_empty()).unwrap_or("unnamed task".to_owned()),
                );
                self.graph.all[ports.entry].writes = self.document.writes(element);
                ports
            }
        };
        self.loose.push((ports.exit, done));
        ports
    }

    /// Something that a test does or sees.
    pub fn step(&mut self, element: Element<'a>, name: String) -> Ports {
        let entry = self.graph.add(Kind::Activity, self.document.with_actor(name, element));
        Ports { entry, ..Ports::single(self.graph.then(entry, Kind::Pass)) }
    }

    fn subprocess(&mut self, element: Element<'a>) -> Ports {
        let own = Some(name(element)).filter(|name| !name.is_empty()).unwrap_or("subprocess".to_owned());
        let Ports { entry, resume, .. } = self.step(element, format!("{own} begins"));
        // It is over when all its paths are, which is what an inclusive gateway waits for.
        let done = self.graph.add(Kind::Inclusive, format!("{own} ends"));
        match self.scope(element, Some(done))[..] {
            [] => self.start_without_event(element, resume),
            [only] => drop(self.graph.join(resume, only)),
            ref several => {
                let choice = self.graph.then(resume, Kind::Exclusive);
                for start in several {
                    self.graph.join(choice, *start);
                }
            }
        }
        if tag(element) == "adHocSubProcess" {
            self.remarks.assumed(format!("{} is ad hoc. Tests run each of its activities once.", title(element)));
        }
        Ports { entry, resume, exit: self.graph.then(done, Kind::Pass) }
    }

    fn flows_from(&mut self, source: Element<'a>, exit: NodeIndex) {
        let (flows, default) =
            (self.document.referring("sourceRef", source), self.document.referred(source, "default"));
        let mut links = Vec::new();
        for &flow in flows {
            let Some(target) = self.port(flow, "targetRef") else { continue };
            let mut link = Link { label: name(flow), is_default: default == Some(flow), ..Link::default() };
            let text = if link.is_default { String::new() } else { xml::content(flow, "conditionExpression") };
            if tag(source) == "parallelGateway" && !text.is_empty() {
                self.remarks
                    .unsupported(format!("a condition after the parallel gateway {}. It is ignored.", title(source)));
            } else if !text.is_empty() {
                guards::read(&text, &title(source), &mut link, &mut self.conditions, &mut self.remarks);
            }
            links.push((target.entry, link, !text.is_empty()));
        }
        // Modellers often mark the default flow, and leave the conditions of the others blank.
        let all_blank = default.is_some() && links.len() > 1 && links.iter().all(|(.., has_text)| !has_text);
        let is_chosen = |(_, link, has_text): &(NodeIndex, Link, bool)| *has_text || all_blank || link.is_default;
        let (chosen, always): (Vec<_>, Vec<_>) =
            links.into_iter().partition(|each| !tag(source).ends_with("Gateway") && is_chosen(each));
        if !chosen.is_empty() {
            let choice = self.graph.then(exit, Kind::Inclusive);
            if !always.is_empty() && default.is_none() {
                let end = self.graph.add(Kind::End, "");
                self.graph.link(choice, end, Link { is_default: true, ..Link::default() });
            }
            for (target, link, _) in chosen {
                self.graph.link(choice, target, link);
            }
        }
        for (target, link, _) in always {
            self.graph.link(exit, target, link);
        }
    }

    /// The ports of the node that an attribute of `element` refers to.
    pub fn port(&self, element: Element, attribute: &str) -> Option<Ports> {
        self.ports.get(&self.document.referred(element, attribute)?).copied()
    }

    fn remark_on_the_rest(&mut self) {
        for element in self.document.root.descendants() {
            let what = match tag(element) {
                "choreography" | "conversation" => format!("the {} {}", tag(element), title(element)),
                "sequenceFlow" if self.port(element, "sourceRef").and(self.port(element, "targetRef")).is_none() => {
                    format!("the flow {}, which lacks a source or a target", title(element))
                }
                _ => continue,
            };
            self.remarks.unsupported(format!("{what}. It is left out."));
        }
    }
}
