//! Tells the host who asks whom for a class. A call of `loadClass` is noticed wherever it comes from, so
//! a loader that delegates in its own Java code is traced like any other.

use loaderspec_classfile::{Name, names};

use crate::{LoaderId, MethodId, Vm};

/// A call of `loadClass` in progress.
pub(crate) struct Request {
    loader: LoaderId,
    name: Name,
    /// The number of frames while it runs, at least.
    frames: usize,
}

impl Vm<'_> {
    /// Notes the start of a method whose frame has just been pushed, if it is a `loadClass`.
    pub(crate) fn notice_call(&mut self, method: MethodId, base: usize) {
        let is_load_class = self[method].name == "loadClass" && !self[method].flags.is_static();
        if let (true, &[receiver, name, ..]) = (is_load_class, &self.stack[base..])
            && let (Ok(loader), Ok(name)) = (self.loader_of(receiver), self.string(name))
        {
            self.begin_request(loader, &names::internal_name(&name));
        }
    }

    /// Notes a request, and says whether it is a new one. The JDK's own classes are left out.
    pub(crate) fn begin_request(&mut self, loader: LoaderId, name: &Name) -> bool {
        if !self.options.trace || name.starts_with("java/") {
            return false;
        }
        let (class, asked) = (names::binary_name(name), self.loader_name(loader));
        match self.requests.last().filter(|outer| outer.name == *name) {
            Some(outer) if outer.loader == loader => return false,
            Some(outer) => self
                .trace("delegate", || format!("{class} from {} to {asked}", self.loader_name(outer.loader))),
            None => self.trace("request", || format!("{class} in {asked}")),
        }
        self.requests.push(Request { loader, name: name.clone(), frames: self.frames.len() });
        true
    }

    /// Forgets the requests whose frames are gone.
    #[inline]
    pub(crate) fn end_requests(&mut self) {
        while self.requests.pop_if(|request| request.frames > self.frames.len()).is_some() {}
    }
}
