//! A digest of a JVM's state between steps, by which a search sees that two sets of choices led to the same place.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use crate::input::class_file::Provenance;
use crate::state::class::{ClassId, Life};
use crate::state::heap::Value;
use crate::state::jvm::Jvm;

impl<'a> Jvm<'a> {
    /// A hash of everything that later steps can depend on, whatever the order in which classes were loaded.
    pub fn fingerprint(&self) -> u64 {
        let identity = |c: ClassId| hash((&self[c].name, self[c].loader, self[c].jar));
        let value = |&value: &Value<'a>| if let Value::Class(c) = value { identity(c) } else { hash(value) };
        let from_jars = self.class_ids().filter(|&c| self[c].file.provenance == Provenance::Jar);
        let classes = from_jars.filter(|&c| self[c].life != Life::Refused).map(|c| {
            let class = &self[c];
            let statics = unordered(class.statics.iter().map(|(field, held)| (field, value(held))));
            let failures =
                unordered(class.unresolvable.iter().map(|(reference, thrown)| (reference, thrown.class)));
            let unverifiable = class.unverifiable.as_ref().map(|thrown| thrown.class);
            (
                identity(c),
                class.status,
                class.life,
                class.nest_host.map(identity),
                statics,
                failures,
                unverifiable,
            )
        });
        let namespaces = self.namespaces.iter().enumerate().skip(1).map(|(loader, namespace)| {
            let records = unordered(namespace.records.values().map(|&c| identity(c)));
            (loader, records, unordered(namespace.requests.iter()), namespace.collected)
        });
        let groups = self.constraints.iter().flat_map(|(name, groups)| {
            groups
                .iter()
                .map(move |group| (name, unordered(group.loaders.iter()), group.agreed.map(identity)))
        });
        let objects = self
            .heap
            .iter()
            .map(|object| (identity(object.class), object.fields.iter().map(value).collect::<Vec<_>>()));
        let variables = unordered(self.variables.iter().map(|(variable, held)| (variable, value(held))));
        let early = unordered(self.early_failures.keys());
        hash([
            unordered(classes),
            unordered(namespaces),
            unordered(groups),
            unordered(objects.enumerate()),
            variables,
            early,
        ])
    }
}

fn hash(item: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(item)
}

fn unordered(items: impl Iterator<Item = impl Hash>) -> u64 {
    items.map(hash).fold(0, u64::wrapping_add)
}
