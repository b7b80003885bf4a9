//! `loaderspec run`.

use std::cell::RefCell;
use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;
use std::{env, mem};

use anyhow::{Context, bail};
use loaderspec_classfile::archive::{Archive, expand_wildcard};
use loaderspec_model::Profile;
use loaderspec_vm::{ClassPath, Event, Found, Halt, Host, Options, SearchPath, Stream, Vm};

use crate::conformance::options::profile_parser;
use crate::engine::vm::vm_profile;

/// Run a compiled Java program on the vm, with no JDK
#[derive(clap::Args)]
#[command(
    args_override_self = true,
    after_help = "\
Examples:
  loaderspec run -cp classes demo.Main one two
  loaderspec run --trace -jar app.jar
  loaderspec run --why-alive -cp 'classes:lib/*' -Dmode=test demo.Main
  loaderspec run --profile jdk-1.1 -cp classes demo.Counter

The program runs with your rights: it can read, write and delete your files.
Exit status: the program's own, 1 for an uncaught exception, 2 if it needs what the vm lacks."
)]
pub struct Args {
    /// Folders, jars and `dir/*` to search for classes; also -cp and -classpath [default: CLASSPATH, or else .]
    #[arg(long, value_name = "PATH")]
    class_path: Option<OsString>,

    /// MAIN is a jar, whose manifest names the main class and the class path; also -jar
    #[arg(long)]
    jar: bool,

    /// Turn assertions on; also -ea
    #[arg(long)]
    enable_assertions: bool,

    /// Set a system property, such as java.system.class.loader
    #[arg(short = 'D', value_name = "NAME=VALUE")]
    properties: Vec<String>,

    /// -Xbootclasspath/a:PATH appends to the bootstrap loader's path; -Xmx64m limits the heap
    #[arg(short = 'X', value_name = "OPTION", value_parser = Extra::parse)]
    extras: Vec<Extra>,

    /// Show each request, delegation, definition, constraint, initialisation and unloading on standard error
    #[arg(long)]
    trace: bool,

    /// At exit, show on standard error the shortest chain of references that holds each user loader
    #[arg(long)]
    why_alive: bool,

    /// The rules to follow
    #[arg(long, value_parser = profile_parser(), default_value = Profile::DEFAULT.name)]
    profile: Profile,

    /// The class whose `main` runs
    main: String,

    /// The program's own arguments
    arguments: Vec<String>,
}

#[derive(Clone)]
enum Extra {
    BootPath(String),
    MaxHeap(usize),
    /// For testing the vm: it exposes any reference that the collector cannot see.
    CollectAlways,
    /// `-Xms` and `-Xss`, which start scripts often pass.
    Ignored,
}

/// Exits with the program's status.
pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let profile = vm_profile(args.profile);
    let (main, class_path) = if args.jar {
        (main_class_of(Path::new(&args.main))?, vec![PathBuf::from(&args.main)])
    } else {
        let given = args.class_path.or_else(|| env::var_os("CLASSPATH")).unwrap_or_else(|| ".".into());
        (args.main, expand(&given))
    };
    let (mut options, mut boot_path) =
        (Options { trace: args.trace, assertions: args.enable_assertions, ..Options::default() }, Vec::new());
    for extra in &args.extras {
        match extra {
            Extra::BootPath(path) => boot_path.extend(env::split_paths(path)),
            Extra::MaxHeap(bytes) => options.max_heap = *bytes,
            Extra::CollectAlways => options.collects_always = true,
            Extra::Ignored => {}
        }
    }
    let entries = absolute(&class_path);
    let host = Process {
        boot_path: open(&absolute(&boot_path), profile.release),
        class_path: open(&entries, profile.release),
        entries,
    };
    let mut vm = Vm::new(&host, profile, options);
    vm.set_standard_properties();
    let joined = env::join_paths(&class_path).unwrap_or_else(|_| class_path[0].clone().into());
    vm.properties.insert("java.class.path".into(), joined.to_string_lossy().into());
    for property in &args.properties {
        let (name, value) = property.split_once('=').unwrap_or((property, ""));
        vm.properties.insert(name.into(), value.into());
    }

    let status = vm.run_main(&main, &args.arguments).map_err(|halt| match halt {
        Halt::Io(kind, message) => io::Error::new(kind, message).into(),
        other => anyhow::Error::from(other),
    })?;
    if args.why_alive {
        explain_loaders(&vm)?;
    }
    // The process is about to end, and freeing a large heap takes time.
    mem::forget(vm);
    Ok(ExitCode::from(status as u8))
}

