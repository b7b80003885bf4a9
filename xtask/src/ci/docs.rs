//! Runs the commands that the README and `docs/` show, as `docs/ci.md` describes.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Result, ensure};

use crate::shell::{copy, files, root};

/// Building, testing and installing have checks of their own, so only `cargo xtask conformance` is run.
const PRELUDE: &str = r#"exec 2>&1
cargo() { if [ "$1 $2" = "xtask conformance" ]; then shift; loaderspec "$@"; fi; }
"#;

/// A command of a page.
#[derive(Debug, PartialEq)]
struct Shown<'a> {
    line: usize,
    command: String,
    /// What the page says that it prints.
    output: Vec<&'a str>,
}

pub fn check(binary: &Path) -> Result<()> {
    let inherited = env::var_os("PATH").unwrap_or_default();
    let path =
        env::join_paths(binary.parent().map(Path::to_owned).into_iter().chain(env::split_paths(&inherited)))?;
    let (mut count, mut failures) = (0, Vec::new());
    // A page among the sources is written out by a command, and speaks of the place where it lands.
    for page in files("*.md")?.into_iter().filter(|page| !page.starts_with("harness/src")) {
        let text = fs::read_to_string(root().join(&page))?;
        let shown = commands(&text);
        if shown.is_empty() {
            continue;
        }
        let checkout = tempfile::tempdir()?;
        copy(&files(".")?, root(), checkout.path())?;
        for shown in shown {
            let mut bash = Command::new("bash");
            bash.args(["-e", "-c", &format!("{PRELUDE}{}", shown.command)]).stdin(Stdio::null());
            let output = bash.current_dir(checkout.path()).env("PATH", &path).output()?;
            let printed = String::from_utf8_lossy(&output.stdout);
            if let Some(problem) = shown.problem(output.status.code(), &printed) {
                failures.push(format!(
                    "{}:{}: `{}` {problem}\n{printed}",
                    page.display(),
                    shown.line,
                    shown.command
                ));
            }
            count += 1;
        }
    }
    println!("{count} commands");
    ensure!(count > 0 && failures.is_empty(), "\n{}", failures.join("\n"));
    Ok(())
}

/// The lines of `sh` blocks, and the `$` lines of `console` blocks with the output below them.
fn commands(page: &str) -> Vec<Shown<'_>> {
    let (mut shown, mut block) = (Vec::<Shown>::new(), None);
    for (line, text) in (1..).zip(page.lines()) {
        let typed = if block == Some("sh") { Some(text) } else { text.strip_prefix("$ ") };
        match (text.trim_start().strip_prefix("```"), block, shown.last_mut(), typed) {
            (Some(language), None, ..) => block = Some(language),
            (Some(_), ..) => block = None,
            (_, Some("sh" | "console"), Some(last), _) if last.command.ends_with('\\') => {
                last.command += &format!("\n{text}")
            }
            (_, Some("sh" | "console"), _, Some(typed)) => {
                shown.push(Shown { line, command: typed.to_owned(), output: Vec::new() })
            }
            (_, Some("console"), Some(last), _) => last.output.push(text),
            _ => {}
        }
    }
    shown
}

impl Shown<'_> {
    fn problem(&self, status: Option<i32>, printed: &str) -> Option<String> {
        // A page that shows the output may be showing a finding or a mistake.
        let worst = if self.output.is_empty() { 0 } else { 2 };
        if status.is_none_or(|status| status > worst) {
            return Some(format!("ended with status {status:?}"));
        }
        let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let printed = words(printed);
        let mut rest = printed.as_str();
        for part in self.output.iter().flat_map(|line| line.split('…')).map(words) {
            let Some((_, after)) = rest.split_once(&part) else {
                return Some(format!("does not print `{part}`"));
            };
            rest = after;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_sh_and_console_blocks_are_run_and_shown_output_must_be_printed_in_order() {
        let page = "```sh\na \\\n b\n```\n```bash\nc\n```\n```console\n$ d\none  … three\n```\n$ e\n";
        let [first, second] = &commands(page)[..] else { panic!("expected two commands") };
        assert_eq!((first.line, first.command.as_str(), second.command.as_str()), (2, "a \\\n b", "d"));
        assert!(first.problem(Some(0), "").is_none() && first.problem(Some(1), "").is_some());
        assert!(second.problem(Some(1), "one two three").is_none());
        assert!(second.problem(Some(0), "three two one").is_some());
    }
}
