//! What `check` keeps of a class's code: each method's questions for the verifier, and the places where it
//! uses other classes. That is a fraction of the parsed class, which matters with thousands of them.

mod builder;

use std::ops::Range;
use std::sync::Arc;

use loaderspec_model::{self as model, Code, Form, MemberRef, Op, Question, Reference, Use};

use super::Catches;

/// The outline of one class. Clones share it.
#[derive(Clone, Default)]
pub struct Outline(Arc<Tables>);

#[derive(Clone, Default)]
struct Tables {
    /// All names and descriptors, one after the other.
    text: String,
    /// Where each of them ends, after a first zero.
    ends: Vec<u32>,
    targets: Vec<Target<Text, Named>>,
    sites: Vec<Site>,
    questions: Vec<Asked>,
    /// For each method, its part of `sites` and of `questions`.
    methods: Vec<[Range<u32>; 2]>,
}

/// A place where a method uses a [`Target`]. There can be millions, so it has no padding.
#[derive(Clone, Copy)]
#[repr(Rust, packed)]
pub struct Site {
    /// Which of the class's targets.
    pub target: u32,
    pub pc: u16,
    /// How many branches of the method can go around it.
    pub conditions: u8,
    pub catches: Catches,
}

/// What an instruction needs.
#[derive(Clone, Copy)]
pub enum Target<T, M> {
    /// A class, for `instanceof` or `multianewarray`.
    Class(T),
    /// A class literal.
    Literal(T),
    New(T),
    Cast(T),
    /// The component class of a new array.
    Array(T),
    /// A field instruction or a call.
    Use(Use, M),
    MethodType(T),
    /// A method handle, such as that of a lambda's body.
    Handle(Use, M),
    /// The interface method that a lambda implements.
    Lambda(M),
    /// A string that has the form of a class name.
    Mention(T),
    /// Such a string, passed straight to `Class.forName` or `loadClass`.
    Lookup(T),
}

#[derive(Clone, Copy)]
struct Text(u32);

#[derive(Clone, Copy)]
struct Named(Form, [Text; 3]);

#[derive(Clone, Copy)]
enum Asked {
    Assignable(Text, Text),
    Protected(Named, Option<Text>),
    IllTyped(Text),
    Malformed(Text),
}

impl<T, M> Target<T, M> {
    fn map<C, U, N>(self, context: C, text: fn(C, T) -> U, member: fn(C, M) -> N) -> Target<U, N> {
        match self {
            Self::Class(name) => Target::Class(text(context, name)),
            Self::Literal(name) => Target::Literal(text(context, name)),
            Self::New(name) => Target::New(text(context, name)),
            Self::Cast(name) => Target::Cast(text(context, name)),
            Self::Array(name) => Target::Array(text(context, name)),
            Self::Use(by, reference) => Target::Use(by, member(context, reference)),
            Self::MethodType(descriptor) => Target::MethodType(text(context, descriptor)),
            Self::Handle(by, reference) => Target::Handle(by, member(context, reference)),
            Self::Lambda(reference) => Target::Lambda(member(context, reference)),
            Self::Mention(name) => Target::Mention(text(context, name)),
            Self::Lookup(name) => Target::Lookup(text(context, name)),
        }
    }
}

impl Outline {
    pub fn sites(&self, method: usize) -> &[Site] {
        part(&self.0.sites, &self.0.methods[method][0])
    }

    pub fn target(&self, site: Site) -> Target<&str, MemberRef<'_>> {
        self.0.targets[site.target as usize].map(&*self.0, Tables::text, Tables::member)
    }

    pub fn target_count(&self) -> usize {
        self.0.targets.len()
    }
}

/// Whether a method of this name is taken to look a class up by name.
pub fn is_lookup(method: &str) -> bool {
    matches!(method, "forName" | "loadClass")
}

fn part<'t, T>(table: &'t [T], range: &Range<u32>) -> &'t [T] {
    &table[range.start as usize..range.end as usize]
}

impl Tables {
    fn text(&self, Text(index): Text) -> &str {
        &self.text[self.ends[index as usize - 1] as usize..self.ends[index as usize] as usize]
    }

    fn member(&self, Named(form, [class, name, descriptor]): Named) -> MemberRef<'_> {
        MemberRef { form, class: self.text(class), name: self.text(name), descriptor: self.text(descriptor) }
    }
}

/// The model can verify an outlined class, but not run it.
impl Code for Outline {
    fn questions(&self, method: usize) -> Vec<Question<'_>> {
        let text = |text| self.0.text(text);
        let question = |asked: &Asked| match *asked {
            Asked::Assignable(from, to) => Question::Assignable(text(from), text(to)),
            Asked::Protected(member, receiver) => {
                Question::Protected(self.0.member(member), receiver.map(text))
            }
            Asked::IllTyped(reason) => Question::IllTyped(text(reason)),
            Asked::Malformed(reason) => Question::Malformed(text(reason)),
        };
        part(&self.0.questions, &self.0.methods[method][1]).iter().map(question).collect()
    }

    fn instruction(&self, _: usize, pc: usize) -> (Op<'_>, usize) {
        (Op::Unsupported, pc)
    }

    fn handlers(&self, _: usize, _: usize) -> Vec<model::Handler<'_>> {
        Vec::new()
    }

    fn constant_value(&self, _: usize) -> Option<model::Constant<'_>> {
        None
    }

    fn references(&self) -> Vec<Reference<'_>> {
        Vec::new()
    }
}
