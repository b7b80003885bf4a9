//! The model and the vm agree on dense hierarchies in which every type may declare one and the same method.
//!
//! HotSpot's dispatch tables show only where private, static, abstract and default namesakes meet, which
//! is rare among the generator's scenarios. Each loader has its own `p.T`, so the loads at the end reveal
//! the constraints that linking imposed.

use std::fmt::Write;

use fastrand::Rng;
use loaderspec::engine::Engine;
use loaderspec::engine::vm::Vm;
use loaderspec::model::Profile;
use loaderspec::scenario::Scenario;
use loaderspec::verdict::{Verdict, judge};
use rayon::prelude::*;

const LOADERS: usize = 3;
const IN_INTERFACES: [&str; 6] = ["", "", "abstract", "abstract", "static", "private"];
const IN_CLASSES: [&str; 7] = ["", "abstract", "static", "static", "private", "package", "protected"];

#[test]
fn the_vm_dispatches_and_constrains_as_the_model_does() {
    (0..1200).into_par_iter().for_each(|seed| {
        let text = Hierarchy::draw(seed);
        let plan = Scenario::parse("dense.scenario", text.as_str()).unwrap().compile().unwrap();
        for profile in ["hotspot-8", "hotspot-21", "jvms"].map(|name| Profile::named(name).unwrap()) {
            let verdict = judge(&plan, profile, &Vm::new(profile).run(&plan));
            assert_eq!(verdict, Verdict::Pass, "under {profile}:\n{text}");
        }
    });
}

/// A type's name, and the loader that defines it.
type Type = (String, usize);

struct Hierarchy {
    dice: Rng,
    jars: [String; LOADERS],
    interfaces: Vec<Type>,
    classes: Vec<Type>,
}

impl Hierarchy {
    fn draw(seed: u64) -> String {
        let mut hierarchy = Self {
            dice: Rng::with_seed(seed),
            jars: Default::default(),
            interfaces: vec![],
            classes: vec![],
        };
        (0..hierarchy.dice.usize(1..5)).for_each(|_| hierarchy.add_type(true));
        (0..hierarchy.dice.usize(1..5)).for_each(|_| hierarchy.add_type(false));
        let steps: Vec<_> = (0..hierarchy.dice.usize(1..4)).map(|index| hierarchy.add_call(index)).collect();
        let mut loads: Vec<_> = (0..LOADERS).map(|loader| format!("load p.T in l{loader}\n")).collect();
        hierarchy.dice.shuffle(&mut loads);

        let mut text = String::new();
        for (loader, classes) in hierarchy.jars.iter().enumerate() {
            let parent = loader.checked_sub(1).map_or("platform".into(), |parent| format!("l{parent}"));
            _ = writeln!(text, "jar j{loader} {{\n  class p.T {{}}\n{classes}}}");
            _ = writeln!(text, "loader l{loader} {{ parent {parent}; order child-first; path j{loader} }}");
        }
        text + &steps.concat() + &loads.concat()
    }

    fn add_type(&mut self, is_interface: bool) {
        let name = format!(
            "{}.T{}",
            ["p", "p", "q"][self.dice.usize(..3)],
            self.interfaces.len() + self.classes.len()
        );
        let count = self.dice.usize(..3);
        let interfaces = self.dice.choose_multiple(self.interfaces.iter().cloned(), count);
        let superclass = self.classes.last().cloned();
        let lowest = interfaces.iter().chain(&superclass).map(|supertype| supertype.1).max().unwrap_or(0);
        let loader = lowest.max(self.dice.usize(..LOADERS) * usize::from(self.dice.bool()));

        let (kind, joins, modifiers) = if is_interface {
            ("interface", "extends", &IN_INTERFACES[..])
        } else {
            ("class", "implements", &IN_CLASSES[..])
        };
        let mut header = format!("{kind} {name}");
        superclass.iter().for_each(|superclass| _ = write!(header, " extends {}", superclass.0));
        for (index, (interface, _)) in interfaces.iter().enumerate() {
            _ = write!(header, " {} {interface}", if index == 0 { joins } else { "," });
        }
        let method = match modifiers.get(self.dice.usize(..modifiers.len() * 5 / 3)) {
            Some(&"abstract") => "abstract void m(p.T t);".into(),
            Some(modifier) => format!("{modifier} void m(p.T t) {{ print \"{name}\"; }}"),
            None => String::new(),
        };
        let other = match superclass {
            Some(_) => "void up() { p.T t = null; super.m(t); }",
            None if self.dice.u8(..3) == 0 => "void up() {}",
            None => "",
        };
        _ = writeln!(self.jars[loader], "  {header} {{ {method} {other} }}");
        if is_interface { &mut self.interfaces } else { &mut self.classes }.push((name, loader));
    }

    fn add_call(&mut self, index: usize) -> String {
        let (class, lowest) =
            self.classes[self.dice.usize(self.classes.len().saturating_sub(2)..self.classes.len())].clone();
        let types: Vec<_> = self.interfaces.iter().chain(&self.classes).collect();
        let (named, other) = types[self.dice.usize(..types.len())];
        let loader = self.dice.usize(lowest.max(*other)..LOADERS);
        let call = if self.dice.u8(..5) == 0 { "o.up();".into() } else { format!("{named} x = o; x.m(t);") };
        let body = format!("p.T t = null; {class} o = new {class}(); {call}");
        _ = writeln!(self.jars[loader], "  class p.Main{index} {{ static void run() {{ {body} }} }}");
        format!("call p.Main{index}.run() in l{loader}\n")
    }
}
