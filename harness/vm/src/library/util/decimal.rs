//! The `%e`, `%f` and `%g` of `Formatter`. Java rounds a number's shortest decimal half up, where C and
//! Rust round its exact value, so `%.2f` of 1.005 is 1.01.

/// A magnitude, as `0.digits` times a power of ten.
struct Decimal {
    digits: Vec<u8>,
    point: i32,
}

/// Writes a finite magnitude under one of the three conversions.
pub(super) fn write(magnitude: f64, conversion: char, precision: usize) -> String {
    let (decimal, precision) = (Decimal::of(magnitude), precision as i32);
    match conversion {
        'f' => decimal.rounded(decimal.point + precision).fixed(precision),
        'e' => decimal.rounded(precision + 1).scientific(precision),
        _ => match (decimal.rounded(precision.max(1)), precision.max(1)) {
            (rounded, digits) if (-3..=digits).contains(&rounded.point) => {
                rounded.fixed(digits - rounded.point)
            }
            (rounded, digits) => rounded.scientific(digits - 1),
        },
    }
}

impl Decimal {
    fn of(magnitude: f64) -> Self {
        let shortest = format!("{magnitude:e}");
        let (digits, exponent) = shortest.split_once('e').unwrap_or_default();
        Self {
            digits: digits.bytes().filter(u8::is_ascii_digit).collect(),
            point: exponent.parse().unwrap_or(0) + 1,
        }
    }

    fn digit(&self, index: i32) -> u8 {
        self.digits.get(index as usize).copied().unwrap_or(b'0')
    }

    fn rounded(&self, count: i32) -> Self {
        let mut digits: Vec<_> = self.digits.iter().copied().take(count.max(0) as usize).collect();
        let mut point = self.point;
        if self.digit(count) >= b'5' {
            while digits.pop_if(|last| *last == b'9').is_some() {}
            match digits.last_mut() {
                Some(last) => *last += 1,
                None => (digits, point) = (vec![b'1'], point + 1),
            }
        }
        Self { digits, point }
    }

    fn fixed(&self, places: i32) -> String {
        let run = |range: std::ops::Range<i32>| {
            range.map(|index| char::from(self.digit(index))).collect::<String>()
        };
        let whole = if self.point > 0 { run(0..self.point) } else { "0".into() };
        if places > 0 { format!("{whole}.{}", run(self.point..self.point + places)) } else { whole }
    }

    fn scientific(&self, places: i32) -> String {
        format!("{}e{:+03}", Self { digits: self.digits.clone(), point: 1 }.fixed(places), self.point - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::write;

    #[test]
    fn the_shortest_decimal_is_rounded_half_up() {
        let cases = [
            (1.005, 'f', 2, "1.01"),
            (0.5, 'f', 0, "1"),
            (0.0004, 'f', 2, "0.00"),
            (99.999, 'f', 1, "100.0"),
            (0.0, 'e', 2, "0.00e+00"),
            (99999.0, 'e', 1, "1.0e+05"),
            (0.0001, 'g', 3, "0.000100"),
            (999999.5, 'g', 6, "1.00000e+06"),
        ];
        for (number, conversion, precision, written) in cases {
            assert_eq!(write(number, conversion, precision), written);
        }
    }
}
