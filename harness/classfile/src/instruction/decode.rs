//! The one decoder of bytecode. It checks what can be told from an instruction's own bytes.

use super::{Condition, Element, Instruction, Invoke, Kind, Operator};
use crate::Code;

/// Bytes that are no instruction, or one that is cut short or jumps out of the method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad instruction at offset {pc}")]
pub struct BadInstruction {
    /// Where it begins.
    pub pc: u16,
}

impl Code {
    /// Each instruction with its offset. An error is the last item, and code that passed the type check has none.
    pub fn instructions(&self) -> impl Iterator<Item = Result<(u16, Instruction), BadInstruction>> {
        let mut pc = 0;
        std::iter::from_fn(move || {
            let at = pc;
            (usize::from(at) < self.bytes.len()).then(|| {
                let decoded = self.decode(at);
                pc = decoded.map_or(u16::MAX, |(_, next)| next);
                decoded.map(|(instruction, _)| (at, instruction))
            })
        })
    }

    /// The offset of the instruction after the one at `pc`, with no look at operands beyond their length.
    pub(crate) fn skip(&self, pc: u16) -> Option<u16> {
        let (opcode, at) = (*self.bytes.get(usize::from(pc))?, usize::from(pc) + 1);
        let next = match *LENGTHS.get(usize::from(opcode))? {
            b'*' => self.decode(pc).ok()?.1.into(),
            b'#' => Decoder { code: &self.bytes, pc, at }.end_of_switch(opcode == 170)?,
            digit => usize::from(pc) + usize::from(digit - b'0'),
        };
        (next <= self.bytes.len()).then_some(next as u16)
    }

    /// The instruction at `pc` and the offset of the one after it.
    #[inline(always)]
    pub fn decode(&self, pc: u16) -> Result<(Instruction, u16), BadInstruction> {
        let mut decoder = Decoder { code: &self.bytes, pc, at: pc.into() };
        let instruction = decoder.instruction().ok_or(BadInstruction { pc })?;
        Ok((instruction, decoder.at as u16))
    }
}

/// The length of each instruction by its opcode, fifty to a line. A `#` is a switch, and the `*` is `wide`.
/// From 202 on they are HotSpot's own opcodes, which it refuses only when it comes to their types.
const LENGTHS: &[u8; 239] = b"\
    11111111111111112323322222111111111111111111111111\
    11112222211111111111111111111111111111111111111111\
    11111111111111111111111111111111311111111111111111\
    11133333333333333332##111111333333355323113311*433\
    5513333333333333333314442433##231333121";
const KINDS: [Kind; 5] = [Kind::Int, Kind::Long, Kind::Float, Kind::Double, Kind::Reference];
const ELEMENTS: [Element; 8] = {
    use Element::*;
    [Int, Long, Float, Double, Reference, Byte, Char, Short]
};
const NEWARRAY_TYPES: [Element; 8] = {
    use Element::*;
    [Boolean, Char, Float, Double, Byte, Short, Int, Long]
};
const OPERATORS: [Operator; 11] = {
    use Operator::*;
    [Add, Sub, Mul, Div, Rem, Shl, Shr, Ushr, And, Or, Xor]
};
const CONDITIONS: [Condition; 6] = {
    use Condition::*;
    [Eq, Ne, Lt, Ge, Gt, Le]
};

struct Decoder<'a> {
    code: &'a [u8],
    pc: u16,
    at: usize,
}

