//! Preparation (JVMS §5.4.2): the constraints that overriding imposes.
//!
//! Static fields need no step of their own here, since one that was never written has its default value.

use crate::catalogue::Rule;
use crate::input::loader::LoaderId;
use crate::latitude::choice::{Choice, Latitude};
use crate::name::{is_reserved, known, mentioned};
use crate::state::abrupt::Completion;
use crate::state::class::{ClassId, Member};
use crate::state::jvm::Jvm;

/// A method, and one of a supertype in whose place it may be called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Substitution<'a> {
    pub method: Member<'a>,
    pub replaced: Member<'a>,
}

impl<'a> Jvm<'a> {
    pub(super) fn prepare(&mut self, c: ClassId) -> Completion<'a> {
        // What an outline of a class of the JDK leaves out can matter only for the JDK's own names.
        if let Err(unsupported) = self.require_members(c)
            && self.supertypes(c).flat_map(|s| self.constrainable_methods(s)).any(|m| self.mentions_jdk(m))
        {
            return Err(unsupported);
        }
        for group in self.substitutions(c) {
            let describe = |first: Substitution<'a>| Choice::ConstrainFirst(c, first.replaced);
            self.constrain_in_some_order(Latitude::Profile, group, describe, |jvm, each| {
                jvm.constrain(c, each)
            })?;
        }
        Ok(())
    }

    /// The substitutions that cross loaders, in groups. The order within a group is left open.
    pub(crate) fn substitutions(&mut self, c: ClassId) -> Vec<Vec<Substitution<'a>>> {
        let is_foreign = |s: ClassId| self[s].loader != self[c].loader && self[s].name != known::OBJECT;
        if !self.supertypes(c).any(is_foreign) {
            return Vec::new();
        }
        let mut groups = vec![self.overridden_in(c, self.lineage(c).skip(1).collect())];
        if self[c].superinterfaces.is_empty() {
            // Nothing more, by either account.
        } else if self.applies(Rule::TableConstraints) {
            self.add_table_substitutions(c, &mut groups);
        } else {
            groups[0].extend(self.overridden_in(c, self[c].superinterfaces.clone()));
            groups.push(self.inherited_implementations(c));
        }
        for group in &mut groups {
            group.retain(|s| self[s.method.class].loader != self[s.replaced.class].loader);
        }
        groups
    }

    fn mentions_jdk(&self, method: Member<'a>) -> bool {
        let in_jdk = |name| {
            [LoaderId::BOOTSTRAP, LoaderId::PLATFORM]
                .iter()
                .any(|&l| self.path.find_in_jdk(l, name).is_some())
        };
        mentioned(&method.descriptor).any(|name| !is_reserved(name) && in_jdk(name))
    }

    /// Makes the two methods' loaders agree on their descriptor.
    fn constrain(&mut self, c: ClassId, substitution: Substitution<'a>) -> Completion<'a> {
        let Substitution { method, replaced } = substitution;
        let rule = if method.class == c { Rule::ConstraintOverride } else { Rule::ConstraintImplementation };
        self.impose_constraints(rule, method.class, replaced)
    }

    /// Clause 1: the methods of `supertypes` that a method of `c` can override.
    fn overridden_in(&self, c: ClassId, supertypes: Vec<ClassId>) -> Vec<Substitution<'a>> {
        let mut found = Vec::new();
        for method in self.constrainable_methods(c) {
            let namesakes = supertypes.iter().filter_map(|&s| self.declared_method(s, method.signature()));
            let overridden = namesakes.filter(|&namesake| self.overriding(method, namesake).is_some());
            found.extend(overridden.map(|replaced| Substitution { method, replaced }));
        }
        found
    }

    /// Clause 2: the superinterfaces' methods for which `c` inherits the method that is selected.
    fn inherited_implementations(&self, c: ClassId) -> Vec<Substitution<'a>> {
        let interface_methods = self[c].superinterfaces.iter().flat_map(|&i| self.constrainable_methods(i));
        let inherited = |replaced: Member<'a>| {
            let selected = self.overrider(c, replaced).map(|(method, _)| method);
            let method = selected.or_else(|| self.sole_default(c, replaced.signature()))?;
            (method.class != c).then_some(Substitution { method, replaced })
        };
        interface_methods.filter_map(inherited).collect()
    }

    /// The virtual methods of `c` that could need a constraint.
    pub(super) fn constrainable_methods(&self, c: ClassId) -> impl Iterator<Item = Member<'a>> + use<'a> {
        self.methods(c).filter(|m| m.is_virtual() && is_constrainable(*m))
    }
}

/// Whether the method's descriptor mentions a class on which loaders could differ.
pub(super) fn is_constrainable(method: Member<'_>) -> bool {
    !mentioned(&method.descriptor).all(is_reserved)
}
