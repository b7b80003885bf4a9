//! Keeps track of child processes and temporary folders, so that none outlives its time or our process.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError, Weak};
use std::time::Duration;
use std::{env, fs, thread};

use anyhow::{Context, Result};

/// Time limits count ticks and not the clock, so that a suspended run does not time out.
const TICK: Duration = Duration::from_millis(100);

static REGISTRY: Mutex<Registry> = Mutex::new(Registry { children: Vec::new(), folders: Vec::new() });

struct Registry {
    children: Vec<Weak<Supervised>>,
    folders: Vec<PathBuf>,
}

/// A child process. It is killed, along with its own children, when it is dropped or its alarm rings.
pub(crate) struct Supervised {
    /// `None` once it has been killed.
    child: Mutex<Option<Child>>,
    /// Zero when the alarm is off.
    ticks_left: AtomicU32,
    timed_out: AtomicBool,
}

impl Supervised {
    pub fn spawn(mut command: Command) -> io::Result<Arc<Self>> {
        // A wrapper script and the JVM that it starts then die together.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut registry = registry();
        let child = command.spawn()?;
        #[cfg(target_os = "linux")]
        forbid_core_files(&child);
        let child = Mutex::new(Some(child));
        let supervised = Arc::new(Self { child, ticks_left: 0.into(), timed_out: false.into() });
        registry.children.retain(|child| child.strong_count() > 0);
        registry.children.push(Arc::downgrade(&supervised));
        Ok(supervised)
    }

    /// Sets the alarm, or with `None` switches it off.
    pub fn set_alarm(&self, after: Option<Duration>) {
        let ticks = after.map_or(0, |after| after.as_millis() / TICK.as_millis() + 1);
        self.ticks_left.store(ticks.try_into().unwrap_or(u32::MAX), Relaxed);
    }

    pub fn timed_out(&self) -> bool {
        self.timed_out.load(Relaxed)
    }

    /// Waits until it exits by itself, or gives `None` if it is killed first.
    pub fn wait(&self) -> Option<ExitStatus> {
        loop {
            // A blocking wait would keep the lock from the thread that rings the alarm.
            if let Some(status) = lock(&self.child).as_mut()?.try_wait().ok()? {
                return Some(status);
            }
            thread::sleep(Duration::from_millis(1));
        }
    }

    pub fn kill(&self) {
        let mut slot = lock(&self.child);
        let Some(mut child) = slot.take() else { return };
        // These fail only if there is nothing left to kill.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&child),
            rustix::process::Signal::KILL,
        );
        let _ = child.kill();
        let _ = child.wait();
    }

    fn tick(&self) {
        if self.ticks_left.fetch_update(Relaxed, Relaxed, |ticks| ticks.checked_sub(1)) == Ok(1) {
            self.timed_out.store(true, Relaxed);
            self.kill();
        }
    }
}

impl Drop for Supervised {
    fn drop(&mut self) {
        self.kill();
    }
}

/// A scenario can crash a JVM, whose core would land in the user's working directory.
#[cfg(target_os = "linux")]
fn forbid_core_files(child: &Child) {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};

    // This fails only if the child is gone already, or a sandbox forbids it.
    let _ =
        prlimit(Some(Pid::from_child(child)), Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
}

/// A private temporary folder. It is removed when it is dropped, and on Ctrl-C.
#[derive(Debug)]
pub(crate) struct Scratch(PathBuf);

impl Scratch {
    const PREFIX: &str = "loaderspec-scratch-";

    /// A new folder among the system's temporary files.
    pub fn new() -> Result<Self> {
        Self::new_in(&env::temp_dir())
    }

    /// A new folder in `parent`.
    pub fn new_in(parent: &Path) -> Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let mut registry = registry();
        let folder = builder.prefix(Self::PREFIX).tempdir_in(parent);
        let path = folder.with_context(|| format!("cannot create a folder in {}", parent.display()))?.keep();
        registry.folders.push(path.clone());
        Ok(Self(path))
    }

    /// Whether a file has the name of such a folder.
    pub fn is_one(name: &std::ffi::OsStr) -> bool {
        name.as_encoded_bytes().starts_with(Self::PREFIX.as_bytes())
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove(&self.0);
        registry().folders.retain(|folder| *folder != self.0);
    }
}

/// Tries a few times, because on Ctrl-C another thread may still be writing into the folder.
fn remove(folder: &Path) {
    for _ in 0..10 {
        if fs::remove_dir_all(folder).is_ok() || !folder.exists() {
            return;
        }
    }
}

/// The registry, whose first use starts the threads that watch over it.
fn registry() -> MutexGuard<'static, Registry> {
    static WATCHING: Once = Once::new();
    WATCHING.call_once(|| {
        thread::spawn(ring_alarms);
        #[cfg(unix)]
        clean_up_on_signals();
    });
    lock(&REGISTRY)
}

fn ring_alarms() {
    loop {
        thread::sleep(TICK);
        lock(&REGISTRY).children.iter().filter_map(Weak::upgrade).for_each(|child| child.tick());
    }
}

#[cfg(unix)]
fn clean_up_on_signals() {
    use std::io::IsTerminal;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    // Under `nohup` no stream is a terminal, and a hang-up must stay ignored.
    let has_terminal = std::io::stdout().is_terminal() || std::io::stderr().is_terminal();
    let fatal = [SIGINT, SIGQUIT, SIGTERM].into_iter().chain(has_terminal.then_some(SIGHUP));
    let Ok(mut signals) = signal_hook::iterator::Signals::new(fatal) else { return };
    thread::spawn(move || {
        let Some(signal) = signals.forever().next() else { return };
        // The lock is held to the end, so that no other thread starts anything or reports a crash.
        let registry = lock(&REGISTRY);
        registry.children.iter().filter_map(Weak::upgrade).for_each(|child| child.kill());
        registry.folders.iter().for_each(|folder| remove(folder));
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    });
}

/// Never returns if a signal is ending our process, in which case a child's death is no news.
pub(crate) fn stop_if_interrupted() {
    drop(registry());
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
