//! apgcodes, objects and the census. The fixed answers are those of apgluxe 5.43.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use automata_core::{Census, Conway, Error, ObjectCount, Pattern, RuleSpec, Symmetry, Universe};
use proptest::prelude::*;

use crate::naive::after;

fn counts(objects: &[ObjectCount]) -> BTreeMap<String, u64> {
    objects.iter().map(|object| (object.apgcode().to_owned(), object.count())).collect()
}

/// From `code:count code:count`.
fn listed(text: &str) -> BTreeMap<String, u64> {
    let pairs = text.split_whitespace().map(|pair| pair.split_once(':').unwrap());
    pairs.map(|(code, count)| (code.to_owned(), count.parse().unwrap())).collect()
}

fn objects_of(pattern: &Pattern) -> BTreeMap<String, u64> {
    counts(pattern.objects().unwrap().counts())
}

fn rule(text: &str) -> RuleSpec {
    text.parse().unwrap()
}

#[test]
fn a_code_names_every_phase_and_orientation() {
    for code in ["xs4_33", "xs28_8e13y331e8zz2egoy3oge2", "xp30_w33z8kqrqk8zzzx33", "xq4_27deee6"] {
        let later = after(&Pattern::named(code).unwrap(), 7);
        for image in later.orientations().unwrap() {
            assert_eq!(image.apgcode().unwrap().unwrap(), code);
        }
    }
}

#[test]
fn long_gaps_and_large_objects_follow_the_conventions() {
    let block = Pattern::named("block").unwrap();
    let pair = |dx, dy| block.union(&block.translated(dx, dy).unwrap()).unwrap();
    assert_eq!(Pattern::named("xs8_33yzyzy033").unwrap(), pair(84, 0));
    assert_eq!(pair(45, 45).apgcode().unwrap().unwrap(), "xs8_33zzzzzzzzzyzy233");
    assert!(pair(196, 196).apgcode().unwrap().unwrap().starts_with("xs8_"));
    assert_eq!(pair(197, 196).apgcode().unwrap().unwrap(), "ov_s8");
    assert_eq!(Pattern::named("diehard").unwrap().apgcode().unwrap().unwrap(), "xs0_0");
}

