//! Seeded damage to class files and jars must never cause a panic.
//!
//! The long runs are `cargo test -p loaderspec-classfile at_length -- --ignored --nocapture`. Each lasts
//! `LOADERSPEC_FUZZ_SECONDS`, and also damages the classes of the jars that `LOADERSPEC_FUZZ_JARS` names,
//! such as `/usr/share/java/*`.

use std::io::Cursor;
use std::time::{Duration, Instant};

use fastrand::Rng;
use loaderspec_classfile::ClassFile;
use loaderspec_classfile::archive::{Archive, Manifest, expand_wildcard, write_jar};
use loaderspec_classfile::verify::TypeCheck;

use crate::assemble::{Raw, conditional, subroutine, switch, try_catch};

fn samples() -> Vec<Vec<u8>> {
    let methods = [conditional(), subroutine(), switch(), try_catch()].into_iter();
    methods.flat_map(|method| [method.bytes(), Raw { major: 49, ..method }.bytes()]).collect()
}

fn damaged(original: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..random.u8(1..4) {
        // The second half of a class file is where the code is.
        let from = if random.bool() { 0 } else { bytes.len() / 2 };
        let at = random.usize(from..bytes.len());
        match random.u8(..16) {
            0 => bytes.truncate(at + 1),
            1 => bytes.insert(at, random.u8(..)),
            2..6 => bytes[at] = bytes[at].wrapping_add_signed(random.i8(-2..=2)),
            6..8 => bytes[at] = [0, 0xFF][random.usize(..2)],
            _ => bytes[at] = random.u8(..),
        }
    }
    bytes
}

/// Counts the damaged classes that were malformed, refused by the type check, and accepted.
type Rounds = fn(&[Vec<u8>], &mut Rng, usize) -> [usize; 3];

fn read_damaged(samples: &[Vec<u8>], random: &mut Rng, rounds: usize) -> [usize; 3] {
    let mut outcomes = [0; 3];
    for _ in 0..rounds {
        let mut bytes = damaged(&samples[random.usize(..samples.len())], random);
        if let (Some(major), 0) = (bytes.get_mut(7), random.u8(..8)) {
            *major = 49;
        }
        let refusals = ClassFile::parse(&bytes).map(|class| {
            class.methods.iter().filter(|method| class.type_check(method).refusal.is_some()).count()
        });
        outcomes[refusals.map_or(0, |count| if count > 0 { 1 } else { 2 })] += 1;
    }
    outcomes
}

/// Damages methods after they are read, so that every round reaches the type check.
fn check_damaged(samples: &[Vec<u8>], random: &mut Rng, rounds: usize) -> [usize; 3] {
    let mut outcomes = [0; 3];
    while outcomes.iter().sum::<usize>() < rounds {
        let Ok(mut class) = ClassFile::parse(&samples[random.usize(..samples.len())]) else { continue };
        class.version.major = [class.version.major, 49, 50][random.usize(..3)];
        for index in 0..class.methods.len() {
            let Some(code) = &mut class.methods[index].code else { continue };
            let length = code.bytes.len();
            code.bytes = damaged(&code.bytes, random);
            code.bytes.resize(length, 0);
            code.max_stack = code.max_stack.saturating_add_signed(random.i16(-1..8));
            let refusal = TypeCheck::of(&class, &class.methods[index]).refusal;
            outcomes[refusal.map_or(2, |refusal| usize::from(!refusal.malformed))] += 1;
        }
    }
    outcomes
}

#[test]
fn damaged_classes_are_read_and_checked_without_a_panic() {
    for rounds in [read_damaged, check_damaged] {
        let outcomes = rounds(&samples(), &mut Rng::with_seed(0), 20_000);
        assert!(outcomes.iter().all(|&count| count > 200), "the damage is lopsided: {outcomes:?}");
    }
}

#[test]
fn damaged_jars_are_read_without_a_panic() {
    let mut jar = Cursor::new(Vec::new());
    write_jar(&mut jar, Some(&Manifest::new()), [("p/A.class", b"class")]).unwrap();
    let (file, mut random) = (tempfile::NamedTempFile::new().unwrap(), Rng::with_seed(0));
    let readable = (0..2_000).filter(|_| {
        std::fs::write(&file, damaged(jar.get_ref(), &mut random)).unwrap();
        Archive::open(file.path()).and_then(|jar| jar.class("p/A")).is_ok_and(|class| class.is_some())
    });
    assert!((200..1_800).contains(&readable.count()));
}

#[test]
#[ignore = "runs for LOADERSPEC_FUZZ_SECONDS"]
fn the_reader_at_length() {
    at_length(read_damaged);
}

#[test]
#[ignore = "runs for LOADERSPEC_FUZZ_SECONDS"]
fn the_type_check_at_length() {
    at_length(check_damaged);
}

fn at_length(rounds: Rounds) {
    let seconds = std::env::var("LOADERSPEC_FUZZ_SECONDS").map_or(60, |text| text.parse().unwrap());
    let mut samples = samples();
    for path in std::env::var_os("LOADERSPEC_FUZZ_JARS")
        .iter()
        .flat_map(|jars| expand_wildcard(jars.as_ref()).unwrap())
    {
        let Ok(jar) = Archive::open(&path) else { continue };
        let names = jar.class_names().unwrap();
        samples.extend(names.iter().take(100).map(|name| jar.class(name).unwrap().unwrap().bytes().to_vec()));
    }
    let (end, mut totals) = (Instant::now() + Duration::from_secs(seconds), [0; 3]);
    for seed in (1..).take_while(|_| Instant::now() < end) {
        let outcomes = std::panic::catch_unwind(|| rounds(&samples, &mut Rng::with_seed(seed), 10_000));
        let outcomes = outcomes.unwrap_or_else(|_| panic!("a panic with seed {seed}"));
        totals = std::array::from_fn(|index| totals[index] + outcomes[index]);
    }
    println!("malformed, refused and accepted: {totals:?}");
}
