//! `StringJoiner`.

use crate::library::prelude::*;

pub(super) const CLASSES: &[Blueprint] = &[class("java/util/StringJoiner", &[METHODS])];

const METHODS: Methods = &[
    ("<init>", |vm, args| {
        let mut part = |index| {
            if index < args.all().len() {
                vm.char_sequence(args.get(index)).map(|text| text.to_vec())
            } else {
                Ok(Vec::new())
            }
        };
        let joiner =
            Joiner { delimiter: part(1)?, prefix: part(2)?, suffix: part(3)?, joined: None, if_empty: None };
        vm.set_payload(args.get(0), joiner)
    }),
    ("add", |vm, args| vm.join(&[args.get(1)], &[]).and_then(|text| add(vm, args, Some(text)))),
    ("merge", |vm, args| {
        vm.payload::<Joiner>(args.get(1))
            .map(|other| other.joined.clone())
            .and_then(|text| add(vm, args, text))
    }),
    ("setEmptyValue", |vm, args| {
        vm.payload::<Joiner>(args.get(0))?.if_empty = Some(vm.char_sequence(args.get(1))?.to_vec());
        Ok(args.get(0))
    }),
    ("length", |vm, args| Ok(vm.payload::<Joiner>(args.get(0))?.text().len().into())),
    ("toString", |vm, args| {
        vm.payload::<Joiner>(args.get(0)).map(|joiner| joiner.text()).and_then(|text| vm.new_text(&text))
    }),
];

struct Joiner {
    delimiter: Vec<u16>,
    prefix: Vec<u16>,
    suffix: Vec<u16>,
    joined: Option<Vec<u16>>,
    if_empty: Option<Vec<u16>>,
}

impl Payload for Joiner {
    fn size(&self) -> usize {
        2 * self.joined.as_ref().map_or(0, Vec::len)
    }
}

impl Joiner {
    fn text(&self) -> Vec<u16> {
        match (&self.joined, &self.if_empty) {
            (None, Some(text)) => text.clone(),
            (joined, _) => [&self.prefix[..], joined.as_deref().unwrap_or_default(), &self.suffix].concat(),
        }
    }
}

fn add(vm: &mut Vm, args: &Args, text: Option<Vec<u16>>) -> Result<Value> {
    let joiner = vm.payload::<Joiner>(args.get(0))?;
    match (&mut joiner.joined, text) {
        (Some(joined), Some(text)) => joined.extend(joiner.delimiter.iter().chain(&text)),
        (joined @ None, text) => *joined = text,
        _ => {}
    }
    Ok(args.get(0))
}
