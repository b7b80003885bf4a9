//! String conversion (JLS §5.1.11), for `valueOf`, `append`, `print` and concatenation alike.

use std::fmt::LowerExp;

use crate::heap::Array;
use crate::library::prelude::*;

impl Vm<'_> {
    /// Appends a value of that type as `String.valueOf` writes it.
    pub(crate) fn append_value(&mut self, text: &mut Vec<u16>, value: Value, of: Element) -> Result<()> {
        let written = match (value, of) {
            (Value::Int(unit), Element::Char) => {
                text.push(unit as u16);
                return Ok(());
            }
            (Value::Int(flag), Element::Boolean) => (flag != 0).to_string(),
            (Value::Int(number), _) => number.to_string(),
            (Value::Long(number), _) => number.to_string(),
            (Value::Float(number), _) => floating(number),
            (Value::Double(number), _) => floating(number),
            (Value::Null, _) => "null".into(),
            _ => {
                match &self[value.non_null()?].data {
                    Data::Text(units) => text.extend_from_slice(units),
                    _ => {
                        let string = self.call(value, "toString()Ljava/lang/String;", &[])?;
                        self.nested(|vm| vm.append_value(text, string, of))?;
                    }
                }
                return Ok(());
            }
        };
        text.extend(written.encode_utf16());
        Ok(())
    }

    /// Appends an argument by its declared type. A `char[]` stands for its characters.
    pub(crate) fn append_argument(&mut self, text: &mut Vec<u16>, args: &Args, index: usize) -> Result<()> {
        let parameter = self.parameter(args, index - usize::from(!self[args.method].flags.is_static()));
        if parameter != "[C" {
            return self.append_value(text, args.get(index), Element::of(parameter).ok_or_else(confused)?);
        }
        let Array::Chars(units) = self.array(args.get(index))? else { return Err(confused()) };
        text.extend_from_slice(units);
        Ok(())
    }

    /// `String.valueOf` of a reference.
    pub(crate) fn display(&mut self, value: Value) -> Result<String> {
        let mut text = Vec::new();
        self.append_value(&mut text, value, Element::Reference)?;
        Ok(Self::decode(&text))
    }
}

/// `Double.toString` and `Float.toString`: the shortest decimal that reads back, with at least two digits.
pub(super) fn floating<T: LowerExp + Into<f64> + Copy>(number: T) -> String {
    let wide: f64 = number.into();
    if !wide.is_finite() {
        return if wide.is_nan() {
            "NaN"
        } else if wide > 0.0 {
            "Infinity"
        } else {
            "-Infinity"
        }
        .into();
    }
    let shortest = format!("{number:e}");
    let scientific = if shortest.contains('.') { shortest } else { format!("{number:.1e}") };
    match scientific.parse::<f64>() {
        Ok(decimal) if decimal == 0.0 || (1e-3..1e7).contains(&decimal.abs()) => format!("{decimal:?}"),
        _ => scientific.replace('e', "E"),
    }
}

#[cfg(test)]
mod tests {
    use super::floating;

    #[test]
    fn floating_point_numbers_are_written_as_java_writes_them() {
        let doubles = [0.0, -0.0, 100.0, 0.001, 0.0001, 1e7, 1234567.25, -1.5e300, 5e-324, f64::NEG_INFINITY];
        let written = "0.0 -0.0 100.0 0.001 1.0E-4 1.0E7 1234567.25 -1.5E300 4.9E-324 -Infinity";
        assert_eq!(doubles.map(floating).join(" "), written);
        assert_eq!([0.1, f32::MAX, f32::NAN].map(floating).join(" "), "0.1 3.4028235E38 NaN");
    }
}
