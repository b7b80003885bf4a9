//! Access flags of classes, fields and methods (JVMS §4.1, §4.5, §4.6).

bitflags::bitflags! {
    /// The `ACC_` flags. Some bits mean one thing on a class and another on a field or method.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u16 {
        /// Accessible from anywhere.
        const PUBLIC = 0x0001;
        /// Accessible within the nest.
        const PRIVATE = 0x0002;
        /// Accessible within the run-time package and subclasses.
        const PROTECTED = 0x0004;
        /// Belongs to the class rather than to an instance.
        const STATIC = 0x0008;
        /// Cannot be extended, overridden or assigned again.
        const FINAL = 0x0010;
        /// On a class: `invokespecial` has its modern meaning.
        const SUPER = 0x0020;
        /// On a method: runs under a monitor.
        const SYNCHRONIZED = 0x0020;
        /// On a field: never cached.
        const VOLATILE = 0x0040;
        /// On a method: a bridge made by the compiler.
        const BRIDGE = 0x0040;
        /// On a field: not serialised.
        const TRANSIENT = 0x0080;
        /// On a method: takes a variable number of arguments.
        const VARARGS = 0x0080;
        /// Implemented outside the class file.
        const NATIVE = 0x0100;
        /// An interface rather than a class.
        const INTERFACE = 0x0200;
        /// Has no instances, or no body.
        const ABSTRACT = 0x0400;
        /// Uses strict floating point.
        const STRICT = 0x0800;
        /// Absent from the source.
        const SYNTHETIC = 0x1000;
        /// An annotation interface.
        const ANNOTATION = 0x2000;
        /// An enum class or one of its constants.
        const ENUM = 0x4000;
        /// A module declaration rather than a class.
        const MODULE = 0x8000;
    }
}

macro_rules! predicates {
    ($($name:ident $flag:ident),*) => {
        impl Flags {$(
            #[doc = concat!("Whether `ACC_", stringify!($flag), "` is set.")]
            pub const fn $name(self) -> bool {
                self.contains(Self::$flag)
            }
        )*}
    };
}

predicates!(is_public PUBLIC, is_private PRIVATE, is_protected PROTECTED, is_static STATIC, is_final FINAL);
predicates!(is_native NATIVE, is_interface INTERFACE, is_abstract ABSTRACT);
