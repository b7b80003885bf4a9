//! Steps 3 and 4 of deriving a class (JVMS §5.3.5): its direct supertypes are resolved and checked.

use crate::catalogue::Rule;
use crate::input::class_file::{Flags, Provenance};
use crate::latitude::choice::{Choice, Latitude};
use crate::name::known;
use crate::state::abrupt::{Cause, Completion};
use crate::state::class::{Class, ClassId, Member};
use crate::state::jvm::Jvm;

/// A rule that a class breaks, with the error for it.
type Fault<'a> = (Rule, &'a str, Cause<'a>);

impl<'a> Jvm<'a> {
    /// The superclass and then the superinterfaces, each checked as soon as it is loaded.
    pub(super) fn load_supertypes(&mut self, class: &mut Class<'a>, name: &'a str) -> Completion<'a> {
        let from_jar = class.file.provenance == Provenance::Jar;
        if from_jar && !class.file.interfaces.is_empty() && self.applies(Rule::InterfacesFirst) {
            return self.load_supertypes_as_hotspot(class, name);
        }
        self.load_superclass(class)?;
        self.report(self.superclass_faults(class, name))?;
        self.report(self.final_method_faults(class, name)?)?;
        self.load_interfaces(class, name, true)
    }

    /// HotSpot loads all supertypes first, and then checks the interfaces from last to first.
    fn load_supertypes_as_hotspot(&mut self, class: &mut Class<'a>, name: &'a str) -> Completion<'a> {
        self.load_interfaces(class, name, false)?;
        self.load_superclass(class)?;
        let mut faults = self.superclass_faults(class, name);
        faults.extend(class.interfaces.iter().rev().flat_map(|&i| self.subtyping_faults(class, name, i)));
        faults.extend(self.final_method_faults(class, name)?);
        self.report(faults)
    }

    fn load_superclass(&mut self, class: &mut Class<'a>) -> Completion<'a> {
        if let Some(superclass) = &class.file.superclass {
            let superclass =
                if self.applies(Rule::DerivationSuperclass) { superclass } else { known::OBJECT };
            self.applies(Rule::VisibilityDefiningLoader);
            class.superclass = Some(self.load_needed(superclass, class.loader)?);
        }
        Ok(())
    }

    pub(super) fn load_interfaces(
        &mut self,
        class: &mut Class<'a>,
        name: &'a str,
        check: bool,
    ) -> Completion<'a> {
        for interface in &class.file.interfaces {
            if !self.applies(Rule::DerivationSuperinterfaces) {
                break;
            }
            let interface = self.load_needed(interface, class.loader)?;
            let mut faults: Vec<_> =
                if check { self.subtyping_faults(class, name, interface).collect() } else { Vec::new() };
            if !self[interface].is_interface() {
                let cause = Cause::Supertype(name, class.loader, interface);
                faults.push((Rule::DerivationSuperinterfaceKind, known::INCOMPATIBLE, cause));
            }
            self.report(faults)?;
            class.interfaces.push(interface);
        }
        Ok(())
    }

    fn superclass_faults(&self, class: &Class<'a>, name: &'a str) -> Vec<Fault<'a>> {
        let Some(superclass) = class.superclass else { return Vec::new() };
        let cause = Cause::Supertype(name, class.loader, superclass);
        [(Flags::INTERFACE, Rule::DerivationSuperclassKind), (Flags::FINAL, Rule::DerivationFinalClass)]
            .into_iter()
            .filter(|&(flag, _)| self[superclass].is(flag))
            .map(|(_, rule)| (rule, known::INCOMPATIBLE, cause))
            .chain(self.subtyping_faults(class, name, superclass))
            .collect()
    }

    /// What any direct supertype requires. A loader's classes share its unnamed module.
    fn subtyping_faults(
        &self,
        class: &Class<'a>,
        name: &'a str,
        of: ClassId,
    ) -> impl Iterator<Item = Fault<'a>> {
        let supertype = &self[of];
        let same_package = self.in_same_package(class, supertype);
        let unpermitted = supertype.file.permitted.as_ref().is_some_and(|permitted| {
            class.loader != supertype.loader
                || !class.is(Flags::PUBLIC) && !same_package
                || !permitted.contains(&class.name)
        });
        let inaccessible = !supertype.is(Flags::PUBLIC) && !same_package;
        let cause = Cause::Supertype(name, class.loader, of);
        [
            (unpermitted, Rule::DerivationSealed, known::INCOMPATIBLE),
            (inaccessible, Rule::DerivationSupertypeAccess, known::ILLEGAL_ACCESS),
        ]
        .into_iter()
        .filter(|&(broken, ..)| broken && class.file.provenance == Provenance::Jar)
        .map(move |(_, rule, error)| (rule, error, cause))
    }

    /// The final methods of the superclasses that a method of the class would override.
    fn final_method_faults(&self, class: &Class<'a>, name: &'a str) -> Completion<'a, Vec<Fault<'a>>> {
        let methods = &class.file.methods;
        let checked = class.file.provenance == Provenance::Jar && methods.iter().any(|m| m.is_virtual());
        let Some(superclass) = class.superclass.filter(|_| checked) else { return Ok(Vec::new()) };
        self.require_members(superclass)?;
        let is_overridden = |m: &Member<'a>| {
            m.is(Flags::FINAL)
                && m.is_virtual()
                && (m.crosses_packages() || self.in_same_package(class, &self[m.class]))
                && class
                    .file
                    .method_index
                    .find(methods, m.signature())
                    .is_some_and(|own| methods[usize::from(own)].is_virtual())
        };
        let rule =
            if class.is_interface() { Rule::FinalBindsInterfaces } else { Rule::DerivationFinalMethod };
        let fault = |method| (rule, known::INCOMPATIBLE, Cause::FinalMethod(name, class.loader, method));
        Ok(self.lineage(superclass).flat_map(|c| self.methods(c)).filter(is_overridden).map(fault).collect())
    }

    /// Throws for one of the faults. A JVM may report any that applies, and HotSpot reports the first.
    fn report(&mut self, mut faults: Vec<Fault<'a>>) -> Completion<'a> {
        faults.retain(|&(rule, ..)| self.applies(rule));
        if faults.is_empty() {
            return Ok(());
        }
        if !self.profile.has(Rule::InterfacesFirst) {
            // Access is part of resolving a supertype, which HotSpot alone leaves until last.
            faults.sort_by_key(|&(rule, ..)| rule != Rule::DerivationSupertypeAccess);
        }
        let chosen = self.choose(Latitude::Specification, faults.len(), |n| Choice::Error(faults[n].0));
        let (rule, error, cause) = faults[chosen];
        if let Cause::Supertype(name, _, supertype) = cause
            && rule == Rule::DerivationSupertypeAccess
        {
            self.cite_packages(name, supertype);
        }
        let is_final = matches!(
            rule,
            Rule::DerivationFinalClass | Rule::DerivationFinalMethod | Rule::FinalBindsInterfaces
        );
        let error = if is_final && self.applies(Rule::FinalIsVerifyError) { known::VERIFY } else { error };
        Err(self.throw(rule, error, cause))
    }
}
