//! Reading a class file and checking its format (JVMS §4.8), with HotSpot's checks in HotSpot's order.
//!
//! classfile-parser takes the structures apart. It is driven piece by piece rather than through
//! `class_parser`, which could not say how far a damaged file is sound. Unlike HotSpot, this reader does
//! not hold files older than version 49 to the Java language's rules for identifiers.

mod attributes;
mod class_attributes;
mod code;
mod error;
mod flags;
mod members;
mod pool;
mod text;

pub use error::{FormatError, Stage};

use rustc_hash::FxHashSet;

use crate::{ClassFile, ConstantPool, Flags, Name, Version, names};
use text::{Syntax, SyntaxMemo};

/// The outcome of a check; the error is a [`FormatError::reason`].
type Checked<T = ()> = Result<T, String>;

const TRUNCATED: &str = "truncated class file";

/// Fails the enclosing check with a formatted reason unless the condition holds.
macro_rules! require {
    ($condition:expr, $($reason:tt)+) => {
        if !$condition {
            return Err(format!($($reason)+));
        }
    };
}
use require;

impl ClassFile {
    /// Reads a class file and checks its format (JVMS §4.8).
    pub fn parse(bytes: &[u8]) -> Result<Self, FormatError> {
        let mut progress = FormatError {
            reason: String::new(),
            stage: Stage::Header,
            version: None,
            name: None,
            interfaces: Vec::new(),
        };
        read_class(&mut Input(bytes), &mut progress).map_err(|reason| FormatError { reason, ..progress })
    }
}

fn read_class(input: &mut Input<'_>, progress: &mut FormatError) -> Checked<ClassFile> {
    let [magic_high, magic_low, minor, major] = input.words()?;
    require!([magic_high, magic_low] == [0xCAFE, 0xBABE], "not a class file: wrong magic number");
    let version = *progress.version.insert(Version { major, minor });

    let (pool, has_module_constants) = pool::read(input, major)?;
    let context = Context { major, syntax: SyntaxMemo::new(&pool), pool };
    if !has_module_constants {
        context.check_pool()?;
    }

    let [flags, this_class, super_class, interface_count] = input.words()?;
    let flags = flags::of_class(flags, major);
    if flags.contains(Flags::MODULE) {
        progress.stage = Stage::Module;
        return Err("a module declaration is not a class".into());
    }
    flags::check_class(flags, major)?;
    require!(!has_module_constants, "a module or package constant outside a module declaration");
    let name = progress.name.insert(context.plain_class(this_class)?.clone()).clone();

    progress.stage = Stage::Body;
    let super_class = (super_class != 0).then(|| context.plain_class(super_class).cloned()).transpose()?;
    require!(super_class.is_some() || name == names::OBJECT, "no superclass");
    for _ in 0..interface_count {
        progress.interfaces.push(context.plain_class(input.word()?)?.clone());
    }
    if let Some(repeated) = first_repeat(progress.interfaces.iter()) {
        return Err(format!("superinterface {repeated} is named twice"));
    }

    let fields = context.read_fields(input, flags)?;
    let methods = context.read_methods(input, flags)?;
    let attributes = context.read_class_attributes(input, flags)?;
    require!(input.0.is_empty(), "extra bytes at the end of the class file");
    let extends_object = super_class.as_deref() == Some(names::OBJECT);
    require!(!flags.is_interface() || extends_object, "an interface's superclass must be java.lang.Object");

    Ok(ClassFile {
        version,
        pool: context.pool,
        flags,
        name,
        super_class,
        interfaces: std::mem::take(&mut progress.interfaces),
        fields,
        methods,
        bootstrap_methods: attributes.bootstrap_methods,
        nest_host: attributes.nest_host,
        nest_members: attributes.nest_members.unwrap_or_default(),
        permitted_subclasses: attributes.permitted_subclasses,
        inner_classes: attributes.inner_classes,
        enclosing_method: attributes.enclosing_method,
        source_file: attributes.source_file,
        signature: attributes.signature,
    })
}

/// What everything after the constant pool is checked against.
struct Context {
    major: u16,
    pool: ConstantPool,
    syntax: SyntaxMemo,
}

impl Context {
    fn utf8(&self, index: u16) -> Checked<&Name> {
        self.pool.utf8(index).ok_or_else(|| format!("constant {index} is not text"))
    }

    /// The text at `index`, which must have the given syntax.
    fn text(&self, index: u16, syntax: Syntax) -> Checked<&Name> {
        let text = self.utf8(index)?;
        require!(self.syntax.holds(syntax, index, text), "illegal {syntax} {text:?}");
        Ok(text)
    }

    fn class(&self, index: u16) -> Checked<&Name> {
        self.pool.class(index).ok_or_else(|| format!("constant {index} is not a class"))
    }

    fn plain_class(&self, index: u16) -> Checked<&Name> {
        let name = self.class(index)?;
        require!(!names::is_array(name), "array class {name} where a class or interface is needed");
        Ok(name)
    }
}

/// The bytes not yet read.
pub(crate) struct Input<'a>(pub &'a [u8]);

impl<'a> Input<'a> {
    pub fn byte(&mut self) -> Checked<u8> {
        Ok(*self.0.split_off_first().ok_or(TRUNCATED)?)
    }

    pub fn word(&mut self) -> Checked<u16> {
        self.words().map(|[word]| word)
    }

    fn words<const N: usize>(&mut self) -> Checked<[u16; N]> {
        let bytes = self.0.split_off(..2 * N).ok_or(TRUNCATED)?;
        Ok(std::array::from_fn(|index| u16::from_be_bytes([bytes[2 * index], bytes[2 * index + 1]])))
    }

    /// Reads one structure with a parser of classfile-parser. These fail only when the input runs out.
    fn parse<T, E>(&mut self, parser: impl FnOnce(&'a [u8]) -> Result<(&'a [u8], T), E>) -> Checked<T> {
        let (rest, parsed) = parser(self.0).map_err(|_| TRUNCATED)?;
        self.0 = rest;
        Ok(parsed)
    }

    /// Reads a count and then that many items.
    fn table<T>(&mut self, mut item: impl FnMut(&mut Self) -> Checked<T>) -> Checked<Vec<T>> {
        let count = usize::from(self.word()?);
        let mut items = Vec::with_capacity(count.min(self.0.len()));
        for _ in 0..count {
            items.push(item(self)?);
        }
        Ok(items)
    }
}

/// The first item that equals an earlier one.
fn first_repeat<T: Copy + Eq + std::hash::Hash>(
    items: impl ExactSizeIterator<Item = T> + Clone,
) -> Option<T> {
    // Most tables are short enough that a set would cost more than it saves.
    if items.len() <= 16 {
        let is_repeat =
            |&(index, item): &(usize, T)| items.clone().take(index).any(|earlier| earlier == item);
        return items.clone().enumerate().find(is_repeat).map(|(_, item)| item);
    }
    let mut seen = FxHashSet::with_capacity_and_hasher(items.len(), Default::default());
    items.into_iter().find(|&item| !seen.insert(item))
}
