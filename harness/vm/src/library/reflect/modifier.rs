//! `Modifier`.

use loaderspec_classfile::Flags;

use crate::library::prelude::*;

macro_rules! modifiers {
    ($($flag:ident $test:literal $word:literal)*) => {
        pub(super) const CLASSES: &[Blueprint] = &[class("java/lang/reflect/Modifier", &[METHODS])
            .statics(&[$((stringify!($flag), |_| Ok(Flags::$flag.bits().into()))),*])];

        const METHODS: Methods = &[
            $(($test, |_, args| Ok(flags(args)?.contains(Flags::$flag).into())),)*
            ("toString", |vm, args| vm.new_string(&words(flags(args)?))),
        ];

        const WORDS: &[(Flags, &str)] = &[$((Flags::$flag, $word)),*];
    };
}

modifiers! {
    PUBLIC "isPublic" "public"
    PROTECTED "isProtected" "protected"
    PRIVATE "isPrivate" "private"
    ABSTRACT "isAbstract" "abstract"
    STATIC "isStatic" "static"
    FINAL "isFinal" "final"
    TRANSIENT "isTransient" "transient"
    VOLATILE "isVolatile" "volatile"
    SYNCHRONIZED "isSynchronized" "synchronized"
    NATIVE "isNative" "native"
    STRICT "isStrict" "strictfp"
    INTERFACE "isInterface" "interface"
}

fn flags(args: &Args) -> Result<Flags> {
    Ok(Flags::from_bits_retain(args.int(0)? as u16))
}

/// `Modifier.toString`.
pub(super) fn words(flags: Flags) -> String {
    WORDS
        .iter()
        .filter(|(flag, _)| flags.contains(*flag))
        .map(|(_, word)| *word)
        .collect::<Vec<_>>()
        .join(" ")
}
