//! The default and static methods of `java.util.function`.

use crate::library::prelude::*;

/// Each interface has a class that holds the operands of one of its combinators, and that method's name.
macro_rules! combinable {
    ($($interface:literal,)*) => {
        &[$(
            class(concat!("java/util/function/", $interface), &[COMBINATORS]),
            class(concat!("java/util/function/", $interface, "$Combined"), &[COMBINED])
                .extends(&[OBJECT, concat!("java/util/function/", $interface)])
                .fields(&["first", "second", "combinator"]),
        )*]
    };
}

pub(super) const CLASSES: &[Blueprint] = combinable![
    "Function",
    "BiFunction",
    "UnaryOperator",
    "BinaryOperator",
    "IntUnaryOperator",
    "LongUnaryOperator",
    "DoubleUnaryOperator",
    "Predicate",
    "BiPredicate",
    "IntPredicate",
    "LongPredicate",
    "DoublePredicate",
    "Consumer",
    "BiConsumer",
    "IntConsumer",
    "LongConsumer",
    "DoubleConsumer",
];

const COMBINATORS: Methods = &[
    ("andThen", combine),
    ("compose", combine),
    ("identity", combine),
    ("and", combine),
    ("or", combine),
    ("negate", combine),
    ("not", combine),
    ("maxBy", combine),
    ("minBy", combine),
    ("isEqual", combine),
];

const COMBINED: Methods = &[
    ("apply", evaluate),
    ("applyAsInt", evaluate),
    ("applyAsLong", evaluate),
    ("applyAsDouble", evaluate),
    ("test", evaluate),
    ("accept", evaluate),
];

fn combine(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (class, name) = (format!("{}$Combined", vm.name(args.method.class)), vm.method_name(args).to_owned());
    if name != "isEqual" && args.all().contains(&Value::Null) {
        return throw(NULL_POINTER, "");
    }
    let name = vm.literal(&name)?;
    vm.new_with_fields(&class, &[args.get(0), args.get(1), name])
}

fn evaluate(vm: &mut Vm, args: &Args) -> Result<Value> {
    let [first, second, combinator] = vm.parts(args.get(0))?;
    let (one, other) = (args.get(1), args.get(2));
    match (vm.string(combinator)?.as_str(), vm.method_name(args)) {
        ("identity", _) => Ok(one),
        ("andThen", "accept") => vm.forward(first, args).and_then(|_| vm.forward(second, args)),
        ("andThen", "apply") => {
            vm.forward(first, args).and_then(|result| vm.call_function(second, &[result]))
        }
        ("andThen", _) => vm.forward(first, args).and_then(|result| vm.forward_with(second, args, &[result])),
        ("compose", _) => vm.forward(second, args).and_then(|result| vm.forward_with(first, args, &[result])),
        ("and", _) => {
            Ok((vm.forward(first, args)? == true.into() && vm.forward(second, args)? == true.into()).into())
        }
        ("or", _) => {
            Ok((vm.forward(first, args)? == true.into() || vm.forward(second, args)? == true.into()).into())
        }
        ("negate" | "not", _) => Ok((vm.forward(first, args)? == false.into()).into()),
        ("maxBy", _) => Ok(if vm.compare(first, one, other)? >= 0 { one } else { other }),
        ("minBy", _) => Ok(if vm.compare(first, one, other)? <= 0 { one } else { other }),
        _ => vm.equal(first, one).map(Value::from),
    }
}
