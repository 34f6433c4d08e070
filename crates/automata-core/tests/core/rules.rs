//! Rule strings.

use automata_core::{Conway, Grid, LifeRule, RuleSpec};
use proptest::prelude::*;

const LIFE_AS_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

#[test]
fn spellings_print_in_canonical_form() {
    for (canonical, spellings) in [
        (
            "B3/S23",
            &[
                "b3s23",
                "23/3",
                "S23/B3",
                "s32b3",
                "B3_S23",
                " B3 / S23 ",
                "B3/23",
                "23/3/2",
                "B3/S23:P0,0",
            ][..],
        ),
        ("B3/S23", &["Life", "LIFE", "Conway's Life", LIFE_AS_MAP, &format!("{LIFE_AS_MAP}==")]),
        ("B36/S23", &["HighLife", "23/36"]),
        ("LifeHistory", &["lifehistory", "B3/S23History", "23/3History"]),
        ("B36/S23Super", &["HighLifeSuper"]),
        ("B3/S23HHistory", &["LifeHHistory"]),
        ("B3/S23:T9,9", &["Life:T9", "Life:t9,"]),
        ("B3/S23:T0,9", &["Life:T,9"]),
        ("B3/S23", &["Life:", "Life:T", "Life:K"]),
        ("R5,C0,S33-57,B34-45", &["r5b34t45s33t57"]),
        ("JvN29", &["JvN-29"]),
        ("Nobili32", &["JvN-32"]),
        ("Hutton32", &["modJvN-32"]),
        ("B3678/S34678", &["Day & Night", "DayAndNight"]),
        ("B2/S", &["B2", "/2", "B2aceikn/S", "B2-/S"]),
        ("B2/S34H", &["b2s34h", "34/2H"]),
        ("B13/S012V", &["012/13v"]),
        ("B2-a/S12", &["B2ceikn/S1ce2", "Just Friends"]),
        ("B2ace/S2-in", &["B2-ikn/S2keca"]),
        ("B3/S23-a4ei6", &["B3_S23-a4ie6"]),
        ("/2/3", &["B2/S/C3", "B2/S/3", "g3b2s", "Brian's Brain"]),
        ("345/2/4", &["B2/S345/C4", "StarWars"]),
        ("34/2/256H", &["B2/S34H/C256"]),
        ("R5,C0,M1,S34..58,B34..45,NM", &["5,34,45,34,58", "r5,c2,m1,s34..58,b34..45,nm", "Bosco"]),
        ("R3,C0,S2,5-9,B4", &["R3,C2,S5-7,8-9,2,B4,NM"]),
        ("R9,C0,S2,B4,N+:T18,30", &["R9,C0,S2,B4,N+:T5,30"]),
        ("WireWorld:T9,9", &["wireworld:t9"]),
        ("Langtons-Ant", &["Langton's Ant"]),
        ("LifeSuper", &["b3s23super", "23/3Super"]),
        ("B36/S23Investigator", &["HighLifeInvestigator"]),
        ("W30", &["w30"]),
        ("B2/S34H", &["B2omp/S3-4mopH"]),
        ("B3/S23:T30,30", &["Life:t30", "B3/S23:T30+30,30"]),
        ("B3/S23:T30-5,20", &["B3/S23:T30-35,20"]),
        ("B3/S23:K30,20*", &["B3/S23:K30,20"]),
        ("B3/S23:K30*+1,20", &["B3/S23:K30*+3,20"]),
        ("B3/S23:K31*,20", &["B3/S23:K31*+1,20"]),
        ("B3/S23:S9", &["B3/S23:s9,9"]),
    ] {
        for spelling in spellings.iter().chain([&canonical]) {
            assert_eq!(spelling.parse::<RuleSpec>().unwrap().to_string(), canonical, "{spelling}");
        }
    }
    assert_eq!(LifeRule::from(Conway), LIFE_AS_MAP.parse().unwrap());
    for (name, notation) in RuleSpec::library() {
        assert_eq!(name.parse::<RuleSpec>().unwrap().to_string(), notation);
    }
}

