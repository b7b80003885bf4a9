//! Puts the classes into jars: each where its subtypes can see it, and copies elsewhere.

use smol_str::format_smolstr;

use super::Generator;
use crate::scenario::syntax::{Class, Member, Operation, Value};

impl Generator<'_> {
    pub(super) fn place_classes(&mut self) {
        self.withheld = self.dice.chance(self.theme.withheld).then(|| self.any_type());
        for index in 0..self.types.len() {
            if self.withheld != Some(index) {
                let jar = self.jar_of(self.types[index].level);
                self.place(index, jar, false);
            }
        }
        for loader in 0..self.syntax.loaders.len() {
            for index in 0..self.types.len() {
                let is_token = index < self.tokens && self.theme.token > 30;
                let odds = if is_token { self.theme.token * 5 / 6 } else { self.theme.copy };
                // A branch needs classes of its own more than the spine does.
                if self.dice.chance(if loader < self.spine { odds } else { odds.max(25) })
                    && self.withheld != Some(index)
                {
                    let jar = self.jar_of(loader);
                    self.place(index, jar, true);
                }
            }
        }
    }

    /// One of a loader's jars.
    pub(super) fn jar_of(&mut self, loader: usize) -> usize {
        let loader = &self.syntax.loaders[loader];
        let name = self.dice.among(loader.prepended.iter().chain(&loader.path));
        self.syntax.jars.iter().position(|jar| Some(&jar.name) == name).expect("every loader has a jar")
    }

    /// Adds a type to a jar, unless the jar has it. A copy prints differently and is more often skewed.
    pub(super) fn place(&mut self, index: usize, jar: usize, is_copy: bool) {
        let name = self.name(index);
        if self.syntax.jars[jar].classes.iter().any(|class| *class.entry() == name) {
            return;
        }
        let mut class = self.types[index].class.clone();
        if is_copy {
            mark(&mut class, &self.syntax.jars[jar].name);
        }
        let odds = self.theme.skew * if is_copy { 2 } else { 1 };
        // The classes that steps call are spared more often, since their faults would hide all others.
        let is_probed = self.probes.iter().any(|probe| probe.owner == index);
        for _ in 0..2 {
            if !self.dice.chance(if is_probed { odds / 3 } else { odds }) {
                break;
            }
            self.skew(&mut class, index);
        }
        self.syntax.jars[jar].classes.push(class);
    }
}

/// Adds the jar's name to what each body announces.
fn mark(class: &mut Class, jar: &str) {
    for body in class.members.iter_mut().flat_map(Member::bodies_mut) {
        if let Some(first) = body.first_mut()
            && let Operation::Print(Value::String(text)) = &mut first.operation
        {
            *text = format_smolstr!("{text} {jar}");
        }
    }
}
