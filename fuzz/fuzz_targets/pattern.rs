//! Any bytes are an error, or a pattern that reads back from each format and can be run.

#![no_main]

use automata_core::{Format, Options, Pattern, PatternReader, Universe};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let listed: Vec<_> = PatternReader::new().read_all(bytes).take(20).collect();
    let Ok(pattern) = Pattern::read(bytes) else { return };
    assert!(matches!(&listed[..], [Ok(only)] if *only == pattern));
    if pattern.population() > 10_000 {
        return;
    }
    let is_compact =
        pattern.bounds().is_none_or(|bounds| bounds.width().max(bounds.height()) < 300);
    let formats = [Format::Rle, Format::Macrocell, Format::Life105, Format::Life106];
    for format in formats.into_iter().chain(is_compact.then_some(Format::Plaintext)) {
        let mut file = Vec::new();
        if pattern.write(format, &mut file).is_ok() {
            let read = Pattern::read(&file[..]).unwrap();
            assert_eq!((read.population(), read.rule()), (pattern.population(), pattern.rule()));
        }
    }
    if let Ok(mut universe) =
        Universe::with_options(&pattern, Options::new().with_memory_limit(1 << 20))
    {
        let finished = universe.advance(3).is_ok();
        assert_eq!(finished, universe.generation() - pattern.generation() == 3);
        assert_eq!(universe.to_pattern().unwrap().population(), universe.population());
    }
});
