//! The assertion status that a loader gives its classes. Assertions are off unless `-ea` or a program turns them on.

use loaderspec_classfile::names;
use rustc_hash::FxHashMap;

use crate::library::prelude::*;

pub(super) const CLASS_LOADER: Methods = &[
    ("setDefaultAssertionStatus", |vm, args| {
        settings(vm, args).map(|it| it.default = args.flag(1)).map(Value::from)
    }),
    ("setPackageAssertionStatus", |vm, args| {
        let name = vm.string(args.get(1)).unwrap_or_default();
        settings(vm, args)?.packages.insert(name, args.flag(2));
        VOID
    }),
    ("setClassAssertionStatus", |vm, args| {
        let name = vm.string(args.get(1)).unwrap_or_default();
        settings(vm, args)?.classes.insert(name, args.flag(2));
        VOID
    }),
    ("clearAssertionStatus", |vm, args| {
        settings(vm, args).map(|it| *it = Settings::default()).map(Value::from)
    }),
];

pub(super) const CLASS: Methods = &[("desiredAssertionStatus", |vm, args| {
    let class = vm.mirrored(args.get(0))?;
    let settings =
        vm[vm[class].loader].object.map(|loader| vm.field(loader.into(), "assertions")).transpose()?;
    let settings = settings.and_then(|settings| vm.peek::<Settings>(settings));
    let at_start = vm.options.assertions && vm[class].loader != crate::LoaderId::BOOTSTRAP;
    Ok(settings.map_or(at_start, |settings| settings.enable(&vm.binary_name(class))).into())
})];

/// By binary name. The unnamed package has the empty one.
#[derive(Default)]
struct Settings {
    default: bool,
    packages: FxHashMap<String, bool>,
    classes: FxHashMap<String, bool>,
}

impl Payload for Settings {}

impl Settings {
    /// The class's own setting wins, and then that of the innermost package.
    fn enable(&self, class: &str) -> bool {
        let packages = class.rmatch_indices('.').map(|(dot, _)| &class[..dot]);
        let mut packages = packages.chain((!class.contains('.')).then_some(""));
        *self
            .classes
            .get(class)
            .or_else(|| packages.find_map(|name| self.packages.get(name)))
            .unwrap_or(&self.default)
    }
}

fn settings<'a>(vm: &'a mut Vm, args: &Args) -> Result<&'a mut Settings> {
    if vm.field(args.get(0), "assertions")? == Value::Null {
        *vm.field_mut(args.get(0), "assertions")? =
            vm.new_with(names::OBJECT, Settings { default: vm.options.assertions, ..Settings::default() })?;
    }
    let settings = vm.field(args.get(0), "assertions")?;
    vm.payload(settings)
}
