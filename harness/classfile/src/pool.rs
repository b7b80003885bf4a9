//! The constant pool (JVMS §4.4). Entries are stored compactly and lent out with their indices followed.

use crate::Name;

/// The constant pool of a well-formed class file.
#[derive(Debug, Default)]
pub struct ConstantPool {
    /// Entry `i` of the pool is `entries[i - 1]`.
    pub(crate) entries: Vec<Entry>,
    /// The exact text of the few `Utf8` entries that hold a lone surrogate, sorted by index.
    pub(crate) ill_formed: Vec<(u16, Vec<u16>)>,
}

#[derive(Debug)]
pub(crate) enum Entry {
    Unusable,
    Utf8(Name),
    Integer(i32),
    Float(f32),
    Long(i64),
    Double(f64),
    Class(u16),
    String(u16),
    Member { kind: MemberKind, class: u16, name_and_type: u16 },
    NameAndType { name: u16, descriptor: u16 },
    MethodHandle { kind: HandleKind, member: u16 },
    MethodType(u16),
    Dynamic { call_site: bool, bootstrap: u16, name_and_type: u16 },
}

/// A constant that an instruction or attribute can name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Constant<'a> {
    /// An `int`.
    Integer(i32),
    /// A `float`.
    Float(f32),
    /// A `long`.
    Long(i64),
    /// A `double`.
    Double(f64),
    /// A class, interface or array class.
    Class(&'a Name),
    /// A string.
    String(JavaString<'a>),
    /// A field or method.
    Member(MemberRef<'a>),
    /// A method handle, with the pool index of its member.
    MethodHandle(HandleKind, u16),
    /// A method descriptor.
    MethodType(&'a Name),
    /// A dynamically computed constant.
    Dynamic(DynamicRef<'a>),
    /// A dynamically computed call site.
    InvokeDynamic(DynamicRef<'a>),
}

/// The text of a string constant, which unlike a Rust string may hold lone surrogates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JavaString<'a> {
    text: &'a Name,
    exact: Option<&'a [u16]>,
}

impl<'a> JavaString<'a> {
    /// The text, with a private-use character standing in for each lone surrogate.
    pub fn text(self) -> &'a Name {
        self.text
    }

    /// The exact UTF-16 code units.
    pub fn to_utf16(self) -> Vec<u16> {
        self.exact.map_or_else(|| self.text.encode_utf16().collect(), <[u16]>::to_vec)
    }
}

/// The three forms of a symbolic reference to a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MemberKind {
    /// `CONSTANT_Fieldref`.
    Field,
    /// `CONSTANT_Methodref`.
    Method,
    /// `CONSTANT_InterfaceMethodref`.
    InterfaceMethod,
}

/// A symbolic reference to a field or method (JVMS §4.4.2).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MemberRef<'a> {
    /// Its form.
    pub kind: MemberKind,
    /// The pool index of `class`, under which the outcome of resolving that class is remembered.
    pub class_index: u16,
    /// The class in which lookup starts.
    pub class: &'a Name,
    /// The member's name.
    pub name: &'a Name,
    /// The member's descriptor.
    pub descriptor: &'a Name,
}

/// A dynamically computed constant or call site (JVMS §4.4.10).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DynamicRef<'a> {
    /// An index into [`ClassFile::bootstrap_methods`](crate::ClassFile::bootstrap_methods).
    pub bootstrap: u16,
    /// The name passed to the bootstrap method.
    pub name: &'a Name,
    /// A field descriptor for a constant, a method descriptor for a call site.
    pub descriptor: &'a Name,
}

/// The kind of a method handle, named after the instruction that it behaves like (JVMS §5.4.3.5).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum HandleKind {
    GetField = 1,
    GetStatic,
    PutField,
    PutStatic,
    InvokeVirtual,
    InvokeStatic,
    InvokeSpecial,
    NewInvokeSpecial,
    InvokeInterface,
}

impl ConstantPool {
    /// One more than the highest index: the size of a table indexed like the pool.
    pub fn count(&self) -> usize {
        self.entries.len() + 1
    }

    /// The constant at `index`. There is none at 0, past the end, after a `long` or `double`, or
    /// where the entry is only a part of other entries.
    pub fn get(&self, index: u16) -> Option<Constant<'_>> {
        Some(match *self.entry(index)? {
            Entry::Unusable | Entry::Utf8(_) | Entry::NameAndType { .. } => return None,
            Entry::Integer(value) => Constant::Integer(value),
            Entry::Float(value) => Constant::Float(value),
            Entry::Long(value) => Constant::Long(value),
            Entry::Double(value) => Constant::Double(value),
            Entry::Class(name) => Constant::Class(self.utf8(name)?),
            Entry::String(text) => Constant::String(self.string(text)?),
            Entry::Member { .. } => Constant::Member(self.member(index)?),
            Entry::MethodHandle { kind, member } => Constant::MethodHandle(kind, member),
            Entry::MethodType(descriptor) => Constant::MethodType(self.utf8(descriptor)?),
            Entry::Dynamic { call_site, bootstrap, name_and_type } => {
                let (name, descriptor) = self.name_and_type(name_and_type)?;
                let reference = DynamicRef { bootstrap, name, descriptor };
                if call_site { Constant::InvokeDynamic(reference) } else { Constant::Dynamic(reference) }
            }
        })
    }

    /// Every constant, with its index.
    pub fn iter(&self) -> impl Iterator<Item = (u16, Constant<'_>)> {
        (1..=u16::MAX).take(self.entries.len()).filter_map(|index| Some((index, self.get(index)?)))
    }

    /// The name of the class at `index`, if that is a class.
    pub fn class(&self, index: u16) -> Option<&Name> {
        let &Entry::Class(name) = self.entry(index)? else { return None };
        self.utf8(name)
    }

    /// The reference at `index`, if that is a field or method.
    pub fn member(&self, index: u16) -> Option<MemberRef<'_>> {
        let &Entry::Member { kind, class, name_and_type } = self.entry(index)? else { return None };
        let (name, descriptor) = self.name_and_type(name_and_type)?;
        Some(MemberRef { kind, class_index: class, class: self.class(class)?, name, descriptor })
    }

    pub(crate) fn entry(&self, index: u16) -> Option<&Entry> {
        self.entries.get(usize::from(index).wrapping_sub(1))
    }

    pub(crate) fn utf8(&self, index: u16) -> Option<&Name> {
        let Entry::Utf8(text) = self.entry(index)? else { return None };
        Some(text)
    }

    pub(crate) fn name_and_type(&self, index: u16) -> Option<(&Name, &Name)> {
        let &Entry::NameAndType { name, descriptor } = self.entry(index)? else { return None };
        Some((self.utf8(name)?, self.utf8(descriptor)?))
    }

    fn string(&self, index: u16) -> Option<JavaString<'_>> {
        let exact = self.ill_formed.binary_search_by_key(&index, |entry| entry.0).ok();
        Some(JavaString { text: self.utf8(index)?, exact: exact.map(|at| &self.ill_formed[at].1[..]) })
    }
}
