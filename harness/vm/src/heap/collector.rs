//! The collector: marks from the roots, clears references, and sweeps objects, classes and loaders alike.

use super::{Data, NURSERY, Node, Object, out_of_memory};
use crate::class::Class;
use crate::loading::Loader;
use crate::{ClassId, LoaderId, Obj, Result, Vm};

/// For objects, classes and loaders, which are reachable.
struct Marks([Vec<bool>; 3]);

impl Marks {
    fn place(node: Node) -> (usize, usize) {
        match node {
            Node::Object(object) => (0, object.0 as usize),
            Node::Class(class) => (1, class.0 as usize),
            Node::Loader(loader) => (2, loader.0 as usize),
        }
    }

    fn has(&self, node: Node) -> bool {
        let (kind, key) = Self::place(node);
        self.0[kind][key]
    }

    /// Marks a node, and says whether it was unmarked.
    fn mark(&mut self, node: Node) -> bool {
        let (kind, key) = Self::place(node);
        !std::mem::replace(&mut self.0[kind][key], true)
    }
}

impl Vm<'_> {
    /// `System.gc`: frees everything that is unreachable, and unloads classes by the profile's policy.
    pub fn collect(&mut self) {
        self.mark_and_sweep(true, true);
    }

    #[cold]
    pub(super) fn make_room(&mut self, bytes: usize) -> Result<()> {
        let fits = [true, false].into_iter().any(|keeps_soft| {
            self.mark_and_sweep(self.options.unloads_unasked, keeps_soft);
            self.heap.used + bytes <= self.options.max_heap
        });
        if fits { Ok(()) } else { out_of_memory() }
    }

    fn mark_and_sweep(&mut self, unloads: bool, keeps_soft: bool) {
        let marks = self.mark(unloads, keeps_soft);
        self.clear_references(&marks);
        self.unload(&marks);
        self.heap.class_files.clear();
        self.heap.interned.retain(|_, string| marks.has(Node::Object(*string)));
        self.heap.objects.retain(|key, _| marks.has(Node::Object(Obj(key as u32))));

        let objects: usize = self.heap.objects.iter().map(|(_, object)| Object::size(object)).sum();
        let classes: usize = self.classes.iter().map(|(_, class)| Class::size(class)).sum();
        let used = objects + classes + self.loaders.len() * Loader::SIZE;
        // Even a full heap leaves room for a handler of the `OutOfMemoryError` to run.
        let limit = self.options.max_heap;
        let next = (2 * used).min(limit).max(used + NURSERY).min(limit.saturating_add(limit / 2));
        self.heap.used = used;
        self.heap.threshold = if self.options.collects_always { 0 } else { next };
    }

    fn mark(&self, unloads: bool, keeps_soft: bool) -> Marks {
        let sizes = [self.heap.objects.capacity(), self.classes.capacity(), self.loaders.capacity()];
        let mut marks = Marks(sizes.map(|size| vec![false; size]));
        let mut pending = Vec::new();
        self.roots(|node, _| pending.push(node));
        if !unloads {
            pending.extend(self.classes.iter().map(|(key, _)| Node::Class(ClassId(key as u32))));
            pending.extend(self.loaders.iter().map(|(key, _)| Node::Loader(LoaderId(key as u32))));
        }
        pending.retain(|&node| marks.mark(node));
        while let Some(node) = pending.pop() {
            self.edges(node, keeps_soft, &mut |held, _| pending.extend(marks.mark(held).then_some(held)));
        }
        marks
    }

    fn clear_references(&mut self, marks: &Marks) {
        let mut cleared = Vec::new();
        for (key, object) in &mut self.heap.objects {
            if let Data::Reference(reference) = &mut object.data
                && marks.has(Node::Object(Obj(key as u32)))
                && reference.referent.take_if(|referent| !marks.has(Node::Object(*referent))).is_some()
            {
                cleared.push(Obj(key as u32));
            }
        }
        for reference in cleared {
            self.enqueue(reference);
        }
    }

    fn unload(&mut self, marks: &Marks) {
        let is_loaded = |key: usize| marks.has(Node::Class(ClassId(key as u32)));
        if self.options.trace {
            let mut gone: Vec<_> = self
                .classes
                .iter()
                .filter(|(key, class)| {
                    !is_loaded(*key)
                        && class.shape.file().is_some()
                        && self.recorded(class.loader, &class.shape.name) == Some(ClassId(*key as u32))
                })
                .collect();
            gone.sort_by_key(|(_, class)| class.serial);
            gone.into_iter().for_each(|(key, _)| self.trace("unload", || self.describe(ClassId(key as u32))));
        }
        let before = self.classes.len() + self.loaders.len();
        self.classes.retain(|key, _| is_loaded(key));
        self.loaders.retain(|key, _| marks.has(Node::Loader(LoaderId(key as u32))));
        if self.classes.len() + self.loaders.len() < before {
            for (_, loader) in &mut self.loaders {
                loader.classes.retain(|_, class| is_loaded(class.0 as usize));
            }
            self.purge_constraints();
        }
    }
}
