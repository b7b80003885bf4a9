//! Steers clear of the hierarchy on which every HotSpot crashes, which `docs/hotspot.md` shows.

use crate::scenario::syntax::{Access, Class, Member, Syntax};

/// Opens up each package method that could take an interface method's slot and has two classes below it,
/// one of them with a namesake.
/// Which copy of a class a loader will meet is not known here, so any copy counts.
pub(super) fn avoid_crash(syntax: &mut Syntax) {
    for jar in 0..syntax.jars.len() {
        for class in 0..syntax.jars[jar].classes.len() {
            for member in 0..syntax.jars[jar].classes[class].members.len() {
                let owner = &syntax.jars[jar].classes[class];
                if is_dangerous(syntax, owner, &owner.members[member])
                    && let Some(modifiers) = syntax.jars[jar].classes[class].members[member].modifiers_mut()
                {
                    modifiers.access = Access::Protected;
                }
            }
        }
    }
}

fn is_dangerous(syntax: &Syntax, owner: &Class, member: &Member) -> bool {
    let Member::Method(method) = member else { return false };
    let classes = syntax.jars.iter().flat_map(|jar| &jar.classes);
    let declares = |class: &&Class| class.members.iter().any(|other| other.name() == member.name());
    if method.modifiers.access != Access::Package
        || !classes.clone().filter(declares).any(|it| it.is_interface)
    {
        return false;
    }
    let mut below = vec![&owner.name.text];
    while let Some(subclass) = classes.clone().find(|it| {
        !below.contains(&&it.name.text) && it.superclass.as_ref().is_some_and(|name| below.contains(&name))
    }) {
        below.push(&subclass.name.text);
    }
    below.len() > 2 && classes.filter(declares).any(|class| below[1..].contains(&&class.name.text))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::Scenario;

    #[test]
    fn only_the_crashing_shape_is_changed() {
        let keeps_package_access = |last: &str| {
            let text = format!(
                "jar code {{
                   interface p.Face {{ void run() {{}} }}
                   class p.Top implements p.Face {{}}
                   class p.Middle extends p.Top {{ package void run() {{}} }}
                   class q.Bottom extends p.Middle {{ void run() {{}} }}
                   {last}
                 }}"
            );
            let mut syntax = Scenario::parse("", text).unwrap().syntax().clone();
            avoid_crash(&mut syntax);
            syntax.to_string().contains("package")
        };
        assert!(keeps_package_access(""));
        assert!(!keeps_package_access("class q.Last extends q.Bottom { void other() {} }"));
    }
}
