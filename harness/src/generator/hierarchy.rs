//! Draws the classes and interfaces, and what each declares.

use loaderspec_model::Name;
use smol_str::format_smolstr;

use super::dice::Percent;
use super::skew::make_legal;
use super::{Generator, Original, Slot};
use crate::scenario::syntax::{
    Access, Class, Expression, Field, Member, Method, Modifiers, Signature, Type, Value,
};

impl Generator<'_> {
    pub(super) fn draw_hierarchy(&mut self) {
        self.draw_tokens();
        self.draw_slots();
        let lowest = self.spine.saturating_sub(1 + usize::from(self.dice.chance(self.theme.apart)));
        for simple in &["I", "J", "K", "L"][..self.dice.within(&self.theme.interfaces)] {
            self.draw_type(simple, true, lowest);
        }
        for simple in &["A", "B", "C", "D", "E"][..self.dice.within(&self.theme.classes)] {
            self.draw_type(simple, false, lowest);
        }
        self.favourite = self.types.len() - 1;
        // Bodies come last, since they use any of the declarations.
        for index in self.tokens..self.types.len() {
            self.draw_bodies(index);
        }
    }

    fn draw_tokens(&mut self) {
        self.tokens = 1 + usize::from(self.dice.chance(self.theme.token / 2));
        for name in &["p/T", "p/U"][..self.tokens] {
            let supertypes = Vec::from_iter((!self.types.is_empty() && self.dice.chance(40)).then_some(0));
            let id = Field { modifiers: Modifiers::default(), ty: Type::Int, name: "id".into(), value: None };
            let members = vec![Member::Field(id)];
            self.add_type(Class { name: (*name).into(), members, ..Class::default() }, &supertypes, 0);
        }
        if self.dice.chance(15) {
            let superclass =
                *self.dice.pick(&["java/lang/RuntimeException", "java/lang/Error", "java/lang/LinkageError"]);
            let class =
                Class { name: "p/Oops".into(), superclass: Some(superclass.into()), ..Class::default() };
            self.add_type(class, &[], 0);
            self.tokens += 1;
        }
    }

    fn draw_slots(&mut self) {
        for name in &["m", "n"][..1 + usize::from(self.dice.chance(35))] {
            let count = self.dice.weighted(&[(5, 0), (4, 1), (1, 2)]);
            let parameters = (0..count).map(|_| self.member_type()).collect();
            let result = self.dice.chance(30 + self.theme.token / 2).then(|| self.member_type());
            let is_static = self.dice.chance(self.theme.is_static);
            self.methods.push(Slot { name, is_static, signature: Signature { result, parameters } });
        }
        for name in &["f", "g"][..1 + usize::from(self.dice.chance(35))] {
            let signature = Signature { result: Some(self.member_type()), parameters: Vec::new() };
            self.fields.push(Slot { name, is_static: self.dice.chance(self.theme.is_static), signature });
        }
    }

    pub(super) fn member_type(&mut self) -> Type {
        if self.dice.chance(self.theme.token) {
            let index = if self.dice.chance(45) { self.dice.below(self.tokens) } else { 0 };
            let token = Type::Reference(self.name(index));
            return if self.dice.chance(12) { Type::Reference(token.array()) } else { token };
        }
        let objects = if self.theme.collects { 30 } else { 3 };
        self.dice.weighted(&[(5, Type::Int), (objects, Type::OBJECT), (1, Type::STRING), (1, Type::Boolean)])
    }

    pub(super) fn class_name(&mut self, simple: &str) -> Name {
        let stays = self.theme.two_in_a_package && matches!(simple, "A" | "B");
        let is_other = self.dice.chance(self.theme.other_package) && !stays;
        let package = if is_other { self.dice.weighted(&[(16, "q/"), (3, "p/r/"), (1, "")]) } else { "p/" };
        format_smolstr!("{package}{simple}")
    }

    fn draw_type(&mut self, simple: &str, is_interface: bool, lowest: usize) {
        let mut class = Class { name: self.class_name(simple).into(), is_interface, ..Class::default() };
        class.modifiers.is_abstract = !is_interface && self.dice.chance(10);
        if self.dice.chance(self.theme.restricted / 10) {
            class.modifiers.access = Access::Package;
        }
        let earlier = self.tokens..self.types.len();
        let mut supertypes: Vec<_> = earlier
            .clone()
            .filter(|&other| self.types[other].class.is_interface && self.dice.chance(42))
            .collect();
        self.dice.shuffle(&mut supertypes);
        if !is_interface && !self.dice.chance(15) {
            let mut classes = earlier.filter(|&other| !self.types[other].class.is_interface);
            supertypes.extend(if self.dice.chance(20) {
                self.dice.among(classes)
            } else {
                classes.next_back()
            });
        }
        self.draw_members(&mut class);
        let above = supertypes.iter().map(|&other| self.types[other].level).max().unwrap_or(0);
        // The first type stays high, which leaves the others room below it.
        let spread = if self.types.len() == self.tokens { self.theme.spread / 4 } else { self.theme.spread };
        let level = above + usize::from(self.dice.chance(spread));
        self.add_type(class, &supertypes, level.min(lowest));
    }

    pub(super) fn add_type(&mut self, mut class: Class, supertypes: &[usize], level: usize) -> usize {
        let index = self.types.len();
        let mut ancestors = 1 << index;
        for &other in supertypes {
            ancestors |= self.types[other].ancestors;
            if self.types[other].class.is_interface {
                class.interfaces.push(self.name(other));
            } else {
                class.superclass = Some(self.name(other));
            }
        }
        self.types.push(Original { class, level, ancestors });
        index
    }

    fn draw_members(&mut self, class: &mut Class) {
        for slot in self.fields.clone() {
            let odds = if class.is_interface && !slot.is_static { 0 } else { self.theme.declares_field };
            if let Some(ty) = slot.signature.result.clone().filter(|_| self.dice.chance(odds)) {
                let modifiers = self.draw_modifiers(&slot, 15);
                let value = match ty {
                    _ if !self.dice.chance(if modifiers.is_final || class.is_interface {
                        70
                    } else {
                        10
                    }) =>
                    {
                        None
                    }
                    Type::Int => Some(Value::Int(10 + self.types.len() as i32)),
                    Type::Boolean => Some(Value::Boolean(true)),
                    _ => (ty == Type::STRING || ty == Type::OBJECT)
                        .then(|| Value::String(class.name.text.clone())),
                };
                let value = value.map(Expression::Value);
                class.members.push(Member::Field(Field { modifiers, ty, name: slot.name.into(), value }));
            }
        }
        for slot in self.methods.clone() {
            // Where there are many interfaces, classes leave it to them more often.
            let defers = !class.is_interface && *self.theme.interfaces.start() > 0;
            if !self.dice.chance(self.theme.declares_method * if defers { 6 } else { 10 } / 10) {
                continue;
            }
            let modifiers = self.draw_modifiers(&slot, 2);
            let is_abstract =
                self.dice.chance(if class.is_interface || class.modifiers.is_abstract { 35 } else { 3 });
            let parameters = slot.signature.parameters.into_iter().zip(["a".into(), "b".into()]).collect();
            class.members.push(Member::Method(Method {
                modifiers,
                result: slot.signature.result,
                name: slot.name.into(),
                parameters,
                body: (!is_abstract || modifiers.is_static || modifiers.access == Access::Private)
                    .then(Vec::new),
                handler: None,
            }));
        }
        make_legal(class);
    }

    fn draw_modifiers(&mut self, slot: &Slot, final_odds: Percent) -> Modifiers {
        let is_first = self.types.len() == self.tokens;
        let restricted = if self.theme.two_in_a_package && is_first { 95 } else { self.theme.restricted };
        Modifiers {
            access: self.draw_access(restricted),
            is_static: slot.is_static != self.dice.chance(3),
            is_abstract: false,
            is_final: self.dice.chance(final_odds),
        }
    }

    pub(super) fn draw_access(&mut self, restricted: Percent) -> Access {
        if self.dice.chance(restricted) {
            self.dice.weighted(self.theme.restrictions)
        } else {
            Access::Public
        }
    }

    /// Whether a type declares or inherits the slot's member.
    pub(super) fn has(&self, index: usize, slot: &Slot) -> bool {
        let declares = |class: &Class| class.members.iter().any(|member| member.name() == Some(slot.name));
        (0..=index).any(|other| self.is_subtype(index, other) && declares(&self.types[other].class))
    }
}
