//! The JDK's own classes, made on first use.
//!
//! The tables of `loaderspec_classfile::jdk` say which classes and members a release has, and the
//! library's blueprints supply the bodies. A member without a body resolves as it would on the JDK,
//! and halts the run when it is used.

use std::cell::RefCell;
use std::rc::Rc;

use loaderspec_classfile::jdk::{self, Definer, PlatformClass, PlatformMember};
use loaderspec_classfile::{Flags, Name, names};
use rustc_hash::FxHashMap;

use super::{Body, Classes, Field, Method, Origin, Shape, Start};
use crate::abrupt::unsupported;
use crate::library::{self, Blueprint, Native};
use crate::{ClassId, LoaderId, Result, Vm};

/// The place of a class of the JDK in the hierarchy.
pub(crate) struct Declaration {
    pub loader: LoaderId,
    super_class: Option<&'static str>,
    interfaces: Vec<&'static str>,
    /// Whether a member that its shape lacks is known to be absent from the JDK too.
    pub complete: bool,
}

thread_local! {
    /// The shapes made so far, by release and name.
    static SHAPES: RefCell<FxHashMap<u16, FxHashMap<Name, Rc<Shape>>>> = RefCell::default();
}

impl Vm<'_> {
    /// The JDK's class or array class of that name.
    pub(crate) fn platform_class(&mut self, name: &str) -> Result<ClassId> {
        if let Some(class) = self.recorded(LoaderId::BOOTSTRAP, name) {
            return Ok(class);
        }
        if names::is_array(name) {
            return self.type_of(name, Self::platform_class);
        }
        let lacking = || unsupported(format!("class {}", names::binary_name(name)));
        let shape = shape(name, self.profile.release).ok_or_else(lacking)?;
        let Origin::Platform(declared) = &shape.origin else { return Err(lacking()) };
        if let Some(class) = self.recorded(declared.loader, name) {
            return Ok(class);
        }
        let super_class = declared.super_class.map(|name| self.platform_class(name)).transpose()?;
        let interfaces = declared.interfaces.iter().map(|name| self.platform_class(name));
        let interfaces = interfaces.collect::<Result<Classes>>()?;
        let class = self.add_class(shape.clone(), declared.loader, super_class, interfaces);
        self[declared.loader].classes.insert(shape.name.clone(), class);
        Ok(class)
    }

    /// The loader that defines the JDK's class of that name, if there is such a class.
    pub(crate) fn platform_definer(&self, name: &str) -> Option<LoaderId> {
        match &shape(name, self.profile.release)?.origin {
            Origin::Platform(declared) => Some(declared.loader),
            _ => None,
        }
    }

    /// A class of the JDK whose members the tables do not list, if `class` is or extends one.
    pub(crate) fn unlisted_supertype(&self, class: ClassId) -> Option<ClassId> {
        let mut supertypes = self.superclasses(class).chain(self[class].interfaces.iter().copied());
        supertypes.find(|&above| self.is_unlisted(above))
    }

    /// Such a class from `class` up to `holder`, which may declare a member of `holder` anew and public.
    pub(crate) fn unlisted_between(&self, class: ClassId, holder: ClassId) -> Option<ClassId> {
        self.superclasses(class).take_while(|&above| above != holder).find(|&above| self.is_unlisted(above))
    }

    pub(crate) fn is_unlisted(&self, class: ClassId) -> bool {
        matches!(&self[class].shape.origin, Origin::Platform(known) if !known.complete)
    }

    /// Halts over a class that no loader found if it may be one of the JDK's internals, which the tables omit.
    pub(crate) fn check_known_absent(&self, name: &str) -> Result<()> {
        let is_nested =
            || name.split_once('$').is_some_and(|(outer, _)| self.platform_definer(outer).is_some());
        if name.starts_with("jdk/internal/") || name.starts_with("sun/") || is_nested() {
            return Err(unsupported(format!(
                "class {}, which may be internal to the JDK",
                names::binary_name(name)
            )));
        }
        Ok(())
    }

    /// Whether the JDK has classes in the package of that class.
    pub(crate) fn is_in_platform_package(&self, name: &str) -> bool {
        may_be_platform(name) && jdk::has_package(names::package(name), self.profile.release)
    }

    /// Whether the JDK's class `name` is `ancestor` or a subclass of it. Neither is made.
    pub(crate) fn platform_extends(&self, name: &str, ancestor: &str) -> bool {
        let above = || match &shape(name, self.profile.release)?.origin {
            Origin::Platform(declared) => declared.super_class,
            _ => None,
        };
        name == ancestor || above().is_some_and(|above| self.platform_extends(above, ancestor))
    }
}

/// Spares most names the search of the tables.
fn may_be_platform(name: &str) -> bool {
    matches!(name.as_bytes().first_chunk(), Some(b"java" | b"jdk/" | b"sun/" | b"com/" | b"org/" | b"nets"))
}

fn shape(name: &str, release: u16) -> Option<Rc<Shape>> {
    if !may_be_platform(name) {
        return None;
    }
    SHAPES.with_borrow_mut(|shapes| {
        let shapes = shapes.entry(release).or_default();
        if let Some(shape) = shapes.get(name) {
            return Some(shape.clone());
        }
        let shape = Rc::new(build(name, release)?);
        shapes.insert(shape.name.clone(), shape.clone());
        Some(shape)
    })
}

