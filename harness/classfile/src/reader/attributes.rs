//! What all attribute tables have in common (JVMS §4.7): which attributes count where and since when,
//! which may appear only once, and that each must be exactly as long as it says.

use classfile_parser::attribute_info::AttributeInfo;

use super::{Checked, Context, Input, TRUNCATED, require};
use crate::Name;

/// The attributes that format checking looks at. Any other is skipped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Attribute {
    Code,
    ConstantValue,
    Exceptions,
    StackMapTable,
    LineNumberTable,
    LocalVariableTable,
    LocalVariableTypeTable,
    MethodParameters,
    BootstrapMethods,
    InnerClasses,
    EnclosingMethod,
    NestHost,
    NestMembers,
    PermittedSubclasses,
    Record,
    SourceFile,
    Signature,
    /// `Synthetic` and `Deprecated`, which are empty.
    Marker,
    /// Annotations and `SourceDebugExtension`, of which each kind may appear only once.
    Unread,
}

/// The structures that have attributes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Class,
    StaticField,
    InstanceField,
    Method,
    Code,
    RecordComponent,
}

impl Context {
    /// Checks a table of attributes and has `read` consume the body of each one that is particular to `owner`.
    /// Gives the `Signature`, if there is one.
    pub(super) fn read_attributes(
        &self,
        owner: Owner,
        table: &[AttributeInfo],
        mut read: impl FnMut(Attribute, &mut Input<'_>) -> Checked,
    ) -> Checked<Option<Name>> {
        let (mut seen, mut signature) = (smallvec::SmallVec::<[&str; 8]>::new(), None);
        for info in table {
            let name = self.utf8(info.attribute_name_index)?;
            let Some(attribute) = recognise(name, owner, self.major) else { continue };
            if !may_repeat(attribute) {
                require!(!seen.contains(&name.as_str()), "more than one {name} attribute");
                seen.push(name);
            }
            let mut body = Input(&info.info);
            let outcome = match attribute {
                Attribute::Unread => continue,
                Attribute::Marker => Ok(()),
                Attribute::Signature => {
                    body.word().and_then(|index| self.utf8(index)).map(|text| signature = Some(text.clone()))
                }
                _ => read(attribute, &mut body),
            };
            // Before version 49, HotSpot lets `InnerClasses` be longer than its entries.
            let is_exact = body.0.is_empty() || (attribute == Attribute::InnerClasses && self.major < 49);
            match outcome {
                Err(reason) if reason != TRUNCATED => return Err(reason),
                _ => require!(outcome.is_ok() && is_exact, "the {name} attribute has the wrong length"),
            }
        }
        Ok(signature)
    }
}

fn recognise(name: &str, owner: Owner, major: u16) -> Option<Attribute> {
    use Attribute as A;
    let (attribute, since) = match (owner, name) {
        (Owner::Code, "LineNumberTable") => (A::LineNumberTable, 0),
        (Owner::Code, "LocalVariableTable") => (A::LocalVariableTable, 0),
        (Owner::Code, "LocalVariableTypeTable") => (A::LocalVariableTypeTable, 49),
        (Owner::Code, "StackMapTable") => (A::StackMapTable, 50),
        (Owner::Code, _) => return None,
        (Owner::Method, "Code") => (A::Code, 0),
        (Owner::Method, "Exceptions") => (A::Exceptions, 0),
        (Owner::Method, "MethodParameters") => (A::MethodParameters, 0),
        (
            Owner::Method,
            "AnnotationDefault"
            | "RuntimeVisibleParameterAnnotations"
            | "RuntimeInvisibleParameterAnnotations",
        ) => (A::Unread, 49),
        (Owner::StaticField, "ConstantValue") => (A::ConstantValue, 0),
        (Owner::Class, "SourceFile") => (A::SourceFile, 0),
        (Owner::Class, "SourceDebugExtension") => (A::Unread, 0),
        (Owner::Class, "InnerClasses") => (A::InnerClasses, 0),
        (Owner::Class, "EnclosingMethod") => (A::EnclosingMethod, 49),
        (Owner::Class, "BootstrapMethods") => (A::BootstrapMethods, 51),
        (Owner::Class, "NestHost") => (A::NestHost, 55),
        (Owner::Class, "NestMembers") => (A::NestMembers, 55),
        (Owner::Class, "Record") => (A::Record, 60),
        (Owner::Class, "PermittedSubclasses") => (A::PermittedSubclasses, 61),
        (_, "Signature") => (A::Signature, 49),
        (_, "Synthetic" | "Deprecated") if owner != Owner::RecordComponent => (A::Marker, 0),
        (
            _,
            "RuntimeVisibleAnnotations"
            | "RuntimeInvisibleAnnotations"
            | "RuntimeVisibleTypeAnnotations"
            | "RuntimeInvisibleTypeAnnotations",
        ) => (A::Unread, 49),
        _ => return None,
    };
    (major >= since).then_some(attribute)
}

fn may_repeat(attribute: Attribute) -> bool {
    use Attribute::*;
    matches!(attribute, LineNumberTable | LocalVariableTable | LocalVariableTypeTable | Marker)
}
