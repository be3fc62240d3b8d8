//! Numbers and colours as text, without the standard library's formatting of floats, which is large in wasm.

use crate::Rgba;
use corpuscle::Value;

/// The number nearest to `value` that has so many significant digits.
pub fn rounded(value: f64, digits: i32) -> f64 {
    if value == 0.0 || !value.is_finite() {
        return value;
    }
    let exponent = libm::floor(libm::log10(value.abs())) as i32 + 1 - digits;
    let whole = libm::round(value / libm::pow(10.0, exponent.into())) as i64;
    let decimal = format!("{whole}e{exponent}").parse::<Value>();
    decimal.ok().and_then(|decimal| decimal.as_f64()).unwrap_or(value)
}

/// A number to four significant digits, as people write it: `0.3`, `20000`, `1.5e11`.
pub fn short_number(value: f64) -> String {
    let value = rounded(value, 4);
    let size = value.abs();
    if size != 0.0 && size.is_finite() && !(1e-3..1e6).contains(&size) {
        let exponent = libm::floor(libm::log10(size) + 1e-9);
        return format!("{}e{}", short_number(value / libm::pow(10.0, exponent)), exponent as i32);
    }
    let text = Value::from(value + 0.0).to_string();
    text.strip_suffix(".0").unwrap_or(&text).to_owned()
}

/// A frame's colour as `#rrggbbaa`, no longer premultiplied.
pub fn css_color(color: Rgba) -> String {
    let alpha = u32::from(color[3]);
    let straight = color.map(|channel| (u32::from(channel) * 255 / alpha.max(1)).min(255) as u8);
    format!("#{:08x}", u32::from_be_bytes([straight[0], straight[1], straight[2], color[3]]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_people_write_them() {
        let cases = [
            (0.1 + 0.2, "0.3"),
            (-0.0, "0"),
            (19_999.7, "20000"),
            (1.496e11, "1.496e11"),
            (-1e-7, "-1e-7"),
        ];
        for (value, text) in cases {
            assert_eq!(short_number(value), text);
        }
    }
}
