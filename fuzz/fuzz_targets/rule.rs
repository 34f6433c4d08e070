//! Any text is an error, or a rule that prints as itself.

#![no_main]

use automata_core::RuleSpec;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(rule) = text.parse::<RuleSpec>() {
        assert_eq!(rule.to_string().parse::<RuleSpec>().unwrap(), rule);
    }
});
