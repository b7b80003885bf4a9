//! `Random`, whose sequence the JDK's documentation fixes.

use std::hash::{BuildHasher, RandomState};

use crate::library::prelude::*;

pub(super) const CLASSES: &[Blueprint] = &[class("java/util/Random", &[METHODS])];

const METHODS: Methods = &[
    ("<init>()", |vm, args| vm.set_payload(args.get(0), Random::unseeded())),
    ("<init>", |vm, args| vm.set_payload(args.get(0), Random::seeded(args.long(1)?))),
    ("setSeed", |vm, args| vm.set_payload(args.get(0), Random::seeded(args.long(1)?))),
    ("nextInt()", |vm, args| Ok(random(vm, args)?.next(32).into())),
    ("nextInt(I)", |vm, args| match args.int(1)? {
        ..=0 => throw(ILLEGAL_ARGUMENT, "bound must be positive"),
        bound => Ok(random(vm, args)?.below(bound).into()),
    }),
    ("nextLong()", |vm, args| {
        random(vm, args)
            .map(|random| (i64::from(random.next(32)) << 32).wrapping_add(random.next(32).into()).into())
    }),
    ("nextBoolean", |vm, args| Ok(random(vm, args)?.next(1).into())),
    ("nextFloat()", |vm, args| Ok((random(vm, args)?.next(24) as f32 / (1 << 24) as f32).into())),
    ("nextDouble()", |vm, args| Ok(random(vm, args)?.next_double().into())),
];

const MULTIPLIER: i64 = 0x5_deec_e66d;

pub(in crate::library) struct Random(i64);

impl Payload for Random {}

impl Random {
    pub fn unseeded() -> Self {
        Self::seeded(RandomState::new().hash_one(()) as i64)
    }

    fn seeded(seed: i64) -> Self {
        Self(seed ^ MULTIPLIER)
    }

    fn next(&mut self, bits: u32) -> i32 {
        self.0 = self.0.wrapping_mul(MULTIPLIER).wrapping_add(11) & ((1 << 48) - 1);
        (self.0 >> (48 - bits)) as i32
    }

    fn below(&mut self, bound: i32) -> i32 {
        if bound.count_ones() == 1 {
            return ((i64::from(bound) * i64::from(self.next(31))) >> 31) as i32;
        }
        // A draw from the last, incomplete run of `bound` values would be biased.
        loop {
            let drawn = self.next(31);
            if (drawn - drawn % bound).checked_add(bound - 1).is_some() {
                return drawn % bound;
            }
        }
    }

    pub fn next_double(&mut self) -> f64 {
        ((i64::from(self.next(26)) << 27) + i64::from(self.next(27))) as f64 / (1_i64 << 53) as f64
    }
}

fn random<'a>(vm: &'a mut Vm, args: &Args) -> Result<&'a mut Random> {
    vm.payload(args.get(0))
}
