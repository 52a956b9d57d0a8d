//! Arithmetic in text.

use crate::{one, refusal};

fn value(text: &str) -> kineo::Result<f32> {
    let (mut world, it) = one();
    world[it].position.y = 3.0;
    world.bind(it, "x", text).map(|()| world[it].position.x)
}

#[test]
fn operators_and_functions_mean_what_they_do_on_paper() {
    let table = [
        ("1 + 2 * 3 - 4 / 8", 6.5),
        ("10 - 4 - 3", 3.0),
        ("-2 ^ 2 + 2 ^ 3 ^ 2 + 2 ^ -1", 508.5),
        ("-7 % 3", 2.0),
        ("+.5e+1*(y-1)-1e1", 0.0),
        ("sin(pi / 2) + cos(tau) + tan(0) + sqrt(9) + ln(exp(2))", 7.0),
        ("(asin(1) + acos(0) + 4 * atan(1) + atan2(1, 0) * 2) / pi", 3.0),
        ("floor(-1.5) + ceil(1.2) * 10 + round(2.5) * 100 + abs(-1) + sign(-4) + sign(0)", 318.0),
        ("min(1, 2) + max(1, 2) + clamp(9, 0, 5) + lerp(10, 20, 0.25) + hypot(it.y, 4)", 25.5),
        ("step(2, 1) + 2 * step(2, 2) + 10 * pingpong(7, 5) + 100 * pingpong(-1, 5)", 132.0),
    ];
    table.into_iter().for_each(|(text, expected)| assert_eq!(value(text).unwrap(), expected, "{text}"));
}

#[test]
fn a_mistake_is_named_with_its_place() {
    let table = [
        ("", "at character 1: expected a number, a name or `(`, but found the end"),
        ("é + * 2", "at character 5: expected a number, a name or `(`, but found `*`"),
        ("(1 + 2", "at character 7: expected `)`"),
        ("2 y", "at character 3: expected an operator, but found `y`"),
        ("1.2.3", "at character 1: `1.2.3` is no number"),
        ("1 + sni(t)", "at character 5: there is no function `sni`; did you mean `sin`?"),
        ("min(1)", "expected `,`, but found `)`; `min` takes 2"),
        (&"(".repeat(33), "over the limit of 32 deep"),
        (&"-".repeat(900), "over the limit of 32 deep"),
        (&"1+".repeat(501), "over the limit of 1,000 characters"),
    ];
    for (text, cause) in table {
        assert!(refusal(value(text)).contains(cause), "{text}: {}", refusal(value(text)));
    }
}

#[test]
fn the_deepest_expression_fits_the_stack() {
    let text = "1+1*lerp(0,1,".repeat(31) + "1+1*1" + &")".repeat(31);
    assert_eq!(value(&text).unwrap(), 33.0);
}

#[test]
fn random_text_never_panics() {
    let parts = ["1", ".", "e", "y", "t", "it.", "min(", "sin(", "(", ")", ",", "+", "-", "*", "/", "^", "%", " ", "é"];
    let mut random = fastrand::Rng::with_seed(6);
    let texts = (0..20_000).map(|_| String::from_iter((0..random.u8(..9)).map(|_| parts[random.usize(..parts.len())])));
    assert!(texts.filter(|text| value(text).is_ok_and(f32::is_finite)).count() > 300);
}
