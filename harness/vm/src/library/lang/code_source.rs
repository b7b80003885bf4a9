//! `Class.getProtectionDomain().getCodeSource().getLocation()`, the usual way to ask where a class came from.

use crate::LoaderId;
use crate::library::prelude::*;

const DOMAIN: &str = "java/security/ProtectionDomain";
const SOURCE: &str = "java/security/CodeSource";

pub(super) const CLASSES: &[Blueprint] = &[
    class(DOMAIN, &[&[("getCodeSource", first_part)]]).fields(&["codesource"]),
    class(SOURCE, &[&[("getLocation", first_part)]]).fields(&["location"]),
];

pub(super) const CLASS: Methods = &[("getProtectionDomain", |vm, args| {
    let class = vm.element_type(vm.mirrored(args.get(0))?);
    let (loader, entry) = (vm[class].loader, format!("{}.class", vm.name(class)));
    if loader == LoaderId::BOOTSTRAP {
        return vm.new_with_fields(DOMAIN, &[]);
    }
    // The class is taken to be from the first place on its loader's own path that has it.
    let object = vm.loader_object(loader)?;
    let found = match loader {
        LoaderId::APP => vm.host.resources(crate::SearchPath::ClassPath, &entry, 1),
        LoaderId::PLATFORM => Vec::new(),
        _ if vm.is(object, "java/net/URLClassLoader") => vm.resources_of_url_loader(object, &entry, 1)?,
        _ => Vec::new(),
    };
    let root = |url: &String| match url.strip_prefix("jar:") {
        Some(rest) => rest.split("!/").next().map(String::from),
        None => url.rsplitn(entry.split('/').count() + 1, '/').last().map(|folder| format!("{folder}/")),
    };
    let location = vm.first_url(found.iter().filter_map(root).collect())?;
    vm.new_with_fields(SOURCE, &[location]).and_then(|source| vm.new_with_fields(DOMAIN, &[source]))
})];
