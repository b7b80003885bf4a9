//! Makes the outline of a class.

use std::mem::{Discriminant, discriminant};
use std::ops::Range;
use std::sync::Arc;

use loaderspec_classfile::instruction::Invoke;
use loaderspec_classfile::{self as classfile, Constant, Instruction, descriptor};
use loaderspec_model::{Code, Form, MemberRef, Op, Question, Reference};
use rustc_hash::FxHashMap;

use super::{Asked, Named, Outline, Site, Tables, Target, Text, is_lookup, part};
use crate::check::input::control::{self, Step};
use crate::lowering;

impl Outline {
    /// Outlines a class, given the lowering of its code.
    pub fn new(class: &classfile::ClassFile, code: &dyn Code) -> Self {
        let mut builder = Builder::new(class);
        let mut steps = Vec::new();
        for (index, method) in class.methods.iter().enumerate() {
            let starts = builder.lengths();
            if let Some(body) = &method.code {
                code.questions(index).into_iter().for_each(|question| builder.add_question(question));
                control::analyse(body, &class.pool, &mut steps);
                builder.add_sites(&steps);
            }
            let ends = builder.lengths();
            builder.tables.methods.push([starts[0]..ends[0], starts[1]..ends[1]]);
        }
        // A copy has no spare capacity, which shrinking in place does not promise.
        Self(Arc::new(builder.tables.clone()))
    }
}

struct Builder<'c> {
    class: &'c classfile::ClassFile,
    tables: Tables,
    /// The texts that have been copied, by their address, which is cheaper to hash than they are.
    texts: FxHashMap<*const str, Text>,
    names: FxHashMap<&'c str, &'c str>,
    /// The targets of each instruction that has been seen, by its opcode and pool index.
    targets: FxHashMap<Key, Range<u32>>,
}

impl<'c> Builder<'c> {
    fn new(class: &'c classfile::ClassFile) -> Self {
        let size = class.pool.count();
        let mut ends = Vec::with_capacity(size);
        ends.push(0);
        Self {
            class,
            tables: Tables {
                text: String::with_capacity(16 * size),
                ends,
                targets: Vec::with_capacity(size / 2),
                sites: Vec::with_capacity(size),
                questions: Vec::new(),
                methods: Vec::with_capacity(class.methods.len()),
            },
            names: FxHashMap::default(),
            texts: FxHashMap::with_capacity_and_hasher(size / 2, Default::default()),
            targets: FxHashMap::with_capacity_and_hasher(size / 2, Default::default()),
        }
    }

    fn lengths(&self) -> [u32; 2] {
        [self.tables.sites.len() as u32, self.tables.questions.len() as u32]
    }

    fn add_question(&mut self, question: Question<'c>) {
        let asked = match question {
            Question::Assignable(from, to) => Asked::Assignable(self.name(from), self.name(to)),
            Question::Protected(member, receiver) => {
                Asked::Protected(self.member(member), receiver.map(|receiver| self.name(receiver)))
            }
            Question::IllTyped(reason) => Asked::IllTyped(self.text(reason)),
            Question::Malformed(reason) => Asked::Malformed(self.text(reason)),
        };
        self.tables.questions.push(asked);
    }

    fn add_sites(&mut self, steps: &[Step]) {
        // A lookup by name throws if the class is absent, so what follows it is conditional.
        let mut after_lookup = false;
        for (index, step) in steps.iter().enumerate() {
            let Some(key) = key(step.instruction) else { continue };
            let (conditions, catches) = (step.conditions.max(after_lookup.into()), step.catches);
            let mut targets = match self.targets.get(&key) {
                Some(known) => known.clone(),
                None => {
                    let start = self.tables.targets.len() as u32;
                    self.add_targets(step.instruction);
                    self.targets.entry(key).or_insert(start..self.tables.targets.len() as u32).clone()
                }
            };
            if let Some(&Target::Mention(name)) = part(&self.tables.targets, &targets).first()
                && self.is_looked_up(&steps[index..])
            {
                after_lookup = true;
                self.tables.targets.push(Target::Lookup(name));
                targets = self.tables.targets.len() as u32 - 1..self.tables.targets.len() as u32;
            }
            self.tables.sites.extend(targets.map(|target| Site { target, pc: step.pc, conditions, catches }));
        }
    }

    /// Whether a lookup by name follows closely enough for the first step to be its argument.
    fn is_looked_up(&self, steps: &[Step]) -> bool {
        steps.iter().take(5).any(|step| {
            let Instruction::Invoke(_, index) = step.instruction else { return false };
            self.class.pool.member(index).is_some_and(|method| is_lookup(method.name))
        })
    }

