//! Overriding (JVMS §5.4.5), method selection (§5.4.6), and the errors that the call instructions add (§6.5).

use crate::catalogue::Rule;
use crate::input::class_file::Flags;
use crate::input::code::Invoke;
use crate::name::known;
use crate::state::abrupt::{Abrupt, Cause, Completion};
use crate::state::class::{ClassId, Member};
use crate::state::jvm::Jvm;

/// What selection finds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Selection<'a> {
    Method(Member<'a>),
    /// Rival default methods.
    Conflict,
    Nothing,
    /// What HotSpot finds corrupts its stack.
    Undefined,
}

impl<'a> Jvm<'a> {
    /// The method that `invokevirtual` or `invokeinterface` runs on an object of class `receiver`.
    /// The reference names the class `c` and was resolved to `resolved`.
    pub fn select(
        &mut self,
        invoke: Invoke,
        c: ClassId,
        resolved: Member<'a>,
        receiver: ClassId,
    ) -> Completion<'a, Member<'a>> {
        let by_interface = invoke == Invoke::Interface;
        let stranger = by_interface && !self.supertypes(receiver).any(|supertype| supertype == c);
        self.refuse(stranger, Rule::SelectionReceiver, known::INCOMPATIBLE, Cause::Cast(receiver, c))?;
        self.check_private_call(invoke, resolved, receiver)?;
        if resolved.is(Flags::PRIVATE) && self.applies(Rule::SelectionPrivate) {
            return Ok(resolved);
        }
        self.cite_passed_over(resolved, receiver);
        let selection = match self.overrider(receiver, resolved) {
            Some((method, rule)) if method == resolved || self.applies(Rule::SelectionOverride) => {
                self.applies(rule);
                Selection::Method(method)
            }
            Some(_) => Selection::Method(resolved),
            None => self.select_default(receiver, resolved),
        };
        let selection = self.select_from_table(selection, by_interface, resolved, receiver);
        if let Selection::Method(method) = selection {
            let hidden = by_interface && !method.is(Flags::PUBLIC);
            self.refuse(
                hidden,
                Rule::SelectionPublic,
                known::ILLEGAL_ACCESS,
                Cause::Member(method, receiver),
            )?;
        }
        self.require_body(selection, resolved, receiver, by_interface)
    }

