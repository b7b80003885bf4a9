//! `invokedynamic` (JVMS §5.4.3.6), for the bootstrap methods that javac emits.
//!
//! No bootstrap method runs. Its arguments are resolved as they would be, with the same loads and
//! errors, and the call site then does what the method's documentation promises.

mod concat;
mod lambda;
mod records;
mod switches;

use std::rc::Rc;

use loaderspec_classfile::{ClassFile, Constant, DynamicRef, descriptor, names};

pub(crate) use lambda::Lambda;

use super::native::values;
use super::prelude::*;
use crate::ClassId;
use crate::class::Classes;
use crate::resolution::Resolved;

/// One linked `invokedynamic` instruction.
pub(crate) struct CallSite {
    /// The slots that its arguments fill.
    slots: usize,
    target: Target,
    /// The classes that its target refers to.
    pub classes: Classes,
}

enum Target {
    Concat(concat::Recipe),
    /// Makes an instance of this class of a lambda.
    Lambda(ClassId),
    Record(records::Operation),
    Switch(switches::Labels),
}

/// What a bootstrap method is told.
struct Specifier<'a> {
    from: ClassId,
    file: &'a ClassFile,
    site: DynamicRef<'a>,
    arguments: &'a [u16],
}

impl<'a> Specifier<'a> {
    fn argument(&self, index: usize) -> Result<Constant<'a>> {
        self.arguments.get(index).and_then(|&index| self.file.pool.get(index)).ok_or_else(misused)
    }
}

fn misused() -> Abrupt {
    error(BOOTSTRAP_METHOD, "the arguments do not suit the bootstrap method")
}

impl Vm<'_> {
    /// Links a call site and gives its number in the class. A `LinkageError` is kept for every execution.
    pub(crate) fn link_call_site(&mut self, from: ClassId, index: u16) -> Result<u32> {
        let file = self.file(from)?;
        let Some(Constant::InvokeDynamic(site)) = file.pool.get(index) else { return Err(confused()) };
        self.known(from, index).transpose()?;
        let pinned = self.pins.len();
        let target = match self.bootstrap(from, &file, site) {
            Ok(target) => target,
            Err(thrown) => {
                let is_wrapped =
                    !self.catches(if self.profile.release > 8 { ERROR } else { BOOTSTRAP_METHOD }, &thrown);
                let thrown = if is_wrapped { error(BOOTSTRAP_METHOD, "").caused_by(thrown) } else { thrown };
                let failure = self.failure(&thrown).map(|failure| Resolved::Failed(failure.without_cause()));
                self.remember(from, &file, index, failure);
                return Err(thrown);
            }
        };
        // Whatever was loaded or made on the way has been pinned.
        let classes = self.pins[pinned..]
            .iter()
            .filter_map(|&node| if let Node::Class(class) = node { Some(class) } else { None });
        let site = CallSite {
            slots: descriptor::parameter_slots(site.descriptor),
            target,
            classes: classes.collect(),
        };
        self[from].call_sites.push(Rc::new(site));
        Ok(self[from].call_sites.len() as u32 - 1)
    }

    fn bootstrap(&mut self, from: ClassId, file: &ClassFile, site: DynamicRef) -> Result<Target> {
        let bootstrap = &file.bootstrap_methods[usize::from(site.bootstrap)];
        let Some(Constant::MethodHandle(_, method)) = file.pool.get(bootstrap.handle) else {
            return Err(confused());
        };
        let method = file.pool.member(method).ok_or_else(confused)?;
        self.resolve_class_ref(from, method.class_index)?;
        self.resolve_types(from, site.descriptor)?;
        let specifier = Specifier { from, file, site, arguments: &bootstrap.arguments };
        match (method.class.as_str(), method.name.as_str()) {
            ("java/lang/invoke/StringConcatFactory", _) => {
                concat::Recipe::new(self, &specifier).map(Target::Concat)
            }
            ("java/lang/invoke/LambdaMetafactory", _) => lambda::spin(self, &specifier).map(Target::Lambda),
            ("java/lang/runtime/ObjectMethods", _) => {
                records::Operation::new(self, &specifier).map(Target::Record)
            }
            ("java/lang/runtime/SwitchBootstraps", name) => {
                switches::Labels::new(self, &specifier, name == "enumSwitch").map(Target::Switch)
            }
            (class, name) => {
                Err(unsupported(format!("the bootstrap method {}.{name}", names::binary_name(class))))
            }
        }
    }

    /// Replaces the arguments of a call site, on the stack, with its result.
    pub(crate) fn call_dynamic(&mut self, from: ClassId, site: u32) -> Result<()> {
        let site = self[from].call_sites[site as usize].clone();
        let base = self.stack.below(site.slots)?;
        let arguments = values(&self.stack[base..]);
        let result = match (&site.target, &arguments[..]) {
            (Target::Concat(recipe), _) => recipe.apply(self, &arguments)?,
            (&Target::Lambda(class), _) => lambda::capture(self, class, &arguments),
            (Target::Record(operation), &[record, ref other @ ..]) => operation.apply(self, record, other)?,
            (Target::Switch(labels), &[selector, restart]) => {
                labels.select(self, selector, restart.int()?)?
            }
            _ => return Err(confused()),
        };
        self.stack.truncate(base);
        self.stack.push(result);
        Ok(())
    }
}
