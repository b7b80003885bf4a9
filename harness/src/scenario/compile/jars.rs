//! The jars of a scenario, written or real.

use loaderspec_model::{JarId, JavaName};
use rustc_hash::FxHashMap;

use super::class::{self, Kinds};
use crate::plan::Jar;
use crate::scenario::error::{Mistake, Result};
use crate::scenario::files::Files;
use crate::scenario::syntax::{self, Word};

pub(super) struct Jars<'a> {
    pub list: Vec<Jar>,
    ids: FxHashMap<&'a str, JarId>,
    files: &'a dyn Files,
}

impl<'a> Jars<'a> {
    /// Writes the classes of the declared jars.
    pub fn write(declared: &'a [syntax::Jar], files: &'a dyn Files) -> Result<Self> {
        let mut jars = Self { list: Vec::with_capacity(declared.len()), ids: FxHashMap::default(), files };
        let mut kinds = Kinds::of(declared);
        for jar in declared {
            if jars.ids.insert(&jar.name, JarId(jars.list.len())).is_some() {
                return Err(Mistake::new(jar.name.span, format!("the jar `{}` is declared twice", jar.name)));
            }
            let mut sorted: Vec<_> = jar.classes.iter().collect();
            sorted.sort_by_key(|class| class.entry());
            if let Some([_, second]) = sorted.array_windows().find(|[a, b]| a.entry() == b.entry()) {
                let cause = format!("the jar already has a class `{}`", JavaName(second.entry()));
                return Err(Mistake::new(second.name.span, cause).help("put the other copy in another jar"));
            }
            kinds.enter(jar);
            let classes =
                sorted.into_iter().map(|class| Ok((class.entry().clone(), class::write(class, &kinds)?)));
            let classes = classes.collect::<Result<_>>()?;
            jars.list.push(Jar { name: jar.name.text.clone(), sealed: jar.sealed, classes });
        }
        Ok(jars)
    }

    /// The declared jar of this name, or else the real jar or class folder, which is read once.
    pub fn id(&mut self, name: &'a Word) -> Result<JarId> {
        if let Some(&id) = self.ids.get(&**name) {
            return Ok(id);
        }
        let jar =
            self.files.jar(name).map_err(|error| Mistake::new(name.span, format!("cannot read {error}")))?;
        let jar = jar.ok_or_else(|| {
            Mistake::unknown("jar", name, self.ids.keys()).help(if name.contains('*') {
                "a scenario has no wildcards, so name each jar"
            } else {
                "the file declares no such jar, and no such file or folder lies beside it"
            })
        })?;
        let id = JarId(self.list.len());
        self.list.push(jar);
        self.ids.insert(name, id);
        Ok(id)
    }
}