    fn add_targets(&mut self, instruction: Instruction) {
        let pool = &self.class.pool;
        let target = match (instruction, lowering::op(pool, instruction)) {
            (Instruction::Ldc(index) | Instruction::Ldc2(index) | Instruction::InvokeDynamic(index), _) => {
                return self.add_constant(index);
            }
            (Instruction::MultiANewArray(index, _), _) => {
                pool.class(index).map(|name| Target::Class(&**name))
            }
            (_, Op::New(name)) => Some(Target::New(name)),
            (_, Op::CheckCast(name)) => Some(Target::Cast(name)),
            (_, Op::InstanceOf(name)) => Some(Target::Class(name)),
            (_, Op::NewArray(name)) => Some(Target::Array(name)),
            (_, Op::Use(by, reference)) => Some(Target::Use(by, reference)),
            _ => None,
        };
        self.add_target(target);
    }

    fn add_constant(&mut self, index: u16) {
        match self.class.pool.get(index) {
            Some(Constant::String(text)) => {
                self.add_target(class_name_in(text.text()).map(Target::Mention));
            }
            Some(Constant::Dynamic(site) | Constant::InvokeDynamic(site)) => self.add_dynamic(site),
            _ => self.add_reference(index),
        }
    }

    /// Linking a call site resolves its type, its bootstrap method and that method's arguments (JVMS §5.4.3.6).
    fn add_dynamic(&mut self, site: classfile::DynamicRef<'c>) {
        let (pool, bootstrap) =
            (&self.class.pool, &self.class.bootstrap_methods[usize::from(site.bootstrap)]);
        self.add_target(Some(Target::MethodType(site.descriptor)));
        [bootstrap.handle].iter().chain(&bootstrap.arguments).for_each(|&index| self.add_reference(index));

        let makes_lambda = matches!(lowering::reference(pool, bootstrap.handle),
            Some(Reference::MethodHandle(_, method)) if method.class == "java/lang/invoke/LambdaMetafactory");
        let Some(class) =
            descriptor::class_name(descriptor::result(site.descriptor)).filter(|_| makes_lambda)
        else {
            return;
        };
        // The first argument is the method's type, and any after the third are those of its bridges.
        for &index in bootstrap.arguments.iter().take(1).chain(bootstrap.arguments.iter().skip(3)) {
            if let Some(Constant::MethodType(descriptor)) = pool.get(index) {
                let method = MemberRef { form: Form::InterfaceMethod, class, name: site.name, descriptor };
                self.add_target(Some(Target::Lambda(method)));
            }
        }
    }

    fn add_reference(&mut self, index: u16) {
        self.add_target(match lowering::reference(&self.class.pool, index) {
            Some(Reference::Class(name)) => Some(Target::Literal(name)),
            Some(Reference::MethodType(descriptor)) => Some(Target::MethodType(descriptor)),
            Some(Reference::MethodHandle(by, reference)) => Some(Target::Handle(by, reference)),
            Some(Reference::Member(_)) | None => None,
        });
    }

    fn add_target(&mut self, target: Option<Target<&'c str, MemberRef<'c>>>) {
        let target = target.map(|target| target.map(&mut *self, Self::text, Self::member));
        self.tables.targets.extend(target);
    }

    fn member(&mut self, member: MemberRef<'c>) -> Named {
        Named(member.form, [member.class, member.name, member.descriptor].map(|part| self.text(part)))
    }

    /// The text of a name in a question, which has an address of its own each time.
    fn name(&mut self, name: &'c str) -> Text {
        let first = *self.names.entry(name).or_insert(name);
        self.text(first)
    }

    fn text(&mut self, text: &'c str) -> Text {
        *self.texts.entry(text).or_insert_with(|| {
            self.tables.text.push_str(text);
            self.tables.ends.push(self.tables.text.len() as u32);
            Text(self.tables.ends.len() as u32 - 1)
        })
    }
}

/// What tells apart the instructions that have a pool index.
type Key = (Discriminant<Instruction>, Option<Invoke>, u16);

fn key(instruction: Instruction) -> Option<Key> {
    let how = if let Instruction::Invoke(how, _) = instruction { Some(how) } else { None };
    Some((discriminant(&instruction), how, instruction.pool_index()?))
}

/// The name in a string like `p.q.Name` or `p/q/Name.class`.
fn class_name_in(text: &str) -> Option<&str> {
    let resource = text.strip_suffix(".class").map(|name| (name.trim_start_matches('/'), '/'));
    let (name, separator) = resource.unwrap_or((text, '.'));
    let (package, simple) = name.rsplit_once(separator)?;
    let is_name = !package.is_empty()
        && simple.starts_with(|first: char| first.is_alphabetic() && !first.is_lowercase())
        && name.chars().all(|c| c.is_alphanumeric() || c == separator || matches!(c, '$' | '_'));
    is_name.then_some(name)
}
