//! The timing of the art, which the feel of a fight depends on.

use kineo::prelude::*;

fn has_sword_at(milliseconds: u64) -> kineo::Result<bool> {
    let mut attack = Playhead::new(Assets::find().sheet("hero")?.animation("attack")?);
    attack.advance(Duration::from_millis(milliseconds));
    Ok(attack.frame().boxes().iter().any(|it| it.name == "sword"))
}

#[test]
fn the_sword_is_out_from_150_to_300_ms_into_the_attack() -> kineo::Result {
    assert!(!has_sword_at(149)?);
    assert!(has_sword_at(150)?);
    assert!(has_sword_at(299)?);
    assert!(!has_sword_at(300)?);
    Ok(())
}
