//! The JDK's own classes for the model, from the embedded tables, so that no JDK has to be installed.

use std::sync::{LazyLock, PoisonError, RwLock};

use loaderspec_classfile::jdk::{self, Definer, PlatformClass};
use loaderspec_model::{ClassFile, LoaderId, Name, Provenance};
use rustc_hash::FxHashMap;

use super::{declaration, flags};

type Lowered = FxHashMap<(&'static str, u16), (Definer, &'static ClassFile)>;

/// Every scenario needs the same few. The tables bound how many there can be.
static LOWERED: LazyLock<RwLock<Lowered>> = LazyLock::new(RwLock::default);

/// The class that `loader` defines for `name` in a JDK of that release.
pub fn find(loader: LoaderId, name: &str, release: u16) -> Option<&'static ClassFile> {
    let definer = match loader {
        LoaderId::BOOTSTRAP => Definer::Bootstrap,
        LoaderId::PLATFORM => Definer::Platform,
        _ => return None,
    };
    let known = LOWERED.read().unwrap_or_else(PoisonError::into_inner).get(&(name, release)).copied();
    let (actual, file) = known.or_else(|| {
        let class = jdk::class(name, release)?;
        let mut lowered = LOWERED.write().unwrap_or_else(PoisonError::into_inner);
        Some(
            *lowered
                .entry((class.name, release))
                .or_insert_with(|| (class.definer, Box::leak(Box::new(lower(class))))),
        )
    })?;
    (actual == definer).then_some(file)
}

fn lower(class: PlatformClass) -> ClassFile {
    let members = class.members();
    let provenance = if members.is_some() { Provenance::Jdk } else { Provenance::JdkOutline };
    let (methods, fields) = members
        .into_iter()
        .flatten()
        .map(|member| {
            declaration(member.flags, Name::new_static(member.name), Name::new_static(member.descriptor))
        })
        .partition(|member| member.descriptor.starts_with('('));
    ClassFile {
        name: Name::new_static(class.name),
        flags: flags(class.flags),
        superclass: class.super_class.map(Name::new_static),
        interfaces: class.interfaces().map(Name::new_static).collect(),
        fields,
        methods,
        provenance,
        ..ClassFile::default()
    }
}
