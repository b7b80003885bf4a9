//! `LambdaMetafactory`. As on the JDK, each call site gets a hidden class in its caller's loader.

use std::rc::Rc;

use loaderspec_classfile::instruction::Element;
use loaderspec_classfile::{Constant, Flags, HandleKind, Name, descriptor, names};
use smallvec::SmallVec;
use smol_str::format_smolstr;

use super::{Specifier, misused};
use crate::ClassId;
use crate::class::{Body, Classes, Field, Method, Origin, Shape, Start};
use crate::library::prelude::*;
use crate::resolution::{Handle, ResolvedMethod};

/// The flags of `altMetafactory`.
const SERIALIZABLE: i32 = 1;
const MARKERS: i32 = 2;
const BRIDGES: i32 = 4;

/// What the methods of a lambda's class forward to.
pub(crate) struct Lambda {
    /// The class in which the lambda is written.
    pub host: ClassId,
    kind: HandleKind,
    target: ResolvedMethod,
    /// For each parameter of the interface's method: its type in the source, and the type that the target takes.
    parameters: Vec<(ClassId, Element)>,
}

impl Lambda {
    pub fn classes(&self) -> impl Iterator<Item = ClassId> {
        [self.host, self.target.named].into_iter().chain(self.parameters.iter().map(|parameter| parameter.0))
    }
}

/// Makes the class of a call site.
pub(super) fn spin(vm: &mut Vm, specifier: &Specifier) -> Result<ClassId> {
    let (from, loader) = (specifier.from, vm[specifier.from].loader);
    let erased = method_type(vm, specifier, 0)?;
    let Constant::MethodHandle(kind, member) = specifier.argument(1)? else { return Err(misused()) };
    let (Handle::Method(mut target), _) = vm.resolve_handle(from, kind, member)? else {
        return Err(misused());
    };
    if kind == HandleKind::InvokeSpecial {
        target.method = vm.select_special(from, target)?;
    }
    let instantiated = method_type(vm, specifier, 2)?;
    let interface = vm.load_type(loader, descriptor::result(specifier.site.descriptor))?;
    let (mut interfaces, mut signatures) = (Classes::from_slice(&[interface]), vec![erased]);
    if specifier.arguments.len() > 3 {
        add_alternatives(vm, specifier, &mut interfaces, &mut signatures)?;
    }

    let captured = descriptor::parameters(specifier.site.descriptor);
    let has_receiver = !matches!(kind, HandleKind::InvokeStatic | HandleKind::NewInvokeSpecial);
    let taken = descriptor::parameters(&vm[target.method].descriptor).filter_map(Element::of);
    let taken: Vec<_> = has_receiver.then_some(Element::Reference).into_iter().chain(taken).collect();
    let given = descriptor::parameters(&instantiated);
    if captured.clone().count() + given.clone().count() != taken.len()
        || interfaces.iter().any(|&it| !vm[it].is_interface())
    {
        return Err(misused().caused_by(error("java/lang/invoke/LambdaConversionException", "")));
    }
    let parameters = given.zip(&taken[captured.clone().count()..]);
    let parameters =
        parameters.map(|(given, &taken)| Ok((vm.load_type(loader, given)?, taken))).collect::<Result<_>>()?;

    let field = |name, of: &str, flags| {
        Field::new(name, of.into(), flags | Flags::PRIVATE | Flags::FINAL, Start::Zero)
    };
    let mut fields: Vec<_> =
        (1..).zip(captured).map(|(n, of)| field(format_smolstr!("arg${n}"), of, Flags::empty())).collect();
    let is_shared = fields.is_empty();
    if is_shared {
        fields.push(field("INSTANCE".into(), "Ljava/lang/Object;", Flags::STATIC));
    }
    let method =
        |signature| Method::new(specifier.site.name.clone(), signature, Flags::PUBLIC, Body::Native(forward));
    let name = format_smolstr!("{}$$Lambda.{:#018x}", vm.name(from), vm.classes_made);
    let shape = Shape::new(
        name,
        Flags::FINAL | Flags::SYNTHETIC,
        fields,
        signatures.into_iter().map(method).collect(),
        Origin::Made,
    );
    let object = vm.platform_class(names::OBJECT)?;
    let class = vm.add_class(Rc::new(shape), loader, Some(object), interfaces);
    vm[class].lambda = Some(Rc::new(Lambda { host: from, kind, target, parameters }));
    vm.initialize(class)?;
    if is_shared {
        vm[class].statics[0] = vm.new_instance(class, Data::None).into();
    }
    Ok(class)
}

