//! Reading and writing pattern files.

use std::fs::{self, File};

use automata_core::{Error, Format, Loss, Pattern, Universe};
use proptest::prelude::*;

use crate::naive::{after, cells_of, pattern_of, rule_and_cells};

const GOLLY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/files/golly");
const FORMATS: [Format; 5] =
    [Format::Rle, Format::Plaintext, Format::Life105, Format::Life106, Format::Macrocell];

fn text_of(pattern: &Pattern, format: Format) -> String {
    let mut bytes = Vec::new();
    pattern.write(format, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn at_origin(pattern: &Pattern) -> Pattern {
    pattern.bounds().map_or(pattern.clone(), |bounds| {
        pattern.translated(-bounds.left(), -bounds.top()).unwrap()
    })
}

/// The populations are Golly's, and so is each `-after` file.
#[test]
fn sample_files_give_gollys_answers() {
    let open = |name: &str| Pattern::read(File::open(format!("{GOLLY}/{name}")).unwrap());
    let table = fs::read_to_string(format!("{GOLLY}/populations.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let [name, generations, population, _] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let result = open(name).map(|pattern| after(&pattern, generations.parse().unwrap()));
        assert_eq!(
            result.as_ref().map_or("error".to_owned(), |end| end.population().to_string()),
            population,
            "{name}"
        );
        if name.starts_with("soup") {
            let expected = open(&name.replace(".rle", "-after.rle")).unwrap();
            assert_eq!(at_origin(&result.unwrap()), at_origin(&expected), "{name}");
        }
    }
}

proptest! {
    #[test]
    fn what_is_written_reads_back(
        (rule, cells) in rule_and_cells(),
        offset in prop_oneof![Just(0), -(1_i64 << 62)..1 << 62],
        notes in ["(Name: |Rule: |x = 1|#|!)?\\PC{0,12}", "\\PC{0,12}", "(Rule: |```)?[^\n]{0,12}"],
    ) {
        let pattern = pattern_of(&rule, &cells).translated(offset, -offset).unwrap();
        let pattern = pattern.with_name(&format!("n{}", notes[0])).with_author(&format!("a{}", notes[1])).with_comment(&notes[2]);
        for format in FORMATS {
            let mut bytes = Vec::new();
            if let Err(error) = pattern.write_gzipped(format, &mut bytes) {
                prop_assert!(rule.states() > 2 && matches!(error, Error::WouldLose(_, Loss::States)));
                continue;
            }
            let read = Pattern::read(&bytes[..]).unwrap();
            prop_assert_eq!(&read, &if format == Format::Plaintext { at_origin(&pattern) } else { pattern.clone() }, "{}", format);
            prop_assert_eq!((read.name(), read.author()), (pattern.name(), pattern.author()));
            if !(format == Format::Plaintext && notes[2].starts_with("Rule: ")) {
                prop_assert_eq!(read.comments(), pattern.comments());
            }
        }
    }
}

#[test]
fn a_saved_run_resumes_as_if_it_had_not_stopped() {
    // The flashing background needs the generation, and the bounded grid needs the position.
    for rule in ["B03/S23", "B3/S23:P9,7", "345/2/4:K12*,9"] {
        let first: Pattern = format!("x = 4, y = 3, rule = {rule}\nb3o$2o$bo!").parse().unwrap();
        for format in [Format::Rle, Format::Macrocell] {
            let resumed: Pattern = text_of(&after(&first, 7), format).parse().unwrap();
            assert_eq!(
                (resumed.generation(), after(&resumed, 6)),
                (7, after(&first, 13)),
                "{rule} as {format}"
            );
        }
    }
}

#[test]
fn files_as_people_save_them_read_as_the_clean_ones() {
    let pattern = Pattern::named("gosper-glider-gun").unwrap().with_author("Renée");
    for format in FORMATS {
        let clean = text_of(&pattern, format);
        let each_line =
            |change: fn(&str) -> String| clean.lines().map(change).collect::<String>().into_bytes();
        let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(unit).collect::<Vec<u8>>()
        };
        for (change, bytes) in [
            ("CRLF", clean.replace('\n', "\r\n").into_bytes()),
            ("CR", clean.replace('\n', "\r").into_bytes()),
            ("CRCRLF", clean.replace('\n', "\r\r\n").into_bytes()),
            ("no last line end", clean.trim_end().into()),
            ("byte order mark", format!("\u{FEFF}{clean}").into_bytes()),
            ("UTF-16LE", utf16(&format!("\u{FEFF}{clean}"), u16::to_le_bytes)),
            ("UTF-16BE", utf16(&format!("\u{FEFF}{clean}"), u16::to_be_bytes)),
            ("Latin-1", clean.chars().map(|symbol| symbol as u8).collect()),
            ("upper case", clean.to_uppercase().into_bytes()),
            ("lower case", clean.to_lowercase().into_bytes()),
            ("indented", each_line(|line| format!("\t \u{A0}{line}  \n"))),
            ("blank lines around", format!("\n\n{clean}\n\n\x1A").into_bytes()),
            ("title", format!("Look at this gun!\n\n{clean}").into_bytes()),
            (
                "code fence",
                format!("My gun:\n```text\n{clean}```\nWhat do you think?\n").into_bytes(),
            ),
        ] {
            let read = Pattern::read(&bytes[..])
                .unwrap_or_else(|error| panic!("{format}, {change}: {error}"));
            assert_eq!(read, pattern, "{format}, {change}");
            let author = if change == "Latin-1" { "ren\u{fffd}e" } else { "renée" };
            assert_eq!(read.author().unwrap().to_lowercase(), author, "{format}, {change}");
        }
    }
}

#[test]
fn life_1_05_needs_no_first_line() {
    let blocks = "#R 23/36\n#P 5 5\n**\n#P 20 20\n**";
    assert_eq!(
        blocks.parse::<Pattern>().unwrap(),
        format!("#Life 1.05\n{blocks}").parse().unwrap()
    );
}

#[test]
fn a_pattern_is_where_its_universe_will_have_it() {
    let pattern: Pattern = "x = 3, y = 3, rule = B3/S23:P20,20\nbo$2bo$3o!".parse().unwrap();
    assert_eq!(pattern.get(0, -1), 1);
    for same in [
        after(&pattern, 0),
        after(&pattern.translated(0, 0).unwrap(), 0),
        pattern.to_string().parse().unwrap(),
    ] {
        assert_eq!(same, pattern);
    }
    assert_eq!(
        pattern.with_rule(automata_core::Conway).unwrap(),
        Pattern::named("glider").unwrap()
    );
}

#[test]
fn a_wrapped_comment_loses_nothing_before_it() {
    let pattern: Pattern =
        "#CXRLE Pos=4,5 Gen=6\n#C a long\ncomment\nx = 1, y = 1\no!".parse().unwrap();
    assert_eq!((pattern.get(4, 5), pattern.generation(), pattern.comments().len()), (1, 6, 2));
}

#[test]
fn errors_give_the_line_the_column_and_the_cause() {
    for (text, expected) in [
        ("", "line 1, column 1: there is no pattern here"),
        ("\nDear Sir,\nI write to complain.", "line 2, column 1: this is not a pattern"),
        (
            "x = 3, y = 3\n  bo$2b?o!",
            "line 2, column 8: expected a count, a cell, $ or !, found '?'",
        ),
        ("x = 3, y = 3\nbo$2", "line 2, column 5: the file is cut short"),
        ("x = 3, y = 3\nbo$2bo", "line 2, column 7: the file is cut short: it ends in row 2 of 3"),
        ("O.O\n###", "line 2, column 1: expected a dead cell ('.') or a live one"),
        ("#.#\n.O.", "line 1, column 1: expected a dead cell ('.') or a live one"),
        ("#C soon\nx = 3, y = 3\n", "line 2, column 13: the file is cut short"),
        ("x = 3\nbo!", "line 1, column 6: expected \"y =\""),
        ("x = 3, y = 1\nA.B!", "line 2, column 3: the rule B3/S23 has no state 2"),
        ("#CXRLE Pos=1;2\nx = 1, y = 1\no!", "line 1, column 12: expected two 64-bit coordinates"),
        ("!Name: x\n.O\x1b\n..O", "line 2, column 3: expected a cell, found '\\u{1b}'"),
        ("\x1b[1m.O.\x1b[0m\n..O", "line 1, column 1: expected text without control characters"),
        ("Try x = 1, y = 1, rule = B2/S\no!", "line 1, column 1: this looks like an RLE header"),
        ("#Life 1.06\n0 0\n1", "line 3, column 2: expected a 64-bit coordinate"),
        ("[M2]\n*$\n4 1 0 2 0", "line 3, column 7: node 2 is not defined before this line"),
        ("[M2]\n*$\n5 1 0 0 0", "line 3, column 3: node 1 has level 3, not 4"),
        ("[M2]\n*$\n4 1 0", "line 3, column 6: expected a level and four node numbers"),
        ("[M2]\n........*$", "line 2, column 9: this cell is outside its 8x8 leaf"),
        ("x = 1, y = 1, rule = Banks-I\nA!", "cannot run the rule \"Banks-I\""),
        ("@RULE Sand\n@TABLE", "this is a rule file, not a pattern"),
    ] {
        let message = text.parse::<Pattern>().unwrap_err().to_string();
        assert!(message.starts_with(expected), "{text:?} gave {message}");
    }
}

#[test]
fn cells_go_where_golly_puts_them() {
    let first_cell = |text: &str| {
        let universe = Universe::new(&text.parse().unwrap()).unwrap();
        (cells_of(&universe.to_pattern().unwrap()).into_keys().next(), universe.dropped_cells())
    };
    assert_eq!(first_cell("x = 5, y = 3\no!"), (Some((0, 0)), 0));
    assert_eq!(first_cell("x = 5, y = 3, rule = B3/S23:P9,8\no!"), (Some((-2, -1)), 0));
    assert_eq!(first_cell("x = 11, y = 3, rule = B3/S23:P9,8\n11o!"), (Some((-4, -4)), 2));
    assert_eq!(
        first_cell("#CXRLE Pos=3,-4\nx = 5, y = 3, rule = B3/S23:P9,8\n5o!"),
        (Some((3, -4)), 3)
    );
    assert_eq!(first_cell("[M2]\n*$\n4 0 0 0 1"), (Some((0, 1)), 0));
    assert_eq!(first_cell("[M2]\n#R /2/3\n1 0 0 0 2"), (Some((0, 1)), 0));
}

#[test]
fn comments_from_a_file_cannot_break_out_of_their_line() {
    let pattern: Pattern = "#N a\x1b[2Jb\x0cc\u{85}d\nx = 1, y = 1\no! and after".parse().unwrap();
    assert_eq!(
        pattern.to_string(),
        "#N a [2Jb c d\n#C and after\nx = 1, y = 1, rule = B3/S23\no!\n"
    );
}

#[test]
fn a_comment_does_not_become_the_rule() {
    let pattern: Pattern = "#C \0\0Rule: B36/S2\no!".parse().unwrap();
    assert_eq!(text_of(&pattern, Format::Plaintext).parse::<Pattern>().unwrap(), pattern);
}

#[test]
fn an_extension_names_a_format() {
    let formats = ["a.RLE", "b.c.cells.gz", "c.lif", "d.life", "e.mc.gz", "f.gz", "rle"]
        .map(Format::from_path);
    assert_eq!(formats[..5], FORMATS.map(Some));
    assert_eq!(formats[5..], [None, None]);
}

#[test]
fn long_comments_are_wrapped_and_lose_no_word() {
    let words = "Rule: word ".repeat(3000) + &"é".repeat(400);
    let pattern = Pattern::named("glider").unwrap().with_name(&words).with_comment(&words);
    for format in FORMATS {
        let text = text_of(&pattern, format);
        assert!(text.lines().all(|line| line.len() < 270), "{format}");
        assert_eq!(text.matches("word").count(), 6000);
        assert_eq!(text.matches('é').count(), 800);
        assert_eq!(text.parse::<Pattern>().unwrap(), pattern, "{format}");
    }
}

#[test]
fn life_1_05_gives_survival_first() {
    let pattern: Pattern = "x = 1, y = 1, rule = B36/S23\no!".parse().unwrap();
    assert_eq!(text_of(&pattern, Format::Life105), "#Life 1.05\n#R 23/36\n#P 0 0\n*\n");
}

#[test]
fn a_file_that_would_not_run_on_the_same_is_not_written() {
    for (rule, generations, format, expected) in [
        ("B013/S2", 1, Format::Life105, Some(Loss::Generation)),
        ("B013/S2", 3, Format::Plaintext, Some(Loss::Generation)),
        ("B013/S2", 2, Format::Life106, None),
        ("B013/S28", 1, Format::Life106, None),
        ("B3/S23:P9,9", 0, Format::Plaintext, Some(Loss::Position)),
        ("B3/S23:P9,9", 0, Format::Life105, None),
        ("R1,C0,S2-3,B3,NL", 0, Format::Plaintext, Some(Loss::Position)),
    ] {
        let first: Pattern = format!("x = 3, y = 1, rule = {rule}\n3o!").parse().unwrap();
        let mut file = Vec::new();
        let loss = match after(&first, generations).write(format, &mut file) {
            Err(Error::WouldLose(_, loss)) => Some(loss),
            other => other.map(|()| None).unwrap(),
        };
        assert_eq!((loss, file.is_empty()), (expected, expected.is_some()), "{rule} as {format}");
    }
}

#[test]
fn a_gzipped_file_has_its_rule_unpacked_too_where_golly_looks_for_it() {
    let rule =
        "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n1,0,0,0,0,0,0,0,0,2";
    let pattern: Pattern = format!("x = 1, y = 1, rule = Fade\nA!\n{rule}\n").parse().unwrap();
    let mut file = Vec::new();
    pattern.write_gzipped(Format::Rle, &mut file).unwrap();
    assert!(String::from_utf8_lossy(&file).contains(&format!("\n{rule}\n")));
    assert_eq!(Pattern::read(&file[..]).unwrap(), pattern);
}

#[test]
fn what_a_file_loses_is_said() {
    for (header, cells, format, expected) in [
        ("B3/S23", "3o", Format::Plaintext, &[][..]),
        ("B013/S2", "3o", Format::Rle, &[]),
        ("B013/S28", "3o", Format::Life106, &[]),
        ("B013/S2", "3o", Format::Macrocell, &["B0"]),
        ("R2,C0,M1,S2..3,B3..3,NM", "3o", Format::Macrocell, &["Larger than Life"]),
        ("B36/S23", "3o", Format::Plaintext, &["as Life"]),
        ("B3/S23", "3o20000b3o", Format::Plaintext, &["Golly splits"]),
        ("B3/S23", "3o3000000000b3o", Format::Rle, &["32 bits"]),
        ("B3/S23", "3o3000000000b3o", Format::Macrocell, &[]),
    ] {
        let first: Pattern = format!("x = 3, y = 1, rule = {header}\n{cells}!").parse().unwrap();
        let caveats = after(&first, 1).caveats(format);
        assert_eq!(caveats.len(), expected.len(), "{header} as {format}: {caveats:?}");
        assert!(
            caveats.iter().zip(expected).all(|(said, part)| said.contains(part)),
            "{caveats:?}"
        );
    }
}
