//! `System` and `Runtime`.

use std::sync::LazyLock;
use std::time::{Instant, SystemTime};

use crate::Stream;
use crate::heap::Array;
use crate::library::io::{Input, epoch_millis};
use crate::library::prelude::*;

const SYSTEM: &str = "java/lang/System";
const RUNTIME: &str = "java/lang/Runtime";

pub(super) const CLASSES: &[Blueprint] = &[
    class(SYSTEM, &[METHODS, CONTROL]).statics(&[
        ("in", |vm| vm.new_with("java/io/FileInputStream", Input::Standard)),
        ("out", |vm| vm.new_with("java/io/PrintStream", Stream::Out)),
        ("err", |vm| vm.new_with("java/io/PrintStream", Stream::Err)),
    ]),
    class(RUNTIME, &[CONTROL, RUNTIME_METHODS])
        .statics(&[("current", |vm| vm.new_with_fields(RUNTIME, &[]))]),
];

const CONTROL: Methods = &[
    ("exit", exit),
    ("halt", exit),
    ("gc", |vm, _| {
        vm.collect();
        VOID
    }),
    ("runFinalization", nothing),
];

const METHODS: Methods = &[
    ("arraycopy", array_copy),
    ("identityHashCode", |vm, args| {
        Ok(args.get(0).object().map_or(0, |object| vm.identity_hash(object)).into())
    }),
    ("currentTimeMillis", |_, _| Ok(epoch_millis(SystemTime::now()).into())),
    ("nanoTime", |_, _| {
        static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
        Ok((ORIGIN.elapsed().as_nanos() as i64).into())
    }),
    ("lineSeparator", |vm, _| vm.literal("\n")),
    ("getProperty", |vm, args| match (vm.properties.get(&key(vm, args)?).cloned(), args.get(1)) {
        (value, Value::Void) | (value @ Some(_), _) => vm.optional_string(value),
        (None, default) => Ok(default),
    }),
    ("setProperty", |vm, args| {
        let (key, value) = (key(vm, args)?, vm.string(args.get(1))?);
        vm.reserve(key.len() + value.len())?;
        let before = vm.properties.insert(key, value);
        vm.optional_string(before)
    }),
    ("clearProperty", |vm, args| {
        let before = key(vm, args).map(|key| vm.properties.swap_remove(&key))?;
        vm.optional_string(before)
    }),
    ("getenv(Ljava", |vm, args| vm.optional_string(std::env::var(vm.string(args.get(0))?).ok())),
    ("getSecurityManager", |_, _| Ok(Value::Null)),
    ("setIn", |vm, args| redirect(vm, "in", args)),
    ("setOut", |vm, args| redirect(vm, "out", args)),
    ("setErr", |vm, args| redirect(vm, "err", args)),
];

const RUNTIME_METHODS: Methods = &[
    ("getRuntime", |vm, _| vm.static_mut(RUNTIME, "current").copied()),
    ("availableProcessors", |_, _| Ok(1.into())),
    ("maxMemory", |vm, _| Ok((vm.options.max_heap as i64).into())),
    ("totalMemory", |vm, _| Ok((vm.options.max_heap as i64).into())),
    ("freeMemory", |vm, _| Ok((vm.options.max_heap.saturating_sub(vm.heap.used()) as i64).into())),
];

fn exit(_: &mut Vm, args: &Args) -> Result<Value> {
    Err(Halt::Exit(args.int(args.all().len() - 1)?).into())
}

fn redirect(vm: &mut Vm, stream: &str, args: &Args) -> Result<Value> {
    *vm.static_mut(SYSTEM, stream)? = args.get(0);
    VOID
}

fn key(vm: &Vm, args: &Args) -> Result<String> {
    Some(vm.string(args.get(0))?)
        .filter(|key| !key.is_empty())
        .ok_or_else(|| error(ILLEGAL_ARGUMENT, "key can't be empty"))
}

fn array_copy(vm: &mut Vm, args: &Args) -> Result<Value> {
    vm.copy_components((args.required(0)?, args.int(1)?), (args.required(2)?, args.int(3)?), args.int(4)?)
        .map(Value::from)
}

impl Vm<'_> {
    /// `System.arraycopy`, between two arrays that are each given with a starting index.
    pub(in crate::library) fn copy_components(
        &mut self,
        (source, from): (Value, i32),
        (target, to): (Value, i32),
        count: i32,
    ) -> Result<()> {
        let (read, written) = match (self.array(source), self.array(target)) {
            (Ok(read), Ok(written)) if std::mem::discriminant(read) == std::mem::discriminant(written) => {
                (read, written)
            }
            _ => return throw(ARRAY_STORE, "arraycopy: type mismatch"),
        };
        let range = |start: i32, array: &Array| {
            check_range(start, start.checked_add(count).unwrap_or(-1), array.len(), ARRAY_INDEX)
        };
        let (copied, start) = (read.slice(range(from, read)?), range(to, written)?.start);
        if self.is_subtype(self.class_of(source.non_null()?), self.class_of(target.non_null()?)) {
            self.array_mut(target)?.overwrite(start, &copied);
            return Ok(());
        }
        (0..count).try_for_each(|index| self.store_component(target, to + index, copied.get(index)?))
    }

    /// The system property with that name, which may be `null`.
    pub(super) fn property(&self, name: Value) -> Option<String> {
        self.properties.get(&self.string(name).ok()?).cloned()
    }

    /// Sets the properties that every JVM has, from the profile and this process.
    pub fn set_standard_properties(&mut self) {
        let release = self.profile.release;
        let version = if release == 8 { "1.8".into() } else { release.to_string() };
        let variable = |name| std::env::var(name).unwrap_or_else(|_| "?".into());
        let folder = std::env::current_dir().unwrap_or_default();
        let program = std::env::current_exe().unwrap_or_default();
        let temporary = std::env::temp_dir();
        let os = match std::env::consts::OS {
            "linux" => "Linux",
            "macos" => "Mac OS X",
            "windows" => "Windows",
            other => other,
        };
        let properties = [
            ("file.encoding", "UTF-8"),
            ("file.separator", "/"),
            ("java.home", &program.parent().unwrap_or(&folder).to_string_lossy()),
            ("java.class.version", &format!("{}.0", release + 44)),
            ("java.io.tmpdir", if cfg!(target_os = "linux") { "/tmp" } else { &temporary.to_string_lossy() }),
            ("java.runtime.name", "loaderspec"),
            ("java.runtime.version", if release == 8 { "1.8.0" } else { &version }),
            ("java.specification.version", &version),
            ("java.vendor", "loaderspec"),
            ("java.version", if release == 8 { "1.8.0" } else { &version }),
            ("java.vm.name", "loaderspec"),
            ("java.vm.specification.version", &version),
            ("java.vm.vendor", "loaderspec"),
            ("java.vm.version", env!("CARGO_PKG_VERSION")),
            ("line.separator", "\n"),
            ("os.arch", if cfg!(target_arch = "x86_64") { "amd64" } else { std::env::consts::ARCH }),
            ("os.name", os),
            ("path.separator", ":"),
            ("user.dir", &folder.to_string_lossy()),
            ("user.home", &variable("HOME")),
            ("user.language", "en"),
            ("user.name", &variable("USER")),
        ];
        self.properties.extend(properties.map(|(name, value)| (name.into(), value.into())));
    }
}
