//! The edits that have to change a whole scenario at once.

use crate::scenario::syntax::{Action, Class, Expression, Member, Operation, Syntax, Word};

pub(super) fn all_classes(syntax: &mut Syntax) -> impl Iterator<Item = &mut Class> {
    syntax.jars.iter_mut().flat_map(|jar| &mut jar.classes)
}

fn operations(member: &mut Member) -> impl Iterator<Item = &mut Operation> {
    member.bodies_mut().flatten().map(|statement| &mut statement.operation)
}

/// Puts `new` wherever the loader `old` is named.
pub(super) fn redirect(syntax: &mut Syntax, old: &str, new: &Word) {
    let in_loaders = syntax.loaders.iter_mut().flat_map(|loader| {
        let sources = loader.lookups.iter_mut().filter_map(|lookup| lookup.from.as_mut());
        sources.chain(&mut loader.parent).chain([&mut loader.name])
    });
    let in_steps = syntax.steps.iter_mut().filter_map(|step| match &mut step.action {
        Action::Ask(_, _, loader)
        | Action::Define { loader, .. }
        | Action::Call { loader, .. }
        | Action::Drop(loader)
        | Action::Unloaded(_, loader) => Some(loader),
        Action::Replace(..) | Action::Gc => None,
    });
    in_loaders.chain(in_steps).filter(|name| name.text == old).for_each(|name| name.clone_from(new));
}

/// Makes the methods of this name `void`, with their calls.
pub(super) fn remove_result(class: &mut Class, name: &str) {
    for member in &mut class.members {
        if let Member::Method(method) = member
            && method.name.text == name
        {
            method.result = None;
            for body in member.bodies_mut() {
                body.pop_if(|last| matches!(last.operation, Operation::Return(_)));
            }
        }
        for operation in operations(member) {
            if let Operation::Assign(_, _, Expression::Call(call)) = operation
                && call.method == name
            {
                *operation = Operation::Call(call.clone());
            }
        }
    }
}

/// Takes the last parameter from the methods of this name, and the last argument from their calls.
pub(super) fn remove_parameter(syntax: &mut Syntax, name: &str) {
    for member in all_classes(syntax).flat_map(|class| &mut class.members) {
        if let Member::Method(method) = member
            && method.name.text == name
        {
            method.parameters.pop();
        }
        for operation in operations(member) {
            if let Operation::Assign(_, _, Expression::Call(call)) | Operation::Call(call) = operation
                && call.method == name
            {
                call.arguments.pop();
            }
        }
    }
    for step in &mut syntax.steps {
        if let Action::Call { method, arguments, .. } = &mut step.action
            && method == name
        {
            arguments.pop();
        }
    }
}
