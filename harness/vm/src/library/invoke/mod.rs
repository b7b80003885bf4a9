//! `invokedynamic`.

use crate::abrupt::unsupported;
use crate::{ClassId, Result, Vm};

pub(crate) struct CallSite;
pub(crate) struct Lambda;

impl CallSite {
    pub fn classes(&self) -> Option<ClassId> {
        None
    }
}

impl Lambda {
    pub fn classes(&self) -> Option<ClassId> {
        None
    }
}

impl Vm<'_> {
    pub(crate) fn link_call_site(&mut self, _from: ClassId, _index: u16) -> Result<u32> {
        Err(unsupported("invokedynamic"))
    }

    pub(crate) fn call_dynamic(&mut self, _from: ClassId, _site: u32) -> Result<()> {
        Err(unsupported("invokedynamic"))
    }
}