impl Decoder<'_> {
    #[inline(always)]
    fn instruction(&mut self) -> Option<Instruction> {
        use Instruction as I;
        let op = usize::from(self.u8()?);
        Some(match op {
            0 => I::Nop,
            1 => I::AconstNull,
            2..=8 => I::Iconst(op as i32 - 3),
            9..=10 => I::Lconst(op as i64 - 9),
            11..=13 => I::Fconst((op - 11) as f32),
            14..=15 => I::Dconst((op - 14) as f64),
            16 => I::Iconst(self.u8()?.cast_signed().into()),
            17 => I::Iconst(self.u16()?.cast_signed().into()),
            18 => I::Ldc(self.u8()?.into()),
            19 => I::Ldc(self.u16()?),
            20 => I::Ldc2(self.u16()?),
            21..=25 => I::Load(KINDS[op - 21], self.u8()?.into()),
            26..=45 => I::Load(KINDS[(op - 26) / 4], (op as u16 - 26) % 4),
            46..=53 => I::ArrayLoad(ELEMENTS[op - 46]),
            54..=58 => I::Store(KINDS[op - 54], self.u8()?.into()),
            59..=78 => I::Store(KINDS[(op - 59) / 4], (op as u16 - 59) % 4),
            79..=86 => I::ArrayStore(ELEMENTS[op - 79]),
            87 => I::Pop,
            88 => I::Pop2,
            89 => I::Dup,
            90 => I::DupX1,
            91 => I::DupX2,
            92 => I::Dup2,
            93 => I::Dup2X1,
            94 => I::Dup2X2,
            95 => I::Swap,
            96..=115 => I::Binary(OPERATORS[(op - 96) / 4], KINDS[op % 4]),
            116..=119 => I::Neg(KINDS[op - 116]),
            120..=131 => I::Binary(OPERATORS[5 + (op - 120) / 2], KINDS[op % 2]),
            132 => I::Iinc(self.u8()?.into(), self.u8()?.cast_signed().into()),
            133..=144 => {
                // Each of the four numeric kinds converts to the three others, in order.
                let (from, other) = ((op - 133) / 3, (op - 133) % 3);
                I::Convert(KINDS[from], KINDS[other + usize::from(other >= from)])
            }
            145..=147 => I::Narrow(ELEMENTS[5 + op - 145]),
            148 => I::Compare(Kind::Long, 0),
            149..=152 => I::Compare(KINDS[2 + (op - 149) / 2], if op % 2 == 1 { -1 } else { 1 }),
            153..=158 => I::If(CONDITIONS[op - 153], self.near_target()?),
            159..=164 => I::IfIcmp(CONDITIONS[op - 159], self.near_target()?),
            165..=166 => I::IfAcmp(CONDITIONS[op - 165], self.near_target()?),
            167 => I::Goto(self.near_target()?),
            168 => I::Jsr(self.near_target()?),
            169 => I::Ret(self.u8()?.into()),
            170..=171 => I::Switch(self.switch(op == 170)?),
            172..=176 => I::Return(Some(KINDS[op - 172])),
            177 => I::Return(None),
            178 => I::GetStatic(self.u16()?),
            179 => I::PutStatic(self.u16()?),
            180 => I::GetField(self.u16()?),
            181 => I::PutField(self.u16()?),
            182 => I::Invoke(Invoke::Virtual, self.u16()?),
            183 => I::Invoke(Invoke::Special, self.u16()?),
            184 => I::Invoke(Invoke::Static, self.u16()?),
            185 => {
                let (index, _count, zero) = (self.u16()?, self.u8()?, self.u8()?);
                (zero == 0).then_some(I::Invoke(Invoke::Interface, index))?
            }
            186 => {
                let (index, zero) = (self.u16()?, self.u16()?);
                (zero == 0).then_some(I::InvokeDynamic(index))?
            }
            187 => I::New(self.u16()?),
            188 => I::NewArray(*NEWARRAY_TYPES.get(usize::from(self.u8()?).wrapping_sub(4))?),
            189 => I::ANewArray(self.u16()?),
            190 => I::ArrayLength,
            191 => I::Athrow,
            192 => I::CheckCast(self.u16()?),
            193 => I::InstanceOf(self.u16()?),
            194 => I::MonitorEnter,
            195 => I::MonitorExit,
            196 => self.wide()?,
            197 => I::MultiANewArray(self.u16()?, self.u8()?),
            198..=199 => I::IfNull(CONDITIONS[op - 198], self.near_target()?),
            200 => I::Goto(self.far_target()?),
            201 => I::Jsr(self.far_target()?),
            _ => return None,
        })
    }

    fn wide(&mut self) -> Option<Instruction> {
        let (op, local) = (usize::from(self.u8()?), self.u16()?);
        Some(match op {
            21..=25 => Instruction::Load(KINDS[op - 21], local),
            54..=58 => Instruction::Store(KINDS[op - 54], local),
            132 => Instruction::Iinc(local, self.u16()?.cast_signed()),
            169 => Instruction::Ret(local),
            _ => return None,
        })
    }

    fn end_of_switch(mut self, is_table: bool) -> Option<usize> {
        self.at = self.at.next_multiple_of(4) + 4;
        let (_, cases) = self.keys(is_table)?;
        Some(self.at + usize::from(cases) * if is_table { 4 } else { 8 })
    }

    /// The first key of a `tableswitch`, and the number of cases.
    fn keys(&mut self, is_table: bool) -> Option<(Option<i32>, u16)> {
        if !is_table {
            return Some((None, u16::try_from(self.i32()?).ok()?));
        }
        let (low, high) = (self.i32()?, self.i32()?);
        Some((Some(low), u16::try_from(i64::from(high) - i64::from(low)).ok()?.checked_add(1)?))
    }

    fn switch(&mut self, is_table: bool) -> Option<Switch> {
        self.at = self.at.next_multiple_of(4);
        let default = self.far_target()?;
        let (low, cases) = self.keys(is_table)?;
        let first_case = self.at as u16;
        let mut previous_key = None;
        for _ in 0..cases {
            if !is_table {
                let key = Some(self.i32()?);
                (previous_key < key).then(|| previous_key = key)?;
            }
            self.far_target()?;
        }
        Some(Switch { pc: self.pc, default, first_case, cases, low })
    }

    #[inline]
    fn near_target(&mut self) -> Option<u16> {
        let offset = self.u16()?.cast_signed();
        self.target(offset.into())
    }

    fn far_target(&mut self) -> Option<u16> {
        let offset = self.i32()?;
        self.target(offset)
    }

    #[inline]
    fn target(&self, offset: i32) -> Option<u16> {
        let target = u16::try_from(offset.checked_add(self.pc.into())?).ok()?;
        (usize::from(target) < self.code.len()).then_some(target)
    }

    #[inline]
    fn u8(&mut self) -> Option<u8> {
        self.take().map(u8::from_be_bytes)
    }

    #[inline]
    fn u16(&mut self) -> Option<u16> {
        self.take().map(u16::from_be_bytes)
    }

    fn i32(&mut self) -> Option<i32> {
        self.take().map(i32::from_be_bytes)
    }

    #[inline]
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let bytes = *self.code.get(self.at..)?.first_chunk()?;
        self.at += N;
        Some(bytes)
    }
}

