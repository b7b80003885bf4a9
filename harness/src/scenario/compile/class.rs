//! Writes one class file: the declared members in order, then `<init>`, then `<clinit>`.

use loaderspec_classfile::writer::{ClassWriter, Literal};
use loaderspec_classfile::{ClassBytes, Flags, Version, names};
use loaderspec_model::JavaName;
use rustc_hash::FxHashMap;

use super::body::{Body, descriptor_of, method_descriptor};
use crate::scenario::error::{Mistake, Result};
use crate::scenario::syntax::{
    Access, Class, Damage, Expression, Field, Jar, Member, Method, Modifiers, Type, Value,
};

/// Which names are declared as interfaces. The form of a call depends on it.
pub(super) struct Kinds<'a> {
    in_file: FxHashMap<&'a str, bool>,
    in_jar: FxHashMap<&'a str, bool>,
}

impl<'a> Kinds<'a> {
    pub fn of(jars: &'a [Jar]) -> Self {
        Self {
            in_file: Self::first_of_each(jars.iter().flat_map(|jar| &jar.classes)),
            in_jar: Default::default(),
        }
    }

    /// Lets this jar's own declarations come first.
    pub fn enter(&mut self, jar: &'a Jar) {
        self.in_jar = Self::first_of_each(jar.classes.iter());
    }

    fn first_of_each(classes: impl DoubleEndedIterator<Item = &'a Class>) -> FxHashMap<&'a str, bool> {
        classes.rev().map(|class| (&*class.name, class.is_interface)).collect()
    }

    pub fn is_interface(&self, name: &str) -> bool {
        self.in_jar.get(name).or_else(|| self.in_file.get(name)) == Some(&true)
    }

    pub fn is_declared(&self, name: &str) -> bool {
        self.in_file.contains_key(name)
    }
}

pub(super) fn write(class: &Class, kinds: &Kinds) -> Result<ClassBytes> {
    let kind = if class.is_interface { Flags::INTERFACE | Flags::ABSTRACT } else { Flags::SUPER };
    let mut writer =
        ClassWriter::new(version(class), flags(class.modifiers) | kind, &class.name, Some(superclass(class)));
    class.interfaces.iter().for_each(|interface| writer.interface(interface));
    for member in &class.members {
        match member {
            Member::Field(field) => {
                let flags = field_flags(class, field);
                writer.field(flags, &field.name, &descriptor_of(&field.ty), constant(field, flags));
            }
            Member::Method(method) => write_method(&mut writer, class, method, kinds)?,
            Member::Initializer(_) | Member::Constructor(..) => {}
        }
    }
    if !class.is_interface {
        write_initializer(&mut writer, class, constructor_flags(class), kinds)?;
    }
    if class.members.iter().any(|member| runs_in(class, member) == Some(names::CLINIT)) {
        write_initializer(&mut writer, class, Flags::STATIC, kinds)?;
    }
    class.nest_host.iter().for_each(|host| writer.nest_host(host));
    if !class.nest_members.is_empty() {
        writer.nest_members(&class.nest_members);
    }
    if !class.permits.is_empty() {
        writer.permitted_subclasses(&class.permits);
    }
    let bytes = writer.finish().map_err(|limit| {
        Mistake::new(class.name.span, format!("`{}` is too large: {limit}", JavaName(&class.name)))
    })?;
    Ok(class.damage.map_or_else(|| bytes.clone(), |damage| damaged(bytes.bytes().to_vec(), damage)))
}

pub(super) fn superclass(class: &Class) -> &str {
    class.superclass.as_deref().unwrap_or(names::OBJECT)
}

/// The version that was asked for, or else the oldest from Java 8 on that has the class's attributes.
fn version(class: &Class) -> Version {
    match class.version {
        Some((major, minor)) => Version { major, minor },
        None if !class.permits.is_empty() => Version::of_release(17),
        None if class.nest_host.is_some() || !class.nest_members.is_empty() => Version::of_release(11),
        None => Version::of_release(8),
    }
}

fn flags(modifiers: Modifiers) -> Flags {
    let mut flags = match modifiers.access {
        Access::Public => Flags::PUBLIC,
        Access::Protected => Flags::PROTECTED,
        Access::Package => Flags::empty(),
        Access::Private => Flags::PRIVATE,
    };
    flags.set(Flags::STATIC, modifiers.is_static);
    flags.set(Flags::ABSTRACT, modifiers.is_abstract);
    flags.set(Flags::FINAL, modifiers.is_final);
    flags
}

fn field_flags(class: &Class, field: &Field) -> Flags {
    flags(field.modifiers) | if class.is_interface { Flags::STATIC | Flags::FINAL } else { Flags::empty() }
}

fn constructor_flags(class: &Class) -> Flags {
    let access = class.members.iter().find_map(|member| match member {
        Member::Constructor(access, _) if *access != Access::Public => Some(*access),
        _ => None,
    });
    flags(Modifiers { access: access.unwrap_or_default(), ..Modifiers::default() })
}

/// The `ConstantValue` of a static final field that is given a literal of its type.
fn constant(field: &Field, flags: Flags) -> Option<Literal<'_>> {
    let Some(Expression::Value(value)) = &field.value else { return None };
    match (value, &field.ty) {
        _ if !flags.contains(Flags::STATIC | Flags::FINAL) => None,
        (&Value::Int(value), Type::Int) => Some(Literal::Int(value)),
        (&Value::Boolean(value), Type::Boolean) => Some(Literal::Int(value.into())),
        (Value::String(text), ty) if *ty == Type::STRING => Some(Literal::String(text)),
        _ => None,
    }
}

