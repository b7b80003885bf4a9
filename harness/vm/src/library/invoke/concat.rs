//! `StringConcatFactory`.

use loaderspec_classfile::instruction::Element;
use loaderspec_classfile::{Constant, descriptor};

use super::{Specifier, misused};
use crate::library::prelude::*;

/// In a recipe, the marks for the next argument and for the next constant.
const ARGUMENT: u16 = 1;
const CONSTANT: u16 = 2;

/// Constant text, around arguments of these types.
pub(super) struct Recipe {
    before: Vec<(Vec<u16>, Element)>,
    after: Vec<u16>,
}

impl Recipe {
    pub fn new(vm: &mut Vm, specifier: &Specifier) -> Result<Self> {
        let mut types = descriptor::parameters(specifier.site.descriptor).filter_map(Element::of);
        let (units, constants) = match specifier.arguments {
            [] => (vec![ARGUMENT; types.clone().count()], &[][..]),
            [_, constants @ ..] if let Constant::String(recipe) = specifier.argument(0)? => {
                (recipe.to_utf16(), constants)
            }
            _ => return Err(misused()),
        };
        let (mut recipe, mut constants) = (Self { before: Vec::new(), after: Vec::new() }, constants.iter());
        for unit in units {
            match unit {
                ARGUMENT => {
                    recipe.before.push((std::mem::take(&mut recipe.after), types.next().ok_or_else(misused)?))
                }
                CONSTANT => {
                    let constant =
                        vm.resolve_constant(specifier.from, *constants.next().ok_or_else(misused)?)?;
                    vm.append_value(&mut recipe.after, constant, Element::Reference)?;
                }
                _ => recipe.after.push(unit),
            }
        }
        if types.next().is_some() { Err(misused()) } else { Ok(recipe) }
    }

    pub fn apply(&self, vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
        let mut text = Vec::with_capacity(64);
        for ((constant, of), &argument) in self.before.iter().zip(arguments) {
            text.extend_from_slice(constant);
            vm.append_value(&mut text, argument, *of)?;
        }
        text.extend_from_slice(&self.after);
        vm.new_text(&text)
    }
}
