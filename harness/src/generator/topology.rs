//! Draws the loaders: a chain with branches, which `lookup` lines turn into a graph with cycles.

use loaderspec_model::{Answer, Name, Pattern};
use smol_str::format_smolstr;

use super::Generator;
use crate::scenario::syntax::{Jar, Loader, Lookup, Order, Word};

const NAMES: [&str; 8] = ["one", "two", "three", "four", "five", "six", "seven", "eight"];
const THROWN: [&str; 6] = [
    "java/lang/IllegalStateException",
    "java/lang/ClassNotFoundException",
    "java/lang/NoClassDefFoundError",
    "java/lang/LinkageError",
    "java/lang/AssertionError",
    "java/io/IOException",
];

pub(super) fn is_built_in(loader: &Loader) -> bool {
    matches!(&*loader.name, "bootstrap" | "platform" | "app")
}

impl Generator<'_> {
    pub(super) fn draw_loaders(&mut self, built_in: bool, only_java_8: bool) {
        let count = (self.spine + self.dice.within(&self.theme.branches)).min(NAMES.len());
        let mut names = NAMES[..count].to_vec();
        let mut chain: &[&str] = &[];
        if built_in {
            let chains: [&[&str]; 6] = [
                &["app"],
                &["app"],
                &["bootstrap"],
                &["bootstrap", "app"],
                &["platform"],
                &["platform", "app"],
            ];
            chain = *self.dice.pick(&chains[..if only_java_8 { 6 } else { 4 }]);
            chain = &chain[..chain.len().min(self.spine)];
            names[..chain.len()].copy_from_slice(chain);
        }
        for (index, &name) in names.iter().enumerate() {
            let mut loader = Loader { name: name.into(), ..Loader::default() };
            if index < chain.len() {
                self.draw_built_in_path(&mut loader, only_java_8);
            } else {
                self.draw_declared(&mut loader, index, &names);
            }
            self.syntax.loaders.push(loader);
        }
        if let Some(first) = self.syntax.loaders.get_mut(chain.len()).filter(|_| built_in) {
            first.system = first.parent.as_deref() == Some("app") && self.dice.chance(60);
        }
    }

    pub(super) fn add_jar(&mut self) -> Word {
        let name = Word::from(format_smolstr!("j{}", self.syntax.jars.len() + 1));
        self.syntax.jars.push(Jar { name: name.clone(), ..Jar::default() });
        name
    }

    fn draw_built_in_path(&mut self, loader: &mut Loader, only_java_8: bool) {
        for _ in 0..=usize::from(self.dice.chance(60)) {
            let is_prepended = only_java_8 && loader.name.text == "bootstrap" && self.dice.chance(50);
            let jar = self.add_jar();
            if is_prepended { &mut loader.prepended } else { &mut loader.path }.push(jar);
            self.syntax.jars.last_mut().expect("one was just added").sealed = self.dice.chance(35);
        }
    }

    fn draw_declared(&mut self, loader: &mut Loader, index: usize, names: &[&str]) {
        let twin = (index >= self.spine && self.dice.chance(65))
            .then(|| if self.dice.chance(55) { self.spine - 1 } else { self.dice.below(self.spine) });
        // A twin has the jars and the parent of a loader of the spine, as a redeployed plugin has.
        let parent = match twin {
            Some(twin) => twin.checked_sub(1),
            None if index < self.spine => index.checked_sub(1),
            None => Some(self.dice.below(index)),
        };
        loader.parent = match parent {
            Some(parent) => Some(names[parent].into()),
            None => {
                self.dice.weighted(&[(8, None), (1, Some("bootstrap")), (1, Some("app"))]).map(Word::from)
            }
        };
        loader.path = twin.map(|twin| self.syntax.loaders[twin].path.clone()).unwrap_or_default();
        if loader.path.is_empty() || self.dice.chance(15) {
            loader.path.insert(0, self.add_jar());
        }
        if self.dice.chance(self.theme.copy / 2) {
            loader.path.push(self.add_jar());
        }
        if self.dice.chance(self.theme.graph) {
            loader.lookups = self.draw_lookups(loader.parent.clone(), names);
        } else if parent.is_some() {
            let child_first = if self.theme.token > 50 { 24 } else { 7 };
            loader.order = self.dice.weighted(&[
                (5, None),
                (1, Some(Order::ParentFirst)),
                (child_first, Some(Order::ChildFirst)),
            ]);
        }
        loader.uncached = self.dice.chance(self.theme.misbehaves / 2);
        if self.dice.chance(self.theme.misbehaves) {
            loader.answers.push((self.any_name().into(), self.draw_answer()));
        }
    }

    pub(super) fn any_name(&mut self) -> Name {
        let index = self.any_type();
        self.name(index)
    }

    fn draw_answer(&mut self) -> Answer {
        match self.dice.below(4) {
            0 => Answer::Null,
            1 => Answer::Other(self.any_name()),
            _ => Answer::Throw((*self.dice.pick(&THROWN)).into()),
        }
    }

    fn draw_lookups(&mut self, parent: Option<Word>, names: &[&str]) -> Vec<Lookup> {
        let mut lookups = vec![Lookup::default()];
        lookups.extend(
            parent
                .filter(|_| !self.dice.chance(5))
                .map(|from| Lookup { from: Some(from), ..Lookup::default() }),
        );
        if let Some(first) = lookups.first_mut().filter(|_| self.dice.chance(15)) {
            first.except.push(self.draw_pattern());
        }
        for _ in 0..self.dice.within(&(1..=2)) {
            let mut peer = Lookup { from: Some((*self.dice.pick(names)).into()), ..Lookup::default() };
            peer.only.extend(self.dice.chance(50).then(|| self.draw_pattern()));
            peer.except.extend(self.dice.chance(20).then(|| self.draw_pattern()));
            lookups.push(peer);
        }
        self.dice.shuffle(&mut lookups);
        lookups
    }

    fn draw_pattern(&mut self) -> Pattern {
        let class = if self.dice.chance(self.theme.token) { self.name(0) } else { self.any_name() };
        let package = class.rsplit_once('/').map_or("", |(package, _)| package);
        match self.dice.below(5) {
            0..3 => Pattern::Class(class.clone()),
            3 => Pattern::Package(package.into()),
            _ => Pattern::Tree(package.into()),
        }
    }
}
