//! `Class`: names, kinds, supertypes, nesting and `forName`. Its members are in `reflect`.

use loaderspec_classfile::{Flags, InnerClass, Name};

use crate::library::prelude::*;
use crate::library::reflect;
use crate::{ClassId, LoaderId};

pub(super) const CLASSES: &[Blueprint] = &[class(
    "java/lang/Class",
    &[
        NAMES,
        KINDS,
        RELATIONS,
        reflect::CLASS,
        reflect::GENERIC_CLASS,
        super::resources::CLASS,
        super::code_source::CLASS,
        super::package::CLASS,
        super::assertions::CLASS,
    ],
)];

const NAMES: Methods = &[
    ("getName", |vm, args| text(vm, args, |vm, class| Ok(Some(vm.binary_name(class))))),
    ("getTypeName", |vm, args| text(vm, args, |vm, class| Ok(Some(vm.source_name(class))))),
    ("getSimpleName", |vm, args| text(vm, args, simple_name)),
    ("getCanonicalName", |vm, args| text(vm, args, canonical_name)),
    ("descriptorString", |vm, args| text(vm, args, |vm, class| Ok(Some(vm.descriptor(class).into())))),
    ("toString", |vm, args| {
        text(vm, args, |vm, class| {
            let kind = if vm[class].is_interface() {
                "interface "
            } else if vm[class].is_primitive() {
                ""
            } else {
                "class "
            };
            Ok(Some(format!("{kind}{}", vm.binary_name(class))))
        })
    }),
    ("forName(Ljava/lang/String;)", |vm, args| {
        for_name(vm, args.get(0), true, vm.caller().map_or(LoaderId::APP, |class| vm[class].loader))
    }),
    ("forName(Ljava/lang/String;Z", |vm, args| {
        for_name(vm, args.get(0), args.flag(1), vm.loader_of(args.get(2))?)
    }),
];

const KINDS: Methods = &[
    ("getModifiers", |vm, args| Ok(modifiers(vm, vm.mirrored(args.get(0))?).bits().into())),
    ("isInterface", |vm, args| test(vm, args, |vm, class| vm[class].is_interface())),
    ("isArray", |vm, args| test(vm, args, |vm, class| vm[class].component.is_some())),
    ("isPrimitive", |vm, args| test(vm, args, |vm, class| vm[class].is_primitive())),
    ("isEnum", |vm, args| test(vm, args, |vm, class| vm.extends_directly(class, "java/lang/Enum"))),
    ("isRecord", |vm, args| test(vm, args, |vm, class| vm.extends_directly(class, "java/lang/Record"))),
    ("isAnnotation()", |vm, args| test(vm, args, |vm, class| vm.flags(class).contains(Flags::ANNOTATION))),
    ("isSynthetic", |vm, args| test(vm, args, |vm, class| modifiers(vm, class).contains(Flags::SYNTHETIC))),
    ("isHidden", |vm, args| test(vm, args, |vm, class| vm[class].lambda.is_some())),
    ("isSealed", |vm, args| {
        test(vm, args, |vm, class| {
            vm[class].shape.file().is_some_and(|file| file.permitted_subclasses.is_some())
        })
    }),
    ("isMemberClass", |vm, args| Ok(declaring_class(vm, vm.mirrored(args.get(0))?)?.is_some().into())),
    ("isLocalClass", |vm, args| {
        test(vm, args, |vm, class| {
            nesting(vm, class).is_some_and(|it| it.outer.is_none() && it.simple_name.is_some())
        })
    }),
    ("isAnonymousClass", |vm, args| {
        test(vm, args, |vm, class| nesting(vm, class).is_some_and(|it| it.simple_name.is_none()))
    }),
    ("getEnumConstants", |vm, args| vm.enum_constants(vm.mirrored(args.get(0))?)),
];

