//! Reads the `Code` attribute and the tables inside it (JVMS §4.7.3, §4.7.12 to §4.7.14).

use classfile_parser::attribute_info::{ExceptionEntry, code_attribute_parser};
use smallvec::SmallVec;

use super::attributes::{Attribute, Owner};
use super::text::Syntax;
use super::{Checked, Context, Input, first_repeat, require};
use crate::{Code, Handler, descriptor};

/// What identifies an entry of a local variable table: its start, length, name and slot.
type Variable = [u16; 4];

impl Context {
    pub(super) fn read_code(&self, body: &mut Input<'_>, argument_slots: usize) -> Checked<Code> {
        let raw = body.parse(code_attribute_parser)?;
        let length = u16::try_from(raw.code.len()).unwrap_or(0);
        require!(length > 0, "{} bytes of code", raw.code.len());
        require!(argument_slots <= raw.max_locals.into(), "the parameters do not fit the local variables");
        let mut code = Code {
            max_stack: raw.max_stack,
            max_locals: raw.max_locals,
            bytes: raw.code,
            handlers: raw
                .exception_table
                .iter()
                .map(|entry| self.handler(entry, length))
                .collect::<Checked<_>>()?,
            line_numbers: Vec::new(),
            scope_bounds: Vec::new(),
            stack_map: None,
        };

        let (mut variables, mut generic_variables) = (SmallVec::<[Variable; 16]>::new(), Vec::new());
        self.read_attributes(Owner::Code, &raw.attributes, |attribute, body| {
            if attribute == Attribute::StackMapTable {
                code.stack_map = Some(std::mem::take(&mut body.0).to_vec());
                return Ok(());
            }
            let count = body.word()?;
            if attribute == Attribute::LineNumberTable {
                code.line_numbers.extend_from_slice(body.0);
            }
            for _ in 0..count {
                match attribute {
                    Attribute::LocalVariableTable => variables.push(self.variable(body, &code, false)?),
                    Attribute::LocalVariableTypeTable => {
                        generic_variables.push(self.variable(body, &code, true)?)
                    }
                    _ => {
                        require!(body.words::<2>()?[0] < length, "a line number for an offset past the code")
                    }
                }
            }
            Ok(())
        })?;
        if self.major >= 49 && !variables.is_empty() {
            check_variables_match(&mut variables, &generic_variables)?;
        }
        code.scope_bounds =
            variables.iter().flat_map(|&[start, length, ..]| [start, start + length]).collect();
        Ok(code)
    }

    fn handler(&self, entry: &ExceptionEntry, length: u16) -> Checked<Handler> {
        let &ExceptionEntry { start_pc: start, end_pc: end, handler_pc: target, catch_type } = entry;
        require!(start < end && end <= length && target < length, "an exception handler outside the code");
        let catch_type = (catch_type != 0).then(|| self.class(catch_type).map(|_| catch_type)).transpose()?;
        Ok(Handler { start, end, target, catch_type })
    }

    fn variable(&self, body: &mut Input<'_>, code: &Code, is_generic: bool) -> Checked<Variable> {
        let [start, length, name, descriptor, slot] = body.words()?;
        let end = usize::from(start) + usize::from(length);
        require!(
            usize::from(start) < code.bytes.len() && end <= code.bytes.len(),
            "a variable outside the code"
        );
        self.text(name, Syntax::FieldName)?;
        let slots = if is_generic {
            self.utf8(descriptor).map(|_| 1)?
        } else {
            descriptor::slots(self.text(descriptor, Syntax::FieldDescriptor)?)
        };
        require!(
            usize::from(slot) + slots <= code.max_locals.into(),
            "a variable in slot {slot}, past the last"
        );
        Ok([start, length, name, slot])
    }
}

fn check_variables_match(variables: &mut [Variable], generic: &[Variable]) -> Checked {
    let repeat = first_repeat(variables.iter()).or(first_repeat(generic.iter()));
    require!(repeat.is_none(), "a local variable is listed twice");
    if !generic.is_empty() {
        variables.sort_unstable();
    }
    let all_listed = generic.iter().all(|variable| variables.binary_search(variable).is_ok());
    require!(all_listed, "a generic local variable is missing from the LocalVariableTable");
    Ok(())
}
