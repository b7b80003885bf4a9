use loaderspec_classfile::jdk::{self, Definer, RELEASES};

#[test]
fn classes_come_and_go_with_releases() {
    let releases = |name| RELEASES.map(|release| jdk::class(name, release).is_some());
    assert_eq!(releases("java/lang/Record"), [false, false, true, true, true]);
    assert_eq!(releases("javax/xml/bind/JAXB"), [true, false, false, false, false]);
    for absent in ["", "java/lang", "java/lang/Objec", "java/lang/Object 1f", "java/lang/类", "~"] {
        assert_eq!(releases(absent), [false; 5], "{absent}");
    }
    let definer = |release| jdk::class("java/sql/Date", release).unwrap().definer;
    assert_eq!((definer(8), definer(11)), (Definer::Bootstrap, Definer::Platform));
    assert!(jdk::has_package("java/util", 8) && !jdk::has_package("java", 8));
}

#[test]
fn every_class_is_found_and_so_are_its_supertypes() {
    for line in include_str!("../../src/jdk/classes.txt").lines() {
        let name = line.split(' ').next().unwrap();
        let found: Vec<_> =
            RELEASES.iter().filter_map(|&release| Some((release, jdk::class(name, release)?))).collect();
        assert!(!found.is_empty(), "{name}");
        for (release, class) in found {
            for parent in class.interfaces().chain(class.super_class) {
                let parent = jdk::class(parent, release).unwrap();
                assert!(class.members().is_none() || parent.members().is_some(), "{name}");
            }
        }
    }
}

#[test]
fn everyday_members_are_listed_by_release() {
    let members = |class, release| jdk::class(class, release).unwrap().members();
    let has_strip =
        |release| members("java/lang/String", release).unwrap().any(|member| member.name == "strip");
    assert_eq!((has_strip(8), has_strip(11)), (false, true));
    assert!(
        members("java/lang/Object", 25)
            .unwrap()
            .any(|member| member.name == "clone" && member.flags.is_protected())
    );
    assert!(members("javax/swing/JButton", 17).is_none());
}
