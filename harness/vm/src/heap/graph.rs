//! What holds what: the one description of reachability, for the collector and for `--why-alive`.

use loaderspec_classfile::{Constant, names};

use super::{Array, Data};
use crate::resolution::Resolved;
use crate::{ClassId, LoaderId, MethodId, Obj, Unloading, Value, Vm};

/// Something that can be collected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Object(Obj),
    Class(ClassId),
    Loader(LoaderId),
}

/// Why a node is a root.
#[derive(Clone, Copy, Debug)]
pub(super) enum Root {
    /// A loader that is built in, the system loader or held by the host, or a class of the JDK.
    Permanent,
    Running(MethodId),
    /// A variable of a frame or of the host, or a pin.
    Variable,
}

/// How one node holds another.
#[derive(Clone, Copy, Debug)]
pub(super) enum Edge {
    Field(usize),
    Static(usize),
    Component(usize),
    /// A loader and its `ClassLoader`, or a class and its `Class`.
    Same,
    Named(&'static str),
}

impl Node {
    /// Visits a value if it is an object.
    pub(crate) fn visit(value: Value, visit: &mut dyn FnMut(Self)) {
        value.object().map(Self::Object).into_iter().for_each(visit);
    }
}

impl Vm<'_> {
    pub(super) fn roots(&self, mut visit: impl FnMut(Node, Root)) {
        for (key, _) in self.loaders.iter().filter(|(_, loader)| loader.held) {
            visit(Node::Loader(LoaderId(key as u32)), Root::Permanent);
        }
        for (key, _) in self.classes.iter().filter(|(_, class)| class.is_platform() || class.is_primitive()) {
            visit(Node::Class(ClassId(key as u32)), Root::Permanent);
        }
        self.heap.boxes.values().for_each(|&object| visit(Node::Object(object), Root::Permanent));
        self.frames
            .iter()
            .for_each(|frame| visit(Node::Class(frame.method.class), Root::Running(frame.method)));
        let values = self.stack.iter().chain(&self.variables).filter_map(|value| value.object());
        values
            .map(Node::Object)
            .chain(self.pins.iter().copied())
            .for_each(|node| visit(node, Root::Variable));
    }

    /// Visits what a node holds strongly. A soft reference counts if `soft` is set.
    pub(super) fn edges(&self, node: Node, soft: bool, visit: &mut impl FnMut(Node, Edge)) {
        match node {
            Node::Object(object) => self.object_edges(object, soft, visit),
            Node::Class(class) => self.class_edges(class, visit),
            Node::Loader(loader) => self.loader_edges(loader, visit),
        }
    }

    fn object_edges(&self, object: Obj, soft: bool, visit: &mut impl FnMut(Node, Edge)) {
        let object = &self[object];
        visit(Node::Class(object.class), Edge::Named("its class"));
        slots(object.fields.iter().map(|value| value.object()), Edge::Field, visit);
        match &object.data {
            Data::Array(Array::References(items)) => slots(items.iter().copied(), Edge::Component, visit),
            &Data::Mirror(class) => visit(Node::Class(class), Edge::Same),
            &Data::Loader(loader) => visit(Node::Loader(loader), Edge::Same),
            Data::Reference(reference) => {
                slots([reference.queue], |_| Edge::Named("its queue"), visit);
                let referent = reference.referent.filter(|_| soft && reference.is_soft);
                slots([referent], |_| Edge::Named("its soft referent"), visit);
            }
            Data::Payload(payload) => payload.trace(&mut |node| visit(node, Edge::Named("its contents"))),
            Data::None | Data::Array(_) | Data::Text(_) | Data::Boxed(_) => {}
        }
    }

    fn class_edges(&self, id: ClassId, visit: &mut impl FnMut(Node, Edge)) {
        let class = &self[id];
        visit(Node::Loader(class.loader), Edge::Named("its defining loader"));
        slots([class.mirror], |_| Edge::Same, visit);
        slots(class.statics.iter().map(|value| value.object()), Edge::Static, visit);
        let mut classes = |held: &mut dyn Iterator<Item = ClassId>, how| {
            held.for_each(|held| visit(Node::Class(held), Edge::Named(how)));
        };
        classes(
            &mut class.super_class.into_iter().chain(class.direct_interfaces.iter().copied()),
            "its supertype",
        );
        classes(&mut class.component.into_iter(), "its component type");
        classes(&mut class.array_class.into_iter(), "its array class");
        classes(&mut class.nest_host.into_iter(), "its nest host");
        classes(&mut class.call_sites.iter().flat_map(|site| site.classes.iter().copied()), "its call site");
        classes(&mut class.lambda.iter().flat_map(|lambda| lambda.classes()), "the class that it calls");
        if let Some(file) = class.shape.file().filter(|_| self.profile.unloading == Unloading::McDowell) {
            let mut named = file.pool.iter().filter_map(|(_, constant)| match constant {
                Constant::Class(name) => self.recorded(class.loader, names::element_class(name)?),
                _ => None,
            });
            classes(&mut named, "a class that it names");
        }
        for resolved in &class.pool {
            match *resolved {
                Resolved::Class(resolved) => {
                    visit(Node::Class(resolved), Edge::Named("a class that it resolved"))
                }
                Resolved::Object(constant) => visit(Node::Object(constant), Edge::Named("its constant")),
                _ => {}
            }
        }
    }

    fn loader_edges(&self, id: LoaderId, visit: &mut impl FnMut(Node, Edge)) {
        let loader = &self[id];
        slots([loader.object], |_| Edge::Same, visit);
        slots(loader.package_objects.values().copied().map(Some), |_| Edge::Named("its package"), visit);
        if let Some(parent) = loader.parent {
            visit(Node::Loader(parent), Edge::Named("its parent"));
        }
        for &class in loader.classes.values() {
            let is_own = self[class].loader == id;
            let holds = match self.profile.unloading {
                Unloading::WithLoader => true,
                Unloading::ClassByClass => false,
                Unloading::McDowell => is_own && !self[class].statics.is_empty(),
            };
            if holds {
                let how = if is_own { "a class that it defined" } else { "a class that it initiated" };
                visit(Node::Class(class), Edge::Named(how));
            }
        }
    }
}

fn slots(
    objects: impl IntoIterator<Item = Option<Obj>>,
    edge: impl Fn(usize) -> Edge,
    visit: &mut impl FnMut(Node, Edge),
) {
    for (slot, object) in objects.into_iter().enumerate() {
        if let Some(object) = object {
            visit(Node::Object(object), edge(slot));
        }
    }
}
