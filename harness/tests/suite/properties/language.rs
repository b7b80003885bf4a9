//! The parser, the printer and the class writer agree with each other, and bad text never crashes them.

use loaderspec::fuzz::write_expectations;
use loaderspec::scenario::Deployment;
use proptest::sample::Index;

use super::*;
use crate::scenario::EVERYTHING;

#[test]
fn what_is_printed_parses_to_the_same_scenario() {
    for_all(Scope { only_java_8: true, built_in: 200, ..Scope::FULL }, |mut syntax| {
        write_expectations(&mut syntax, named("hotspot-8"), Some(Rule::DelegationOrder));
        prop_assert_eq!(parse(&syntax.to_string()), syntax);
        Ok(())
    });
}

#[test]
fn a_written_class_reads_back_as_it_was_declared() {
    for_all(Scope::FULL, |syntax| {
        for (declared, jar) in syntax.jars.iter().zip(compile(&syntax).jars) {
            for class in declared.classes.iter().filter(|class| class.version.is_none()) {
                let read = jar.find(class.entry()).unwrap().parse();
                prop_assert_eq!(read.is_err(), class.damage.is_some(), "{:?}", read);
                let Ok(read) = read else { continue };
                prop_assert_eq!(
                    (&read.name, read.flags.is_interface()),
                    (&class.name.text, class.is_interface)
                );
                prop_assert_eq!(&read.interfaces, &class.interfaces);
                let names = read
                    .fields
                    .iter()
                    .map(|field| &*field.name)
                    .chain(read.methods.iter().map(|method| &*method.name));
                let mut written: Vec<_> = names.filter(|name| !name.starts_with('<')).collect();
                let mut members: Vec<_> = class.members.iter().filter_map(|member| member.name()).collect();
                written.sort_unstable();
                members.sort_unstable();
                prop_assert_eq!(written, members);
            }
        }
        Ok(())
    });
}

/// `PROPTEST_CASES` and `PROPTEST_RNG_SEED` turn this into a long run.
#[test]
fn damaged_text_gets_an_error_or_a_plan() {
    const DEPLOYMENT: &str = "loader app { path lib/* \"a b.jar\" }\nloader web { preset tomcat; parent app\n\
        manifest-class-path; lookup self only a.** except a.B }\nentry demo.Main@web";
    let mut config = Config { failure_persistence: None, ..Config::default() };
    if config.rng_seed == RngSeed::Random {
        (config.rng_seed, config.cases) = (RngSeed::Fixed(1), 3000);
    }
    // An edit overwrites a stretch with another stretch of the text, and perhaps with any character.
    let edit = (any::<[Index; 2]>(), 0..12usize, 0..24usize, prop::option::weighted(0.3, any::<char>()));
    let strategy = (prop::bool::weighted(0.1), prop::collection::vec(edit, 1..4));
    let result = TestRunner::new(config).run(&strategy, |(is_deployment, edits)| {
        let mut text: Vec<_> = if is_deployment { DEPLOYMENT } else { EVERYTHING }.chars().collect();
        for (places, removed, copied, stray) in edits {
            let [to, from] = places.map(|place| place.index(text.len()));
            let new: Vec<_> = text.iter().copied().skip(from).take(copied).chain(stray).collect();
            text.splice(to..text.len().min(to + removed), new);
        }
        let text = String::from_iter(text);
        let error = match Scenario::parse("damaged", &text) {
            _ if is_deployment => Deployment::parse("damaged", text).err(),
            Ok(scenario) => {
                prop_assert_eq!(&parse(&scenario.to_string()), scenario.syntax());
                scenario.compile_with(&()).err()
            }
            Err(error) => Some(error),
        };
        prop_assert!(error.is_none_or(|error| error.to_string().contains("--> damaged:")));
        Ok(())
    });
    result.unwrap();
}