const RELATIONS: Methods = &[
    ("getClassLoader", |vm, args| vm.loader_object(vm[vm.mirrored(args.get(0))?].loader)),
    ("getSuperclass", |vm, args| {
        related(vm, args, |vm, class| Ok(vm[class].super_class.filter(|_| !vm[class].is_interface())))
    }),
    ("getInterfaces", |vm, args| vm.mirrors(&vm[vm.mirrored(args.get(0))?].direct_interfaces.clone())),
    ("getComponentType", |vm, args| related(vm, args, |vm, class| Ok(vm[class].component))),
    ("componentType", |vm, args| related(vm, args, |vm, class| Ok(vm[class].component))),
    ("arrayType", |vm, args| related(vm, args, |vm, class| vm.array_class(class).map(Some))),
    ("getDeclaringClass", |vm, args| related(vm, args, declaring_class)),
    ("getEnclosingClass", |vm, args| related(vm, args, enclosing_class)),
    ("getNestHost", |vm, args| related(vm, args, |vm, class| vm.nest_host(class).map(Some))),
    ("isNestmateOf", |vm, args| {
        Ok((vm.nest_host(vm.mirrored(args.get(0))?)? == vm.nest_host(vm.mirrored(args.get(1))?)?).into())
    }),
    ("getNestMembers", |vm, args| {
        let host = vm.nest_host(vm.mirrored(args.get(0))?)?;
        let members = vm[host].shape.file().map(|file| file.nest_members.clone()).unwrap_or_default();
        load_all(vm, host, [vm.name(host).clone()].into_iter().chain(members))
            .and_then(|classes| vm.mirrors(&classes))
    }),
    ("getDeclaredClasses", |vm, args| {
        member_classes(vm, vm.mirrored(args.get(0))?).and_then(|classes| vm.mirrors(&classes))
    }),
    ("getClasses", |vm, args| {
        let mut classes = Vec::new();
        for class in vm.superclasses(vm.mirrored(args.get(0))?).collect::<Vec<_>>() {
            classes.extend(
                member_classes(vm, class)?.into_iter().filter(|&member| modifiers(vm, member).is_public()),
            );
        }
        vm.mirrors(&classes)
    }),
    ("getPermittedSubclasses", |vm, args| {
        let class = vm.mirrored(args.get(0))?;
        let permitted = vm[class].shape.file().and_then(|file| file.permitted_subclasses.clone());
        permitted.map_or(Ok(Value::Null), |names| {
            load_all(vm, class, names).and_then(|classes| vm.mirrors(&classes))
        })
    }),
    ("isInstance", |vm, args| vm.is_instance(args.get(1), vm.mirrored(args.get(0))?).map(Value::from)),
    ("isAssignableFrom", |vm, args| {
        Ok(vm.is_subtype(vm.mirrored(args.get(1))?, vm.mirrored(args.get(0))?).into())
    }),
    ("cast", |vm, args| match (args.get(1), vm.mirrored(args.get(0))?) {
        (Value::Object(object), class) if !vm.is_subtype(vm.class_of(object), class) => throw(
            CLASS_CAST,
            format!("Cannot cast {} to {}", vm.binary_name(vm.class_of(object)), vm.binary_name(class)),
        ),
        (value, _) => Ok(value),
    }),
    ("asSubclass", |vm, args| match vm.is_subtype(vm.mirrored(args.get(0))?, vm.mirrored(args.get(1))?) {
        true => Ok(args.get(0)),
        false => throw(CLASS_CAST, vm.display(args.get(0))?),
    }),
];

fn test(vm: &Vm, args: &Args, holds: fn(&Vm, ClassId) -> bool) -> Result<Value> {
    Ok(holds(vm, vm.mirrored(args.get(0))?).into())
}

/// The JDK keeps a class's names, so programs find them identical from call to call.
fn text(vm: &mut Vm, args: &Args, of: fn(&mut Vm, ClassId) -> Result<Option<String>>) -> Result<Value> {
    let text = of(vm, vm.mirrored(args.get(0))?)?;
    text.map(|text| vm.intern(&text.encode_utf16().collect::<Vec<_>>())).transpose().map(Value::from)
}

fn related(vm: &mut Vm, args: &Args, of: fn(&mut Vm, ClassId) -> Result<Option<ClassId>>) -> Result<Value> {
    of(vm, vm.mirrored(args.get(0))?).and_then(|class| vm.mirror_or_null(class))
}

fn for_name(vm: &mut Vm, name: Value, initializes: bool, loader: LoaderId) -> Result<Value> {
    let Some(internal) = vm.internal_name(name)? else { return throw(CLASS_NOT_FOUND, vm.string(name)?) };
    let class = vm.for_name(loader, &internal)?;
    if initializes {
        vm.initialize(class)?;
    }
    vm.mirror(class)
}

fn load_all(vm: &mut Vm, from: ClassId, names: impl IntoIterator<Item = Name>) -> Result<Vec<ClassId>> {
    names.into_iter().map(|name| vm.load(vm[from].loader, &name)).collect()
}

fn member_classes(vm: &mut Vm, class: ClassId) -> Result<Vec<ClassId>> {
    if vm[class].is_platform() && vm[class].super_class.is_some() {
        return Err(unsupported(format!("the member classes of {}", vm.binary_name(class))));
    }
    let nested = vm[class].shape.file().into_iter().flat_map(|file| &file.inner_classes);
    let members = nested.filter(|nested| nested.outer.as_ref() == Some(vm.name(class)));
    let names: Vec<_> = members.map(|member| member.inner.clone()).collect();
    load_all(vm, class, names)
}

/// A class's entry about itself in its `InnerClasses`.
fn nesting<'a>(vm: &'a Vm, class: ClassId) -> Option<&'a InnerClass> {
    let file = vm[class].shape.file()?;
    file.inner_classes.iter().find(|nested| nested.inner == file.name)
}

