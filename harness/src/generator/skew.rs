//! Changes a class behind the back of the code that was written against it.

use super::Generator;
use crate::scenario::syntax::{Access, Class, Damage, Member, Modifiers};

#[derive(Clone, Copy)]
pub(super) enum Skew {
    MemberGone,
    MemberStatic,
    MemberAccess,
    MemberFinal,
    Kind,
    Final,
    Abstract,
    Hidden,
    Superclass,
    Interface,
    Sealed,
    Version,
    Damaged,
    Misnamed,
}

pub(super) const SKEWS: [(usize, Skew); 14] = [
    (4, Skew::MemberGone),
    (3, Skew::MemberStatic),
    (3, Skew::MemberAccess),
    (4, Skew::MemberFinal),
    (5, Skew::Kind),
    (4, Skew::Final),
    (2, Skew::Abstract),
    (4, Skew::Hidden),
    (4, Skew::Superclass),
    (3, Skew::Interface),
    (4, Skew::Sealed),
    (3, Skew::Version),
    (3, Skew::Damaged),
    (2, Skew::Misnamed),
];

/// Versions on either side of each release's limit, and of the rules that begin with one.
const VERSIONS: [(u16, u16); 12] = [
    (53, 0),
    (55, 0),
    (61, 0),
    (65, 0),
    (69, 0),
    (70, 0),
    (52, 3),
    (56, 3),
    (51, 0),
    (50, 0),
    (49, 0),
    (44, 0),
];

impl Generator<'_> {
    /// Makes one change to `class`, which is the type `index` or a copy of it.
    pub(super) fn skew(&mut self, class: &mut Class, index: usize) {
        let other = self.any_type();
        let other = self.name(other);
        let is_slot = |&place: &usize| class.members[place].name().is_some_and(|name| name.len() == 1);
        let place = self.dice.among((0..class.members.len()).filter(is_slot));
        let modifiers = place.and_then(|place| class.members[place].modifiers_mut());
        match (self.dice.weighted(self.theme.skews), modifiers) {
            (Skew::MemberGone, _) => _ = place.map(|place| class.members.remove(place)),
            // An instance method may call `super`, so it cannot become static.
            (Skew::MemberStatic, Some(modifiers)) => modifiers.is_static = false,
            (Skew::MemberAccess, Some(modifiers)) => {
                modifiers.access = self.dice.weighted(self.theme.restrictions)
            }
            (Skew::MemberFinal, Some(modifiers)) => modifiers.is_final = true,
            (Skew::MemberStatic | Skew::MemberAccess | Skew::MemberFinal | Skew::Final, _) => {
                class.modifiers.is_final = true;
            }
            (Skew::Kind, _) => {
                let Class { name, is_interface, .. } = self.types[index].class.clone();
                if self.compiled_against.iter().all(|stub| stub.name != name) {
                    self.compiled_against.push(Class { name, is_interface, ..Class::default() });
                }
                class.is_interface = !class.is_interface;
            }
            (Skew::Abstract, _) => class.modifiers.is_abstract = true,
            (Skew::Hidden, _) => class.modifiers.access = Access::Package,
            (Skew::Superclass, _) => class.superclass = (!self.dice.chance(20)).then_some(other),
            (Skew::Interface, _) if class.interfaces.contains(&other) => {
                class.interfaces.retain(|it| *it != other)
            }
            (Skew::Interface, _) => {
                class.interfaces.insert(self.dice.below(class.interfaces.len() + 1), other)
            }
            (Skew::Sealed, _) => {
                class.permits = vec![other.clone()];
                for sub in index + 1..self.types.len() {
                    if self.is_subtype(sub, index) && self.name(sub) != other && self.dice.chance(70) {
                        class.permits.push(self.name(sub));
                    }
                }
            }
            (Skew::Version, _) => class.version = Some(*self.dice.pick(&VERSIONS)),
            (Skew::Damaged, _) => class.damage = Some(self.dice.pick(&Damage::KEYWORDS).1),
            (Skew::Misnamed, _) => {
                class.stored_as = Some(class.entry().clone());
                class.name = other.into();
            }
        }
        make_legal(class);
    }
}

/// Removes the modifiers and members that a class of this kind cannot have (JVMS §4.1, §4.5, §4.6).
pub(super) fn make_legal(class: &mut Class) {
    let is_interface = class.is_interface;
    class.modifiers.is_final &= !is_interface && !class.modifiers.is_abstract && class.permits.is_empty();
    if is_interface {
        class.superclass = None;
        class.members.retain(|member| !matches!(member, Member::Constructor(..)));
    }
    for member in &mut class.members {
        match member {
            Member::Field(field) if is_interface => field.modifiers = Modifiers::default(),
            Member::Method(method) => {
                let (modifiers, has_body) = (&mut method.modifiers, method.body.is_some());
                modifiers.is_final &= has_body && !is_interface;
                if if modifiers.access == Access::Private { !has_body } else { is_interface } {
                    modifiers.access = Access::Public;
                }
            }
            _ => {}
        }
    }
}
