//! Tests of the crate through its public interface. Agreement with HotSpot is tested by the harness.

mod archives;
mod assemble;
mod damage;
mod format;
mod jdk;
mod type_check;
mod write_then_read;
