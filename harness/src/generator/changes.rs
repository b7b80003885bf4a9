//! Draws the steps that change the world between two rounds: definitions, swaps, drops and collections.

use super::Generator;
use super::script::Script;
use super::topology::is_built_in;
use crate::scenario::syntax::{Action, Class};

impl Generator<'_> {
    /// Makes a class available where it belongs, by a direct definition or in a new version of the jar.
    pub(super) fn supply(&mut self, script: &mut Script, index: usize) {
        let (level, new) = (self.types[index].level, self.add_jar());
        let (old, place) = (self.jar_of(level), self.syntax.jars.len() - 1);
        self.place(index, place, true);
        if !is_built_in(&self.syntax.loaders[level]) && self.dice.chance(50) {
            let entry = self.name(index).into();
            return self.push(Action::Define {
                entry,
                name: None,
                jar: new,
                loader: self.loader_name(level),
            });
        }
        for other in 0..self.types.len() {
            let name = self.name(other);
            if self.syntax.jars[old].classes.iter().any(|class| *class.entry() == name)
                && !self.dice.chance(5)
            {
                self.place(other, place, true);
            }
        }
        script.replaced.push(old);
        self.push(Action::Replace(self.syntax.jars[old].name.clone(), new));
    }

    /// Defines any class in any loader, at times under a name that it cannot have.
    pub(super) fn define_anything(&mut self, script: &Script) {
        let Some(loader) = self.declared_loader(script) else { return };
        let intact = self.syntax.jars.iter().enumerate().filter(|(jar, _)| !script.replaced.contains(jar));
        let entries = intact
            .flat_map(|(_, jar)| jar.classes.iter().map(|class| (jar.name.clone(), class.entry().clone())));
        let Some((mut jar, mut entry)) = self.dice.among(entries) else { return };
        let mut name = self.dice.chance(15).then(|| self.any_name());
        match self.dice.below(12) {
            0..10 => {}
            10 => name = Some("java/util/Extra".into()),
            _ => {
                (jar, entry) = (self.add_jar(), "java/lang/Extra".into());
                let classes = &mut self.syntax.jars.last_mut().expect("one was just added").classes;
                classes.push(Class { name: entry.clone().into(), ..Class::default() });
            }
        }
        self.push(Action::Define { entry: entry.into(), name, jar, loader: self.loader_name(loader) });
    }

    pub(super) fn collect(&mut self, script: &mut Script) {
        for (place, loader) in script.live.clone().into_iter().enumerate().rev() {
            let declaration = &self.syntax.loaders[loader];
            if !is_built_in(declaration)
                && !declaration.system
                && self.dice.chance(if place == 0 { 15 } else { 55 })
            {
                script.live.remove(place);
                self.push(Action::Drop(self.loader_name(loader)));
            }
        }
        for place in (0..script.variables.len()).rev() {
            if self.dice.chance(55) {
                self.push(Action::Drop(script.variables.remove(place).into()));
            }
        }
        self.push(Action::Gc);
        for loader in (0..self.syntax.loaders.len()).filter(|loader| !script.live.contains(loader)) {
            let jar = self.jar_of(loader);
            for _ in 0..2 {
                if let Some(class) = self.dice.among(self.syntax.jars[jar].classes.iter()) {
                    self.push(Action::Unloaded(class.entry().clone(), self.loader_name(loader)));
                }
            }
        }
    }
}
