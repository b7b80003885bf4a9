//! Class files and jars.
