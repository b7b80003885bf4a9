//! `SwitchBootstraps`: the first label that a pattern switch's selector matches.

use loaderspec_classfile::{ClassFile, Constant, DynamicRef, Name, names};

use super::{Specifier, misused};
use crate::ClassId;
use crate::library::prelude::*;

pub(super) struct Labels(Vec<Label>);

enum Label {
    Type(ClassId),
    Text(Vec<u16>),
    Number(i32),
    /// An enum constant by name, with the name of its class unless the switch is over that class.
    Constant(Option<Name>, Vec<u16>),
}

impl Labels {
    pub fn new(vm: &mut Vm, specifier: &Specifier, over_enum: bool) -> Result<Self> {
        let label = |(position, &index)| match specifier.argument(position)? {
            Constant::Class(_) => vm.resolve_class_ref(specifier.from, index).map(Label::Type),
            Constant::String(name) if over_enum => Ok(Label::Constant(None, name.to_utf16())),
            Constant::String(text) => Ok(Label::Text(text.to_utf16())),
            Constant::Integer(number) => Ok(Label::Number(number)),
            Constant::Dynamic(constant) => enum_label(specifier.file, constant)
                .ok_or_else(|| unsupported("a switch on a computed constant")),
            _ => Err(misused()),
        };
        specifier.arguments.iter().enumerate().map(label).collect::<Result<_>>().map(Self)
    }

    /// The index of the first match from `restart`: -1 for `null`, and the number of labels for none.
    pub fn select(&self, vm: &mut Vm, selector: Value, restart: i32) -> Result<Value> {
        if selector == Value::Null {
            return Ok(Value::Int(-1));
        }
        for (index, label) in self.0.iter().enumerate().skip(restart as usize) {
            if label.matches(vm, selector)? {
                return Ok(index.into());
            }
        }
        Ok(self.0.len().into())
    }
}

impl Label {
    fn matches(&self, vm: &mut Vm, selector: Value) -> Result<bool> {
        let object = selector.non_null()?;
        Ok(match self {
            Self::Type(class) => vm.is_instance(selector, *class)?,
            Self::Text(text) => vm.text(selector).is_ok_and(|selected| *selected == **text),
            Self::Number(number) => vm.unbox(selector).is_ok_and(|value| value == Value::Int(*number)),
            Self::Constant(class, name) => {
                let is_of =
                    |name: &Name| vm.superclasses(vm.class_of(object)).any(|class| vm.name(class) == name);
                vm.is_a(object, "java/lang/Enum") && class.as_ref().is_none_or(is_of) && {
                    let selected = vm.call(selector, "name()Ljava/lang/String;", &[])?;
                    *vm.text(selected)? == **name
                }
            }
        })
    }
}

/// Reads `EnumDesc.of(ClassDesc.of("p.E"), "NAME")`, which javac writes as two nested dynamic constants.
fn enum_label(file: &ClassFile, constant: DynamicRef) -> Option<Label> {
    let argument = |of: DynamicRef, index: usize| {
        file.pool.get(*file.bootstrap_methods[usize::from(of.bootstrap)].arguments.get(index)?)
    };
    let (Constant::Dynamic(class), Constant::String(name)) = (argument(constant, 1)?, argument(constant, 2)?)
    else {
        return None;
    };
    let Constant::String(class) = argument(class, 1)? else { return None };
    Some(Label::Constant(Some(names::internal_name(class.text())), name.to_utf16()))
}
