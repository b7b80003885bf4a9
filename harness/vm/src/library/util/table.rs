//! The table behind every map and set. Its buckets fill and split as `HashMap`'s do, so it iterates in the
//! JDK's order, except in a bucket so crowded that the JDK would make it a tree.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use crate::library::prelude::*;

pub(super) const NODE: &str = "java/util/HashMap$Node";
pub(super) const WEAK_NODE: &str = "java/util/WeakHashMap$Entry";
/// A node's rank is its key in [`Table::linked`], and `null` once it has been removed.
pub(super) const NODE_FIELDS: &[&str] = &["key", "value", "hash", "rank"];
pub(super) const VALUE: usize = 1;
const HASH: usize = 2;
const RANK: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Hash,
    Linked { by_access: bool },
    Sorted,
    Concurrent,
    Identity,
    Weak,
}

pub(super) struct Table {
    pub kind: Kind,
    pub size: usize,
    pub modifications: u32,
    /// The comparator of a sorted table, or the `ReferenceQueue` of a weak one.
    pub helper: Value,
    pub load_factor: f32,
    /// The number of buckets to begin with.
    pub initial: usize,
    buckets: Vec<SmallVec<[(i32, Obj); 1]>>,
    linked: BTreeMap<i64, Obj>,
    pub sorted: Vec<Obj>,
}

/// Where a node is in the order of iteration. A later node has a greater place.
pub(super) type Place = i64;

/// What a search for a key found.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    Occupied(Obj),
    /// With the key's hash, or the index at which a sorted table would have it.
    Vacant(i32),
}

impl Payload for Table {
    fn trace(&self, visit: &mut dyn FnMut(Node)) {
        Node::visit(self.helper, visit);
        self.nodes().for_each(|node| visit(Node::Object(node)));
    }

    fn size(&self) -> usize {
        size_of_val(&*self.buckets)
    }
}

impl Table {
    pub fn new(kind: Kind, helper: Value) -> Self {
        let (buckets, linked, sorted) = Default::default();
        Self {
            kind,
            size: 0,
            modifications: 0,
            helper,
            load_factor: 0.75,
            initial: 16,
            buckets,
            linked,
            sorted,
        }
    }

    /// All nodes, though not in a linked table's order.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = Obj> {
        self.buckets.iter().flatten().map(|entry| entry.1).chain(self.sorted.iter().copied())
    }

    /// The first node at or after a place.
    pub fn from(&self, place: Place) -> Option<(Place, Obj)> {
        match self.kind {
            Kind::Linked { .. } => self.linked.range(place..).next().map(|(&rank, &node)| (rank, node)),
            Kind::Sorted => self.sorted.get(place as usize).map(|&node| (place, node)),
            _ => {
                let (first, depth) = ((place >> 32) as usize, place as u32 as usize);
                self.buckets.iter().enumerate().skip(first).find_map(|(index, bucket)| {
                    let depth = if index == first { depth } else { 0 };
                    Some((((index << 32) + depth) as Place, bucket.get(depth)?.1))
                })
            }
        }
    }

    pub fn last(&self) -> Option<Obj> {
        self.linked.values().next_back().or(self.sorted.last()).copied()
    }

    pub fn clear(&mut self) {
        self.buckets.iter_mut().for_each(SmallVec::clear);
        self.linked.clear();
        self.sorted.clear();
        self.size = 0;
        self.touch();
    }

    /// Makes room as `putAll` does. `capacity` is the number of buckets that `count` entries call for.
    pub fn expect(&mut self, count: usize, capacity: usize) {
        if self.buckets.is_empty() {
            self.initial = self.initial.max(capacity.next_power_of_two());
        }
        while !self.buckets.is_empty() && count > self.threshold() {
            self.grow();
        }
    }

    /// Grows if that is due, as `compute` and its kin do before they look.
    pub fn settle(&mut self) {
        if self.kind != Kind::Sorted && (self.buckets.is_empty() || self.size > self.threshold()) {
            self.grow();
        }
    }

    fn threshold(&self) -> usize {
        (self.buckets.len() as f32 * self.load_factor.max(0.05)) as usize
    }

    fn grow(&mut self) {
        let count = if self.buckets.is_empty() { self.initial } else { 2 * self.buckets.len() };
        for entry in std::mem::replace(&mut self.buckets, vec![SmallVec::new(); count]).into_iter().flatten()
        {
            self.buckets[entry.0 as usize & (count - 1)].push(entry);
        }
    }

    fn bucket(&mut self, hash: i32) -> Option<&mut SmallVec<[(i32, Obj); 1]>> {
        let mask = self.buckets.len().checked_sub(1)?;
        self.buckets.get_mut(hash as usize & mask)
    }

    fn touch(&mut self) {
        self.modifications = self.modifications.wrapping_add(1);
    }

    /// Puts a node last in a linked table's order, and gives its rank.
    fn link(&mut self, node: Obj) -> i64 {
        let rank = self.linked.keys().next_back().map_or(0, |last| last + 1);
        if let Kind::Linked { .. } = self.kind {
            self.linked.insert(rank, node);
        }
        self.touch();
        rank
    }
}

