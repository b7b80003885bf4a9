//! HotSpot's dispatch tables, as far as they show. Everything here is a departure.
//!
//! HotSpot selects among default methods when it derives a class. Where it finds no single body, it gives
//! the class a stub that throws the error, and later takes the stub for a method of that class. It imposes
//! the constraints of §5.4.2 while it fills the class's virtual table and then its interface tables.

use crate::catalogue::Rule;
use crate::input::class_file::Flags;
use crate::latitude::choice::{Choice, Latitude};
use crate::rules::preparation::{Substitution, is_constrainable};
use crate::rules::selection::Selection;
use crate::state::class::{ClassId, Member};
use crate::state::jvm::Jvm;

/// What HotSpot has in one class for one name and descriptor.
#[derive(Clone, Copy)]
struct Row<'a> {
    /// The class's own method, whatever its flags.
    declared: Option<Member<'a>>,
    /// The default method that it selected for the class, or the stub that it added.
    added: Option<Member<'a>>,
    /// The entry of the virtual table.
    entry: Option<Member<'a>>,
}

impl<'a> Row<'a> {
    fn stub(self) -> Option<Member<'a>> {
        self.added.filter(|added| added.is_stub())
    }
}

impl<'a> Jvm<'a> {
    /// Adds what concerns interfaces to the virtual table's group, and a group for each interface table.
    pub(super) fn add_table_substitutions(&mut self, c: ClassId, groups: &mut Vec<Vec<Substitution<'a>>>) {
        let Some(superclass) = self[c].superclass.filter(|_| !self[c].is_interface()) else { return };
        for signature in self.interface_signatures(c) {
            let method = self
                .virtual_entry(c, signature)
                .filter(|m| !m.is_stub() || self.applies(Rule::ConstrainsStubs));
            let replaced = self.virtual_entry(superclass, signature);
            // An override of a class's method is in the group already.
            if let Some((method, replaced)) = method.zip(replaced)
                && (self[method.class].is_interface()
                    || self[replaced.class].is_interface()
                    || replaced.is_stub())
                && (!replaced.is_stub() || self.applies(Rule::ErrorStubs))
            {
                groups[0].push(Substitution { method, replaced });
            }
        }
        for interface in self[c].superinterfaces.clone() {
            let constrainable = self.methods(interface).filter(|&m| is_constrainable(m));
            let has_entry = |m: &Member<'a>| {
                m.is_virtual()
                    || m.is(Flags::PRIVATE)
                        && !m.is(Flags::STATIC)
                        && self.applies(Rule::ConstrainsPrivateMethods)
            };
            let mut entries: Vec<_> = constrainable.filter(has_entry).collect();
            entries.extend(
                self.interface_signatures(interface).into_iter().filter_map(|s| self.stub(interface, s)),
            );
            let filled = |replaced: Member<'a>| {
                let method = self.interface_entry(c, replaced.signature())?;
                let has_body = method.is(Flags::PUBLIC) && !method.is(Flags::ABSTRACT);
                let counts = if method.is_stub() { self.applies(Rule::ConstrainsStubs) } else { has_body };
                counts.then_some(Substitution { method, replaced })
            };
            groups.push(entries.into_iter().filter_map(filled).collect());
        }
    }

    /// The constrainable signatures that the superinterfaces of `c` declare, each once.
    fn interface_signatures(&self, c: ClassId) -> Vec<(&'a str, &'a str)> {
        let methods = self[c].superinterfaces.iter().flat_map(|&i| self.constrainable_methods(i));
        let mut signatures: Vec<_> = methods.map(Member::signature).collect();
        signatures.sort_unstable();
        signatures.dedup();
        signatures
    }

    /// What a call finds in the receiver's tables. That differs from what the specification selects only
    /// if a private or static method has the same name and descriptor.
    pub(super) fn select_from_table(
        &mut self,
        specified: Selection<'a>,
        by_interface: bool,
        resolved: Member<'a>,
        receiver: ClassId,
    ) -> Selection<'a> {
        let signature = resolved.signature();
        let in_the_way = |k| self.declared_method(k, signature).is_some_and(|method| !method.is_virtual());
        if !self.lineage(receiver).any(in_the_way)
            || self.superinterface_methods(receiver, signature).is_empty()
        {
            return specified;
        }
        let entry = if by_interface && self[resolved.class].is_interface() {
            self.interface_entry(receiver, signature)
        } else if self[resolved.class].is_interface() || resolved.is_stub() {
            self.virtual_entry(receiver, signature)
        } else {
            self.virtual_entry(receiver, signature)
                .filter(|entry| entry.is_stub() || self[entry.class].is_interface())
                .or(Some(resolved))
        };
        let found = match entry {
            Some(stub) if stub.is_stub() && by_interface && self.is_misshapen(stub) => {
                return Selection::Undefined;
            }
            Some(stub) if stub.is_stub() => self.select_stub(stub.class, resolved),
            Some(method) if method == resolved && !self[method.class].is_interface() => return specified,
            Some(method) if method.is(Flags::PRIVATE) => return Selection::Method(method),
            Some(method) if !method.is(Flags::ABSTRACT) || !self[method.class].is_interface() => {
                Selection::Method(method)
            }
            _ => Selection::Nothing,
        };
        if found != specified && self.applies(Rule::StaleTables) { found } else { specified }
    }

    /// The error for which a stub of `c` stands.
    pub(super) fn select_stub(&mut self, c: ClassId, resolved: Member<'a>) -> Selection<'a> {
        match self.select_default(c, resolved) {
            Selection::Conflict => Selection::Conflict,
            _ => Selection::Nothing,
        }
    }

    /// A stub that is made because a superclass has a static method gets that method's frame, which has
    /// no room for the receiver. Only HotSpot 25 calls such a stub, and then goes astray.
    fn is_misshapen(&self, stub: Member<'a>) -> bool {
        let signature = stub.signature();
        let is_static = |k| self.declared_method(k, signature).is_some_and(|method| method.is(Flags::STATIC));
        self.profile.release == 25
            && self.profile.has(Rule::StaleTables)
            && self.lineage(stub.class).skip(1).any(is_static)
    }

    /// What the virtual table of `c` holds for a method of an interface.
    fn virtual_entry(&self, c: ClassId, signature: (&str, &str)) -> Option<Member<'a>> {
        self.rows(c, signature).pop()?.entry
    }

    /// What an interface table of `c` holds. A lookup sees only the stub of the class in which it starts,
    /// and it starts again above a static method.
    fn interface_entry(&mut self, c: ClassId, signature: (&str, &str)) -> Option<Member<'a>> {
        let rows = self.rows(c, signature);
        let mut starts = true;
        for row in rows.iter().rev() {
            let is_seen =
                |m: &Member<'a>| !m.is(Flags::PRIVATE) || self.applies(Rule::InterfaceCallSelectsPrivate);
            let declared = row.declared.filter(is_seen);
            match self.own_or_stub(declared, row.stub().filter(|_| starts)) {
                Some(method) if !method.is(Flags::STATIC) => return Some(method),
                found => starts = found.is_some(),
            }
        }
        rows.last()?.added.filter(|added| !added.is_stub())
    }

    /// The stub that HotSpot adds to `c` for this signature, if it adds one.
    pub(super) fn stub(&mut self, c: ClassId, signature: (&str, &str)) -> Option<Member<'a>> {
        if !self[c].has_defaults || self.superinterface_methods(c, signature).is_empty() {
            return None;
        }
        let stub = self.rows(c, signature).pop()?.stub()?;
        self.applies(Rule::ErrorStubs).then_some(stub)
    }

    /// A class can have a stub beside a private or static method of its own. Which of the two a lookup
    /// meets depends on the addresses of the class's method names, so the profile leaves it open.
    fn own_or_stub(&mut self, own: Option<Member<'a>>, stub: Option<Member<'a>>) -> Option<Member<'a>> {
        let (Some(method), Some(_)) = (own, stub) else { return own.or(stub) };
        [own, stub][self.choose(Latitude::Profile, 2, |_| Choice::Stub(method))]
    }

    /// Whether a lookup that starts in the method's class meets such a stub instead.
    pub(super) fn meets_stub_beside(&mut self, method: Member<'a>) -> bool {
        let stub = self.stub(method.class, method.signature());
        self.own_or_stub(Some(method), stub) != Some(method)
    }

    /// The rows of `c` and its superclasses, from `Object` down.
    fn rows(&self, c: ClassId, signature: (&str, &str)) -> Vec<Row<'a>> {
        let mut rows: Vec<Row<'a>> = Vec::new();
        let (mut nearest, mut is_implemented, mut is_doubtful) = (None, false, false);
        for k in self.lineage(c).collect::<Vec<_>>().into_iter().rev() {
            let declared = self.declared_method(k, signature);
            let declared = declared.filter(|m| k == c || !self[c].is_interface() || m.is(Flags::PUBLIC));
            let own = declared.filter(|method| method.is_virtual());
            nearest = declared.or(nearest);
            is_implemented |= own.is_some();

            // A class looks at its own interfaces' methods, and again at what a superclass settled.
            let unimplemented = self.met_in_own_interfaces(k, signature).filter(|_| !is_implemented);
            let is_open =
                unimplemented.is_some() || is_doubtful && nearest.is_none_or(|m| m.is(Flags::STATIC));
            let added = (is_open && self[k].has_defaults).then(|| self.addition(k, signature)).flatten();

            let entry = own.or(added).or(rows.last().and_then(|above| above.entry)).or(unimplemented);
            is_implemented |= added.is_some_and(Member::is_stub);
            is_doubtful |= added.is_some() || declared.is_some_and(|method| method.is(Flags::STATIC));
            rows.push(Row { declared, added, entry });
        }
        rows
    }

    /// The one default method, or else a stub, unless a class has the method.
    fn addition(&self, c: ClassId, signature: (&str, &str)) -> Option<Member<'a>> {
        let is_declared = |k| self.declared_method(k, signature).is_some_and(|method| method.is_virtual());
        let first = *self.superinterface_methods(c, signature).first()?;
        let is_overruled = self.lineage(c).any(|k| is_declared(k) && !self[c].is_interface());
        (!is_overruled)
            .then(|| self.sole_default(c, signature).unwrap_or(Member { class: c, index: None, ..first }))
    }

    /// The first such virtual method among the direct superinterfaces of `c`, each followed by its own.
    fn met_in_own_interfaces(&self, c: ClassId, signature: (&str, &str)) -> Option<Member<'a>> {
        let direct = self[c].interfaces.iter();
        let interfaces = direct.flat_map(|i| [i].into_iter().chain(&self[*i].superinterfaces));
        interfaces.filter_map(|&i| self.declared_method(i, signature)).find(|method| method.is_virtual())
    }
}
