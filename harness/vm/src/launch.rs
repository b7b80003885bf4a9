//! Starting a program as the `java` launcher does (JVMS §5.2).

use loaderspec_classfile::names;

use crate::abrupt::{CLASS_NOT_FOUND, LINKAGE, throw};
use crate::{Abrupt, ClassId, Halt, LoaderId, MethodId, Result, Stream, Value, Vm};

const WITH_ARGUMENTS: &str = "([Ljava/lang/String;)V";

impl Vm<'_> {
    /// Runs the `main` method of the class with that binary name, and gives the exit status. What goes
    /// wrong in Java is reported on `System.err`.
    pub fn run_main(&mut self, main_class: &str, arguments: &[String]) -> std::result::Result<i32, Halt> {
        let outcome = self.launch(main_class, arguments);
        self.unpin_all();
        self.delete_doomed_files();
        match outcome {
            Ok(status) => Ok(status),
            Err(Abrupt::Halt(halt)) => {
                if let Halt::Exit(status) = *halt {
                    Ok(status)
                } else {
                    Err(*halt)
                }
            }
            // The report itself has thrown.
            Err(_) => Ok(1),
        }
    }

    fn launch(&mut self, main_class: &str, arguments: &[String]) -> Result<i32> {
        if let Err(thrown) = self.create_system_loader() {
            return self.report("Error occurred during initialization of VM\n", &thrown);
        }
        let main = match self.find_main(main_class) {
            Ok(Some(main)) => main,
            Ok(None) => {
                let advice = "define it as:\n   public static void main(String[] args)";
                self.complain(&format!("Error: Main method not found in class {main_class}, {advice}\n"))?;
                return Ok(1);
            }
            Err(thrown) if self.catches(CLASS_NOT_FOUND, &thrown) || self.catches(LINKAGE, &thrown) => {
                return self.report(
                    &format!("Error: Could not find or load main class {main_class}\nCaused by: "),
                    &thrown,
                );
            }
            Err(thrown) => return self.report_uncaught(&thrown),
        };
        match self.call_main(main, arguments) {
            Ok(()) => Ok(0),
            Err(thrown) => self.report_uncaught(&thrown),
        }
    }

    fn create_system_loader(&mut self) -> Result<()> {
        let Some(name) = self.properties.get("java.system.class.loader").cloned() else { return Ok(()) };
        self.system_loader = None;
        let class = self.for_name(LoaderId::APP, &names::internal_name(&name))?;
        let constructor = self.declared_method(class, names::INIT, "(Ljava/lang/ClassLoader;)V");
        let Some(constructor) = constructor.filter(|&constructor| self[constructor].flags.is_public()) else {
            return throw("java/lang/NoSuchMethodException", format!("{name}.<init>(java.lang.ClassLoader)"));
        };
        let parent = self.loader_object(LoaderId::APP)?;
        let object = self.construct(constructor, &[parent])?;
        let class_loader = self.platform_class("java/lang/ClassLoader")?;
        self.check_cast(object, class_loader)?;
        self.set_system_loader(self.loader_of(object)?);
        Ok(())
    }

    /// The class to initialise and its `main`. From release 25 that need not be public or static, or
    /// take arguments (JLS §12.1.4).
    fn find_main(&mut self, name: &str) -> Result<Option<(ClassId, MethodId)>> {
        let class = self.for_name(self.system_loader()?, &names::internal_name(name))?;
        self.reflect_on_public_methods(class)?;
        let is_modern = self.profile.release >= 25;
        let main = [WITH_ARGUMENTS, "()V"].into_iter().find_map(|descriptor| {
            let main = self.lookup_method(class, "main", descriptor)?;
            let flags = self[main].flags;
            let is_classic = descriptor == WITH_ARGUMENTS && flags.is_public() && flags.is_static();
            (is_classic || (is_modern && !flags.is_private())).then_some(main)
        });
        Ok(main.map(|main| (class, main)))
    }

    fn call_main(&mut self, (class, main): (ClassId, MethodId), arguments: &[String]) -> Result<()> {
        self.initialize(class)?;
        let mut values = Vec::new();
        if !self[main].flags.is_static() {
            self.check_instantiable(class)?;
            let Some(constructor) = self.declared_method(class, names::INIT, "()V") else {
                return throw(
                    "java/lang/NoSuchMethodException",
                    format!("{}.<init>()", self.binary_name(class)),
                );
            };
            values.push(self.construct(constructor, &[])?);
        }
        if self[main].descriptor == WITH_ARGUMENTS {
            let strings =
                arguments.iter().map(|argument| self.new_string(argument)).collect::<Result<Vec<Value>>>()?;
            values.push(self.array_of("[Ljava/lang/String;", &strings)?);
        }
        // Under the historical policies, what was loaded on the way here must be free to go.
        self.unpin_all();
        self.invoke(main, &values).map(drop)
    }

    fn report_uncaught(&mut self, thrown: &Abrupt) -> Result<i32> {
        self.report("Exception in thread \"main\" ", thrown)
    }

    fn report(&mut self, heading: &str, thrown: &Abrupt) -> Result<i32> {
        let thrown = self.throwable(thrown)?;
        self.complain(heading)?;
        self.call(thrown.into(), "printStackTrace()V", &[]).map(|_| 1)
    }

    fn complain(&mut self, text: &str) -> Result<()> {
        self.write(Stream::Err, text.as_bytes())
    }
}
