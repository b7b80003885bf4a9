//! The limits on a file. The class-file format adds its own, on code, constants and names.

/// The size of a `.scenario` or `.loaders` file.
pub const FILE_BYTES: usize = 16 << 20;
/// The loaders that a file declares.
pub const LOADERS: usize = 10_000;
/// The steps of a scenario.
pub const STEPS: usize = 250_000;
/// The classes that a scenario declares, over all its jars.
pub const CLASSES: usize = 100_000;
/// The dimensions of an array type (JVMS §4.3.2).
pub const DIMENSIONS: usize = loaderspec_classfile::descriptor::MAX_DIMENSIONS;
/// The parameters of a method or the arguments of a call, which leaves one of the JVM's 255 for `this`.
pub const PARAMETERS: usize = 254;
/// The bytes of a name or a string (JVMS §4.4.7).
pub const TEXT_BYTES: usize = 65_535;
