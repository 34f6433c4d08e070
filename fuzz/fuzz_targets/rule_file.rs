//! Any text is an error, or a rule that steps a grid and that its own file gives again.

#![no_main]

use automata_core::{Grid, RuleSpec};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(rule) = RuleSpec::from_rule_file(text) {
        assert_eq!(RuleSpec::from_rule_file(rule.rule_file().unwrap()).unwrap(), rule);
        let states = usize::from(rule.states());
        Grid::from_fn(5, 5, |x, y| ((7 * x + 3 * y) % states) as u8).step(&rule);
    }
});