/// Rewrites the words after `run` for clap, which cannot express `-cp` or `-jar`, and which must leave
/// alone whatever follows the main class.
pub(super) fn spell_out(mut words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut spelled = Vec::new();
    while let Some(word) = words.next() {
        match word.to_str().unwrap_or_default() {
            "-cp" | "-classpath" | "--class-path" => {
                spelled.extend(["--class-path".into()].into_iter().chain(words.next()))
            }
            "--profile" => spelled.extend([word].into_iter().chain(words.next())),
            "-ea" | "-enableassertions" => spelled.push("--enable-assertions".into()),
            "-jar" => spelled.push("--jar".into()),
            "--" => spelled.extend([word].into_iter().chain(words.by_ref())),
            option if option.starts_with('-') => spelled.push(word),
            _ => spelled.extend(["--".into(), word].into_iter().chain(words.by_ref())),
        }
    }
    spelled
}

impl Extra {
    fn parse(option: &str) -> anyhow::Result<Self> {
        if let Some(path) = option.strip_prefix("bootclasspath/a:") {
            return Ok(Self::BootPath(path.into()));
        }
        if option == "collect-always" {
            return Ok(Self::CollectAlways);
        }
        if option.starts_with("ms") || option.starts_with("ss") {
            return Ok(Self::Ignored);
        }
        let Some(size) = option.strip_prefix("mx").map(str::to_ascii_lowercase) else {
            bail!("the -X options are -Xbootclasspath/a:PATH, -XmxSIZE and -Xcollect-always")
        };
        let units = [("k", 1 << 10), ("m", 1 << 20), ("g", 1 << 30), ("", 1)];
        let bytes = units
            .iter()
            .find_map(|(suffix, unit)| size.strip_suffix(suffix)?.parse::<usize>().ok()?.checked_mul(*unit));
        bytes.map(Self::MaxHeap).context("write a size such as -Xmx64m")
    }
}

fn main_class_of(jar: &Path) -> anyhow::Result<String> {
    let archive = Archive::open(jar)?;
    archive.check_manifest()?;
    let main = archive.manifest().attribute("Main-Class");
    Ok(main.with_context(|| format!("{}: the manifest has no Main-Class", jar.display()))?.trim().into())
}

/// The entries of a class path. As for `java`, a `dir/*` that cannot be listed stands for nothing.
fn expand(class_path: &OsStr) -> Vec<PathBuf> {
    env::split_paths(class_path).flat_map(|entry| expand_wildcard(&entry).unwrap_or_default()).collect()
}

/// The real paths, as far as they exist. An empty entry is the working folder.
fn absolute(entries: &[PathBuf]) -> Vec<PathBuf> {
    let entries = entries.iter().map(|entry| Path::new(".").join(entry));
    entries.filter_map(|entry| entry.canonicalize().or_else(|_| path::absolute(entry)).ok()).collect()
}

fn open(entries: &[PathBuf], release: u16) -> RefCell<ClassPath> {
    let mut class_path = ClassPath::new(release);
    entries.iter().for_each(|entry| class_path.push(entry.clone(), entry.is_dir()));
    class_path.into()
}

fn explain_loaders(vm: &Vm) -> io::Result<()> {
    let (chains, mut err) = (vm.why_alive(), io::BufWriter::new(io::stderr()));
    if chains.is_empty() {
        writeln!(err, "no user loader is alive")?;
    }
    for chain in chains {
        writeln!(err, "loader {} is held by\n  {}", chain.loader, chain.links.join("\n  -> "))?;
    }
    err.flush()
}

/// This process, as the world of a program.
struct Process {
    boot_path: RefCell<ClassPath>,
    class_path: RefCell<ClassPath>,
    /// What the class path was given.
    entries: Vec<PathBuf>,
}

impl Process {
    fn path(&self, path: SearchPath) -> Option<&RefCell<ClassPath>> {
        match path {
            SearchPath::BootAppended => Some(&self.boot_path),
            SearchPath::ClassPath => Some(&self.class_path),
            SearchPath::BootPrepended | SearchPath::Extensions => None,
        }
    }
}

impl Host for Process {
    fn find(&self, path: SearchPath, name: &str) -> loaderspec_vm::Result<Option<Found>> {
        self.path(path).map_or(Ok(None), |path| path.borrow_mut().class(name))
    }

    fn resources(&self, path: SearchPath, name: &str, limit: usize) -> Vec<String> {
        self.path(path).map(|path| path.borrow_mut().resources(name, limit)).unwrap_or_default()
    }

    fn entries(&self, path: SearchPath) -> &[PathBuf] {
        if path == SearchPath::ClassPath { &self.entries } else { &[] }
    }

    /// Nothing is held back, so that a program that is interrupted has shown all that it printed.
    fn write(&self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        match stream {
            Stream::Out => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
            Stream::Err => io::stderr().write_all(bytes),
        }
    }

    fn observe(&self, event: Event) {
        // A trace that cannot be written is no reason to stop the program.
        let _ = self.write(Stream::Err, format!("[trace] {event}\n").as_bytes());
    }
}
