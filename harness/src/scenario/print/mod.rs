//! The printer. Parsing what it prints gives the same tree.

mod class;

use std::fmt::{self, Display, Formatter};

use itertools::Itertools;
use loaderspec_model::{Answer, JavaName, Pattern, Quoted};

use super::parse::Characters;
use super::syntax::{Action, Jar, Loader, Lookup, Order, Step, Syntax, Verb, Word};

/// What is no longer than this stands on one line.
const WIDTH: usize = 100;
/// Steps line up their `=>`, unless they are longer than this.
const STEP_WIDTH: usize = 60;

impl Display for Syntax {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut heading = Vec::from_iter(self.title.iter().map(|title| format!("# {title}")));
        heading.extend(self.covers.chunks(4).map(|rules| format!("covers {}", rules.iter().format(" "))));
        heading.extend(self.releases.iter().map(|releases| match (releases.start(), releases.end()) {
            (first, &u8::MAX) => format!("releases {first}.."),
            (first, last) if first == last => format!("releases {first}"),
            (first, last) => format!("releases {first}..{last}"),
        }));
        let mut paragraphs = vec![heading, self.jars.iter().map(Jar::to_string).collect()];

        let texts = self.steps.iter().map(Step::to_string).collect_vec();
        let widths = texts.iter().map(|text| text.chars().count());
        let width = widths.filter(|&width| width <= STEP_WIDTH).max().unwrap_or(0);
        let steps = |range: std::ops::Range<usize>| {
            range.map(|index| with_expectations(&self.steps[index], &texts[index], width)).collect()
        };
        let mut printed = 0;
        for loaders in self.loaders.chunk_by(|a, b| a.created_after == b.created_after) {
            paragraphs.push(steps(printed..loaders[0].created_after));
            paragraphs.push(loaders.iter().map(Loader::to_string).collect());
            printed = loaders[0].created_after;
        }
        paragraphs.push(steps(printed..self.steps.len()));

        let paragraphs = paragraphs.iter().filter(|lines| !lines.is_empty());
        writeln!(f, "{}", paragraphs.map(|lines| lines.iter().format("\n")).format("\n\n"))
    }
}

fn with_expectations(step: &Step, text: &str, width: usize) -> String {
    let has_default = step.expectations.iter().any(|expectation| expectation.under.is_none());
    let lines = step.expectations.iter().map(|expectation| {
        let head = expectation.under.map_or_else(|| text.to_owned(), |profile| format!("  under {profile}"));
        format!("{head:width$}  => {}", expectation.outcome)
    });
    (!has_default).then(|| text.to_owned()).into_iter().chain(lines).join("\n")
}

/// `head { items }` on one line if that is short, and otherwise with an indented line for each item.
fn block(f: &mut Formatter<'_>, head: impl Display, items: &[String], separator: &str) -> fmt::Result {
    if items.is_empty() {
        return write!(f, "{head} {{}}");
    }
    let line = format!("{head} {{ {} }}", items.join(separator));
    if line.len() <= WIDTH && !line.contains('\n') {
        return f.write_str(&line);
    }
    write!(f, "{head} {{\n  {}\n}}", items.iter().flat_map(|item| item.lines()).format("\n  "))
}

/// The keyword that a table has for `meaning`.
fn keyword<T: PartialEq>(table: &[(&'static str, T)], meaning: &T) -> &'static str {
    table.iter().find(|row| row.1 == *meaning).map_or("", |row| row.0)
}

impl Display for Word {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}

/// A jar or a file, in quotes if it needs them.
fn path(word: &Word) -> String {
    let is_plain = !word.is_empty()
        && Characters::PATH.prefix(word) == &**word
        && !word.starts_with("//")
        && !word.starts_with("/*");
    if is_plain { word.to_string() } else { Quoted(word).to_string() }
}

impl Display for Jar {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let classes = self.classes.iter().map(ToString::to_string).collect_vec();
        let separator = if self.classes.iter().all(|class| class.members.is_empty()) { " " } else { "\n" };
        block(
            f,
            format_args!("{}jar {}", if self.sealed { "sealed " } else { "" }, self.name),
            &classes,
            separator,
        )
    }
}

impl Display for Loader {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let paths = |keyword, paths: &[Word]| {
            (!paths.is_empty()).then(|| format!("{keyword} {}", paths.iter().map(path).format(" ")))
        };
        let lines = [
            self.preset.as_ref().map(|preset| format!("preset {preset}")),
            self.parent.as_ref().map(|parent| format!("parent {parent}")),
            self.system.then(|| "system".to_owned()),
            self.order.map(|order| format!("order {}", keyword(&Order::KEYWORDS, &order))),
            paths("prepend", &self.prepended),
            paths("path", &self.path),
            self.manifest_class_path.then(|| "manifest-class-path".to_owned()),
            self.uncached.then(|| "uncached".to_owned()),
        ];
        let answers = self.answers.iter().map(|(name, answer)| match answer {
            Answer::Null => format!("answer {} with null", JavaName(name)),
            Answer::Other(other) => format!("answer {} with {}", JavaName(name), JavaName(other)),
            Answer::Throw(class) => format!("answer {} with throw {}", JavaName(name), JavaName(class)),
        });
        let lines =
            lines.into_iter().flatten().chain(self.lookups.iter().map(Lookup::to_string)).chain(answers);
        block(f, format_args!("loader {}", self.name), &lines.collect_vec(), "; ")
    }
}

impl Display for Lookup {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "lookup {}", self.from.as_deref().unwrap_or("self"))?;
        for (keyword, patterns) in [("only", &self.only), ("except", &self.except)] {
            if !patterns.is_empty() {
                write!(f, " {keyword} {}", patterns.iter().map(pattern).format(" "))?;
            }
        }
        Ok(())
    }
}

fn pattern(pattern: &Pattern) -> String {
    let (package, stars) = match pattern {
        Pattern::Class(class) => return JavaName(class).to_string(),
        Pattern::Package(package) => (package, "*"),
        Pattern::Tree(package) => (package, "**"),
    };
    if package.is_empty() { stars.to_owned() } else { format!("{}.{stars}", package.replace('/', ".")) }
}

/// A step prints without its expectations.
impl Display for Step {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(variable) = &self.keep {
            write!(f, "{variable} = ")?;
        }
        match &self.action {
            Action::Ask(verb, class, loader) => {
                write!(f, "{} {} in {loader}", keyword(&Verb::KEYWORDS, verb), JavaName(class))
            }
            Action::Define { entry, name, jar, loader } => {
                let name = name.as_ref().map(|name| format!(" as {}", JavaName(name))).unwrap_or_default();
                write!(f, "define {}{name} from {} in {loader}", JavaName(entry), path(jar))
            }
            Action::Call { class, method, arguments, loader } => {
                write!(f, "call {}.{method}({}) in {loader}", JavaName(class), arguments.iter().format(", "))
            }
            Action::Replace(jar, other) => write!(f, "replace {} with {}", path(jar), path(other)),
            Action::Drop(name) => write!(f, "drop {name}"),
            Action::Gc => f.write_str("gc"),
            Action::Unloaded(class, loader) => write!(f, "unloaded {}@{loader}", JavaName(class)),
        }
    }
}
