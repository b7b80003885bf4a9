//! `System`.

use crate::Stream;
use crate::library::prelude::*;

pub(super) const CLASSES: &[Blueprint] = &[class("java/lang/System", &[METHODS]).statics(&[
    ("out", |vm| vm.new_with("java/io/PrintStream", Stream::Out)),
    ("err", |vm| vm.new_with("java/io/PrintStream", Stream::Err)),
])];

const METHODS: Methods = &[
    ("exit", |_, args| Err(Halt::Exit(args.int(0)?).into())),
    ("gc", |vm, _| {
        vm.collect();
        VOID
    }),
    ("identityHashCode", |vm, args| {
        Ok(args.get(0).object().map_or(0, |object| vm.identity_hash(object)).into())
    }),
];

impl Vm<'_> {
    /// Sets the properties that every JVM has, from the profile and this process.
    pub fn set_standard_properties(&mut self) {
        let release = self.profile.release;
        let version = if release == 8 { "1.8".into() } else { release.to_string() };
        let variable = |name| std::env::var(name).unwrap_or_else(|_| "?".into());
        let folder = std::env::current_dir().unwrap_or_default();
        let os = match std::env::consts::OS {
            "linux" => "Linux",
            "macos" => "Mac OS X",
            "windows" => "Windows",
            other => other,
        };
        let properties = [
            ("file.encoding", "UTF-8"),
            ("file.separator", "/"),
            ("java.class.version", &format!("{}.0", release + 44)),
            (
                "java.io.tmpdir",
                if cfg!(target_os = "linux") {
                    "/tmp"
                } else {
                    &std::env::temp_dir().to_string_lossy().into_owned()
                },
            ),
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