/// Each letter is tried on the example that names it, in which the ring goes clockwise from north.
#[test]
fn hexagonal_letters_follow_the_benzene_ring() {
    let ring = [(1, 0), (2, 1), (2, 2), (1, 2), (0, 1), (0, 0)];
    let examples = [
        ("2o", "OO...."),
        ("2m", "O.O..."),
        ("2p", "O..O.."),
        ("3o", "OOO..."),
        ("3m", "OO.O.."),
        ("3p", "O.O.O."),
        ("4o", "OOOO.."),
        ("4m", "OOO.O."),
        ("4p", "OO.OO."),
    ];
    for (births, _) in examples {
        let rule: LifeRule = format!("B{births}/SH").parse().unwrap();
        assert_eq!(rule.to_string().parse::<LifeRule>().unwrap(), rule);
        for ((name, cells), turn) in
            examples.into_iter().flat_map(|example| (0..6).map(move |turn| (example, turn)))
        {
            let mut grid = Grid::filled(3, 3, false);
            cells
                .bytes()
                .enumerate()
                .for_each(|(at, cell)| grid[ring[(at + turn) % 6]] = cell == b'O');
            grid.step(&rule);
            assert_eq!(grid[(1, 1)], name == births, "{births} on {name}");
        }
    }
}

#[test]
fn a_bad_or_foreign_rule_is_named_with_the_cause() {
    for (rule, cause) in [
        ("", "expected births and survivals"),
        ("23", "expected births and survivals"),
        ("B39/S23", "'9' is not a neighbour count from 0 to 8"),
        ("B5/S3V", "from 0 to 4"),
        ("B2z/S", "'z' is not a Hensel letter for 2"),
        ("B2a/S2m34H", "'a' is not a hexagonal letter for 2"),
        ("B2a/S2V", "no letters"),
        ("B3/B2", "two B parts"),
        ("23/3/257", "from 2 to 256"),
        ("2/3/4/5", "more than three parts"),
        ("MAPabc", "86, 22 or 6"),
        ("R501,C0,M1,S34..58,B34..45,NM", "from 1 to 500"),
        ("R51,C0,S1,B1,NG", "from 1 to 50"),
        ("R5,C257,S1,B1", "from 0 to 256"),
        ("R5,C0,M2,S1..1,B1..1,NM", "M must be 0 or 1"),
        ("R1,C0,S9,B3", "S takes rising counts from 0 to 8"),
        ("R1,C0,S2,B5-3", "B takes rising counts"),
        ("R1,C0,S2,B3,NQ", "the neighbourhood after N"),
        ("R1,C0,S2,B3,NW123", "9 or 18 hexadecimal digits"),
        ("R1,C0,S2,B3:K9,9*", "a plane, or on a torus"),
        ("5,34,45,34", "five numbers"),
        ("W31", "must be even"),
        ("WireWorls", "the nearest is \"WireWorld\""),
        ("Banks-I", "Banks-I.rule"),
        ("B03/S23Super", "takes B0 only if"),
        ("/2/3Super", "two states"),
        ("B3/S23:Q5", "P, T, K, C or S"),
        ("B3/S23:T2000000001,5", "2,000,000,000"),
        ("B3/S23:T5+1,5+1", "not both"),
        ("B3/S23:T0+1,5", "two finite sides"),
        ("B3/S23:K0*,5", "infinite side"),
        ("B3/S23:S5,6", "square"),
    ] {
        let message = rule.parse::<RuleSpec>().unwrap_err().to_string();
        assert!(message.contains(rule) && message.contains(cause), "{message}");
    }
    assert!("/2/3".parse::<LifeRule>().unwrap_err().to_string().contains("RuleSpec"));
}

proptest! {
    #[test]
    fn printed_rules_parse_to_themselves(
        text in prop_oneof![crate::naive::rules(), "MAP[A-Za-z0-9+/]{22}(/[3-9])?", "MAP[A-Za-z0-9+/]{6}(==)?(/25[0-6])?"],
    ) {
        let rule: RuleSpec = text.parse().unwrap();
        prop_assert_eq!(rule.to_string().parse::<RuleSpec>().unwrap(), rule);
    }

    #[test]
    fn any_text_is_a_rule_that_prints_or_an_error_that_names_it(text in "(MAP|B|S)?[BSCHVbsg/_0-9a-z:,*+TKé-]{0,14}") {
        match text.parse::<RuleSpec>() {
            Ok(rule) => prop_assert_eq!(rule.to_string().parse::<RuleSpec>().unwrap(), rule),
            Err(error) => prop_assert!(error.to_string().contains(&text)),
        }
    }
}