fn outer_name(vm: &Vm, class: ClassId) -> Option<Name> {
    match vm.name(class).rsplit_once('$') {
        Some((outer, _)) if vm[class].is_platform() => Some(outer.into()),
        _ => nesting(vm, class)?.outer.clone(),
    }
}

fn modifiers(vm: &Vm, class: ClassId) -> Flags {
    let element = vm.element_type(class);
    let flags = nesting(vm, element).map_or(vm.flags(element), |nested| nested.flags) - Flags::SUPER;
    // The tables have a nested class's own flags, which never say that it is static.
    let is_nested_in_jdk = vm[element].is_platform() && vm.name(element).contains('$');
    let flags = if is_nested_in_jdk { flags | Flags::STATIC } else { flags };
    let access = Flags::PUBLIC | Flags::PROTECTED | Flags::PRIVATE;
    if element == class { flags } else { flags & access | Flags::FINAL | Flags::ABSTRACT }
}

/// Loads the class of which this is a member. As in HotSpot, that class must say so too.
fn declaring_class(vm: &mut Vm, class: ClassId) -> Result<Option<ClassId>> {
    let Some(name) = outer_name(vm, class) else { return Ok(None) };
    // The tables omit the JDK's classes that are not public.
    if vm[class].is_platform() && vm.platform_definer(&name).is_none() {
        return Ok(None);
    }
    let outer = if vm[class].is_platform() {
        vm.platform_class(&name)?
    } else {
        vm.resolve_class_named(class, &name)?
    };
    let lists = |nested: &InnerClass| nested.inner == *vm.name(class);
    let is_listed = vm[outer].shape.file().is_none_or(|file| file.inner_classes.iter().any(lists));
    if is_listed && vm.load(vm[outer].loader, &vm.name(class).clone())? == class {
        return Ok(Some(outer));
    }
    throw(
        INCOMPATIBLE_CHANGE,
        format!("{} and {} disagree on InnerClasses attribute", vm.describe(outer), vm.describe(class)),
    )
}

fn enclosing_class(vm: &mut Vm, class: ClassId) -> Result<Option<ClassId>> {
    match vm[class].shape.file().and_then(|file| file.enclosing_method.clone()) {
        Some(enclosing) => vm.load(vm[class].loader, &enclosing.class).map(Some),
        None => declaring_class(vm, class),
    }
}

/// The JDK finds out whether a class is nested by loading its outer class.
fn simple_name(vm: &mut Vm, class: ClassId) -> Result<Option<String>> {
    declaring_class(vm, vm.element_type(class))?;
    Ok(Some(vm.simple_name(class)))
}

fn canonical_name(vm: &mut Vm, class: ClassId) -> Result<Option<String>> {
    if let Some(component) = vm[class].component {
        return Ok(canonical_name(vm, component)?.map(|name| name + "[]"));
    }
    Ok(match declaring_class(vm, class)? {
        Some(outer) => vm
            .nested(|vm| canonical_name(vm, outer))?
            .map(|outer| format!("{outer}.{}", vm.simple_name(class))),
        None => (nesting(vm, class).is_none() && vm[class].lambda.is_none()).then(|| vm.binary_name(class)),
    })
}

impl Vm<'_> {
    pub(crate) fn simple_name(&self, class: ClassId) -> String {
        if let Some(component) = self[class].component {
            return self.simple_name(component) + "[]";
        }
        if let Some(nested) = nesting(self, class) {
            return nested.simple_name.as_deref().unwrap_or_default().into();
        }
        let ends_prefix = |letter| letter == '.' || (letter == '$' && self[class].is_platform());
        self.binary_name(class).rsplit(ends_prefix).next().unwrap_or_default().into()
    }

    /// A `Class[]`.
    pub(crate) fn mirrors(&mut self, classes: &[ClassId]) -> Result<Value> {
        let mirrors = classes.iter().map(|&class| self.mirror(class)).collect::<Result<Vec<_>>>()?;
        self.array_of("[Ljava/lang/Class;", &mirrors)
    }

    pub(crate) fn extends_directly(&self, class: ClassId, name: &str) -> bool {
        self[class].super_class.is_some_and(|above| self.name(above) == name)
    }

    /// What `values` of an enum class returns, or `null` if it throws and for any other class.
    pub(crate) fn enum_constants(&mut self, class: ClassId) -> Result<Value> {
        let values = self.declared_method(class, "values", &format!("()[{}", self.descriptor(class)));
        match values.filter(|&values| {
            self.extends_directly(class, "java/lang/Enum") && self[values].flags.is_static()
        }) {
            Some(values) => {
                self.initialize(class)?;
                self.invoke(values, &[]).or_else(|thrown| self.throwable(&thrown).and(Ok(Value::Null)))
            }
            None => Ok(Value::Null),
        }
    }
}
