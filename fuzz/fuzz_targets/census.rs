//! Any bytes are an error, or a census that reads back the same and cannot be merged with itself.

#![no_main]

use automata_core::Census;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(census) = Census::read(bytes) else { return };
    let mut file = Vec::new();
    census.write(&mut file).unwrap();
    assert_eq!(Census::read(&file[..]).unwrap(), census);
    assert_eq!(census.clone().merge(&census).is_ok(), census.soups() == 0);
});
