//! What a running JVM says about itself.

use anyhow::{Context, Result};
use loaderspec_model::Profile;

use super::{Java, Process};

/// The system properties that tell JVMs apart.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Identity {
    /// The release of Java that it implements, such as 21.
    pub release: u8,
    /// `java.version`, such as `21.0.10`.
    pub version: String,
    /// `java.vm.name`, such as `OpenJDK 64-Bit Server VM`.
    pub vm: String,
}

impl Identity {
    /// Reads the greeting of a JVM that has just been started.
    pub(crate) fn read(process: &mut Process) -> Result<Self> {
        let mut identity = Self::default();
        loop {
            let message = process.message()?;
            if message == "ready" {
                return Ok(identity);
            }
            let property = message.strip_prefix("property ").and_then(|rest| rest.split_once(' '));
            let (name, value) = property.with_context(|| format!("it said {message:?}"))?;
            identity.learn(name, value);
        }
    }

    fn learn(&mut self, property: &str, value: &str) {
        match property {
            "java.specification.version" => {
                self.release = value.strip_prefix("1.").unwrap_or(value).parse().unwrap_or_default();
            }
            "java.version" => value.clone_into(&mut self.version),
            "java.vm.name" => value.clone_into(&mut self.vm),
            _ => {}
        }
    }

    /// Whether it is a build of HotSpot, whoever made it.
    pub fn is_hotspot(&self) -> bool {
        self.vm.contains("HotSpot") || (self.vm.starts_with("OpenJDK") && self.vm.ends_with(" VM"))
    }

    /// Its own profile if it has one, and otherwise `jvms` at its release.
    pub fn profile(&self) -> Profile {
        let own = Profile::hotspot(self.release).filter(|_| self.is_hotspot());
        own.unwrap_or(Profile { release: self.release, ..Profile::JVMS })
    }

    /// What reports call it when it is started by this command, such as `JDK 21 -Xcomp`.
    pub(crate) fn name(&self, java: &Java) -> String {
        let product = match self.vm.as_str() {
            _ if self.is_hotspot() => "JDK".into(),
            "" => java.program.file_name().unwrap_or_default().to_string_lossy(),
            vm => vm.into(),
        };
        java.flags.iter().fold(format!("{product} {}", self.release), |name, flag| name + " " + flag)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn identity(version: &str, vm: &str) -> Identity {
        let mut identity = Identity::default();
        identity.learn("java.specification.version", version);
        identity.learn("java.vm.name", vm);
        identity
    }

    #[test]
    fn a_hotspot_gets_the_profile_of_its_release() {
        assert_eq!(identity("1.8", "Java HotSpot(TM) 64-Bit Server VM").profile().name, "hotspot-8");
        assert_eq!(identity("17", "OpenJDK 64-Bit Zero VM").profile().name, "hotspot-17");
    }

    #[test]
    fn any_other_jvm_gets_the_specification_at_its_release() {
        for (version, vm, release) in
            [("21", "Eclipse OpenJ9 VM", 21), ("22", "OpenJDK 64-Bit Server VM", 22)]
        {
            assert_eq!(identity(version, vm).profile(), Profile { release, ..Profile::JVMS });
        }
    }
}
