//! Classes as the JVM holds them, their members, and the relations among their supertypes.

use std::iter::successors;
use std::ops::Deref;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::input::class_file::{ClassFile, Declaration, Flags, Provenance};
use crate::input::code::Reference;
use crate::input::loader::{JarId, LoaderId};
use crate::name::{JavaName, Name};
use crate::outcome::ClassName;
use crate::state::abrupt::Thrown;
use crate::state::heap::Value;
use crate::state::jvm::Jvm;

/// A class, interface or array class. Two classes are the same if their ids are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClassId(pub(crate) u32);

/// A class, interface or array class.
#[derive(Clone)]
pub struct Class<'a> {
    /// Its name.
    pub name: Name,
    /// Its defining loader.
    pub loader: LoaderId,
    /// What it was derived from. An array class has an empty class file.
    pub file: &'a ClassFile,
    /// The jar that was declared with that file.
    pub jar: Option<JarId>,
    /// Its direct superclass.
    pub superclass: Option<ClassId>,
    /// Its direct superinterfaces.
    pub interfaces: Vec<ClassId>,
    /// All its superinterfaces: the superclass's, those of its direct ones, and its direct ones.
    pub superinterfaces: Vec<ClassId>,
    /// The component type of an array class, unless that is primitive.
    pub component: Option<ClassId>,
    /// How far it has been linked and initialised.
    pub status: Status,
    /// Whether it exists.
    pub life: Life,
    /// Whether it or a supertype is an interface that declares an instance method with a body.
    pub(crate) has_defaults: bool,
    /// It or a supertype, if that is a class of the JDK whose members are not known.
    pub(crate) outline: Option<&'a str>,
    pub(crate) array: Option<ClassId>,
    pub(crate) nest_host: Option<ClassId>,
    pub(crate) statics: FxHashMap<usize, Value<'a>>,
    /// The classes that its class references have been resolved to.
    pub(crate) resolved: FxHashMap<&'a str, ClassId>,
    /// The classes in the method types and method handles that it has resolved.
    pub(crate) in_constants: FxHashSet<ClassId>,
    /// The references that stay failed.
    pub(crate) unresolvable: FxHashMap<Reference<'a>, Thrown<'a>>,
    pub(crate) unverifiable: Option<Box<Thrown<'a>>>,
}

/// The stages through which a class goes (JVMS §5.4, §5.5).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Status {
    /// Created.
    Loaded,
    /// Verified.
    Verified,
    /// Verified and prepared.
    Linked,
    /// Its initialisation has begun.
    BeingInitialized,
    /// Ready for use.
    Initialized,
    /// Its initialisation failed.
    Erroneous,
}

/// Whether a class exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Life {
    /// It was derived, but its loader could not be recorded for it. Only an error mentions it.
    Refused,
    /// It exists.
    Alive,
    /// It has been unloaded.
    Unloaded,
}

/// A field or method of a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member<'a> {
    /// The class that declares it.
    pub class: ClassId,
    /// Its place among that class's fields or methods. HotSpot's error stubs have none.
    pub index: Option<u16>,
    /// Its declaration. A stub borrows that of the interface method for which it stands.
    pub declaration: &'a Declaration,
}

impl Deref for Member<'_> {
    type Target = Declaration;

    fn deref(&self) -> &Declaration {
        self.declaration
    }
}

impl<'a> Member<'a> {
    /// Its name and descriptor.
    pub fn signature(self) -> (&'a str, &'a str) {
        self.declaration.signature()
    }

    /// Whether this is one of HotSpot's error stubs.
    pub(crate) fn is_stub(self) -> bool {
        self.index.is_none()
    }
}

