//! Reads the attributes of the class itself (JVMS §4.7).

use classfile_parser::attribute_info::{attribute_parser, bootstrap_methods_attribute_parser};

use super::attributes::{Attribute, Owner};
use super::text::Syntax;
use super::{Checked, Context, Input, first_repeat, flags, require};
use crate::pool::Entry;
use crate::{BootstrapMethod, Constant, EnclosingMethod, Flags, InnerClass, Name};

/// The fields of [`crate::ClassFile`] that come from attributes.
#[derive(Default)]
pub(super) struct ClassAttributes {
    pub bootstrap_methods: Vec<BootstrapMethod>,
    pub nest_host: Option<Name>,
    pub nest_members: Option<Vec<Name>>,
    pub permitted_subclasses: Option<Vec<Name>>,
    pub inner_classes: Vec<InnerClass>,
    pub enclosing_method: Option<EnclosingMethod>,
    pub source_file: Option<Name>,
    pub signature: Option<Name>,
}

impl Context {
    pub(super) fn read_class_attributes(
        &self,
        input: &mut Input<'_>,
        class: Flags,
    ) -> Checked<ClassAttributes> {
        let table = input.table(|input| input.parse(attribute_parser))?;
        let mut found = ClassAttributes::default();
        found.signature = self.read_attributes(Owner::Class, &table, |attribute, body| {
            match attribute {
                Attribute::BootstrapMethods => found.bootstrap_methods = self.bootstrap_methods(body)?,
                Attribute::NestHost => found.nest_host = Some(self.class(body.word()?)?.clone()),
                Attribute::NestMembers => found.nest_members = Some(self.class_table(body)?),
                Attribute::PermittedSubclasses => found.permitted_subclasses = Some(self.class_table(body)?),
                Attribute::InnerClasses => found.inner_classes = self.inner_classes(body)?,
                Attribute::EnclosingMethod => found.enclosing_method = Some(self.enclosing_method(body)?),
                Attribute::SourceFile => found.source_file = Some(self.utf8(body.word()?)?.clone()),
                _ => drop(body.table(|body| self.check_record_component(body))?),
            }
            Ok(())
        })?;

        require!(found.nest_host.is_none() || found.nest_members.is_none(), "both NestHost and NestMembers");
        require!(found.permitted_subclasses.is_none() || !class.is_final(), "a final class cannot be sealed");
        for entry in &self.pool.entries {
            if let &Entry::Dynamic { bootstrap, .. } = entry {
                require!(
                    usize::from(bootstrap) < found.bootstrap_methods.len(),
                    "no bootstrap method {bootstrap}"
                );
            }
        }
        Ok(found)
    }

    pub(super) fn class_table(&self, body: &mut Input<'_>) -> Checked<Vec<Name>> {
        body.table(|body| self.class(body.word()?).cloned())
    }

    fn bootstrap_methods(&self, body: &mut Input<'_>) -> Checked<Vec<BootstrapMethod>> {
        let methods = body.parse(bootstrap_methods_attribute_parser)?.bootstrap_methods.into_iter();
        let checked = methods.map(|method| {
            let (handle, arguments) = (method.bootstrap_method_ref, method.bootstrap_arguments);
            let is_handle = matches!(self.pool.get(handle), Some(Constant::MethodHandle(..)));
            require!(is_handle, "constant {handle} is not a method handle");
            for &argument in &arguments {
                let constant = self.pool.get(argument);
                let is_loadable =
                    !matches!(constant, None | Some(Constant::Member(_) | Constant::InvokeDynamic(_)));
                require!(is_loadable, "constant {argument} cannot be a bootstrap argument");
            }
            Ok(BootstrapMethod { handle, arguments })
        });
        checked.collect()
    }

    fn inner_classes(&self, body: &mut Input<'_>) -> Checked<Vec<InnerClass>> {
        let entries = body.table(Input::words)?;
        require!(self.major < 49 || first_repeat(entries.iter()).is_none(), "an inner class is listed twice");
        let checked = entries.into_iter().map(|[inner, outer, name, bits]| {
            require!(inner != outer, "a class is its own outer class");
            let class_flags = flags::of_class(bits, self.major);
            flags::check_class(class_flags, self.major)?;
            let member_flags =
                Flags::from_bits_retain(bits) & (Flags::PRIVATE | Flags::PROTECTED | Flags::STATIC);
            Ok(InnerClass {
                inner: self.class(inner)?.clone(),
                outer: (outer != 0).then(|| self.plain_class(outer).cloned()).transpose()?,
                simple_name: (name != 0).then(|| self.utf8(name).cloned()).transpose()?,
                flags: class_flags | member_flags,
            })
        });
        checked.collect()
    }

    fn enclosing_method(&self, body: &mut Input<'_>) -> Checked<EnclosingMethod> {
        let [class, index] = body.words()?;
        let method =
            self.pool.name_and_type(index).map(|(name, descriptor)| (name.clone(), descriptor.clone()));
        require!(index == 0 || method.is_some(), "constant {index} is not a name and type");
        Ok(EnclosingMethod { class: self.class(class)?.clone(), method })
    }

    fn check_record_component(&self, body: &mut Input<'_>) -> Checked {
        let [name, descriptor] = body.words()?;
        self.text(name, Syntax::FieldName)?;
        self.text(descriptor, Syntax::FieldDescriptor)?;
        let table = body.table(|body| body.parse(attribute_parser))?;
        self.read_attributes(Owner::RecordComponent, &table, |_, _| Ok(())).map(drop)
    }
}
