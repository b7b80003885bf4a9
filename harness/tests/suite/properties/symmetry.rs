//! Changes to a scenario that must change no outcome.

use itertools::Itertools;
use loaderspec::scenario::syntax::Verb;

use super::*;

/// Replaces whole words outside strings, each by the second of its pair.
fn rename(text: &str, pairs: &[(&str, &str)]) -> String {
    let renamed = |code: &str| -> String {
        let words = code.chars().chunk_by(char::is_ascii_alphanumeric);
        let words = words.into_iter().map(|(_, word)| word.collect::<String>());
        words
            .map(|word| pairs.iter().find(|pair| pair.0 == word).map_or(word, |pair| pair.1.to_owned()))
            .collect()
    };
    text.split('"')
        .enumerate()
        .map(|(index, part)| if index % 2 == 0 { renamed(part) } else { part.to_owned() })
        .join("\"")
}

fn survives(syntax: Syntax, engine: &dyn Engine, pairs: &[(&str, &str)]) -> TestCaseResult {
    let outcomes = |syntax: &Syntax| engine.run(&compile(syntax)).outcomes.iter().join("\n");
    prop_assert_eq!(rename(&outcomes(&syntax), pairs), outcomes(&parse(&rename(&syntax.to_string(), pairs))));
    Ok(())
}

#[test]
fn a_renaming_that_preserves_packages_changes_no_outcome() {
    let invariant = Invariant(Scope::FULL, |syntax, engine| {
        // The new names sort the other way round.
        let packages = [("p", "zêta.javax"), ("q", "a")];
        let classes =
            [("A", "Я"), ("B", "Y$1"), ("C", "B"), ("I", "X"), ("J", "I"), ("T", "Aa"), ("Main1", "int_")];
        let others = [("m", "zz"), ("f", "n"), ("one", "two"), ("two", "one"), ("j1", "z"), ("x", "load")];
        survives(syntax, engine, &[&packages[..], &classes, &others].concat())
    });
    invariant.holds(Profile::DEFAULT);

    // No rule is behind it, but it does depend on its premises.
    Invariant(PLAIN, |syntax, engine| survives(syntax, engine, &[("q", "p")])).fails(Profile::DEFAULT);
    Invariant(PLAIN, |syntax, engine| survives(syntax, engine, &[("q", "java.q")])).fails(Profile::DEFAULT);
}

#[test]
fn an_unrelated_loader_changes_no_outcome() {
    // The newcomer has the same jars, and initialises all their classes before the first step.
    let invariant = Invariant(DECLARED, |syntax, engine| {
        let mut syntax = supported(syntax, engine).syntax;
        let alone = engine.run(&compile(&syntax)).outcomes;
        let path = syntax.jars.iter().map(|jar| jar.name.clone()).collect();
        syntax.loaders.insert(0, Loader { name: "unrelated".into(), path, ..Loader::default() });
        let steps =
            class_names(&syntax).into_iter().map(|name| Action::Ask(Verb::Init, name, "unrelated".into()));
        let count = steps.len();
        insert_steps(&mut syntax, 0, steps.collect());
        let together = engine.run(&compile(&syntax)).outcomes;
        prop_assume!(together.len() >= count);
        prop_assert_eq!(&together[count..], alone);
        Ok(())
    });
    invariant.holds(Profile::DEFAULT).fails_without(Rule::UniquenessIdentity);
}