fn method_type(vm: &mut Vm, specifier: &Specifier, index: usize) -> Result<Name> {
    let Constant::MethodType(descriptor) = specifier.argument(index)? else { return Err(misused()) };
    vm.resolve_types(specifier.from, descriptor).map(|_| descriptor.clone())
}

/// The further interfaces and bridges of `altMetafactory`.
fn add_alternatives(
    vm: &mut Vm,
    specifier: &Specifier,
    interfaces: &mut Classes,
    signatures: &mut Vec<Name>,
) -> Result<()> {
    let number = |index| {
        if let Constant::Integer(number) = specifier.argument(index)? { Ok(number) } else { Err(misused()) }
    };
    let (flags, mut next) = (number(3)?, 4);
    let mut counted = |flag| -> Result<_> {
        if flags & flag == 0 {
            return Ok(0..0);
        }
        let first = next + 1;
        next = first + usize::try_from(number(next)?).map_err(|_| misused())?;
        Ok(first..next)
    };
    for marker in counted(MARKERS)? {
        interfaces.push(
            vm.resolve_class_ref(specifier.from, *specifier.arguments.get(marker).ok_or_else(misused)?)?,
        );
    }
    for bridge in counted(BRIDGES)? {
        signatures.push(method_type(vm, specifier, bridge)?);
    }
    if flags & SERIALIZABLE != 0 {
        let serializable = vm.platform_class("java/io/Serializable")?;
        if !interfaces.iter().any(|&interface| vm.is_subtype(interface, serializable)) {
            interfaces.push(serializable);
        }
    }
    Ok(())
}

/// An instance that holds these values. A lambda that captures nothing has only one.
pub(super) fn capture(vm: &mut Vm, class: ClassId, values: &[Value]) -> Value {
    vm[class].statics.first().copied().unwrap_or_else(|| {
        let object = vm.allocate(class, Data::None);
        vm[object].fields.iter_mut().zip(values).for_each(|(field, value)| *field = *value);
        object.into()
    })
}

fn forward(vm: &mut Vm, args: &Args) -> Result<Value> {
    let lambda = vm[args.method.class].lambda.clone().ok_or_else(confused)?;
    let mut values = SmallVec::<[Value; 6]>::from_slice(&vm[args.object(0)?].fields);
    for (&value, &(given, taken)) in args.all()[1..].iter().zip(&lambda.parameters) {
        let of =
            if vm[given].is_primitive() { Element::of(vm.name(given)) } else { Some(Element::Reference) };
        if of == Some(Element::Reference) {
            vm.check_cast(value, given)?;
        }
        values.push(vm.adapt(value, of, Some(taken))?);
    }
    let method = lambda.target.method;
    let (result, of) = match lambda.kind {
        HandleKind::NewInvokeSpecial => {
            vm.check_instantiable(method.class)?;
            (vm.construct(method, &values)?, Some(Element::Reference))
        }
        HandleKind::InvokeStatic => {
            (vm.initialize(method.class).and_then(|()| vm.invoke(method, &values))?, vm[method].result)
        }
        HandleKind::InvokeSpecial => (vm.invoke(method, &values)?, vm[method].result),
        _ => {
            let receiver = vm.class_of(values.first().ok_or_else(confused)?.non_null()?);
            let selected = vm.select(lambda.target, receiver)?;
            (vm.invoke(selected, &values)?, vm[method].result)
        }
    };
    vm.adapt(result, of, vm[args.method].result)
}

impl Vm<'_> {
    /// Boxes, unboxes or widens a value from one type to another. None stands for `void`.
    fn adapt(&mut self, value: Value, from: Option<Element>, to: Option<Element>) -> Result<Value> {
        let (Some(from), Some(to)) = (from, to) else { return VOID };
        if to == Element::Reference {
            return self.boxed(value, from);
        }
        let primitive = if from == Element::Reference {
            self.unboxed(value.non_null()?.into())
        } else {
            Some((value, from))
        };
        let widened = primitive.and_then(|(value, from)| Self::widened(value, from, to));
        widened
            .ok_or_else(|| error(CLASS_CAST, "a lambda's value is not of the primitive type that is needed"))
    }
}