fn build(name: &str, release: u16) -> Option<Shape> {
    let listed = jdk::class(name, release);
    let blueprint = library::blueprint(name);
    let (name, flags, mut declared) = match (listed, blueprint) {
        (Some(class), _) => {
            let loader =
                if class.definer == Definer::Bootstrap { LoaderId::BOOTSTRAP } else { LoaderId::PLATFORM };
            let (super_class, interfaces) = (class.super_class, class.interfaces().collect());
            (class.name, class.flags, Declaration { loader, super_class, interfaces, complete: false })
        }
        (None, Some(&Blueprint { name, supertypes: [super_class, interfaces @ ..], .. })) => {
            let (super_class, interfaces) = (Some(*super_class), interfaces.to_vec());
            let declared =
                Declaration { loader: LoaderId::BOOTSTRAP, super_class, interfaces, complete: false };
            (name, Flags::empty(), declared)
        }
        _ => return None,
    };
    let (mut fields, mut methods) = (Vec::new(), Vec::new());
    if let Some(members) = listed.and_then(|class| class.members()) {
        declared.complete = true;
        for member in members {
            let (name, descriptor) = (Name::new_static(member.name), Name::new_static(member.descriptor));
            if descriptor.starts_with('(') {
                let body = if member.flags.is_abstract() { Body::None } else { Body::Missing };
                methods.push(Method::new(name, descriptor, member.flags, body));
            } else {
                fields.push(Field::new(name, descriptor, member.flags, Start::Missing));
            }
        }
    }
    if listed.is_none() {
        methods.extend(inherited_methods(name, release).into_iter().map(|member| {
            let (name, descriptor) = (Name::new_static(member.name), Name::new_static(member.descriptor));
            Method::new(name, descriptor, member.flags - Flags::ABSTRACT, Body::Missing)
        }));
    }
    let mut bodies: Vec<&(&str, Native)> = Vec::new();
    if let Some(blueprint) = blueprint {
        add_fields(&mut fields, blueprint);
        bodies.extend(blueprint.methods.iter().copied().flatten());
    }
    if listed.is_some_and(|class| is_plain_throwable(class, release)) {
        bodies.extend(library::USUAL_CONSTRUCTORS.iter().filter(|_| !declared.complete));
        bodies.extend(library::PLAIN_THROWABLE);
    }
    bodies.into_iter().for_each(|&(key, body)| add_body(&mut methods, key, body));
    methods.retain(|method| listed.is_some() || !matches!(method.body, Body::Missing));
    Some(Shape::new(Name::new_static(name), flags, fields, methods, Origin::Platform(declared)))
}

/// The methods that a class of the library's own could override.
pub(crate) fn inherited_methods(name: &'static str, release: u16) -> Vec<PlatformMember> {
    let (mut classes, mut methods, mut next) = (vec![name], Vec::new(), 0);
    while let Some(&name) = classes.get(next) {
        let listed = jdk::class(name, release);
        let above: Vec<_> = match listed {
            Some(class) => class.interfaces().chain(class.super_class).collect(),
            None => library::blueprint(name).map_or(&[][..], |blueprint| blueprint.supertypes).to_vec(),
        };
        methods.extend(listed.and_then(|class| class.members()).into_iter().flatten());
        classes.extend(above.into_iter().filter(|above| !classes.contains(above)).collect::<Vec<_>>());
        next += 1;
    }
    methods.retain(|it| it.descriptor.starts_with('(') && it.name != names::INIT && !it.flags.is_static());
    methods.sort_by_key(|method| (method.name, method.descriptor));
    methods.dedup_by_key(|method| (method.name, method.descriptor));
    methods
}

fn is_plain_throwable(class: PlatformClass, release: u16) -> bool {
    let above = |class: &PlatformClass| jdk::class(class.super_class?, release);
    std::iter::successors(Some(class), above).skip(1).any(|class| class.name == names::THROWABLE)
}

fn add_fields(fields: &mut Vec<Field>, blueprint: &Blueprint) {
    let private = |name, flags, start| {
        Field::new(
            Name::new_static(name),
            Name::new_static("Ljava/lang/Object;"),
            flags | Flags::PRIVATE,
            start,
        )
    };
    for &(name, initializer) in blueprint.statics {
        match fields.iter_mut().find(|field| field.name == name) {
            Some(field) => field.start = Start::Computed(initializer),
            None => fields.push(private(name, Flags::STATIC, Start::Computed(initializer))),
        }
    }
    for &name in blueprint.fields {
        match fields.iter_mut().find(|field| field.name == name) {
            Some(field) => field.start = Start::Zero,
            None => fields.push(private(name, Flags::empty(), Start::Zero)),
        }
    }
}

/// Gives a body to each method that `key` selects and that has none yet. A whole signature that
/// selects nothing adds a method. The methods are sorted by name, as in the tables.
fn add_body(methods: &mut Vec<Method>, key: &'static str, body: Native) {
    let (flags, key) = key.strip_prefix("static ").map_or((Flags::empty(), key), |key| (Flags::STATIC, key));
    let (name, prefix) = key.split_at(key.bytes().position(|byte| byte == b'(').unwrap_or(key.len()));
    let first = methods.partition_point(|method| method.name.as_str() < name);
    let namesakes = methods[first..].iter_mut().take_while(|method| method.name == name);
    let mut selected = false;
    for method in namesakes.filter(|method| method.descriptor.starts_with(prefix)) {
        selected = true;
        if !matches!(method.body, Body::Native(_)) && !method.flags.is_abstract() {
            method.body = Body::Native(body);
        }
    }
    if !selected && loaderspec_classfile::descriptor::is_method_descriptor(prefix) {
        let (name, descriptor) = (Name::new_static(name), Name::new_static(prefix));
        methods.insert(first, Method::new(name, descriptor, flags | Flags::PUBLIC, Body::Native(body)));
    }
}
