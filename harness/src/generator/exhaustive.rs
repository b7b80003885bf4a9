//! Every scenario within a small scope, up to renaming the loaders.
//!
//! There are three classes: `p.Token`, `p.Host`, whose method returns a new token, and `p.Client`, which calls
//! that method. Each loader has any subset of them, and asks its own path and any of the other loaders in any
//! order, which takes in all trees, graphs and cycles. Each step asks any loader to `load` the token, to
//! `loadClass` it, or to `call` the client. At the end every loader's record for the token is inspected.

use itertools::Itertools;
use smol_str::format_smolstr;

use crate::scenario::Scenario;
use crate::scenario::syntax::{Action, Class, Jar, Loader, Lookup, Syntax, Verb, Word};

const CLASSES: &str = "jar all {
  class p.Token {}
  class p.Host { static p.Token make() { p.Token t = new p.Token(); return t; } }
  class p.Client { static Object run() { p.Token t = p.Host.make(); return t; } }
}";
const SUBSETS: usize = 1 << 3;
const OPERATIONS: usize = 3;

/// The scenarios with a given number of loaders and steps, each at an index.
pub struct Space {
    loaders: usize,
    steps: usize,
    classes: Vec<Class>,
    /// For each loader, its possible lists of sources. It stands for its own path there.
    sources: Vec<Vec<Vec<usize>>>,
    size: u64,
}

/// One scenario in numbers: each loader's sources and classes, and each step's operation and loader.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Point {
    loaders: Vec<(Vec<usize>, usize)>,
    steps: Vec<(usize, usize)>,
}

impl Space {
    /// The most loaders for which the space can be set up.
    pub const MOST_LOADERS: usize = 4;

    /// The space, unless it has no loader or is too large to be numbered.
    pub fn new(loaders: usize, steps: usize) -> Option<Self> {
        if !(1..=Self::MOST_LOADERS).contains(&loaders) {
            return None;
        }
        let orders = || (1..=loaders).flat_map(|length| (0..loaders).permutations(length));
        let sources: Vec<Vec<_>> =
            (0..loaders).map(|own| orders().filter(|order| order.contains(&own)).collect()).collect();
        let worlds = ((sources[0].len() * SUBSETS) as u64).pow(loaders as u32);
        let size =
            ((OPERATIONS * loaders) as u64).checked_pow(steps.try_into().ok()?)?.checked_mul(worlds)?;
        let classes =
            Scenario::parse("", CLASSES).expect("the text is valid").syntax().jars[0].classes.clone();
        Some(Self { loaders, steps, classes, sources, size })
    }

    /// One more than the last index.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// The scenario at an index, unless another index has the same one under other names.
    pub fn get(&self, mut index: u64) -> Option<Syntax> {
        let mut digit = |base: usize| {
            let digit = index % base as u64;
            index /= base as u64;
            digit as usize
        };
        let steps = (0..self.steps).map(|_| (digit(OPERATIONS), digit(self.loaders))).collect();
        let loaders =
            self.sources.iter().map(|lists| (lists[digit(lists.len())].clone(), digit(SUBSETS))).collect();
        let point = Point { loaders, steps };
        let is_first =
            (0..self.loaders).permutations(self.loaders).all(|renaming| point <= point.renamed(&renaming));
        is_first.then(|| self.syntax(&point))
    }

    fn syntax(&self, point: &Point) -> Syntax {
        let loader_name = |loader: usize| Word::from(format_smolstr!("l{}", loader + 1));
        let mut syntax =
            Syntax { title: Some("Generated: one of every small scenario.".into()), ..Syntax::default() };
        for (own, (sources, subset)) in point.loaders.iter().enumerate() {
            let jar = Word::from(format_smolstr!("j{}", own + 1));
            let classes = self.classes.iter().enumerate().filter(|(bit, _)| subset & (1 << bit) != 0);
            let classes = classes.map(|(_, class)| class.clone()).collect();
            syntax.jars.push(Jar { name: jar.clone(), sealed: false, classes });
            let lookup = |&from: &usize| Lookup {
                from: (from != own).then(|| loader_name(from)),
                ..Lookup::default()
            };
            let lookups = sources.iter().map(lookup).collect();
            syntax.loaders.push(Loader {
                name: loader_name(own),
                path: vec![jar],
                lookups,
                ..Loader::default()
            });
        }
        let on_token = |verb, loader| Action::Ask(verb, "p/Token".into(), loader_name(loader));
        let steps = point.steps.iter().map(|&(operation, loader)| match operation {
            0 => on_token(Verb::Load, loader),
            1 => on_token(Verb::LoadClass, loader),
            _ => Action::Call {
                class: "p/Client".into(),
                method: "run".into(),
                arguments: Vec::new(),
                loader: loader_name(loader),
            },
        });
        let inspections = (0..self.loaders)
            .flat_map(|loader| [Verb::Loaded, Verb::Requests].map(|verb| on_token(verb, loader)));
        syntax.steps = steps.chain(inspections).map(Into::into).collect();
        syntax
    }
}

impl Point {
    /// The same scenario with each loader `l` called `renaming[l]`.
    fn renamed(&self, renaming: &[usize]) -> Self {
        let mut loaders = self.loaders.clone();
        for (old, (sources, subset)) in self.loaders.iter().enumerate() {
            loaders[renaming[old]] = (sources.iter().map(|&source| renaming[source]).collect(), *subset);
        }
        Self {
            loaders,
            steps: self.steps.iter().map(|&(operation, loader)| (operation, renaming[loader])).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_scenario_comes_once_whatever_its_loaders_are_called() {
        // A step names one of the two loaders, so no scenario is its own mirror image.
        let space = Space::new(2, 1).unwrap();
        assert_eq!(space.size(), (3 * 8) * (3 * 8) * (3 * 2));
        let texts = (0..space.size()).filter_map(|index| space.get(index)).map(|syntax| syntax.to_string());
        assert_eq!(texts.counts().into_values().counts(), [(1, space.size() as usize / 2)].into());
    }
}
