//! The methods of `Class` that find members. As on the JDK, looking at one member of a class links the
//! class and loads the types of all its members of that kind, or of all the public ones.

use loaderspec_classfile::{EnclosingMethod, descriptor, names};

use super::member::{Member, check_access};
use super::method::{INSTANTIATION_EXCEPTION, parameter_types};
use crate::library::prelude::*;
use crate::{ClassId, MethodId};

pub(in crate::library) const CLASS: Methods = &[
    ("getFields", |vm, args| all(vm, args, Kind::Field, Scope::Public)),
    ("getMethods", |vm, args| all(vm, args, Kind::Method, Scope::Public)),
    ("getConstructors", |vm, args| all(vm, args, Kind::Constructor, Scope::Public)),
    ("getDeclaredFields", |vm, args| all(vm, args, Kind::Field, Scope::Declared)),
    ("getDeclaredMethods", |vm, args| all(vm, args, Kind::Method, Scope::Declared)),
    ("getDeclaredConstructors", |vm, args| all(vm, args, Kind::Constructor, Scope::Declared)),
    ("getField", |vm, args| one(vm, args, Kind::Field, Scope::Public)),
    ("getMethod", |vm, args| one(vm, args, Kind::Method, Scope::Public)),
    ("getConstructor", |vm, args| one(vm, args, Kind::Constructor, Scope::Public)),
    ("getDeclaredField", |vm, args| one(vm, args, Kind::Field, Scope::Declared)),
    ("getDeclaredMethod", |vm, args| one(vm, args, Kind::Method, Scope::Declared)),
    ("getDeclaredConstructor", |vm, args| one(vm, args, Kind::Constructor, Scope::Declared)),
    ("getEnclosingMethod", |vm, args| enclosing(vm, args, Kind::Method)),
    ("getEnclosingConstructor", |vm, args| enclosing(vm, args, Kind::Constructor)),
    ("newInstance", new_instance),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Field,
    Method,
    Constructor,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    /// The public members, inherited ones too.
    Public,
    Declared,
}

/// The name of a member, and the parameter types of a method or constructor.
struct Wanted {
    name: String,
    parameters: Vec<Option<ClassId>>,
}

impl Vm<'_> {
    /// Links and loads what the launcher does when it looks for `main` by reflection.
    pub(crate) fn reflect_on_public_methods(&mut self, class: ClassId) -> Result<()> {
        declared(self, class, Kind::Method, Scope::Public, None).map(drop)
    }
}

fn all(vm: &mut Vm, args: &Args, kind: Kind, scope: Scope) -> Result<Value> {
    let class = vm.mirrored(args.get(0))?;
    if scope == Scope::Declared {
        require_every_member(vm, class)?;
    }
    let members = find(vm, class, kind, scope, None)?;
    let objects = members.into_iter().map(|member| member.reflect(vm)).collect::<Result<Vec<_>>>()?;
    vm.array_of(descriptor::result(&vm[args.method].descriptor.clone()), &objects)
}

fn one(vm: &mut Vm, args: &Args, kind: Kind, scope: Scope) -> Result<Value> {
    let class = vm.mirrored(args.get(0))?;
    let (name, parameters) = match kind {
        Kind::Constructor => (names::INIT.into(), args.get(1)),
        _ => (vm.string(args.get(1))?, args.get(2)),
    };
    let parameters = if parameters.object().is_some() { vm.components(parameters)? } else { Vec::new() };
    let wanted =
        Wanted { name, parameters: parameters.into_iter().map(|mirror| vm.mirrored(mirror).ok()).collect() };
    let found = find(vm, class, kind, scope, Some(&wanted))?;
    if let Some(member) = most_specific(vm, found)? {
        return member.reflect(vm);
    }
    if scope == Scope::Declared {
        require_every_member(vm, class)?;
    }
    if kind == Kind::Field {
        return throw("java/lang/NoSuchFieldException", wanted.name);
    }
    let parameters: Vec<_> =
        wanted.parameters.iter().map(|it| it.map_or("null".into(), |class| vm.binary_name(class))).collect();
    let separator = if vm.profile.release < 17 { ", " } else { "," };
    throw(
        "java/lang/NoSuchMethodException",
        format!("{}.{}({})", vm.binary_name(class), wanted.name, parameters.join(separator)),
    )
}

fn enclosing(vm: &mut Vm, args: &Args, kind: Kind) -> Result<Value> {
    let class = vm.mirrored(args.get(0))?;
    let enclosing = vm[class].shape.file().and_then(|file| file.enclosing_method.clone());
    let Some(EnclosingMethod { class: outer, method: Some((name, descriptor)) }) = enclosing else {
        return Ok(Value::Null);
    };
    let outer = vm.load(vm[class].loader, &outer)?;
    let members = declared(vm, outer, kind, Scope::Declared, None)?;
    let member = members.into_iter().find(|member| member.signature(vm) == (&name, &descriptor));
    member.map_or(Ok(Value::Null), |member| member.reflect(vm))
}

/// `Class.newInstance`, which passes on whatever the constructor throws.
fn new_instance(vm: &mut Vm, args: &Args) -> Result<Value> {
    let class = vm.mirrored(args.get(0))?;
    let wanted = Wanted { name: names::INIT.into(), parameters: Vec::new() };
    let [member @ Member::Method(constructor)] =
        find(vm, class, Kind::Constructor, Scope::Declared, Some(&wanted))?[..]
    else {
        let absent = error("java/lang/NoSuchMethodException", format!("{}.<init>()", vm.binary_name(class)));
        return Err(error(INSTANTIATION_EXCEPTION, vm.binary_name(class)).caused_by(absent));
    };
    member.reflect(vm).and_then(|object| check_access(vm, object, Some(class)))?;
    if vm.flags(class).is_abstract() {
        throw(INSTANTIATION_EXCEPTION, "")
    } else {
        vm.construct(constructor, &[])
    }
}

