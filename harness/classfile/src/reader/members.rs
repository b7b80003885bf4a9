//! Reads fields and methods (JVMS §4.5, §4.6).

use std::sync::OnceLock;

use classfile_parser::field_info::{FieldInfo, field_parser};
use classfile_parser::method_info::{MethodInfo, method_parser};

use super::attributes::{Attribute, Owner};
use super::text::Syntax;
use super::{Checked, Context, Input, first_repeat, flags, require};
use crate::{Constant, Field, Flags, Method, descriptor, names};

impl Context {
    pub(super) fn read_fields(&self, input: &mut Input<'_>, class: Flags) -> Checked<Vec<Field>> {
        let fields = input.table(|input| self.field(&input.parse(field_parser)?, class))?;
        match first_repeat(fields.iter().map(|field| (&field.name, &field.descriptor))) {
            Some((name, _)) => Err(format!("field {name} is declared twice")),
            None => Ok(fields),
        }
    }

    pub(super) fn read_methods(&self, input: &mut Input<'_>, class: Flags) -> Checked<Vec<Method>> {
        let methods = input.table(|input| self.method(&input.parse(method_parser)?, class))?;
        match first_repeat(methods.iter().map(|method| (&method.name, &method.descriptor))) {
            Some((name, descriptor)) => Err(format!("method {name}{descriptor} is declared twice")),
            None => Ok(methods),
        }
    }

    fn field(&self, info: &FieldInfo, class: Flags) -> Checked<Field> {
        let flags = Flags::from_bits_retain(info.access_flags.bits()) - Flags::ANNOTATION;
        let name = self.text(info.name_index, Syntax::FieldName)?.clone();
        let descriptor = self.text(info.descriptor_index, Syntax::FieldDescriptor)?.clone();
        flags::check_field(flags, &name, class, self.major)?;

        let mut constant_value = None;
        let owner = if flags.is_static() { Owner::StaticField } else { Owner::InstanceField };
        let signature = self.read_attributes(owner, &info.attributes, |_, body| {
            let index = *constant_value.insert(body.word()?);
            let fits = matches!(
                (self.pool.get(index), descriptor.as_str()),
                (Some(Constant::Integer(_)), "B" | "C" | "I" | "S" | "Z")
                    | (Some(Constant::Long(_)), "J")
                    | (Some(Constant::Float(_)), "F")
                    | (Some(Constant::Double(_)), "D")
                    | (Some(Constant::String(_)), "Ljava/lang/String;")
            );
            require!(fits, "the constant value of field {name} is not of its type");
            Ok(())
        })?;
        Ok(Field { flags, name, descriptor, signature, constant_value })
    }

    fn method(&self, info: &MethodInfo, class: Flags) -> Checked<Method> {
        let name = self.text(info.name_index, Syntax::MethodName)?.clone();
        let descriptor = self.text(info.descriptor_index, Syntax::MethodDescriptor)?.clone();
        let mut flags = Flags::from_bits_retain(info.access_flags.bits());
        if name == names::CLINIT {
            let is_proper = self.major < 51 || (flags.is_static() && descriptor == "()V");
            require!(is_proper, "<clinit> must be static and take no arguments");
            flags = Flags::STATIC;
        } else {
            flags::check_method(flags, &name, class, self.major)?;
        }
        require!(!(class.is_interface() && name == names::INIT), "an interface cannot have a constructor");
        require!(!name.starts_with('<') || descriptor::result(&descriptor) == "V", "{name} must return void");
        let argument_slots = descriptor::parameter_slots(&descriptor) + usize::from(!flags.is_static());
        require!(argument_slots <= 255, "method {name} has too many parameters");

        let (mut code, mut exceptions) = (None, Vec::new());
        let signature = self
            .read_attributes(Owner::Method, &info.attributes, |attribute, body| {
                match attribute {
                    Attribute::Code => code = Some(self.read_code(body, argument_slots)?),
                    Attribute::Exceptions => exceptions = self.class_table(body)?,
                    // `MethodParameters`, whose contents only reflection checks.
                    _ => (0..body.byte()?).try_for_each(|_| body.words::<2>().map(drop))?,
                }
                Ok(())
            })
            .map_err(|reason| format!("{reason} in method {name}"))?;
        let needs_code = !flags.is_abstract() && !flags.is_native();
        require!(code.is_some() || !needs_code, "method {name} has no code");
        require!(code.is_none() || needs_code, "abstract or native method {name} has code");
        Ok(Method { flags, name, descriptor, signature, code, exceptions, type_check: OnceLock::new() })
    }
}
