//! Running the field instructions and the calls (JVMS §6.5), and the few methods of the JDK that the model knows.

use crate::catalogue::Rule;
use crate::input::class_file::{Flags, Provenance};
use crate::input::code::{FieldAccess, Invoke, MemberRef, Use};
use crate::name::{Name, descriptor_types, known};
use crate::rules::execution::{Frame, undefined};
use crate::state::abrupt::{Abrupt, Cause, Completion};
use crate::state::class::{ClassId, Member};
use crate::state::derivation::Fact;
use crate::state::heap::Value;
use crate::state::jvm::Jvm;

impl<'a> Jvm<'a> {
    pub(super) fn access_field(
        &mut self,
        frame: &mut Frame<'a>,
        access: FieldAccess,
        reference: MemberRef<'a>,
    ) -> Completion<'a> {
        let field = self.link_instruction(frame.method, Use::Field(access), reference, true)?;
        let default = Value::default_for(&field.descriptor);
        let stored = access.writes.then(|| frame.pop()).transpose()?;
        let slot = if self[field.class].file.provenance != Provenance::Jar || default == Value::Other {
            frame.operands.push(self.read_intrinsic(field)?);
            return Ok(());
        } else if access.is_static {
            self[field.class].statics.entry(field.index.unwrap_or_default().into()).or_insert(default)
        } else {
            self.instance_field(frame.pop()?, field)?
        };
        if slot.is_reference() != default.is_reference() {
            return Err(undefined());
        }
        match stored {
            Some(value) => *slot = value.narrowed(&field.descriptor),
            None => frame.operands.push(*slot),
        }
        Ok(())
    }

    /// A field is the slot that it has in its declaring class, whatever the object's class is. That is
    /// how a type confusion reads another class's field.
    fn instance_field(&mut self, receiver: Value<'a>, field: Member<'a>) -> Completion<'a, &mut Value<'a>> {
        self.receiver_class(receiver, field)?;
        let Value::Object(object) = receiver else { return Err(undefined()) };
        let inherited = self.lineage(field.class).skip(1).flat_map(|c| self.fields(c));
        let earlier = self.fields(field.class).take_while(|other| other.index != field.index);
        let slot = inherited.chain(earlier).filter(|other| !other.is(Flags::STATIC)).count();
        self.object(object).fields.get_mut(slot).ok_or_else(undefined)
    }

    pub(super) fn invoke(
        &mut self,
        frame: &mut Frame<'a>,
        invoke: Invoke,
        reference: MemberRef<'a>,
    ) -> Completion<'a> {
        let d = frame.method.class;
        let count = descriptor_types(reference.descriptor).count() - usize::from(invoke == Invoke::Static);
        let arguments =
            frame.operands.split_off(frame.operands.len().checked_sub(count).ok_or_else(undefined)?);
        let is_on_null = invoke != Invoke::Static && arguments[0] == Value::Null;
        self.refuse(is_on_null, Rule::NullCheckFirst, known::NULL_POINTER, Cause::Program)?;
        let resolved = self.link_instruction(frame.method, Use::Invoke(invoke), reference, true)?;
        let c = self.resolve_class(d, reference.class)?;
        let method = match invoke {
            Invoke::Static => resolved,
            Invoke::Special => {
                let receiver = self.receiver_class(arguments[0], resolved)?;
                // The verifier lets any object pass for an interface, and no rule says what follows.
                if self[d].is_interface() && resolved.name != known::INIT && !self.is_instance(receiver, d) {
                    return Err(undefined());
                }
                if resolved.name == known::INIT || self.applies(Rule::SelectionSuper) {
                    self.select_special(d, c, resolved)?
                } else {
                    self.select(Invoke::Virtual, c, resolved, receiver)?
                }
            }
            Invoke::Virtual | Invoke::Interface => {
                let receiver = self.receiver_class(arguments[0], resolved)?;
                if invoke == Invoke::Interface || self.is_instance(receiver, c) {
                    self.select(invoke, c, resolved, receiver)?
                } else {
                    Some(resolved).filter(|m| m.is(Flags::FINAL | Flags::PRIVATE)).ok_or_else(undefined)?
                }
            }
        };
        frame.operands.extend(self.run(method, arguments)?);
        Ok(())
    }

    /// The class of a receiver, which verification and the constraints promise to be the member's.
    fn receiver_class(&mut self, receiver: Value<'a>, member: Member<'a>) -> Completion<'a, ClassId> {
        if receiver == Value::Null {
            return Err(self.throw(None, known::NULL_POINTER, Cause::Program));
        }
        let class = self.class_of(receiver)?.ok_or_else(undefined)?;
        if !self[member.class].is_interface() && !self.is_subclass(class, member.class) {
            self.derivation.confuses_types = true;
            self.note(None, Fact::Confused(member, class));
        }
        Ok(class)
    }

    fn read_intrinsic(&mut self, field: Member<'a>) -> Completion<'a, Value<'a>> {
        if self[field.class].name != known::SYSTEM || field.name != "out" {
            return Err(Abrupt::Unsupported(format!("the field {}", self.member_name(field))));
        }
        let stream = self.jdk_class(known::PRINT_STREAM)?;
        Ok(self.instantiate(stream))
    }

    /// Printing, and the constructors of `Object`, `String` and the throwables.
    pub(super) fn run_intrinsic(
        &mut self,
        method: Member<'a>,
        arguments: &[Value<'a>],
    ) -> Completion<'a, Option<Value<'a>>> {
        match (&*self[method.class].name, method.signature(), arguments) {
            (known::OBJECT | known::STRING, (known::INIT, "()V"), _) => {}
            (_, (known::INIT, "()V" | "(Ljava/lang/String;)V"), &[Value::Object(this), ..])
                if self.extends(method.class, known::THROWABLE) =>
            {
                self.object(this).mentions = self.stack_trace();
            }
            (known::PRINT_STREAM, ("println", "(Ljava/lang/String;)V"), [_, Value::String(text)]) => {
                self.print(text)?
            }
            (known::PRINT_STREAM, ("println", "(Ljava/lang/String;)V"), [_, Value::Null]) => {
                self.print("null")?
            }
            (known::PRINT_STREAM, ("println", "(I)V"), [_, Value::Int(n)]) => self.print(&n.to_string())?,
            (known::PRINT_STREAM, ("println", "(Z)V"), [_, Value::Int(n)]) => {
                self.print(&(*n != 0).to_string())?
            }
            _ if method.is(Flags::NATIVE) && self[method.class].file.provenance == Provenance::Jar => {
                return Err(self.throw(None, known::UNSATISFIED_LINK, Cause::Program));
            }
            _ if method.is(Flags::ABSTRACT) => {
                // Reached only with `selection.abstract` switched off.
                let result = method.descriptor.rsplit(')').next().filter(|&result| result != "V");
                return Ok(result.map(Value::default_for));
            }
            _ => return Err(Abrupt::Unsupported(format!("the method {}", self.member_name(method)))),
        }
        Ok(None)
    }

    fn print(&mut self, text: &str) -> Completion<'a> {
        self.printed.extend(text.split('\n').map(Name::from));
        self.spend(text.len())
    }
}
