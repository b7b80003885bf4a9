//! When initialisers run.

use std::collections::HashSet;

use loaderspec::engine::model::observe;
use loaderspec::model::{Fact, JavaName, Provenance};

use super::*;

#[test]
fn an_initializer_runs_at_most_once() {
    // Each class counts the runs of its initialiser in a field of its own.
    let invariant = Invariant(Scope::FULL, |mut syntax, engine| {
        for class in syntax.jars.iter_mut().flat_map(|jar| &mut jar.classes) {
            let field = format!("{}.runs", JavaName(&class.name));
            let counter = format!(
                "static int runs; static {{ {field} += 1; int n = {field}; print \"run\"; print n; }}"
            );
            let counter =
                parse(&format!("jar j {{ class C {{ {counter} }} }}")).jars.remove(0).classes.remove(0);
            class.members.splice(0..0, counter.members);
        }
        for outcome in engine.run(&compile(&syntax)).outcomes {
            prop_assert!(outcome.prints.array_windows().all(|[first, count]| first != "run" || count == "1"));
        }
        Ok(())
    });
    invariant.holds(Profile::DEFAULT).fails_without(Rule::InitializationOnce);
}

#[test]
fn an_initializer_runs_after_its_superclass_is_marked_as_being_initialized() {
    let invariant = Invariant(Scope::FULL, |syntax, engine| {
        let (mut marked, mut is_in_order) = (HashSet::new(), true);
        observe(&compile(&syntax), engine.profile(), true, |jvm| {
            for inference in &jvm.derivation.inferences {
                match inference.fact {
                    Fact::Initializing(class) => _ = marked.insert(class),
                    Fact::Called(method) if method.name == "<clinit>" => {
                        let superclass = jvm[method.class].superclass.unwrap();
                        is_in_order &= marked.contains(&superclass)
                            || jvm[superclass].file.provenance != Provenance::Jar;
                    }
                    _ => {}
                }
            }
        });
        prop_assert!(is_in_order);
        Ok(())
    });
    invariant.holds_in_the_model(Profile::DEFAULT).fails_without(Rule::InitializationSuperclass);
}