impl Vm<'_> {
    /// The table of a map or set, less the entries whose weak keys have been collected.
    pub(super) fn table(&mut self, owner: Value) -> Result<&mut Table> {
        let &mut Table { kind, helper, modifications, .. } = self.payload(owner)?;
        while kind == Kind::Weak
            && let Value::Object(stale) = self.call(helper, "poll()Ljava/lang/ref/Reference;", &[])?
        {
            self.remove_node(owner, stale)?;
            self.payload::<Table>(owner)?.modifications = modifications;
        }
        self.payload(owner)
    }

    /// Looks a key up. The node found is pinned.
    pub(super) fn search(&mut self, owner: Value, key: Value) -> Result<Slot> {
        let kind = self.table(owner)?.kind;
        let hash = match kind {
            Kind::Sorted => return self.search_sorted(owner, key).map(|found| found.1),
            Kind::Identity => key.object().map_or(0, |key| self.identity_hash(key)),
            Kind::Concurrent => self.hash_of(key.non_null()?.into())?,
            _ => self.hash_of(key)?,
        };
        let hash = hash ^ (hash as u32 >> 16) as i32;
        // `equals` may change the table, so the bucket is looked up afresh at each step.
        for depth in 0.. {
            let Some(&(other, node)) =
                self.payload::<Table>(owner)?.bucket(hash).and_then(|bucket| bucket.get(depth))
            else {
                break;
            };
            let candidate = self.key_of(node);
            self.pin(node.into());
            if other == hash
                && (candidate == key || (kind != Kind::Identity && self.equal(key, candidate)?))
            {
                return Ok(Slot::Occupied(node));
            }
        }
        Ok(Slot::Vacant(hash))
    }

    /// Also gives the index at which the key is or would be.
    pub(super) fn search_sorted(&mut self, owner: Value, key: Value) -> Result<(usize, Slot)> {
        let &mut Table { helper, size, .. } = self.payload(owner)?;
        if helper == Value::Null {
            self.cast(key.non_null()?.into(), "java/lang/Comparable")?;
        }
        let (mut low, mut high) = (0, size);
        while low < high
            && let Some(&node) = self.payload::<Table>(owner)?.sorted.get(low.midpoint(high))
        {
            self.pin(node.into());
            match self.compare(helper, key, self.key_of(node))? {
                0 => return Ok((low.midpoint(high), Slot::Occupied(node))),
                ..0 => high = low.midpoint(high),
                _ => low = low.midpoint(high) + 1,
            }
        }
        Ok((low, Slot::Vacant(low as i32)))
    }

    /// Fills a vacant slot. `compute` and its kin put the node first in its bucket, and do not grow the table.
    pub(super) fn add_node(
        &mut self,
        owner: Value,
        vacancy: i32,
        [key, value]: [Value; 2],
        is_computed: bool,
    ) -> Result<()> {
        let &mut Table { kind, helper, initial, size, .. } = self.payload(owner)?;
        self.reserve(32 * if size == 0 { initial } else { 2 })?;
        let node = match key {
            Value::Object(key) if kind == Kind::Weak => {
                self.new_weak_reference(WEAK_NODE, key, helper.object())?
            }
            _ => self.new_with_fields(NODE, &[key])?.non_null()?,
        };
        let table = self.payload::<Table>(owner)?;
        if table.buckets.is_empty() {
            table.settle();
        }
        table.size += 1;
        if let Some(bucket) = table.bucket(vacancy) {
            bucket.insert(if is_computed { 0 } else { bucket.len() }, (vacancy, node));
            if bucket.len() + usize::from(is_computed) > 8 && table.buckets.len() < 64 {
                table.grow();
            }
        } else {
            table.sorted.insert((vacancy as usize).min(table.sorted.len()), node);
        }
        if !is_computed {
            table.settle();
        }
        let rank = table.link(node);
        self[node].fields[VALUE..].copy_from_slice(&[value, vacancy.into(), rank.into()]);
        Ok(())
    }

    pub(super) fn remove_node(&mut self, owner: Value, node: Obj) -> Result<()> {
        let (hash, rank) =
            (self[node].fields[HASH].int()?, std::mem::replace(&mut self[node].fields[RANK], Value::Null));
        let table = self.payload::<Table>(owner)?;
        let was_there = match table.bucket(hash) {
            Some(bucket) => {
                bucket.iter().position(|entry| entry.1 == node).map(|depth| bucket.remove(depth).1)
            }
            None => {
                table.sorted.iter().position(|&other| other == node).map(|index| table.sorted.remove(index))
            }
        };
        if was_there.is_some() {
            table.linked.remove(&rank.integer()?);
            table.size -= 1;
            table.touch();
        }
        Ok(())
    }

    /// Moves a node to the end, if the table is in order of access.
    pub(super) fn access_node(&mut self, owner: Value, node: Obj) -> Result<()> {
        let rank = self[node].fields[RANK];
        let table = self.payload::<Table>(owner)?;
        if let (Kind::Linked { by_access: true }, Value::Long(rank)) = (table.kind, rank)
            && table.last() != Some(node)
            && table.linked.remove(&rank).is_some()
        {
            self[node].fields[RANK] = table.link(node).into();
        }
        Ok(())
    }

    pub(super) fn is_removed(&self, node: Obj) -> bool {
        self[node].fields[RANK] == Value::Null
    }

    pub(super) fn key_of(&self, node: Obj) -> Value {
        self.referent(node).map_or(self[node].fields[0], Value::from)
    }
}
