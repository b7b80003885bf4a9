//! Resolution (JVMS §5.4.3): lazy, with each outcome remembered under its index in the constant pool.

mod access;
mod handles;
mod lookup;
mod members;
mod selection;

use std::sync::Arc;

use loaderspec_classfile::{ClassFile, Constant, Name};

pub(crate) use handles::Handle;
pub(crate) use members::ResolvedMethod;

use crate::abrupt::{Failure, confused, unsupported};
use crate::class::FieldId;
use crate::{ClassId, Obj, Result, Value, Vm};

/// What is known of one entry of a constant pool.
#[derive(Clone, Default)]
pub(crate) enum Resolved {
    #[default]
    NotYet,
    Class(ClassId),
    Field(FieldId),
    Method(ResolvedMethod),
    /// A string, a method type or a method handle.
    Object(Obj),
    Failed(Box<Failure>),
}

impl Vm<'_> {
    /// Resolves the class reference at `index` of `from`'s pool (JVMS §5.4.3.1).
    pub(crate) fn resolve_class_ref(&mut self, from: ClassId, index: u16) -> Result<ClassId> {
        let resolved = self.resolve_once(from, index, true, |vm, file| {
            let class = vm.load(vm[from].loader, file.pool.class(index).ok_or_else(confused)?)?;
            vm.check_class_access(from, class)?;
            Ok(Resolved::Class(class))
        });
        if let Resolved::Class(class) = resolved? { Ok(class) } else { Err(confused()) }
    }

    /// Resolves a class that one of `from`'s attributes names, through the same entry as its code would.
    pub(crate) fn resolve_class_named(&mut self, from: ClassId, name: &Name) -> Result<ClassId> {
        let file = self.file(from)?;
        let (index, _) =
            file.pool.iter().find(|entry| entry.1 == Constant::Class(name)).ok_or_else(confused)?;
        self.resolve_class_ref(from, index)
    }

    /// The value that `ldc` pushes for a constant.
    pub(crate) fn resolve_constant(&mut self, from: ClassId, index: u16) -> Result<Value> {
        let file = self.file(from)?;
        let constant = file.pool.get(index).ok_or_else(confused)?;
        match constant {
            Constant::Integer(value) => return Ok(value.into()),
            Constant::Float(value) => return Ok(value.into()),
            Constant::Long(value) => return Ok(value.into()),
            Constant::Double(value) => return Ok(value.into()),
            Constant::Class(_) => {
                return self.resolve_class_ref(from, index).and_then(|class| self.mirror(class));
            }
            _ => {}
        }
        let resolved = self.resolve_once(from, index, true, |vm, _| {
            let object = match constant {
                Constant::String(text) => vm.intern(&text.to_utf16())?,
                Constant::MethodType(descriptor) => vm.resolve_method_type(from, descriptor)?,
                Constant::MethodHandle(kind, member) => vm.resolve_method_handle(from, kind, member)?,
                Constant::Dynamic(constant) => {
                    return Err(unsupported(format!("the dynamically computed constant {}", constant.name)));
                }
                _ => return Err(confused()),
            };
            Ok(Resolved::Object(object))
        });
        if let Resolved::Object(object) = resolved? { Ok(object.into()) } else { Err(confused()) }
    }

    /// Resolves an entry unless its outcome is known. A `LinkageError` is remembered if it is `sticky`.
    fn resolve_once(
        &mut self,
        from: ClassId,
        index: u16,
        sticky: bool,
        resolve: impl FnOnce(&mut Self, &ClassFile) -> Result<Resolved>,
    ) -> Result<Resolved> {
        if let Some(known) = self.known(from, index) {
            return known;
        }
        let file = self.file(from)?;
        let outcome = resolve(self, &file);
        // A loader may have resolved the same entry meanwhile, and the first outcome stands.
        if let Some(known) =
            self.known(from, index).filter(|_| !matches!(outcome, Err(crate::Abrupt::Halt(_))))
        {
            return known;
        }
        let entry = match &outcome {
            Ok(resolved) => Some(resolved.clone()),
            Err(abrupt) if sticky => self.failure(abrupt).map(Resolved::Failed),
            Err(_) => None,
        };
        self.remember(from, &file, index, entry);
        outcome
    }

    pub(crate) fn remember(&mut self, from: ClassId, file: &ClassFile, index: u16, entry: Option<Resolved>) {
        let pool = &mut self[from].pool;
        pool.resize(file.pool.count(), Resolved::NotYet);
        if let (Some(entry), Some(place)) = (entry, pool.get_mut(usize::from(index))) {
            *place = entry;
        }
    }

    pub(crate) fn known(&self, from: ClassId, index: u16) -> Option<Result<Resolved>> {
        match self[from].pool.get(usize::from(index))? {
            Resolved::NotYet => None,
            Resolved::Failed(failure) => Some(Err(failure.again())),
            resolved => Some(Ok(resolved.clone())),
        }
    }

    pub(crate) fn file(&self, class: ClassId) -> Result<Arc<ClassFile>> {
        self[class].shape.file().cloned().ok_or_else(confused)
    }
}
