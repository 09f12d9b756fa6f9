//! Events: what they are called, and where what they throw is caught.

use super::document::{Document, flag, is_subprocess, name, nodes, tag, title};
use super::graph::{Kind, Link};
use super::read::{Ports, Reader};
use crate::formats::import::xml::{self, Element};
use indexmap::IndexMap;
use petgraph::stable_graph::NodeIndex;

/// What an event throws or waits for.
pub struct Trigger<'a>(Option<Element<'a>>);

impl<'a> Trigger<'a> {
    pub fn of(event: Element<'a>) -> Self {
        let shared = || {
            let id = xml::child(event, "eventDefinitionRef")?.text()?.trim().rsplit(':').next();
            event.document().root_element().children().find(|each| each.attribute("id") == id)
        };
        Self(event.children().find(|child| tag(*child).ends_with("EventDefinition")).or_else(shared))
    }

    /// Such as "timer"; empty for a plain event.
    fn kind(&self) -> &'a str {
        self.0.map_or("", |definition| tag(definition).trim_end_matches("EventDefinition"))
    }

    pub fn is(&self, kind: &str) -> bool {
        self.kind() == kind
    }

    /// The error, escalation, message or signal.
    fn subject(&self, document: &Document<'a>) -> Option<Element<'a>> {
        document.referred(self.0?, &format!("{}Ref", self.kind()))
    }

    /// What tells it from others of its kind; `None` stands for any.
    fn code(&self, document: &Document<'a>) -> Option<String> {
        let subject = self.subject(document)?;
        xml::attribute(subject, &format!("{}Code", self.kind())).or(xml::attribute(subject, "id"))
    }
}

pub fn interrupts(event: Element) -> bool {
    flag(event, "cancelActivity").or(flag(event, "isInterrupting")) != Some(false)
}

fn throws(event: Element) -> bool {
    ["endEvent", "intermediateThrowEvent"].contains(&tag(event))
}

pub fn catchers<'a>(document: &Document<'a>) -> IndexMap<Element<'a>, Element<'a>> {
    let link_name = |event: Element<'a>| {
        let own = Trigger::of(event).0.map(name).filter(|name| !name.is_empty());
        (event.parent(), own.unwrap_or(name(event)).to_lowercase())
    };
    let all = || document.processes.iter().flat_map(|process| process.descendants());
    let links = all().filter(|event| tag(*event) == "intermediateCatchEvent" && Trigger::of(*event).is("link"));
    let links: IndexMap<_, _> = links.map(|event| (link_name(event), event)).collect();
    let caught = |event: Element<'a>| match Trigger::of(event).kind() {
        "link" => Some((event, *links.get(&link_name(event))?)),
        "error" | "escalation" | "cancel" => Some((event, catcher(document, event)?)),
        _ => None,
    };
    all().filter(|event| throws(*event)).filter_map(caught).collect()
}

/// The nearest event subprocess or boundary event around `event` that takes what it throws.
fn catcher<'a>(document: &Document<'a>, event: Element<'a>) -> Option<Element<'a>> {
    let thrown = Trigger::of(event);
    let code = thrown.code(document);
    let is_handler = |element: Element| flag(element, "triggeredByEvent") == Some(true);
    event.ancestors().zip(event.ancestors().skip(1)).find_map(|(inner, around)| {
        let handlers = around.children().filter(|child| is_handler(*child) && !is_handler(inner));
        let starts = handlers.flat_map(|handler| xml::children(handler, "startEvent"));
        let all = starts.chain(document.referring("attachedToRef", around).iter().copied());
        let coded = all
            .filter(|each| Trigger::of(*each).is(thrown.kind()))
            .map(|each| (each, Trigger::of(each).code(document)));
        let fitting = coded.filter(|(_, own)| own.is_none() || code.is_none() || *own == code);
        fitting.min_by_key(|(_, own)| *own != code).map(|(each, _)| each)
    })
}

/// Whether several paths can be under way in `container`.
fn has_parallel_paths(document: &Document, container: Element) -> bool {
    nodes(container).any(|node| {
        let chooses = ["exclusiveGateway", "eventBasedGateway"].contains(&tag(node)) || node.has_attribute("default");
        let forks = !chooses && document.referring("sourceRef", node).len() > 1;
        forks || !interrupts(node) || is_subprocess(node) && has_parallel_paths(document, node)
    })
}

impl<'a> Reader<'a> {
    pub fn is_thrown_to(&self, event: Element<'a>) -> bool {
        self.catchers.values().any(|catcher| *catcher == event)
    }

    /// Its own name, or else one from its trigger.
    fn event_name(&self, event: Element<'a>) -> String {
        let trigger = Trigger::of(event);
        let subject = trigger.subject(self.document).map(name).unwrap_or_default();
        let verb = match trigger.kind() {
            "" => "",
            "message" | "signal" if throws(event) => "sent",
            "message" | "signal" => "received",
            _ => "event",
        };
        Some(name(event))
            .filter(|name| !name.is_empty())
            .unwrap_or(xml::one_line(&format!("{subject} {} {verb}", trigger.kind())))
    }

