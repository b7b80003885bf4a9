//! Reads the constant pool and checks that its entries fit together (JVMS §4.4).

use classfile_parser::constant_info::{ConstantInfo, Utf8Constant, constant_parser};

use super::text::{self, Syntax};
use super::{Checked, Context, Input, TRUNCATED, require};
use crate::pool::Entry;
use crate::{ConstantPool, HandleKind, MemberKind, descriptor, names};

const DYNAMIC: u8 = 17;
const INVOKE_DYNAMIC: u8 = 18;
const MODULE: u8 = 19;
const PACKAGE: u8 = 20;

/// Reads the pool, and says whether it has entries that only a module declaration may have.
pub(super) fn read(input: &mut Input<'_>, major: u16) -> Checked<(ConstantPool, bool)> {
    let size = usize::from(input.word()?).checked_sub(1).ok_or("a constant pool count of zero")?;
    require!(size <= input.0.len(), "{TRUNCATED}");
    let mut pool = ConstantPool { entries: Vec::with_capacity(size), ill_formed: Vec::new() };
    let mut has_module_constants = false;
    if let Ok(constants) = input.parse(|bytes| constant_parser(bytes, size)) {
        pool.extend(constants, major)?;
    }
    // classfile-parser gives up on a pool with one of the three newest tags, so that is read entry by entry.
    while pool.entries.len() < size {
        match *input.0 {
            [DYNAMIC, a, b, c, d, ref rest @ ..] if major >= 55 => {
                pool.extend(
                    Input(&[INVOKE_DYNAMIC, a, b, c, d]).parse(|bytes| constant_parser(bytes, 1))?,
                    major,
                )?;
                if let Some(Entry::Dynamic { call_site, .. }) = pool.entries.last_mut() {
                    *call_site = false;
                }
                input.0 = rest;
            }
            [MODULE | PACKAGE, _, _, ref rest @ ..] if major >= 53 => {
                has_module_constants = true;
                pool.entries.push(Entry::Unusable);
                input.0 = rest;
            }
            [tag @ (0 | 2 | 13 | 14 | DYNAMIC | MODULE..), ..] => {
                return Err(format!("unknown constant tag {tag}"));
            }
            _ => pool.extend(input.parse(|bytes| constant_parser(bytes, 1))?, major)?,
        }
    }
    require!(pool.entries.len() == size, "a long or double in the last slot of the constant pool");
    Ok((pool, has_module_constants))
}

impl ConstantPool {
    fn extend(&mut self, constants: Vec<ConstantInfo>, major: u16) -> Checked {
        use ConstantInfo as C;
        let member = |kind, class, name_and_type| Entry::Member { kind, class, name_and_type };
        for constant in constants {
            let entry = match constant {
                C::MethodHandle(_) | C::MethodType(_) | C::InvokeDynamic(_) if major < 51 => {
                    return Err("a method handle, method type or call site before version 51".into());
                }
                C::Unusable => Entry::Unusable,
                C::Utf8(text) => self.text_entry(&text, major)?,
                C::Integer(c) => Entry::Integer(c.value),
                C::Float(c) => Entry::Float(c.value),
                C::Long(c) => Entry::Long(c.value),
                C::Double(c) => Entry::Double(c.value),
                C::Class(c) => Entry::Class(c.name_index),
                C::String(c) => Entry::String(c.string_index),
                C::FieldRef(c) => member(MemberKind::Field, c.class_index, c.name_and_type_index),
                C::MethodRef(c) => member(MemberKind::Method, c.class_index, c.name_and_type_index),
                C::InterfaceMethodRef(c) => {
                    member(MemberKind::InterfaceMethod, c.class_index, c.name_and_type_index)
                }
                C::NameAndType(c) => {
                    Entry::NameAndType { name: c.name_index, descriptor: c.descriptor_index }
                }
                C::MethodHandle(c) => {
                    Entry::MethodHandle { kind: handle_kind(c.reference_kind)?, member: c.reference_index }
                }
                C::MethodType(c) => Entry::MethodType(c.descriptor_index),
                C::InvokeDynamic(c) => Entry::Dynamic {
                    call_site: true,
                    bootstrap: c.bootstrap_method_attr_index,
                    name_and_type: c.name_and_type_index,
                },
            };
            self.entries.push(entry);
        }
        Ok(())
    }