impl<'a> Class<'a> {
    pub(crate) fn new(name: Name, loader: LoaderId, file: &'a ClassFile) -> Self {
        Self {
            name,
            loader,
            file,
            jar: None,
            superclass: None,
            interfaces: Vec::new(),
            superinterfaces: Vec::new(),
            component: None,
            status: if file.provenance == Provenance::Jar { Status::Loaded } else { Status::Initialized },
            life: Life::Refused,
            has_defaults: file.declares_default(),
            outline: (file.provenance == Provenance::JdkOutline).then_some(&file.name),
            array: None,
            nest_host: None,
            statics: FxHashMap::default(),
            resolved: FxHashMap::default(),
            in_constants: FxHashSet::default(),
            unresolvable: FxHashMap::default(),
            unverifiable: None,
        }
    }

    /// Whether any of `flags` is set.
    pub fn is(&self, flags: Flags) -> bool {
        self.file.flags.intersects(flags)
    }

    /// Whether it is an interface.
    pub fn is_interface(&self) -> bool {
        self.is(Flags::INTERFACE)
    }

    /// Whether it is an array class.
    pub fn is_array(&self) -> bool {
        self.name.starts_with('[')
    }
}

impl<'a> Jvm<'a> {
    /// A class's name and the name of its defining loader.
    pub fn class_name(&self, c: ClassId) -> ClassName {
        ClassName { name: self[c].name.clone(), loader: self.loaders[self[c].loader.0].name.clone() }
    }

    /// A member as messages show it: `p.A.m`.
    pub(crate) fn member_name(&self, member: Member<'a>) -> String {
        format!("{}.{}", JavaName(&self[member.class].name), member.name)
    }

    /// `c` and its superclasses, nearest first.
    pub fn lineage(&self, c: ClassId) -> impl Iterator<Item = ClassId> {
        successors(Some(c), |&c| self[c].superclass)
    }

    /// `c`, its superclasses and its superinterfaces.
    pub fn supertypes(&self, c: ClassId) -> impl Iterator<Item = ClassId> {
        self.lineage(c).chain(self[c].superinterfaces.iter().copied())
    }

    /// Whether `c` is `d` or a subclass of it.
    pub fn is_subclass(&self, c: ClassId, d: ClassId) -> bool {
        self.lineage(c).any(|superclass| superclass == d)
    }

    /// Whether `c` is the JDK's class of this name or a subclass of it.
    pub(crate) fn extends(&self, c: ClassId, name: &str) -> bool {
        self.lineage(c).any(|superclass| self[superclass].name == name)
    }

    /// The element type of an array class of references, and otherwise `c` itself.
    pub(crate) fn element_type(&self, c: ClassId) -> ClassId {
        successors(Some(c), |&array| self[array].component).last().unwrap_or(c)
    }

    /// The fields that `c` declares.
    pub fn fields(&self, c: ClassId) -> impl Iterator<Item = Member<'a>> + use<'a> {
        members(c, &self[c].file.fields)
    }

    /// The methods that `c` declares.
    pub fn methods(&self, c: ClassId) -> impl Iterator<Item = Member<'a>> + use<'a> {
        members(c, &self[c].file.methods)
    }

    /// The symbolic references that `c` holds.
    pub(crate) fn references(&self, c: ClassId) -> Vec<Reference<'a>> {
        self[c].file.code.as_ref().map_or_else(Vec::new, |code| code.references())
    }

    /// The method that `c` declares with this name and descriptor.
    pub fn declared_method(&self, c: ClassId, signature: (&str, &str)) -> Option<Member<'a>> {
        let ClassFile { methods, method_index, .. } = self[c].file;
        method_index.find(methods, signature).map(|place| member(c, methods, place))
    }

    /// The field that `c` declares with this name and descriptor.
    pub(crate) fn declared_field(&self, c: ClassId, signature: (&str, &str)) -> Option<Member<'a>> {
        let ClassFile { fields, field_index, .. } = self[c].file;
        field_index.find(fields, signature).map(|place| member(c, fields, place))
    }
}

fn members(class: ClassId, declarations: &[Declaration]) -> impl Iterator<Item = Member<'_>> {
    (0..declarations.len() as u16).map(move |place| member(class, declarations, place))
}

fn member(class: ClassId, declarations: &[Declaration], place: u16) -> Member<'_> {
    Member { class, index: Some(place), declaration: &declarations[usize::from(place)] }
}