fn write_method(writer: &mut ClassWriter, class: &Class, method: &Method, kinds: &Kinds) -> Result<()> {
    let flags = flags(method.modifiers);
    let descriptor = method_descriptor(method.parameters.iter().map(|(ty, _)| ty), method.result.as_ref());
    let Some(statements) = &method.body else {
        writer.bodiless_method(flags | Flags::ABSTRACT, &method.name, &descriptor);
        return Ok(());
    };
    let mut body =
        Body::new(writer.method(flags, &method.name, &descriptor), class, kinds, flags.is_static());
    body.method(&method.parameters, statements, method.handler.as_ref())?;
    body.finish();
    Ok(())
}

/// The initialiser to which a member adds code.
fn runs_in(class: &Class, member: &Member) -> Option<&'static str> {
    match member {
        Member::Initializer(_) => Some(names::CLINIT),
        Member::Constructor(..) => Some(names::INIT),
        Member::Field(field @ Field { value: Some(_), .. }) => {
            let flags = field_flags(class, field);
            constant(field, flags).is_none().then_some(if flags.is_static() {
                names::CLINIT
            } else {
                names::INIT
            })
        }
        Member::Field(_) | Member::Method(_) => None,
    }
}

/// `<clinit>` if the flags are static, and otherwise `<init>`. Blocks and fields run in their order, as in Java.
fn write_initializer(writer: &mut ClassWriter, class: &Class, flags: Flags, kinds: &Kinds) -> Result<()> {
    let name = if flags.is_static() { names::CLINIT } else { names::INIT };
    let mut body = Body::new(writer.method(flags, name, "()V"), class, kinds, flags.is_static());
    if !flags.is_static() {
        body.construct_superclass();
    }
    for member in class.members.iter().filter(|member| runs_in(class, member) == Some(name)) {
        match member {
            Member::Initializer(statements) | Member::Constructor(_, statements) => body.block(statements)?,
            Member::Field(field) => body.initialize(field)?,
            Member::Method(_) => {}
        }
    }
    body.finish();
    Ok(())
}

fn damaged(mut bytes: Vec<u8>, damage: Damage) -> ClassBytes {
    match damage {
        Damage::Magic => bytes[0] ^= 1,
        Damage::Truncated => bytes.truncate(bytes.len() - 1),
        Damage::Trailing => bytes.push(0),
    }
    ClassBytes::new(bytes)
}