    fn text_entry(&mut self, constant: &Utf8Constant, major: u16) -> Checked<Entry> {
        // Beyond ASCII, the library's string hides both bad bytes and lone surrogates.
        if constant.bytes.iter().fold(true, |plain, byte| plain & (1..0x80).contains(byte)) {
            return Ok(Entry::Utf8(constant.utf8_string.as_str().into()));
        }
        let index = self.count() as u16;
        let units = text::decode(&constant.bytes, major <= 47);
        let units = units.ok_or_else(|| format!("constant {index} is not modified UTF-8"))?;
        let name = text::to_name(&units);
        if !name.encode_utf16().eq(units.iter().copied()) {
            self.ill_formed.push((index, units));
        }
        Ok(Entry::Utf8(name))
    }
}

fn handle_kind(kind: u8) -> Checked<HandleKind> {
    use HandleKind::*;
    let fields = [GetField, GetStatic, PutField, PutStatic];
    let methods = [InvokeVirtual, InvokeStatic, InvokeSpecial, NewInvokeSpecial, InvokeInterface];
    let known = fields.into_iter().chain(methods).find(|&known| known as u8 == kind);
    known.ok_or_else(|| format!("unknown method handle kind {kind}"))
}

impl Context {
    pub(super) fn check_pool(&self) -> Checked {
        self.pool.entries.iter().try_for_each(|entry| self.check_entry(entry))
    }

    fn check_entry(&self, entry: &Entry) -> Checked {
        match *entry {
            Entry::Class(name) => self.text(name, Syntax::ClassName).map(drop),
            Entry::String(text) => self.utf8(text).map(drop),
            Entry::MethodType(descriptor) => self.text(descriptor, Syntax::MethodDescriptor).map(drop),
            Entry::NameAndType { name, descriptor } if self.utf8(descriptor)?.starts_with('(') => {
                self.text(name, Syntax::MethodName)?;
                self.text(descriptor, Syntax::MethodDescriptor).map(drop)
            }
            Entry::NameAndType { name, descriptor } => {
                self.text(name, Syntax::FieldName)?;
                self.text(descriptor, Syntax::FieldDescriptor).map(drop)
            }
            Entry::Member { kind, class, name_and_type } => {
                self.class(class)?;
                let (name, descriptor) = self.name_and_type(name_and_type, kind != MemberKind::Field)?;
                if kind == MemberKind::Method && name.starts_with('<') {
                    let is_constructor = name == names::INIT && descriptor::result(descriptor) == "V";
                    require!(is_constructor, "illegal reference to method {name}{descriptor}");
                }
                Ok(())
            }
            Entry::Dynamic { call_site, name_and_type, .. } => {
                self.name_and_type(name_and_type, call_site).map(drop)
            }
            Entry::MethodHandle { kind, member } => self.check_handle(kind, member),
            _ => Ok(()),
        }
    }

    fn name_and_type(&self, index: u16, of_method: bool) -> Checked<(&str, &str)> {
        let pair = self.pool.name_and_type(index);
        let (name, descriptor) = pair.ok_or_else(|| format!("constant {index} is not a name and type"))?;
        require!(
            descriptor.starts_with('(') == of_method,
            "{name} has the wrong kind of descriptor, {descriptor}"
        );
        Ok((name, descriptor))
    }

    fn check_handle(&self, kind: HandleKind, index: u16) -> Checked {
        use HandleKind::*;
        let member = self.pool.member(index).ok_or_else(|| format!("constant {index} is not a member"))?;
        let fits = match (kind, member.kind) {
            (GetField | GetStatic | PutField | PutStatic, form) => form == MemberKind::Field,
            _ if (member.name == names::INIT) != (kind == NewInvokeSpecial) => false,
            (InvokeStatic | InvokeSpecial, MemberKind::InterfaceMethod) => self.major >= 52,
            (InvokeInterface, form) => form == MemberKind::InterfaceMethod,
            (_, form) => form == MemberKind::Method,
        };
        require!(fits, "a method handle of kind {kind:?} cannot refer to constant {index}");
        Ok(())
    }
}
