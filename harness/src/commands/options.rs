//! The options that several commands share. Take a group in with `#[command(flatten)]`.

use std::fmt;
use std::str::FromStr;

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
        self.without.iter().copied().fold(self.profile.unwrap_or(default), Profile::without)
    }
}

/// The options that bear on a verdict, spelled out for the command that repeats a failure.
pub(super) fn flags(engines: &EngineOptions, rules: &ProfileOptions, strict: bool) -> Vec<String> {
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

/// The form of a report. Declare it as `#[arg(long, value_enum, default_value_t)]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// For people
    #[default]
    Text,
    /// For scripts
    Json,
}

/// One of several disjoint parts of a run, which together are the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::Args)]
pub struct ShardOption {
    /// Run only part I of N, counting from 1
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE, hide_default_value = true)]
    pub shard: Shard,
}

/// Every `count`th item of a sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u64,
    count: u64,
}

impl Shard {
    /// The only part of one.
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// Whether the item at this index of the whole sequence belongs to this part.
    pub fn contains(self, index: u64) -> bool {
        index % self.count == self.number - 1
    }

    /// How many of the first `total` items belong to this part.
    pub fn share(self, total: u64) -> u64 {
        total / self.count + u64::from(total % self.count >= self.number)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.split_once('/')
            .and_then(|(number, count)| {
                Some(Self { number: number.parse().ok()?, count: count.parse().ok()? })
            })
            .filter(|shard| (1..=shard.count).contains(&shard.number))
            .ok_or("expected I/N with I from 1 to N, such as 2/4")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
