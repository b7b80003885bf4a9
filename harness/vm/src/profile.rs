//! Which JVM to be, and within which limits.

/// The behaviour in which JVMs differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Profile {
    /// The Java release, which fixes the class-file versions and the JDK's classes.
    pub release: u16,
    /// Whether loader constraints are imposed. JDK 1.1 had none.
    pub constraints: bool,
    /// What keeps a class loaded.
    pub unloading: Unloading,
    /// Whether the choices that the JVMS leaves open are taken as HotSpot takes them.
    pub hotspot: bool,
    /// Where to depart from the specification.
    pub departures: Departures,
}

/// An unloading policy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unloading {
    /// A loader holds every class that is recorded for it (JLS §12.7).
    WithLoader,
    /// A loader holds no class, and a class holds those that it has resolved.
    ClassByClass,
    /// A loader holds its own classes with static fields, and a class holds those that it names.
    McDowell,
}

/// What some HotSpot releases do although the specification says otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Departures {
    /// Superinterfaces are loaded before the superclass, and access to them is checked last.
    pub interfaces_first: bool,
    /// A duplicate definition is noticed only once the class has been derived.
    pub late_duplicate_check: bool,
    /// A class file is acted on while it is read.
    pub late_format_check: bool,
    /// Extending or overriding what is final is a `VerifyError`.
    pub final_is_verify_error: bool,
    /// `ClassLoader.resolveClass` does nothing.
    pub resolve_class_is_empty: bool,
    /// The bootstrap loader's classes are not verified.
    pub trusts_bootstrap: bool,
    /// A failed verification is not remembered.
    pub retries_verification: bool,
    /// Preparation constrains only the methods that fill the dispatch tables.
    pub table_constraints: bool,
    /// A failed resolution of a field or method is not remembered.
    pub retries_member_resolution: bool,
    /// A field's constraints are imposed after the instruction's checks and the initialisation of its class.
    pub late_field_constraints: bool,
    /// `invokestatic` and `invokespecial` may name a class as an interface, or the reverse.
    pub ignores_static_call_form: bool,
    /// An interface call that meets rival default methods is an `AbstractMethodError`.
    pub conflict_is_abstract: bool,
    /// A nest host that cannot be loaded, or that disowns its member, is an error of its own.
    pub nest_host_errors: bool,
    /// An interface call cannot name a private method.
    pub no_private_interface_calls: bool,
    /// An interface call selects a private method of the receiver's class.
    pub interface_call_selects_private: bool,
    /// Resolution finds a class's overpass, so constraints bind its loader and not the interface's.
    pub resolves_overpasses: bool,
    /// An overpass in an itable is constrained like a method.
    pub constrains_overpasses: bool,
    /// An interface's private methods have entries in the itable, with their constraints.
    pub constrains_private_methods: bool,
    /// The verifier lets an array stand for any interface.
    pub arrays_pass_as_interfaces: bool,
    /// A class cannot be linked once the initialisation of a direct supertype has failed.
    pub erroneous_blocks_linking: bool,
    /// A private or static method can keep a class from inheriting a default method anew.
    pub stale_tables: bool,
    /// A class file of a major version above 45 must have the minor version 0.
    pub refuses_minor_versions: bool,
    /// Code in a class file older than version 45.3 is expected in a layout that no JVMS specifies.
    pub oak_code_layout: bool,
    /// An interface cannot declare a final method of `Object`.
    pub final_binds_interfaces: bool,
    /// Loaders stay bound to a living class after the only one of them that had loaded it is collected.
    pub stays_bound: bool,
    /// The protected check covers the constructor of a class that only has a superclass's name.
    pub guards_namesake_constructor: bool,
    /// Two loaders that already have one class for a name are not tied on it.
    pub skips_met_constraints: bool,
    /// Up to class-file version 52, any method of its class may write a final field.
    pub old_final_writes: bool,
    /// Resolving a method handle links the class that it names.
    pub handle_links_class: bool,
    /// A handle's method is linked as a call of it would be, with the same errors.
    pub handle_links_like_a_call: bool,
    /// The JDK's library checks a handle last, and wants its member's loader to see its type.
    pub library_checks_handles: bool,
    /// A checked exception from that loader is wrapped.
    pub handle_wraps_checked: bool,
    /// A handle may name a protected member of another run-time package through a superclass.
    pub narrows_protected_handles: bool,
    /// Most linkage errors in resolving a handle's member become an `IllegalAccessError`.
    pub handle_errors_are_access_errors: bool,
    /// A handle on a field resolves even if the field's type is not accessible.
    pub handle_skips_field_type: bool,
    /// A method handle's type is resolved before its member.
    pub handle_type_first: bool,
}

/// How one run is limited and watched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// The bytes of live objects and classes beyond which allocation is an `OutOfMemoryError`.
    pub max_heap: usize,
    /// The calls and backward jumps after which the run halts.
    pub max_steps: u64,
    /// Whether a collection that nobody asked for may unload classes.
    pub unloads_unasked: bool,
    /// Whether the host is told of each [`Event`](crate::Event).
    pub trace: bool,
    /// Whether to collect at every opportunity, which exposes a reference that the collector cannot see.
    pub collects_always: bool,
    /// Whether assertions are on at the start, outside the bootstrap loader.
    pub assertions: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            max_heap: 512 << 20,
            max_steps: u64::MAX,
            unloads_unasked: true,
            trace: false,
            collects_always: false,
            assertions: false,
        }
    }
}
