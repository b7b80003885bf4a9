//! Why a loader is still there: the shortest chain of references from a root.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::graph::{Edge, Root};
use super::{Data, Node};
use crate::class::Start;
use crate::loading::LoaderKind;
use crate::{ClassId, LoaderId, Vm};

/// The references that keep one loader from being collected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chain {
    /// The loader's name.
    pub loader: String,
    /// The root, and then each reference with what it leads to.
    pub links: Vec<String>,
}

#[derive(Clone, Copy)]
enum Reached {
    Root(Root),
    From(Node, Edge),
}

impl Vm<'_> {
    /// A chain for each user-defined loader that is reachable, nearest first.
    pub fn why_alive(&self) -> Vec<Chain> {
        let mut reached = FxHashMap::default();
        let mut pending = VecDeque::new();
        let mut reach = |node, how, pending: &mut VecDeque<Node>| {
            if let Entry::Vacant(entry) = reached.entry(node) {
                entry.insert(how);
                // An object and the loader or class that it stands for are one link.
                if matches!(how, Reached::From(_, Edge::Same)) {
                    pending.push_front(node)
                } else {
                    pending.push_back(node)
                }
            }
        };
        self.roots(|node, root| reach(node, Reached::Root(root), &mut pending));
        let mut loaders = Vec::new();
        while let Some(node) = pending.pop_front() {
            self.edges(node, true, &mut |held, edge| reach(held, Reached::From(node, edge), &mut pending));
            if let Node::Loader(loader) = node
                && self[loader].kind != LoaderKind::BuiltIn
            {
                loaders.push(loader);
            }
        }
        loaders.into_iter().map(|loader| self.chain(loader, &reached)).collect()
    }

    fn chain(&self, loader: LoaderId, reached: &FxHashMap<Node, Reached>) -> Chain {
        let (mut links, mut node) = (Vec::new(), Node::Loader(loader));
        while let Reached::From(holder, edge) = reached[&node] {
            if let Some(how) = self.describe_edge(holder, edge) {
                links.push(format!("{how}: {}", self.describe_node(node)));
            }
            node = holder;
        }
        let why = match reached[&node] {
            Reached::Root(Root::Running(method)) => format!("running {}", self[method].name),
            Reached::Root(Root::Variable) => "in a variable".into(),
            _ => "never collected".into(),
        };
        links.push(format!("{}, which is {why}", self.describe_node(node)));
        links.reverse();
        Chain { loader: self.loader_name(loader).to_string(), links }
    }

    fn describe_node(&self, node: Node) -> String {
        match node {
            Node::Class(class) => format!("class {}", self.describe(class)),
            Node::Loader(loader) => format!("loader {}", self.loader_name(loader)),
            Node::Object(object) => match self[object].data {
                Data::Mirror(class) => self.describe_node(Node::Class(class)),
                Data::Loader(loader) => self.describe_node(Node::Loader(loader)),
                _ => format!("instance of {}", self.describe(self.class_of(object))),
            },
        }
    }

    fn describe_edge(&self, holder: Node, edge: Edge) -> Option<String> {
        let field = |class: ClassId, is_static: bool, slot| {
            let classes = self.superclasses(class).take(if is_static { 1 } else { usize::MAX });
            let mut fields = classes.flat_map(|class| self.fields(class)).filter(|&field| {
                self[field].flags.is_static() == is_static && !matches!(self[field].start, Start::Missing)
            });
            fields.find(|&field| self.slot(field) == slot).map(|field| &self[field].name)
        };
        Some(match (holder, edge) {
            (Node::Object(object), Edge::Field(slot)) => {
                format!("field {}", field(self.class_of(object), false, slot)?)
            }
            (Node::Class(class), Edge::Static(slot)) => format!("static field {}", field(class, true, slot)?),
            (_, Edge::Component(index)) => format!("component {index}"),
            (_, Edge::Named(how)) => how.into(),
            _ => return None,
        })
    }
}
