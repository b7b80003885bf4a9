//! Preparation (JVMS §5.4.2): the dispatch tables, and the loader constraints that overriding imposes.

use loaderspec_classfile::descriptor;
use smallvec::{SmallVec, smallvec};

use super::tables::Overriding;
use crate::abrupt::unsupported;
use crate::class::Method;
use crate::loading::LoaderKind;
use crate::{ClassId, MethodId, Result, Vm};

impl Vm<'_> {
    pub(super) fn prepare(&mut self, class: ClassId) -> Result<()> {
        let (tables, mut overridings) = self.build_tables(class);
        if self[class].is_platform() {
            overridings.clear();
        } else if !self.profile.departures.table_constraints {
            overridings = self.specified_overridings(class);
        }
        self.check_overridings_known(class)?;
        for Overriding { method, overridden } in overridings {
            self.constrain(&self[method].descriptor.clone(), [method.class, overridden.class], |vm| {
                let (method, overridden) = (vm.describe_method(method), vm.describe(overridden.class));
                format!("linking {}, where {method} overrides that of {overridden}", vm.describe(class))
            })?;
        }
        self[class].tables = tables;
        Ok(())
    }

    /// Below a class of the JDK whose members are not listed, we cannot tell which methods override. That
    /// matters only if one mentions a class of the JDK that the loader might shadow.
    fn check_overridings_known(&self, class: ClassId) -> Result<()> {
        let loader = self[class].loader;
        let methods = self[class].shape.methods.iter().filter(|method| method.is_virtual());
        let mut mentioned = methods.flat_map(|method| descriptor::mentioned_classes(&method.descriptor));
        let may_be_shadowed = |name: &str| {
            !name.starts_with("java/")
                && self.platform_definer(name).is_some()
                && self.recorded(loader, name).is_none_or(|known| !self[known].is_platform())
        };
        if self[loader].kind != LoaderKind::BuiltIn
            && mentioned.any(may_be_shadowed)
            && let Some(unlisted) = self.unlisted_supertype(class)
        {
            return Err(unsupported(format!(
                "the constraints on overriding the methods of {}",
                self.binary_name(unlisted)
            )));
        }
        Ok(())
    }

    /// Every pair that the JVMS constrains: overrides of superclass methods, then interface methods.
    fn specified_overridings(&self, class: ClassId) -> Vec<Overriding> {
        let is_declared = |&method: &MethodId| self[method].is_virtual() && !self[method].is_overpass();
        let mut overridings = Vec::new();
        for method in self.methods(class).filter(is_declared) {
            let Method { name, descriptor, .. } = &self[method];
            // A method with package access is also reached through any override in its package.
            let mut overriders: SmallVec<[ClassId; 4]> = smallvec![class];
            let above = self.superclasses(class).skip(1);
            for overridden in
                above.filter_map(|above| self.declared_method(above, name, descriptor)).filter(is_declared)
            {
                if !self[overridden].has_package_access()
                    || overriders.iter().any(|&overrider| self.same_package(overrider, overridden.class))
                {
                    overriders.push(overridden.class);
                    overridings.push(Overriding { method, overridden });
                }
            }
        }
        let interface_methods = self[class].interfaces.iter().flat_map(|&interface| self.methods(interface));
        for overridden in interface_methods.filter(is_declared) {
            let Method { name, descriptor, .. } = &self[overridden];
            let selected = self.lookup_instance_method(class, name, descriptor, false).filter(is_declared);
            overridings.extend(selected.map(|method| Overriding { method, overridden }));
        }
        overridings
    }
}
