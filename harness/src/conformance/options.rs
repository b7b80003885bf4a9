//! The choice of engines and rules for a run. A command takes a group in with `#[command(flatten)]`.

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::Itertools;
use loaderspec_model::{Profile, Rule};

/// Which engines run.
#[derive(Clone, Default, clap::Args)]
pub struct EngineOptions {
    /// The engines to run [default: model, vm and, if there is a Java, jdk]
    #[arg(long, value_name = "ENGINE", value_delimiter = ',')]
    pub engine: Vec<EngineKind>,

    /// A JVM's command line, such as "java -zero". Repeat it for several [default: the java of
    /// JAVA_HOME, or else of PATH]
    #[arg(long, value_name = "CMD")]
    pub java: Vec<String>,

    /// How long a JVM may take to start or to end one step [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(1..=86_400))]
    pub timeout: Option<u64>,

    /// Run each scenario in a process of its own, for a JVM that cannot run the driver
    #[arg(long)]
    pub isolated: bool,
}

/// The three kinds of engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum EngineKind {
    /// The executable specification
    Model,
    /// The bytecode interpreter
    Vm,
    /// A real JVM
    Jdk,
}

/// Which rules are in force.
#[derive(Clone, Default, clap::Args)]
pub struct ProfileOptions {
    /// The rules to follow [default: the JVM's own profile, or else the newest HotSpot's]
    #[arg(long, value_parser = profile_parser())]
    pub profile: Option<Profile>,

    /// Switch a rule or departure off in the model. `loaderspec rules` lists them
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = parse_rule)]
    pub without: Vec<Rule>,
}

impl ProfileOptions {
    /// The chosen profile, or else `default`, less the rules that are switched off.
    pub fn or(&self, default: Profile) -> Profile {
        self.reduce(self.profile.unwrap_or(default))
    }

    /// A profile less the rules that are switched off.
    pub(super) fn reduce(&self, profile: Profile) -> Profile {
        self.without.iter().copied().fold(profile, Profile::without)
    }
}

/// The options that bear on a verdict, spelled out for the command that repeats a failure.
pub(crate) fn flags(engines: &EngineOptions, rules: &ProfileOptions, strict: bool) -> Vec<String> {
    let EngineOptions { engine, java, timeout, isolated } = engines;
    let engines =
        engine.iter().filter_map(|kind| Some(kind.to_possible_value()?.get_name().to_owned())).join(",");
    let valued = [
        ("--engine", Vec::from_iter((!engines.is_empty()).then_some(engines))),
        ("--java", java.clone()),
        ("--timeout", timeout.iter().map(ToString::to_string).collect()),
        ("--profile", rules.profile.iter().map(ToString::to_string).collect()),
        ("--without", rules.without.iter().map(ToString::to_string).collect()),
    ];
    let valued = valued
        .into_iter()
        .flat_map(|(flag, values)| values.into_iter().flat_map(move |value| [flag.to_owned(), value]));
    let switches = [("--isolated", *isolated), ("--strict", strict)].into_iter();
    valued.chain(switches.filter(|(_, is_on)| *is_on).map(|(flag, _)| flag.to_owned())).collect()
}

/// The parser of a `--profile` option.
pub fn profile_parser() -> impl TypedValueParser<Value = Profile> {
    PossibleValuesParser::new(Profile::ALL.map(|profile| profile.name))
        .map(|name| Profile::named(&name).expect("the parser admits only the profiles' names"))
}

/// The parser of an option that names a rule or departure.
pub fn parse_rule(id: &str) -> Result<Rule, String> {
    Rule::named(id).ok_or_else(|| {
        let nearest = Rule::ALL.iter().min_by_key(|rule| strsim::damerau_levenshtein(id, rule.id()));
        format!("there is no such rule; the nearest is `{}`", nearest.expect("the catalogue has rules"))
    })
}
