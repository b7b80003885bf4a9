//! What `Field`, `Method` and `Constructor` share: the member, its access check and the conversion of values.

use loaderspec_classfile::instruction::Element;
use loaderspec_classfile::{Flags, Name, descriptor, jdk, names};

use super::modifier;
use crate::class::FieldId;
use crate::library::Native;
use crate::library::prelude::*;
use crate::{ClassId, MethodId};

pub(super) const ILLEGAL_ACCESS_EXCEPTION: &str = "java/lang/IllegalAccessException";

pub(super) const CLASSES: &[Blueprint] = &[class("java/lang/reflect/AccessibleObject", &[METHODS])];

/// `get` to `getDouble` and `set` to `setDouble`, which `Field` and `Array` both have.
pub(super) const fn accessors(get: Native, set: Native) -> [(&'static str, Native); 18] {
    [
        ("get", get),
        ("getBoolean", get),
        ("getByte", get),
        ("getChar", get),
        ("getShort", get),
        ("getInt", get),
        ("getLong", get),
        ("getFloat", get),
        ("getDouble", get),
        ("set", set),
        ("setBoolean", set),
        ("setByte", set),
        ("setChar", set),
        ("setShort", set),
        ("setInt", set),
        ("setLong", set),
        ("setFloat", set),
        ("setDouble", set),
    ]
}

pub(super) const METHODS: Methods = &[
    ("getName", |vm, args| {
        let name = Member::of(vm, args.get(0))?.reflected_name(vm);
        vm.intern(&name.encode_utf16().collect::<Vec<_>>()).map(Value::from)
    }),
    ("getDeclaringClass", |vm, args| vm.mirror(Member::of(vm, args.get(0))?.class())),
    ("getModifiers", |vm, args| Ok(Member::of(vm, args.get(0))?.flags(vm).bits().into())),
    ("isSynthetic", |vm, args| has_flag(vm, args, Flags::SYNTHETIC)),
    ("equals", |vm, args| Ok((Member::of(vm, args.get(0)).ok() == Member::of(vm, args.get(1)).ok()).into())),
    ("hashCode", |vm, args| {
        let member = Member::of(vm, args.get(0))?;
        let hash = |text: &str| {
            text.encode_utf16().fold(0_i32, |hash, unit| hash.wrapping_mul(31).wrapping_add(unit.into()))
        };
        let name = member.signature(vm).0;
        Ok((hash(&vm.binary_name(member.class())) ^ if name == names::INIT { 0 } else { hash(name) }).into())
    }),
    ("toString", |vm, args| vm.new_string(&Member::of(vm, args.get(0))?.declaration(vm))),
    ("isAccessible", |vm, args| Ok(vm.payload::<Reflected>(args.get(0))?.is_accessible.into())),
    ("setAccessible(Z", |vm, args| set_accessible(vm, args.get(0), args.flag(1))),
    ("setAccessible([", |vm, args| {
        vm.components(args.get(0))?
            .into_iter()
            .try_fold(Value::Void, |_, it| set_accessible(vm, it, args.flag(1)))
    }),
    ("trySetAccessible", |vm, args| Ok(set_accessible(vm, args.get(0), true).is_ok().into())),
    ("canAccess", |vm, args| {
        let (member, target) = (Member::of(vm, args.get(0))?, args.get(1).object().map(|it| vm.class_of(it)));
        let has_receiver = !member.flags(vm).is_static() && member.signature(vm).0 != names::INIT;
        if !target.map_or(!has_receiver, |target| has_receiver && vm.is_subtype(target, member.class())) {
            return throw(ILLEGAL_ARGUMENT, "the object does not suit the member");
        }
        match check_access(vm, args.get(0), target) {
            Err(refusal) if vm.catches(ILLEGAL_ACCESS_EXCEPTION, &refusal) => Ok(false.into()),
            outcome => outcome.map(|()| true.into()),
        }
    }),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Member {
    Field(FieldId),
    Method(MethodId),
}

pub(super) struct Reflected {
    member: Member,
    /// Whether `setAccessible` has switched the access check off.
    pub is_accessible: bool,
}

impl Payload for Reflected {
    fn trace(&self, visit: &mut dyn FnMut(Node)) {
        visit(Node::Class(self.member.class()));
    }
}

impl Member {
    pub fn of(vm: &Vm, object: Value) -> Result<Self> {
        vm.peek::<Reflected>(object.non_null()?.into()).map(|reflected| reflected.member).ok_or_else(confused)
    }

    /// A new `Field`, `Method` or `Constructor`.
    pub fn reflect(self, vm: &mut Vm) -> Result<Value> {
        let class = match self {
            Self::Field(_) => "java/lang/reflect/Field",
            Self::Method(method) if vm[method].name == names::INIT => "java/lang/reflect/Constructor",
            Self::Method(_) => "java/lang/reflect/Method",
        };
        vm.new_with(class, Reflected { member: self, is_accessible: false })
    }

    pub fn class(self) -> ClassId {
        match self {
            Self::Field(field) => field.class,
            Self::Method(method) => method.class,
        }
    }

    pub fn flags(self, vm: &Vm) -> Flags {
        match self {
            Self::Field(field) => vm[field].flags,
            Self::Method(method) => vm[method].flags,
        }
    }

    /// Its name and descriptor.
    pub fn signature<'a>(self, vm: &'a Vm) -> (&'a Name, &'a Name) {
        match self {
            Self::Field(field) => (&vm[field].name, &vm[field].descriptor),
            Self::Method(method) => (&vm[method].name, &vm[method].descriptor),
        }
    }

    /// The classes in its `throws` clause.
    pub fn exceptions(self, vm: &Vm) -> Vec<Name> {
        let Self::Method(method) = self else { return Vec::new() };
        if let Some(file) = vm[method.class].shape.file() {
            return file
                .methods
                .get(method.index as usize)
                .map(|it| it.exceptions.clone())
                .unwrap_or_default();
        }
        let listed = jdk::class(vm.name(method.class), vm.profile.release).and_then(|class| class.members());
        let is_this =
            |it: &jdk::PlatformMember| it.name == vm[method].name && it.descriptor == vm[method].descriptor;
        listed
            .into_iter()
            .flatten()
            .filter(is_this)
            .flat_map(|it| it.exceptions())
            .map(Name::new_static)
            .collect()
    }

    fn reflected_name(self, vm: &Vm) -> String {
        let name = self.signature(vm).0;
        if name == names::INIT { vm.binary_name(self.class()) } else { name.to_string() }
    }

    /// What `toString` gives.
    fn declaration(self, vm: &Vm) -> String {
        let erased = self.signature(vm).1;
        let (result, parameters) = match self {
            Self::Field(_) => (erased.as_str(), Vec::new()),
            Self::Method(_) => (
                descriptor::result(erased),
                descriptor::parameters(erased).map(descriptor::source_type).collect(),
            ),
        };
        let exceptions: Vec<_> = self.exceptions(vm).iter().map(|name| names::binary_name(name)).collect();
        self.spell(vm, "", &descriptor::source_type(result), &parameters, &exceptions)
    }

    /// Its declaration with these type variables and types.
    pub fn spell(
        self,
        vm: &Vm,
        variables: &str,
        result: &str,
        parameters: &[String],
        exceptions: &[String],
    ) -> String {
        let (name, class, flags) = (self.signature(vm).0, vm.source_name(self.class()), self.flags(vm));
        let named = if name == names::INIT { class } else { format!("{result} {class}.{name}") };
        let words = match self {
            Self::Field(_) => vec![modifier::words(flags), named],
            Self::Method(method) => vec![
                modifier::words(flags - Flags::BRIDGE - Flags::VARARGS),
                if vm.is_default(method) { "default" } else { "" }.into(),
                variables.into(),
                format!("{named}({})", parameters.join(",")),
                if exceptions.is_empty() { "" } else { "throws" }.into(),
                exceptions.join(","),
            ],
        };
        words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    }
}

pub(super) fn has_flag(vm: &Vm, args: &Args, flag: Flags) -> Result<Value> {
    Ok(Member::of(vm, args.get(0))?.flags(vm).contains(flag).into())
}

/// From release 17 the JDK's modules open nothing that is not public.
fn set_accessible(vm: &mut Vm, object: Value, flag: bool) -> Result<Value> {
    let member = Member::of(vm, object)?;
    let is_public = member.flags(vm).is_public() && vm.flags(member.class()).is_public();
    if flag && vm.profile.release >= 17 && vm[member.class()].is_platform() && !is_public {
        let message =
            format!("Unable to make {} accessible: its module does not open it", member.declaration(vm));
        return throw("java/lang/reflect/InaccessibleObjectException", message);
    }
    vm.payload::<Reflected>(object)?.is_accessible = flag;
    VOID
}

/// Checks that the caller may use a reflected member, on an instance of `target` unless it is static.
pub(super) fn check_access(vm: &mut Vm, object: Value, target: Option<ClassId>) -> Result<()> {
    let member = Member::of(vm, object)?;
    let is_accessible = vm.payload::<Reflected>(object)?.is_accessible;
    let Some(caller) = vm.caller().filter(|_| !is_accessible) else { return Ok(()) };
    let (holder, flags) = (member.class(), member.flags(vm));
    let is_through_own_type = || target.is_none_or(|target| vm.is_subclass(target, caller));
    if vm.can_access_class(caller, holder)
        && (!flags.is_protected() || vm.same_package(caller, holder) || is_through_own_type())
        && vm.can_access_member(caller, holder, holder, flags)?
    {
        return Ok(());
    }
    let (caller, holder, flags) = (vm.binary_name(caller), vm.binary_name(holder), modifier::words(flags));
    throw(
        ILLEGAL_ACCESS_EXCEPTION,
        format!("class {caller} cannot access a member of class {holder} with modifiers \"{flags}\""),
    )
}

/// Checks access to a field or method, initialises its class, and checks the receiver unless it is static.
pub(super) fn check_use(vm: &mut Vm, object: Value, receiver: Value) -> Result<()> {
    let member = Member::of(vm, object)?;
    if member.flags(vm).is_static() {
        return check_access(vm, object, None).and_then(|()| vm.initialize(member.class()));
    }
    let class = vm.class_of(receiver.non_null()?);
    check_access(vm, object, Some(class))?;
    // Before reflection was built on method handles, an instance field left its class alone.
    if matches!(member, Member::Method(_)) || vm.profile.release >= 21 {
        vm.initialize(member.class())?;
    }
    if vm.is_subtype(class, member.class()) {
        return Ok(());
    }
    throw(
        ILLEGAL_ARGUMENT,
        format!(
            "object of type {} is not an instance of {}",
            vm.describe(class),
            vm.describe(member.class())
        ),
    )
}

impl Vm<'_> {
    /// A value of type `from` as one of class `to`, unboxed and widened as reflection does it.
    pub(super) fn coerce(&self, value: Value, from: Element, to: ClassId) -> Result<Value> {
        let coerced =
            match Some(to).filter(|&to| self[to].is_primitive()).and_then(|to| Element::of(self.name(to))) {
                Some(to) if from == Element::Reference => {
                    self.unboxed(value).and_then(|(value, from)| Self::widened(value, from, to))
                }
                Some(to) => Self::widened(value, from, to),
                None => (from == Element::Reference && self.check_cast(value, to).is_ok()).then_some(value),
            };
        coerced.ok_or_else(mismatch)
    }

    /// What one of the getters `get` to `getDouble` returns for a value of that type.
    pub(super) fn getter_result(&mut self, args: &Args, value: Value, of: Element) -> Result<Value> {
        match self[args.method].result.ok_or_else(confused)? {
            Element::Reference => self.boxed(value, of),
            wanted => Self::widened(value, of, wanted).ok_or_else(mismatch),
        }
    }

    /// What one of the setters `set` to `setDouble` stores. Its second parameter or its third is the last.
    pub(super) fn setter_value(&self, args: &Args, to: ClassId) -> Result<Value> {
        let from = descriptor::parameters(&self[args.method].descriptor).last().and_then(Element::of);
        self.coerce(args.get(2), from.ok_or_else(confused)?, to)
    }

    pub(super) fn is_default(&self, method: MethodId) -> bool {
        self[method.class].is_interface() && self[method].is_virtual() && !self[method].flags.is_abstract()
    }
}

fn mismatch() -> Abrupt {
    error(ILLEGAL_ARGUMENT, "argument type mismatch")
}
