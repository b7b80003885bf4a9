//! `ObjectMethods`: `toString`, `hashCode` and `equals` of a record.

use loaderspec_classfile::{Constant, Name};

use super::{Specifier, misused};
use crate::ClassId;
use crate::class::FieldId;
use crate::library::prelude::*;
use crate::resolution::Handle;

pub(super) struct Operation {
    method: Name,
    record: ClassId,
    components: Vec<FieldId>,
}

impl Operation {
    pub fn new(vm: &mut Vm, specifier: &Specifier) -> Result<Self> {
        let record =
            vm.resolve_class_ref(specifier.from, *specifier.arguments.first().ok_or_else(misused)?)?;
        let components = (2..specifier.arguments.len()).map(|index| {
            let Constant::MethodHandle(kind, member) = specifier.argument(index)? else {
                return Err(misused());
            };
            match vm.resolve_handle(specifier.from, kind, member)? {
                (Handle::Field(field), _) if field.class == record && !vm[field].flags.is_static() => {
                    Ok(field)
                }
                _ => Err(misused()),
            }
        });
        Ok(Self {
            method: specifier.site.name.clone(),
            record,
            components: components.collect::<Result<_>>()?,
        })
    }

    pub fn apply(&self, vm: &mut Vm, record: Value, rest: &[Value]) -> Result<Value> {
        let values = self.boxed_components(vm, record)?;
        match (self.method.as_str(), rest) {
            ("toString", []) => {
                let show = |(&field, value): (&FieldId, _)| {
                    Ok(format!("{}={}", vm[field].name.clone(), vm.display(value)?))
                };
                let shown = self.components.iter().zip(values).map(show).collect::<Result<Vec<_>>>()?;
                vm.new_string(&format!("{}[{}]", vm.simple_name(self.record), shown.join(", ")))
            }
            ("hashCode", []) => {
                let hash = values.into_iter().try_fold(0_i32, |hash, value| {
                    let next =
                        if value == Value::Null { 0 } else { vm.call(value, "hashCode()I", &[])?.int()? };
                    Ok(hash.wrapping_mul(31).wrapping_add(next))
                });
                hash.map(Value::from)
            }
            ("equals", &[other]) if vm.is_instance(other, self.record)? => {
                for (one, other) in values.into_iter().zip(self.boxed_components(vm, other)?) {
                    if one != other
                        && (one == Value::Null
                            || vm.call(one, "equals(Ljava/lang/Object;)Z", &[other])?.int()? == 0)
                    {
                        return Ok(false.into());
                    }
                }
                Ok(true.into())
            }
            ("equals", [_]) => Ok(false.into()),
            _ => Err(misused()),
        }
    }

    /// The boxes compare, hash and print as a record's primitive components must.
    fn boxed_components(&self, vm: &mut Vm, record: Value) -> Result<Vec<Value>> {
        let component = |&field: &FieldId| {
            let value = *vm[record.non_null()?].fields.get(vm.slot(field)).ok_or_else(confused)?;
            vm.boxed(value, vm[field].element)
        };
        self.components.iter().map(component).collect()
    }
}
