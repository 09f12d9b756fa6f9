//! Look-ups in a BPMN file.

use crate::formats::import::xml::{self, Element};
use crate::formats::import::{excerpt, script};
use crate::limits::{MAX_BRANCHES, MAX_IMPORT_ELEMENTS};
use rustc_hash::{FxHashMap, FxHashSet};

const SUBPROCESSES: [&str; 3] = ["subProcess", "transaction", "adHocSubProcess"];

pub struct Document<'a> {
    pub root: Element<'a>,
    /// Those that are not empty.
    pub processes: Vec<Element<'a>>,
    by_id: FxHashMap<&'a str, Element<'a>>,
    /// The name of the innermost lane of each node, and of the pool of each process.
    actors: FxHashMap<Element<'a>, String>,
    has_several_actors: bool,
    /// The flows out of each node, the flows into it, and the boundary events on it.
    attached: FxHashMap<(Element<'a>, &'static str), Vec<Element<'a>>>,
}

pub fn tag<'a>(element: Element<'a>) -> &'a str {
    element.tag_name().name()
}

pub fn is_subprocess(element: Element) -> bool {
    SUBPROCESSES.contains(&tag(element))
}

pub fn is_node(element: Element) -> bool {
    let ends = ["Task", "Event", "Gateway"].iter().any(|end| tag(element).ends_with(end));
    ends || is_subprocess(element) || ["task", "callActivity"].contains(&tag(element))
}

pub fn nodes<'a>(container: Element<'a>) -> impl Iterator<Item = Element<'a>> {
    container.children().filter(|child| is_node(*child))
}

pub fn flag(element: Element, name: &str) -> Option<bool> {
    element.attribute(name).map(|value| value.trim().eq_ignore_ascii_case("true") || value.trim() == "1")
}

/// Empty if it has none.
pub fn name(element: Element) -> String {
    xml::attribute(element, "name").map(|name| excerpt(&name)).unwrap_or_default()
}

/// For a message.
pub fn title(element: Element) -> String {
    let known_as = xml::attribute(element, "name").or(xml::attribute(element, "id"));
    format!("“{}”", excerpt(&known_as.unwrap_or(tag(element).to_owned())))
}

impl<'a> Document<'a> {
    pub fn new(root: Element<'a>) -> Result<Self, String> {
        let processes: Vec<Element> =
            xml::children(root, "process").filter(|each| nodes(*each).next().is_some()).collect();
        if tag(root) != "definitions" || processes.is_empty() {
            return Err("This XML file holds no BPMN process with an activity or an event.".to_owned());
        }
        let is_drawn =
            |element: &Element| is_node(*element) || ["sequenceFlow", "messageFlow"].contains(&tag(*element));
        if root.descendants().filter(is_drawn).count() > MAX_IMPORT_ELEMENTS {
            return Err(format!("A BPMN file can have {MAX_IMPORT_ELEMENTS} nodes and flows at most."));
        }
        let (by_id, actors, attached) = Default::default();
        let mut document = Self { root, processes, by_id, actors, has_several_actors: false, attached };
        for element in root.descendants() {
            let Some(id) = element.attribute("id").map(str::trim) else { continue };
            let known = document.by_id.entry(id).or_insert(element);
            if *known != element && is_node(element) && is_node(std::mem::replace(known, element)) {
                return Err(format!("Two nodes of this file have the id “{}”.", excerpt(id)));
            }
        }
        document.find_attached()?;
        document.find_actors();
        Ok(document)
    }

    fn find_attached(&mut self) -> Result<(), String> {
        for element in self.root.descendants().filter(|each| ["sequenceFlow", "boundaryEvent"].contains(&tag(*each))) {
            for role in ["sourceRef", "targetRef", "attachedToRef"] {
                let Some(node) = self.referred(element, role) else { continue };
                let list = self.attached.entry((node, role)).or_default();
                list.push(element);
                if list.len() > MAX_BRANCHES && (role != "targetRef" || tag(node) == "inclusiveGateway") {
                    return Err(format!("{} has more than {MAX_BRANCHES} branches.", title(node)));
                }
            }
        }
        Ok(())
    }

    fn find_actors(&mut self) {
        for element in self.root.descendants() {
            let (owner, member) = match tag(element) {
                "participant" => (Some(element), self.referred(element, "processRef")),
                "flowNodeRef" => (element.parent(), element.text().and_then(|id| self.find(id))),
                _ => continue,
            };
            let (Some(owner), Some(member)) = (owner.filter(|owner| !name(*owner).is_empty()), member) else {
                continue;
            };
            // A lane's own members may be listed after those of the lanes within it.
            if xml::child(owner, "childLaneSet").is_none() || !self.actors.contains_key(&member) {
                self.actors.insert(member, name(owner));
            }
        }
        let all = self.processes.iter().flat_map(|process| nodes(*process)).filter_map(|node| self.actor(node));
        self.has_several_actors = all.collect::<FxHashSet<_>>().len() > 1;
    }

    pub fn title(&self) -> String {
        let only = self.processes.first().filter(|_| self.processes.len() == 1).map(|process| name(*process));
        let all = only.into_iter().chain(xml::child(self.root, "collaboration").map(name)).chain([name(self.root)]);
        all.into_iter().find(|name| !name.is_empty()).unwrap_or_default()
    }

    /// A reference may have a namespace prefix.
    fn find(&self, id: &str) -> Option<Element<'a>> {
        self.by_id.get(id.trim()).or_else(|| self.by_id.get(id.trim().rsplit(':').next()?)).copied()
    }

    pub fn referred(&self, element: Element, attribute: &str) -> Option<Element<'a>> {
        self.find(element.attribute(attribute)?)
    }

    /// The flows or boundary events whose attribute `role` refers to `node`.
    pub fn referring(&self, role: &'static str, node: Element<'a>) -> &[Element<'a>] {
        self.attached.get(&(node, role)).map_or(&[], Vec::as_slice)
    }

    fn actor(&self, node: Element<'a>) -> Option<&String> {
        node.ancestors().find_map(|around| self.actors.get(&around))
    }

    /// `name`, with the lane or pool of `node` where the file has several.
    pub fn with_actor(&self, name: String, node: Element<'a>) -> String {
        self.actor(node).filter(|_| self.has_several_actors).map_or(name.clone(), |actor| format!("{name} ({actor})"))
    }

    /// The variables that a task is known to set, and all the words of its script.
    pub fn writes(&self, task: Element<'a>) -> Vec<String> {
        let mut names = Vec::new();
        for part in task.descendants() {
            let results =
                part.attributes().filter(|each| each.name() == "target" || each.name().starts_with("resultVariable"));
            names.extend(results.map(|each| each.value().to_owned()));
            match tag(part) {
                "outputParameter" | "dataOutput" => names.push(name(part)),
                "formField" | "formProperty" => names.extend(xml::attribute(part, "id")),
                "dataOutputAssociation" => names.extend(self.find(&xml::content(part, "targetRef")).map(name)),
                "script" => {
                    let words = script::tokens(part.text().unwrap_or_default());
                    names.extend(words.map(|word| word.trim_matches(['"', '\'']).to_owned()));
                }
                _ => {}
            }
        }
        names
    }
}
