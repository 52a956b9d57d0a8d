//! Aseprite's 19 blend modes, with its rounding: the W3C compositing formulas, mostly in 8-bit integers.

use crate::base::color::Color;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BlendMode {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
    Addition,
    Subtract,
    Divide,
}

impl BlendMode {
    /// The mode that a file means by that number.
    pub fn from_code(code: u16) -> Option<Self> {
        use BlendMode::*;
        #[rustfmt::skip]
        const BY_CODE: [BlendMode; 19] = [
            Normal, Multiply, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight, SoftLight,
            Difference, Exclusion, Hue, Saturation, Color, Luminosity, Addition, Subtract, Divide,
        ];
        BY_CODE.get(usize::from(code)).copied()
    }
}

/// Red, green and blue, from 0 to 1.
type Rgb = [f64; 3];

/// The product of two fractions of 255, rounded.
pub(super) fn multiply(a: u8, b: u8) -> u8 {
    scale(a.into(), b.into()) as u8
}

/// Lays a row of `source` over `backdrop`.
pub(super) fn blend_row(backdrop: &mut [Color], source: &[Color], mode: BlendMode, opacity: u8) {
    let is_normal = mode == BlendMode::Normal;
    for (back, &front) in backdrop.iter_mut().zip(source) {
        let alpha = if opacity == 255 { front.a } else { multiply(front.a, opacity) };
        *back = match alpha {
            0 => continue,
            255 if is_normal => front,
            _ if back.a == 0 => front.with_alpha(alpha),
            _ if is_normal => over(*back, front.with_alpha(alpha)),
            _ => {
                // The mode fades in twice: with the backdrop's alpha, then with that of the overlap.
                let plain = over(*back, front.with_alpha(alpha));
                let mixed = over(*back, mix(mode, *back, front).with_alpha(alpha));
                fade(fade(plain, mixed, back.a), mixed, multiply(back.a, alpha))
            }
        };
    }
}

/// `value × fraction / 255`. The shifts round a negative value as Aseprite's do, which a division would not.
fn scale(value: i32, fraction: i32) -> i32 {
    let product = value * fraction + 128;
    (product + (product >> 8)) >> 8
}

fn per_channel(back: Color, front: Color, formula: impl Fn(i32, i32) -> i32) -> Color {
    let channel = |back: u8, front: u8| formula(back.into(), front.into()) as u8;
    Color::rgba(channel(back.r, front.r), channel(back.g, front.g), channel(back.b, front.b), back.a)
}

/// Normal blending. `front` must not be clear.
fn over(back: Color, front: Color) -> Color {
    let (back_alpha, front_alpha) = (i32::from(back.a), i32::from(front.a));
    let alpha = back_alpha + front_alpha - scale(back_alpha, front_alpha);
    per_channel(back, front, |back, front| back + (front - back) * front_alpha / alpha).with_alpha(alpha as u8)
}

/// Interpolates between two colours of the same alpha.
fn fade(from: Color, to: Color, amount: u8) -> Color {
    per_channel(from, to, |from, to| from + scale(to - from, amount.into()))
}

/// The colour that the mode gives where both are opaque.
fn mix(mode: BlendMode, back: Color, front: Color) -> Color {
    let each = |formula: fn(i32, i32) -> i32| per_channel(back, front, formula);
    let unit = |color: Color| [color.r, color.g, color.b].map(|channel| f64::from(channel) / 255.0);
    let lit_like = |color: Rgb, model: Color| {
        // These four modes truncate where the others round.
        let [r, g, b] = with_luminosity(color, luminosity(unit(model))).map(|channel| (channel * 255.0) as u8);
        Color::rgb(r, g, b)
    };
    match mode {
        BlendMode::Normal => front,
        BlendMode::Multiply => each(scale),
        BlendMode::Screen => each(screen),
        BlendMode::Overlay => each(|back, front| hard_light(front, back)),
        BlendMode::Darken => each(i32::min),
        BlendMode::Lighten => each(i32::max),
        BlendMode::ColorDodge => each(|back, front| divide(back, 255 - front)),
        BlendMode::ColorBurn => each(|back, front| 255 - divide(255 - back, front)),
        BlendMode::HardLight => each(hard_light),
        BlendMode::SoftLight => each(soft_light),
        BlendMode::Difference => each(|back, front| (back - front).abs()),
        BlendMode::Exclusion => each(|back, front| back + front - 2 * scale(back, front)),
        BlendMode::Hue => lit_like(with_saturation(unit(front), saturation(unit(back))), back),
        BlendMode::Saturation => lit_like(with_saturation(unit(back), saturation(unit(front))), back),
        BlendMode::Color => lit_like(unit(front), back),
        BlendMode::Luminosity => lit_like(unit(back), front),
        BlendMode::Addition => each(|back, front| (back + front).min(255)),
        BlendMode::Subtract => each(|back, front| (back - front).max(0)),
        BlendMode::Divide => each(divide),
    }
}

fn screen(back: i32, front: i32) -> i32 {
    back + front - scale(back, front)
}

fn hard_light(back: i32, front: i32) -> i32 {
    if front < 128 { scale(back, 2 * front) } else { screen(back, 2 * front - 255) }
}

fn divide(value: i32, by: i32) -> i32 {
    match value {
        0 => 0,
        _ if value >= by => 255,
        _ => (value * 255 + by / 2) / by,
    }
}

fn soft_light(back: i32, front: i32) -> i32 {
    let (back, front) = (f64::from(back) / 255.0, f64::from(front) / 255.0);
    let lightest = if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
    let strength = 2.0 * front - 1.0;
    let change = if front <= 0.5 { strength * back * (1.0 - back) } else { strength * (lightest - back) };
    ((back + change) * 255.0 + 0.5) as i32
}

fn extremes([r, g, b]: Rgb) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn luminosity([r, g, b]: Rgb) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn saturation(color: Rgb) -> f64 {
    let (low, high) = extremes(color);
    high - low
}

fn with_luminosity(color: Rgb, wanted: f64) -> Rgb {
    let shift = wanted - luminosity(color);
    let mut color = color.map(|channel| channel + shift);
    let grey = luminosity(color);
    let (low, high) = extremes(color);
    if low < 0.0 {
        color = color.map(|channel| grey + (channel - grey) * grey / (grey - low));
    }
    if high > 1.0 {
        color = color.map(|channel| grey + (channel - grey) * (1.0 - grey) / (high - grey));
    }
    color
}

fn with_saturation(color: Rgb, wanted: f64) -> Rgb {
    let (low, high) = extremes(color);
    let mut stretched = color.map(|channel| match channel {
        _ if channel == low => 0.0,
        _ if channel == high => wanted,
        _ => (channel - low) * wanted / (high - low),
    });
    // Where neighbouring channels tie for lowest, Aseprite leaves the first as it was. The W3C formula would zero it,
    // but this is what the artist saw.
    if let Some(first) = (0..2).find(|&index| color[index] == low && color[index + 1] == low) {
        stretched[first] = low;
    }
    stretched
}