/// The tables list only the public and protected members of the JDK's classes.
fn require_every_member(vm: &Vm, class: ClassId) -> Result<()> {
    if vm[class].is_platform() && !vm[class].is_interface() && vm[class].super_class.is_some() {
        return Err(unsupported(format!("the private members of {}", vm.binary_name(class))));
    }
    Ok(())
}

/// The members in scope. A search for one stops at the first class that declares it.
fn find(
    vm: &mut Vm,
    class: ClassId,
    kind: Kind,
    scope: Scope,
    wanted: Option<&Wanted>,
) -> Result<Vec<Member>> {
    if scope == Scope::Declared || kind == Kind::Constructor {
        return declared(vm, class, kind, scope, wanted);
    }
    let searched: Vec<_> = match kind {
        Kind::Field => vm.field_search_order(class).collect(),
        _ if vm[class].is_interface() => {
            [class].into_iter().chain(vm[class].interfaces.iter().copied()).collect()
        }
        _ => vm.superclasses(class).chain(vm[class].interfaces.iter().copied()).collect(),
    };
    let mut found = Vec::new();
    for holder in searched {
        let is_inherited = |vm: &Vm, member: Member| {
            kind == Kind::Field
                || holder == class
                || !(vm[holder].is_interface() && member.flags(vm).is_static())
        };
        found.extend(
            declared(vm, holder, kind, scope, wanted)?.into_iter().filter(|&member| is_inherited(vm, member)),
        );
        if wanted.is_some()
            && !found.is_empty()
            && (kind == Kind::Field || holder == class || !vm[holder].is_interface())
        {
            break;
        }
    }
    let candidates = found.clone();
    found.retain(|&member| {
        kind == Kind::Field || !candidates.iter().any(|&other| overrides(vm, other, member))
    });
    Ok(found)
}

/// Whether one public method takes the place of another among a class's members.
fn overrides(vm: &Vm, one: Member, other: Member) -> bool {
    let (holder, above) = (one.class(), other.class());
    let is_nearer = match (vm[holder].is_interface(), vm[above].is_interface()) {
        (false, true) => true,
        (true, false) => false,
        _ => holder != above && vm.is_subtype(holder, above),
    };
    is_nearer && one.signature(vm) == other.signature(vm)
}

fn declared(
    vm: &mut Vm,
    class: ClassId,
    kind: Kind,
    scope: Scope,
    wanted: Option<&Wanted>,
) -> Result<Vec<Member>> {
    if kind == Kind::Constructor && vm[class].is_interface() {
        return Ok(Vec::new());
    }
    if vm.is_unlisted(class) {
        return Err(unsupported(format!("the members of {}", vm.binary_name(class))));
    }
    vm.link(class)?;
    let is_of_kind = |&method: &MethodId| {
        !vm[method].is_overpass()
            && vm[method].name != names::CLINIT
            && (vm[method].name == names::INIT) == (kind == Kind::Constructor)
    };
    let mut members: Vec<_> = match kind {
        Kind::Field => vm.fields(class).map(Member::Field).collect(),
        _ => vm.methods(class).filter(is_of_kind).map(Member::Method).collect(),
    };
    // The private fields of a class of the JDK are our own.
    let is_ours = |member: &Member| vm[class].is_platform() && member.flags(vm).is_private();
    members.retain(|member| (scope == Scope::Declared || member.flags(vm).is_public()) && !is_ours(member));
    if !vm[class].is_platform() {
        members.iter().try_for_each(|&member| load_member_types(vm, member))?;
    }
    let Some(wanted) = wanted else { return Ok(members) };
    members.retain(|member| *member.signature(vm).0 == wanted.name);
    let mut matching = Vec::new();
    for member in members {
        let types = if let Member::Method(method) = member {
            parameter_types(vm, method)?
        } else {
            Default::default()
        };
        if types.into_iter().map(Some).eq(wanted.parameters.iter().copied()) {
            matching.push(member);
        }
    }
    Ok(matching)
}

fn load_member_types(vm: &mut Vm, member: Member) -> Result<()> {
    let (signature, exceptions) = (member.signature(vm).1.clone(), member.exceptions(vm));
    let mut names =
        descriptor::mentioned_classes(&signature).chain(exceptions.iter().map(|name| name.as_str()));
    names.try_for_each(|name| vm.load(vm[member.class()].loader, name).map(drop))
}

/// Of methods that differ only in their result, the one whose result is most specific.
fn most_specific(vm: &mut Vm, members: Vec<Member>) -> Result<Option<Member>> {
    let result = |vm: &mut Vm, method: MethodId| {
        vm.load_type(vm[method.class].loader, descriptor::result(&vm[method].descriptor.clone()))
    };
    members.into_iter().try_fold(None, |best, member| {
        let (Some(Member::Method(known)), Member::Method(method)) = (best, member) else {
            return Ok(best.or(Some(member)));
        };
        let (known, candidate) = (result(vm, known)?, result(vm, method)?);
        Ok(if candidate != known && vm.is_subtype(candidate, known) { Some(member) } else { best })
    })
}
