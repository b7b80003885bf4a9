//! Which combinations of flags are legal (JVMS §4.1, §4.5, §4.6). Old versions are held to less, as
//! HotSpot holds them, because old compilers wrote such files.

use super::{Checked, require};
use crate::{Flags, names};

const VISIBILITY: Flags = Flags::PUBLIC.union(Flags::PRIVATE).union(Flags::PROTECTED);

/// The flags that mean something on a class of this version.
pub(super) fn of_class(bits: u16, major: u16) -> Flags {
    let mut flags = Flags::from_bits_retain(bits & 0xF631);
    flags.set(Flags::MODULE, flags.contains(Flags::MODULE) && major >= 53);
    flags.set(Flags::ABSTRACT, flags.is_abstract() || (flags.is_interface() && major < 50));
    flags
}

pub(super) fn check_class(flags: Flags, major: u16) -> Checked {
    let legal = if flags.is_interface() {
        flags.is_abstract() && !flags.intersects(since(49, major, Flags::SUPER | Flags::ENUM))
    } else {
        !flags.intersects(since(49, major, Flags::ANNOTATION))
    };
    let legal = legal && !flags.contains(Flags::ABSTRACT | Flags::FINAL) && !flags.contains(Flags::MODULE);
    require!(legal, "illegal class flags {:#06x}", flags.bits());
    Ok(())
}

pub(super) fn check_field(flags: Flags, name: &str, class: Flags, major: u16) -> Checked {
    let legal = if class.is_interface() {
        flags.contains(Flags::PUBLIC | Flags::STATIC | Flags::FINAL)
            && !flags.intersects(Flags::VOLATILE | Flags::TRANSIENT | since(49, major, Flags::ENUM))
    } else {
        !flags.contains(Flags::FINAL | Flags::VOLATILE)
    };
    require!(legal && has_one_visibility(flags), "illegal flags {:#06x} on field {name}", flags.bits());
    Ok(())
}

pub(super) fn check_method(flags: Flags, name: &str, class: Flags, major: u16) -> Checked {
    let strict = if major < 61 { Flags::STRICT } else { Flags::empty() };
    let mut forbidden = Flags::empty();
    if flags.is_abstract() {
        forbidden |=
            Flags::STATIC | Flags::FINAL | Flags::NATIVE | since(49, major, Flags::SYNCHRONIZED | strict);
    }
    let legal = if !class.is_interface() {
        if name == names::INIT {
            forbidden |= Flags::STATIC | Flags::FINAL | Flags::SYNCHRONIZED | Flags::NATIVE | Flags::ABSTRACT;
            forbidden |= since(49, major, Flags::BRIDGE);
        }
        has_one_visibility(flags) && !flags.contains(Flags::ABSTRACT | Flags::PRIVATE)
    } else if major >= 52 {
        forbidden |= Flags::PROTECTED | Flags::FINAL | Flags::NATIVE | Flags::SYNCHRONIZED;
        flags.is_public() != flags.is_private() && !flags.contains(Flags::ABSTRACT | Flags::PRIVATE)
    } else {
        forbidden |= since(49, major, Flags::PRIVATE | Flags::PROTECTED);
        flags.contains(Flags::PUBLIC | Flags::ABSTRACT)
    };
    require!(legal && !flags.intersects(forbidden), "illegal flags {:#06x} on method {name}", flags.bits());
    Ok(())
}

fn has_one_visibility(flags: Flags) -> bool {
    (flags & VISIBILITY).bits().count_ones() <= 1
}

/// `flags` from version `first` on, and nothing before.
fn since(first: u16, major: u16, flags: Flags) -> Flags {
    if major >= first { flags } else { Flags::empty() }
}