    /// HotSpot 8 makes this check only once it has a receiver.
    pub(super) fn check_private_call(
        &mut self,
        invoke: Invoke,
        method: Member<'a>,
        c: ClassId,
    ) -> Completion<'a> {
        let is_private = invoke == Invoke::Interface && method.is(Flags::PRIVATE);
        self.refuse(is_private, Rule::NoPrivateInterfaceCalls, known::INCOMPATIBLE, Cause::Member(method, c))
    }

    /// The method that `invokespecial` runs in a method of `d`.
    pub fn select_special(
        &mut self,
        d: ClassId,
        c: ClassId,
        resolved: Member<'a>,
    ) -> Completion<'a, Member<'a>> {
        if resolved.name == known::INIT {
            return Ok(resolved);
        }
        let is_super_call = c != d && !self[c].is_interface() && self.is_subclass(d, c);
        let start = self[d].superclass.filter(|_| is_super_call).unwrap_or(c);
        let declared = self.lineage(start).filter_map(|k| self.declared_method(k, resolved.signature()));
        let visible = |m: &Member<'a>| !self[start].is_interface() || m.class == start || m.is(Flags::PUBLIC);
        let found = declared.filter(|method| !method.is(Flags::STATIC)).find(visible);
        let selection = match found {
            Some(method) if is_super_call && method.class == start && self.meets_stub_beside(method) => {
                self.select_stub(start, resolved)
            }
            Some(method) => Selection::Method(method),
            None => self.select_default(start, resolved),
        };
        self.require_body(selection, resolved, start, false)
    }

    /// Where no class supplies a method, the superinterfaces of `c` may.
    pub(super) fn select_default(&mut self, c: ClassId, resolved: Member<'a>) -> Selection<'a> {
        match self.defaults(c, resolved.signature())[..] {
            [_, _, ..] if self.applies(Rule::SelectionConflict) => Selection::Conflict,
            [method, ..] if self.applies(Rule::SelectionDefault) => Selection::Method(method),
            _ => Selection::Nothing,
        }
    }

    fn require_body(
        &mut self,
        selection: Selection<'a>,
        resolved: Member<'a>,
        c: ClassId,
        by_interface: bool,
    ) -> Completion<'a, Member<'a>> {
        let method = if let Selection::Method(method) = selection { method } else { resolved };
        if selection == Selection::Undefined {
            return Err(Abrupt::Unsupported(
                "an interface call that corrupts the stack of HotSpot 25".into(),
            ));
        }
        if selection == Selection::Conflict {
            let as_abstract = by_interface && self.applies(Rule::ConflictIsAbstract);
            let error = if as_abstract { known::ABSTRACT_METHOD } else { known::INCOMPATIBLE };
            return Err(self.throw(Rule::SelectionConflict, error, Cause::Member(method, c)));
        }
        let bodiless = selection == Selection::Nothing || method.is(Flags::ABSTRACT);
        self.refuse(bodiless, Rule::SelectionAbstract, known::ABSTRACT_METHOD, Cause::Member(method, c))?;
        Ok(method)
    }

    /// The nearest method of `c` or a superclass that can override `method`, and the rule by which it can.
    pub(super) fn overrider(&self, c: ClassId, method: Member<'a>) -> Option<(Member<'a>, Rule)> {
        let mut namesakes = self.lineage(c).filter_map(|k| self.declared_method(k, method.signature()));
        namesakes.find_map(|namesake| Some((namesake, self.overriding(namesake, method)?)))
    }

    /// The rule by which `lower` can override `upper`, a method with the same name and descriptor.
    pub(super) fn overriding(&self, lower: Member<'a>, upper: Member<'a>) -> Option<Rule> {
        if self.overrides_directly(lower, upper) {
            return Some(Rule::SelectionOverride);
        }
        if !self.profile.has(Rule::SelectionTransitive) {
            return None;
        }
        let between = self.lineage(lower.class).skip(1).take_while(|&k| k != upper.class);
        let between: Vec<_> = between.filter_map(|k| self.declared_method(k, upper.signature())).collect();
        let mut overriders = vec![upper];
        for &method in between.iter().rev() {
            if overriders.iter().any(|&above| self.overrides_directly(method, above)) {
                overriders.push(method);
            }
        }
        overriders
            .iter()
            .any(|&above| self.overrides_directly(lower, above))
            .then_some(Rule::SelectionTransitive)
    }

    fn overrides_directly(&self, lower: Member<'a>, upper: Member<'a>) -> bool {
        let is_exempt = |method: Member<'a>| {
            method.is(Flags::STATIC) || method.is(Flags::PRIVATE) && self.profile.has(Rule::SelectionPrivate)
        };
        !is_exempt(lower)
            && !is_exempt(upper)
            && (upper.crosses_packages()
                || self.in_same_package(&self[lower.class], &self[upper.class])
                || !self.profile.has(Rule::SelectionPackage))
    }

    /// Enters in the derivation why a nearer method of the same name and descriptor does not override.
    fn cite_passed_over(&mut self, resolved: Member<'a>, receiver: ClassId) {
        let below = self.lineage(receiver).take_while(|&k| k != resolved.class);
        let namesakes: Vec<_> = below.filter_map(|k| self.declared_method(k, resolved.signature())).collect();
        for namesake in namesakes {
            if namesake.is(Flags::PRIVATE) {
                self.applies(Rule::SelectionPrivate);
            } else if !resolved.crosses_packages() && !resolved.is(Flags::PRIVATE) {
                self.applies(Rule::SelectionPackage);
                self.cite_packages(&self[namesake.class].file.name, resolved.class);
            }
        }
    }
}