#[test]
fn a_code_is_read_wherever_a_pattern_is() {
    let glider = Pattern::from_apgcode("xq4_153").unwrap();
    for text in ["xq4_153", "```\nxq4_153\n```\n", "\u{feff} XQ4_153\r\n\r\n"] {
        assert_eq!(Pattern::read(text.as_bytes()).unwrap(), glider);
    }
    for (code, cause) in [
        ("xs6_69", "claims 6 cells, and holds 4"),
        ("xp2_7y", "cut short"),
        ("xp2_7-7", "not a letter or a digit"),
        ("xq4_3_3", "more than two states"),
        ("xp2_", "characters after"),
        ("ov_s100", "does not hold their cells"),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "does not hold their cells"),
    ] {
        let error = Pattern::named(code).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn other_rules_are_analysed_but_refused_a_code() {
    for text in ["/2/3", "B0123478/S01234678", "Life:T20,20"] {
        let pattern = Pattern::named("block").unwrap().with_rule(rule(text)).unwrap();
        assert_eq!(Universe::new(&pattern).unwrap().identify(50).unwrap().apgcode(), None);
        let census = Census::new(rule(text), Symmetry::C1, "");
        for error in [pattern.apgcode().err(), pattern.objects().err(), census.err()] {
            assert!(error.unwrap().to_string().contains("needs a two-state rule"), "{text}");
        }
    }
}

#[test]
fn a_cluster_splits_just_where_its_parts_do_without_each_other() {
    for (code, parts) in [
        ("xs8_rr", "xs4_33:2"),
        ("xs36_rr0rr0rrz66066066", "xs4_33:9"),
        ("xs10_32qr", "xs10_32qr:1"),
        ("xs6_39c", "xs6_39c:1"),
        ("xs19_8e1e8z33039c", "xs4_33:1 xs6_39c:1 xs9_4aar:1"),
        ("xs26_woe1e8zx11d96z8e13", "xs19_08e1eoz69d11:1 xs7_178c:1"),
        ("xp2_252ggg252", "xp2_7:1 xs4_252:2"),
        (
            "xp8_0nfgxih1uz1po1x1poz8d3cx8d3cz066y166",
            "xp8_66625dw66625dw66:1 xp8_66625dw6911dcw66:1",
        ),
        ("xq4_6frcxcrf6", "xq4_6frc:2"),
    ] {
        assert_eq!(objects_of(&Pattern::named(code).unwrap()), listed(parts), "{code}");
    }
}

#[test]
fn a_ship_that_will_hit_something_has_not_settled() {
    let [loafer, block] = ["loafer", "block"].map(|name| Pattern::named(name).unwrap());
    let pattern = loafer.union(&block.translated(-2000, 3).unwrap()).unwrap();
    assert_eq!(objects_of(&pattern), objects_of(&after(&pattern, 30_000)));
    assert!(objects_of(&pattern).keys().all(|code| !code.starts_with("xq7")));
    let early = pattern.objects_with(1000, |_| ControlFlow::Continue(())).unwrap();
    assert_eq!((early.has_settled(), early.counts()[0].apgcode()), (false, "PATHOLOGICAL"));
}

#[test]
fn what_grows_is_counted_as_such() {
    let gun = Pattern::named("gosper-glider-gun").unwrap();
    assert_eq!(objects_of(&gun), BTreeMap::from([(gun.apgcode().unwrap().unwrap(), 1)]));
    let puffer = objects_of(&Pattern::named("puffer-train").unwrap());
    assert!(puffer.keys().any(|code| code.starts_with("yl70_")));
    let ten_cells: Pattern = "6bo$4bob2o$4bobo$4bo$2bo$obo!".parse().unwrap();
    let objects = ten_cells.objects().unwrap();
    assert!(!objects.has_settled());
    assert!(objects.counts().iter().any(|it| it.name() == Some("block-laying switch engine")));
    assert_eq!(
        objects_of(&Pattern::named("replicator").unwrap()).into_keys().next().unwrap()[..3],
        *"zz_"
    );
}

#[test]
fn soups_are_those_of_apgsearch() {
    let digests = Symmetry::ALL.iter().map(|&symmetry| {
        assert_eq!(symmetry.name().to_lowercase().parse::<Symmetry>().unwrap(), symmetry);
        let soup = Pattern::soup("gridlab-a0", symmetry);
        let bounds = soup.bounds().unwrap();
        let cells = soup.cells().map(|(x, y, _)| (x - bounds.left(), y - bounds.top()));
        cells.map(|(x, y)| (x + 1) * (x + 7) * (y + 3).pow(3)).sum::<i64>()
    });
    assert!(digests.eq([
        26659409, 1525957280, 1668153636, 1828960947, 2005518648, 2419158811, 323381592, 368455139,
        20437680, 1926840960, 2097422424, 2382158457, 1862917720, 2264670100, 1940531472,
        2441225442
    ]));
}

#[test]
fn the_census_is_that_of_apgsearch() {
    let mut census = Census::new(Conway, Symmetry::C1, "gridlab-a").unwrap();
    census.search(0..10_000).unwrap();
    let expected = "xs4_33:66360 xp2_7:61435 xs6_696:35078 xq4_153:18594 xs7_2596:10204 xs5_253:9516 \
        xs6_356:6483 xs4_252:2059 xs8_6996:2013 xs7_25ac:695 xp2_7e:460 xs12_g8o653z11:347 \
        xs6_25a4:153 xp2_318c:127 xs14_g88m952z121:108 xs8_69ic:50 xs7_178c:31 xq4_6frc:20 \
        xs8_25ak8:19 xp3_co9nas0san9oczgoldlo0oldlogz1047210127401:18 xs6_39c:11 xs14_69bqic:8 \
        xq4_27dee6:8 xs16_g88m996z1221:7 xs8_3pm:6 xs8_35ac:5 xs9_31ego:4 xs14_g88b96z123:4 \
        xs11_g8o652z11:4 xs9_25ako:3 xs9_178ko:3 xs6_bd:3 xs10_g8o652z01:2 xs9_4aar:1 \
        xs9_312453:1 xs9_178kc:1 xs8_312ko:1 xs18_rhe0ehr:1 xs14_j1u066z11:1 xs14_6is079c:1 \
        xs14_6960uic:1 xs12_raar:1 xs12_330fho:1 xs11_69lic:1 xs10_35ako:1";
    assert_eq!(counts(&census.objects()), listed(expected));
    for object in census.objects() {
        let soup = Pattern::soup(object.samples().last().unwrap(), Symmetry::C1);
        assert!(objects_of(&soup).contains_key(object.apgcode()));
    }
}

#[test]
fn the_longest_lives_are_those_that_analysis_finds() {
    let mut census = Census::new(Conway, Symmetry::C1, "life-").unwrap();
    census.search(0..40).unwrap();
    let mut lives: Vec<(String, u64)> = (0..40)
        .map(|soup| {
            let id = format!("life-{soup}");
            let analysis = Universe::new(&Pattern::soup(&id, Symmetry::C1)).unwrap().analyse(6000);
            (id, analysis.unwrap().population_settles_at().unwrap() as u64)
        })
        .collect();
    lives.sort_by_key(|&(_, lifespan)| std::cmp::Reverse(lifespan));
    assert_eq!(census.longest_lived(), lives[..10]);
}

#[test]
fn parts_add_up_to_the_whole_and_no_soup_counts_twice() {
    let searched = |root: &str, ranges: &[(u64, u64)]| {
        let mut census = Census::new(Conway, Symmetry::D2X, root).unwrap();
        ranges.iter().for_each(|&(start, end)| census.search(start..end).unwrap());
        census
    };
    let whole = searched("a", &[(0, 300)]);
    assert_eq!(searched("a", &[(100, 200), (250, 260), (0, 300), (0, 300)]), whole);
    let mut merged = searched("a", &[(200, 300), (0, 50)]);
    merged.merge(&searched("a", &[(50, 200)])).unwrap();
    assert_eq!((&merged, merged.searched().len()), (&whole, 1));

    let highlife = Census::new(rule("HighLife"), Symmetry::D2X, "a").unwrap();
    for (other, cause) in [
        (searched("a", &[(290, 310)]), "soups 290 to 299"),
        (searched("b", &[]), "root"),
        (highlife, "rule"),
    ] {
        assert!(merged.merge(&other).unwrap_err().to_string().contains(cause));
        assert_eq!(merged, whole);
    }

    let mut stopped = searched("a", &[]);
    let outcome = stopped.search_with(0..300, |_, _| ControlFlow::Break(()));
    assert!(matches!(outcome, Err(Error::Cancelled)) && stopped.soups() < 300);
    stopped.search(0..300).unwrap();
    assert_eq!(stopped, whole);
}

#[test]
fn a_rule_that_explodes_is_given_up() {
    let mut census = Census::new(rule("Seeds"), Symmetry::C1, "a").unwrap();
    assert!(census.search(0..u64::MAX).unwrap_err().to_string().contains("explode"));
    assert_eq!(counts(&census.objects()), listed("zz_QUADRATIC:16"));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    /// The other engines vouch for the stepping and the settling, and the analysis for the names.
    #[test]
    fn objects_do_not_depend_on_when_they_are_counted(
        seed: u64,
        text in prop::sample::select(&[
            "Life", "Day & Night", "2x2", "tlife", "Just Friends", "B2/S34H", "B2n3/S23-q", "B3/S013V",
        ][..]),
    ) {
        let soup = Pattern::random(12, 12, 0.5, seed).unwrap().with_rule(rule(text)).unwrap();
        let objects = soup.objects().unwrap();
        prop_assume!(objects.has_settled());
        let later = after(&soup, 2 * u128::from(objects.generations()) + 1001);
        let turned = later.rotated_clockwise().unwrap().rotated_clockwise().unwrap();
        prop_assert_eq!(objects_of(&turned), counts(objects.counts()));
        for code in counts(objects.counts()).into_keys().filter(|code| code.starts_with('x')) {
            let alone = Pattern::named(&code).unwrap().with_rule(rule(text)).unwrap();
            prop_assert_eq!(alone.apgcode().unwrap(), Some(code));
        }
    }
}

fn codes_of(pattern: &Pattern) -> Vec<(String, u64)> {
    let objects = pattern.objects().unwrap();
    objects.counts().iter().map(|object| (object.apgcode().to_owned(), object.count())).collect()
}

#[test]
fn a_spaceship_is_itself_in_every_phase() {
    let sparky = ["xq16_gcbgzvgg826frc", "xq12_fh1i0i1hfzw8sms8zxfjf"];
    let library = Pattern::library().iter().map(|known| known.pattern());
    let codes = library.filter(|it| it.rule().states() == 2).filter_map(|it| it.apgcode().ok()?);
    let ships: Vec<_> =
        codes.filter(|code| code.starts_with("xq")).chain(sparky.map(str::to_owned)).collect();
    assert_eq!(ships.len(), 9);
    let gun = Pattern::named("gosper-glider-gun").unwrap().translated(3000, 3000).unwrap();
    for code in ships {
        let period = code[2..].split('_').next().unwrap().parse().unwrap();
        for phase in 0..period {
            let ship = after(&Pattern::from_apgcode(&code).unwrap(), phase);
            assert_eq!(codes_of(&ship), [(code.clone(), 1)], "phase {phase}");
            if sparky.contains(&&*code) {
                let beside_a_gun = codes_of(&ship.union(&gun).unwrap());
                assert!(beside_a_gun.contains(&(code.clone(), 1)), "{code} in phase {phase}");
            }
        }
    }
}

#[test]
fn growth_like_the_square_of_time_is_quadratic() {
    let square: Pattern = "x = 1, y = 1, rule = B12345678/S012345678\no!".parse().unwrap();
    assert_eq!(codes_of(&square), [("zz_QUADRATIC".to_owned(), 1)]);
}

#[test]
fn an_apgcode_says_whether_it_is_under_its_rule() {
    for code in
        ["xs0_0", "xs4_33", "xp15_4r4z4r4", "xq4_153/b36s23", "xq26_1rmc/b34kz5e7cs23-a4ityz5k"]
    {
        Pattern::named(code).unwrap().check_apgcode().unwrap();
    }
    for code in ["xq26_1rmc", "xp4_7", "xq2_7", "xs3_7", "xq4_153/b2s", "xp60000_153/b2s"] {
        let checked = code.parse::<Pattern>().unwrap().check_apgcode();
        assert!(matches!(checked, Err(Error::WrongRule { .. })), "{code}: {checked:?}");
    }
}

/// The counts are apgluxe 5.43's.
#[test]
fn hexagonal_soups_are_apgsearchs() {
    let rule: RuleSpec = "B2/S34H".parse().unwrap();
    let mut census = Census::new(rule.clone(), Symmetry::C1, "hexroot").unwrap();
    census.search(0..300).unwrap();
    let objects = census.objects();
    let counts: Vec<_> = objects[..3].iter().map(|it| (it.apgcode(), it.count())).collect();
    assert_eq!(counts, [("xp2_3", 1093), ("xp4_29", 133), ("xp2_142", 118)]);

    let rarest = objects.last().unwrap();
    let soup = Pattern::soup_under(&rarest.samples()[0], Symmetry::C1, rule.clone()).unwrap();
    assert!(codes_of(&soup).iter().any(|(code, _)| code == rarest.apgcode()));
    let has = |symmetry: &&Symmetry| Census::new(rule.clone(), **symmetry, "").is_ok();
    let symmetries: Vec<_> = Symmetry::ALL.iter().filter(has).map(|it| it.name()).collect();
    assert_eq!(symmetries, ["C1", "C2_1", "C2_2", "C2_4", "D2_x", "D4_x1", "D4_x4"]);
}

#[test]
fn random_cells_have_the_symmetry_of_the_census() {
    // Which turns and mirrors leave it as it is, and whether its sides are odd.
    let traits = |soup: &Pattern| {
        let (turned, bounds) = (soup.rotated_clockwise().unwrap(), soup.bounds().unwrap());
        let images = [
            turned.rotated_clockwise(),
            turned.flipped_left_right(),
            soup.flipped_left_right(),
            soup.flipped_top_bottom(),
            Ok(turned),
        ];
        (images.map(|image| image.unwrap() == *soup), [bounds.width() % 2, bounds.height() % 2])
    };
    for &symmetry in Symmetry::ALL {
        let ours = Pattern::random_with_symmetry(40, 30, 0.5, 7, symmetry).unwrap();
        assert_eq!(traits(&ours), traits(&Pattern::soup("l_7", symmetry)), "{symmetry}");
    }
}

#[test]
fn a_search_stops_within_a_soup_and_stays_whole() {
    let rule: RuleSpec = "B3/S23-a4i".parse().unwrap();
    let mut stopped = Census::new(rule, Symmetry::C1, "q").unwrap();
    let mut whole = stopped.clone();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    // Soup 3 grows, which takes long to establish.
    let outcome = pool.install(|| stopped.search_with(0..8, |_, _| ControlFlow::Break(())));
    assert!(matches!(outcome, Err(Error::Cancelled)) && stopped == whole);
    stopped.search(0..8).unwrap();
    pool.install(|| whole.search(0..8)).unwrap();
    assert_eq!(stopped, whole);
}

#[test]
fn objects_whose_periods_have_no_small_multiple_are_counted() {
    let mut codes = [
        "xp13_0gs2ibia4zlm0mllmxswsz25s16a58gy331e8zx11311",
        "xp23_02egoy1ca23zy4sgox4acga6zgs26y01y239czy3ccx6a8o",
        "xq7_3nw17862z6952",
        "xq9_8k64a2151u0u1512a46k8zy43gbg3zy24b3x3b4",
        "xq16_gcbgzvgg826frc",
    ];
    let mut all = Pattern::default();
    for (code, place) in codes.iter().zip(0..) {
        let object = Pattern::from_apgcode(code).unwrap().translated(100 * place, 100 * place);
        all = all.union(&object.unwrap()).unwrap();
    }
    codes.sort_unstable();
    let objects = all.objects_with(20_000, |_| ControlFlow::Continue(())).unwrap();
    assert_eq!(objects.counts().iter().map(ObjectCount::apgcode).collect::<Vec<_>>(), codes);
}

#[test]
fn an_object_has_the_figures_of_its_wiki_page() {
    let identity =
        |name| Universe::new(&Pattern::named(name).unwrap()).unwrap().identify(100).unwrap();
    for (name, modulus, volatilities) in [
        ("blinker", 1, [Some(80), Some(80)]),
        ("beacon", 2, [Some(25), Some(25)]),
        ("pulsar", 3, [Some(73), Some(73)]),
        ("glider", 2, [None, None]),
        ("block", 1, [None, None]),
    ] {
        let found = identity(name);
        let shares = [found.volatility(), found.strict_volatility()];
        let percentages = shares.map(|share| share.map(|it| (100.0 * it).round() as u32));
        assert_eq!((found.modulus(), percentages), (Some(modulus), volatilities), "{name}");
    }
    let glider = identity("glider");
    let (least, greatest) = glider.rule_range().unwrap();
    assert_eq!(least.to_string(), "B3aijn/S2ae3jnr");
    let there = Pattern::named("glider").unwrap().with_rule(greatest.clone()).unwrap();
    assert_eq!(there.apgcode().unwrap().as_deref(), Some("xq4_153"));
    assert!(greatest.to_string().ends_with("5678") && identity("acorn").modulus().is_none());
}

#[test]
fn a_run_that_meets_its_limit_says_where() {
    // An acorn settles at 5,206.
    for (limit, reached) in [(10, 32), (100, 128), (4096, 4096)] {
        let acorn = Pattern::named("acorn").unwrap();
        let objects = acorn.objects_with(limit, |_| ControlFlow::Continue(())).unwrap();
        assert_eq!((objects.has_settled(), objects.generations()), (false, reached));
    }
    let glider = Pattern::named("glider").unwrap();
    assert!(glider.objects_with(10, |_| ControlFlow::Continue(())).unwrap().has_settled());
}
