//! HotSpot's dispatch tables, as far as they show. Everything here is a departure.
//!
//! HotSpot imposes the constraints of §5.4.2 while it fills a class's virtual table and then its
//! interface tables. Where a class that has default methods inherits an interface method with no single
//! body, it gives the class a stub that throws the error. Constraints then take the stub for a method of
//! that class.

use crate::catalogue::Rule;
use crate::input::class_file::Flags;
use crate::rules::preparation::Substitution;
use crate::state::class::{ClassId, Member};
use crate::state::jvm::Jvm;

impl<'a> Jvm<'a> {
    /// Adds what concerns interfaces to the virtual table's group, and a group for each interface table.
    pub(super) fn add_table_substitutions(&mut self, c: ClassId, groups: &mut Vec<Vec<Substitution<'a>>>) {
        let Some(superclass) = self[c].superclass.filter(|_| !self[c].is_interface()) else { return };
        for signature in self.interface_signatures(superclass) {
            let own = self.declared_method(c, signature).filter(|method| method.is_virtual());
            if let Some(method) = own.or_else(|| self.inherited_default(c, signature))
                && let Some(replaced) = self.interface_entry(superclass, signature)
            {
                groups[0].push(Substitution { method, replaced });
            }
        }
        for interface in self[c].superinterfaces.clone() {
            let mut entries: Vec<_> = self.constrainable_methods(interface).collect();
            entries.extend(
                self.interface_signatures(interface).into_iter().filter_map(|s| self.stub(interface, s)),
            );
            let filled = |replaced: Member<'a>| {
                Some(Substitution { method: self.implementation(c, replaced.signature())?, replaced })
            };
            groups.push(entries.into_iter().filter_map(filled).collect());
        }
    }

    /// The constrainable signatures that the superinterfaces of `c` declare, each once.
    fn interface_signatures(&self, c: ClassId) -> Vec<(&'a str, &'a str)> {
        let methods = self[c].superinterfaces.iter().flat_map(|&i| self.constrainable_methods(i));
        let mut signatures: Vec<_> = methods.map(Member::signature).collect();
        signatures.sort_unstable();
        signatures.dedup();
        signatures
    }

    /// What the virtual table of `c` holds for an interface method that no class declares.
    fn interface_entry(&mut self, c: ClassId, signature: (&str, &str)) -> Option<Member<'a>> {
        if self.class_method(c, signature).is_some() {
            return None;
        }
        self.stub(c, signature).or_else(|| self.sole_default(c, signature)).or_else(|| {
            // The topmost class that has the method got the first that it met.
            let firsts = self.lineage(c).filter_map(|k| self.met_in_own_interfaces(k, signature));
            firsts.last()
        })
    }

    /// What an interface table of `c` holds. An entry that could only throw is left empty.
    fn implementation(&mut self, c: ClassId, signature: (&str, &str)) -> Option<Member<'a>> {
        if let Some(stub) = self.stub(c, signature) {
            return (!self.applies(Rule::ConflictIsAbstract)).then_some(stub);
        }
        let method = self.class_method(c, signature).or_else(|| self.sole_default(c, signature))?;
        (method.is(Flags::PUBLIC) && !method.is(Flags::ABSTRACT)).then_some(method)
    }

    /// The stub that HotSpot adds to `c` for this signature, if it adds one.
    pub(super) fn stub(&mut self, c: ClassId, signature: (&str, &str)) -> Option<Member<'a>> {
        let has_defaults = |&k: &ClassId| self.supertypes(k).any(|s| self[s].declares_default());
        let met = self
            .lineage(c)
            .take_while(has_defaults)
            .find_map(|k| self.met_in_own_interfaces(k, signature))?;
        let unfilled = self.class_method(c, signature).is_none() && self.sole_default(c, signature).is_none();
        (unfilled && self.applies(Rule::ErrorStubs)).then_some(Member { class: c, index: None, ..met })
    }

    fn inherited_default(&self, c: ClassId, signature: (&str, &str)) -> Option<Member<'a>> {
        self.sole_default(c, signature).filter(|_| self.class_method(c, signature).is_none())
    }

    /// The nearest virtual method that `c` or a superclass declares.
    fn class_method(&self, c: ClassId, signature: (&str, &str)) -> Option<Member<'a>> {
        self.lineage(c).filter_map(|k| self.declared_method(k, signature)).find(|method| method.is_virtual())
    }

    /// The first such virtual method among the direct superinterfaces of `c`, each followed by its own.
    fn met_in_own_interfaces(&self, c: ClassId, signature: (&str, &str)) -> Option<Member<'a>> {
        let direct = self[c].interfaces.iter();
        let interfaces = direct.flat_map(|i| [i].into_iter().chain(&self[*i].superinterfaces));
        interfaces.filter_map(|&i| self.declared_method(i, signature)).find(|method| method.is_virtual())
    }
}
