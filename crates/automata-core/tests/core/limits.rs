//! Input that is huge, or claims to be.

use std::fmt::Write;

use automata_core::{BitGrid, Engine, Error, Format, Limit, Options, Pattern, Universe, Viewport};

/// A macrocell file that is full of blocks, `2^level` cells a side.
fn blocks(level: u32) -> String {
    (4..=level).fold("[M2]\n$.**$.**$\n".to_owned(), |mut text, level| {
        let child = level - 3;
        writeln!(text, "{level} {child} {child} {child} {child}").unwrap();
        text
    })
}

#[test]
fn a_trillion_cells_stay_a_tree() {
    let pattern: Pattern = blocks(22).parse().unwrap();
    assert_eq!(pattern.population(), 1 << 40);
    let turned = pattern.rotated_clockwise().unwrap().translated(12_345, 7).unwrap();
    let mut universe = Universe::new(&turned).unwrap();
    universe.advance(1000).unwrap();
    assert_eq!(universe.to_pattern().unwrap(), turned);
    assert!(
        universe.sample(Viewport::new(0, 0, 200, 60).with_zoom(12)).iter().all(|&dot| dot == 1)
    );
    assert_eq!(turned.to_string().parse::<Pattern>().unwrap(), turned);

    for format in [Format::Rle, Format::Plaintext, Format::Life105, Format::Life106] {
        let mut bytes = Vec::new();
        assert!(
            pattern.write(format, &mut bytes).unwrap_err().to_string().contains("try macrocell")
        );
        assert_eq!(bytes, b"");
    }
    assert!(matches!(
        Universe::with_options(&pattern, Options::new().with_engine(Engine::Tiled)),
        Err(Error::MemoryCap)
    ));
}

#[test]
fn a_header_is_only_a_claim() {
    let huge = "x = 2000000000, y = 2000000000";
    assert_eq!(format!("{huge}\n3o!").parse::<Pattern>().unwrap().population(), 3);
    let pattern: Pattern =
        format!("{huge}, rule = B3/S23:T2000000000,2000000000\n3o!").parse().unwrap();
    let mut universe = Universe::new(&pattern).unwrap();
    universe.advance(1).unwrap();
    assert_eq!((universe.population(), universe.bounds().unwrap().height()), (3, 2_000_000_000));
    assert!(matches!(
        Universe::with_options(&pattern, Options::new().with_engine(Engine::Dense)),
        Err(Error::MemoryCap)
    ));
}

#[test]
fn input_past_the_limits_is_refused() {
    for (text, expected) in [
        (format!("x = 1, y = 1\n{}o!", "9".repeat(40)), "longer than the plane is wide"),
        ("x = 1, y = 1\n4000000000000o!".to_owned(), "squares of 32x32"),
        ("x = 1, y = 1\n9223372036854775807bo!".to_owned(), "overflow"),
        ("#Life 1.06\n9223372036854775807 0".to_owned(), "overflow"),
        (blocks(65), "overflow"),
        (blocks(100_000), "level must be from 1 to 127"),
        ("#C\n".repeat(1_000_001) + "o!", "a million comment lines"),
        ("\n".repeat((1 << 28) + 1) + "o!", "more than 268435456 lines"),
    ] {
        let message = text.parse::<Pattern>().unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    let tall = Pattern::from_cells([(0, 0), (0, 1 << 28)]).unwrap();
    assert!(matches!(
        tall.write(Format::Plaintext, Vec::new()),
        Err(Error::TooLarge(Limit::Format(Format::Plaintext), _))
    ));
    assert!(matches!(
        Pattern::random(usize::MAX, 2, 0.5, 1),
        Err(Error::TooLarge(Limit::Cells, _))
    ));
    assert!(matches!(BitGrid::try_new(usize::MAX, usize::MAX), Err(Error::OutOfMemory)));
}
