//! Numbers as JSON, with no more digits than they need.

use serde_json::Value;

/// Goes through text so that 0.1 does not become 0.10000000149.
pub fn pixels(value: f32) -> Value {
    number(value.to_string().parse().unwrap_or(value.into()))
}

/// Whole numbers are written with no fraction.
pub fn number(value: f64) -> Value {
    if value.fract() == 0.0 { (value as i64).into() } else { value.into() }
}