/// A `tableswitch` or `lookupswitch`. Its cases stay in the [`Code`] from which it was decoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switch {
    /// The offset to jump to when no case matches.
    pub default: u16,
    pc: u16,
    first_case: u16,
    cases: u16,
    /// The first key of a `tableswitch`.
    low: Option<i32>,
}

impl Switch {
    /// Each key with the offset that it jumps to, by ascending key.
    pub fn cases(self, code: &Code) -> impl Iterator<Item = (i32, u16)> {
        let words = code.bytes[self.first_case.into()..].as_chunks().0;
        let word = |index: usize| i32::from_be_bytes(words[index]);
        (0..usize::from(self.cases)).map(move |case| {
            let (key, offset) = match self.low {
                Some(low) => (low + case as i32, word(case)),
                None => (word(2 * case), word(2 * case + 1)),
            };
            (key, (i32::from(self.pc) + offset) as u16)
        })
    }

    /// The offset to jump to for `key`.
    pub fn target(self, code: &Code, key: i32) -> u16 {
        self.cases(code).find(|case| case.0 == key).map_or(self.default, |case| case.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn skipping_agrees_with_decoding() {
        for opcode in 0..=201 {
            let operand = if opcode == 188 { 4 } else { 0 };
            let bytes = [&[opcode, operand][..], &[0; 20]].concat();
            let (handlers, line_numbers, scope_bounds) = Default::default();
            let code = Code {
                max_stack: 0,
                max_locals: 0,
                bytes,
                handlers,
                line_numbers,
                scope_bounds,
                stack_map: None,
            };
            assert_eq!(code.skip(0), code.decode(0).ok().map(|(_, next)| next), "opcode {opcode}");
        }
    }
}
