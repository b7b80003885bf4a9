//! The dispatch tables, which hold the outcome of selection (JVMS §5.4.5, §5.4.6) for every call on a class.

use crate::class::Method;
use crate::{ClassId, MethodId, Vm};

#[derive(Default)]
pub(crate) struct Tables {
    /// The method selected for each slot. It begins with the slots of the superclass.
    pub vtable: Vec<MethodId>,
    /// The slot of each method that the class declares.
    pub slots: Vec<Option<u32>>,
    /// For each superinterface in order, the method selected for each of its methods.
    pub itable: Vec<Box<[Option<MethodId>]>>,
}

/// A method that fills a table entry in place of another.
pub(super) struct Overriding {
    pub method: MethodId,
    pub overridden: MethodId,
}

impl Vm<'_> {
    /// Builds the tables of a class whose supertypes are linked, and lists what overrides what in them.
    pub(super) fn build_tables(&self, class: ClassId) -> (Tables, Vec<Overriding>) {
        let (mut tables, mut overridings) = (Tables::default(), Vec::new());
        if !self[class].is_interface() {
            self.build_vtable(class, &mut tables, &mut overridings);
            self.build_itable(class, &mut tables, &mut overridings);
        }
        (tables, overridings)
    }

    fn build_vtable(&self, class: ClassId, tables: &mut Tables, overridings: &mut Vec<Overriding>) {
        let Tables { vtable, slots, .. } = tables;
        let inherited = self[class].super_class.map_or(&[][..], |above| &self[above].tables.vtable);
        slots.resize(self[class].shape.methods.len(), None);
        vtable.reserve(inherited.len() + slots.len());
        for (slot, &entry) in inherited.iter().enumerate() {
            let Method { name, descriptor, .. } = &self[entry];
            let own = self.own_method(class, name, descriptor, Method::is_virtual);
            let overriding = match own {
                Some(method) => {
                    self.overridable(class, slot).map(|overridden| Overriding { method, overridden })
                }
                None => self
                    .default_method(class, name, descriptor)
                    .map(|method| Overriding { method, overridden: entry }),
            };
            vtable.push(overriding.as_ref().map_or(entry, |overriding| overriding.method));
            let Some(overriding) = overriding else { continue };
            // A method with package access always gets a slot of its own, which other packages cannot fill.
            if let Some(own) = own.filter(|&own| !self[own].has_package_access()) {
                slots[own.index as usize] = Some(slot as u32);
            }
            if !self[overriding.method].is_overpass() || self.profile.departures.constrains_overpasses {
                overridings.push(overriding);
            }
        }
        overridings.sort_by_key(
            |Overriding { method, .. }| if method.class == class { method.index } else { u32::MAX },
        );
        for method in self.methods(class).filter(|&method| self[method].is_virtual()) {
            slots[method.index as usize].get_or_insert_with(|| {
                vtable.push(method);
                vtable.len() as u32 - 1
            });
        }
        for &method in self[class].defaults.iter().chain(&self[class].mirandas) {
            if self.slot_like(inherited, method).is_none() {
                vtable.push(method);
            }
        }
    }

    /// The nearest method that has filled a slot above `class` and that a method of `class` can override.
    fn overridable(&self, class: ClassId, slot: usize) -> Option<MethodId> {
        let mut entries =
            self.superclasses(class).skip(1).map_while(|above| self[above].tables.vtable.get(slot));
        entries
            .find(|&&entry| !self[entry].has_package_access() || self.same_package(entry.class, class))
            .copied()
    }

    /// The last slot that holds a method with the name and descriptor of `method`.
    pub(crate) fn slot_like(&self, vtable: &[MethodId], method: MethodId) -> Option<usize> {
        let method = &self[method];
        vtable.iter().rposition(|&entry| {
            self[entry].name == method.name && self[entry].descriptor == method.descriptor
        })
    }

    fn build_itable(&self, class: ClassId, tables: &mut Tables, overridings: &mut Vec<Overriding>) {
        let departures = self.profile.departures;
        for &interface in &self[class].interfaces {
            let entries = self.methods(interface).map(|overridden| {
                let Method { name, descriptor, .. } = Some(&self[overridden]).filter(|method| {
                    method.is_virtual()
                        || (departures.constrains_private_methods && !method.flags.is_static())
                })?;
                let method = self.lookup_instance_method(
                    class,
                    name,
                    descriptor,
                    departures.interface_call_selects_private,
                )?;
                let selected = &self[method];
                if selected.is_overpass() && departures.conflict_is_abstract {
                    return None;
                }
                if selected.flags.is_public()
                    && !selected.flags.is_abstract()
                    && (!selected.is_overpass() || departures.constrains_overpasses)
                {
                    overridings.push(Overriding { method, overridden });
                }
                Some(method)
            });
            tables.itable.push(entries.collect());
        }
    }
}