    /// An event with neither name nor trigger is no step of a test.
    fn passing(&mut self, event: Element<'a>) -> Ports {
        match self.event_name(event) {
            name if name.is_empty() || Trigger::of(event).is("link") => Ports::single(self.graph.add(Kind::Pass, "")),
            name => self.step(event, name),
        }
    }

    fn terminal(&mut self, kind: Kind, event: Element<'a>) -> NodeIndex {
        let unnamed = if kind == Kind::Start { "start" } else { "end" };
        let name = Some(self.event_name(event)).filter(|name| !name.is_empty()).unwrap_or(unnamed.to_owned());
        self.graph.add(kind, self.document.with_actor(name, event))
    }

    pub fn event(&mut self, event: Element<'a>, done: Option<NodeIndex>) -> Ports {
        let (container, catcher) = (event.parent().unwrap_or(event), self.catchers.get(&event).copied());
        let is_handler = flag(container, "triggeredByEvent") == Some(true);
        self.remark_on_event(event, container, catcher);
        let ports = match tag(event) {
            "startEvent" if tag(container) == "process" || is_handler && !self.is_thrown_to(event) => {
                if is_handler {
                    self.remarks.assumed(format!("The event subprocess {} is tested on its own.", title(container)));
                }
                let entry = self.terminal(Kind::Start, event);
                Ports { entry, ..Ports::single(self.graph.then(entry, Kind::Pass)) }
            }
            "endEvent" if catcher.is_none() && (done.is_none() || Trigger::of(event).is("error")) => {
                let (entry, end) = (self.graph.add(Kind::Pass, ""), self.terminal(Kind::End, event));
                self.graph.join(entry, end);
                return Ports::single(entry);
            }
            "boundaryEvent" => Ports::single(self.graph.add(Kind::Pass, "")),
            _ => self.passing(event),
        };
        let Some(catcher) = catcher else {
            self.loose.push((ports.exit, done));
            return ports;
        };
        // What follows the event is reached only if the catcher lets it go on.
        let exit = self.graph.add(Kind::Pass, "");
        if !interrupts(catcher) {
            self.graph.join(ports.exit, exit);
            self.loose.push((exit, done));
        }
        Ports { exit, ..ports }
    }

    fn remark_on_event(&mut self, event: Element<'a>, container: Element<'a>, catcher: Option<Element<'a>>) {
        let (trigger, what) = (Trigger::of(event), title(event));
        if event.children().filter(|child| tag(*child).ends_with("EventDefinition")).count() > 1 {
            self.remarks.unsupported(format!("the several triggers of {what}. Only the first is read."));
        }
        let stopped = match (trigger.kind(), catcher) {
            _ if !throws(event) => None,
            ("link", None) => {
                return self.remarks.unsupported(format!("the link {what}, which leads nowhere. Its path ends there."));
            }
            ("signal", _) => {
                return self
                    .remarks
                    .assumed(format!("Tests do not tie the signal {what} to the events that catch it."));
            }
            ("link", _) => None,
            (_, Some(catcher)) if interrupts(catcher) => {
                self.document.referred(catcher, "attachedToRef").or(catcher.ancestors().nth(2))
            }
            ("error", None) => event.ancestors().find(|around| tag(*around) == "process"),
            ("terminate", _) => Some(container),
            _ => None,
        };
        if stopped.is_some_and(|scope| has_parallel_paths(self.document, scope)) {
            self.remarks
                .unsupported(format!("stopping other paths. In tests, those that run beside {what} go on after it."));
        }
    }

    /// Adds the paths that no sequence flow stands for.
    pub fn wire_event(&mut self, event: Element<'a>, ports: Ports) {
        if let Some(catcher) = self.catchers.get(&event).and_then(|catcher| self.ports.get(catcher)) {
            self.graph.join(ports.resume, catcher.entry);
        }
        if tag(event) != "boundaryEvent" || self.is_thrown_to(event) {
            return;
        }
        let (Some(activity), Some(host)) =
            (self.document.referred(event, "attachedToRef"), self.port(event, "attachedToRef"))
        else {
            return self.remarks.unsupported(format!(
                "the boundary event {}, which is on no activity. No test reaches it.",
                title(event)
            ));
        };
        let fork = self.graph.add(Kind::Pass, "");
        self.graph.link(host.entry, fork, Link { label: self.event_name(event), is_way_out: true, ..Link::default() });
        self.graph.join(fork, ports.entry);
        let (what, place) = (title(event), title(activity));
        if !interrupts(event) {
            self.graph.join(fork, host.resume);
            self.remarks.assumed(format!(
                "{what} does not interrupt {place}. Tests let it occur alone, and at most once each time."
            ));
        }
        if host.resume != host.exit {
            self.remarks
                .assumed(format!("{what} can occur at any point of {place}. Tests let it occur as that begins."));
        }
    }
}
