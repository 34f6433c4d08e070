//! Patterns as other people's programs write them.

use std::io::Read;

use automata_core::{Choice, Format, Pattern, PatternReader};

fn at_origin(pattern: &Pattern) -> Pattern {
    let bounds = pattern.bounds().unwrap();
    pattern.translated(-bounds.left(), -bounds.top()).unwrap()
}

fn glider() -> Pattern {
    Pattern::named("glider").unwrap()
}

#[test]
fn a_glider_is_a_glider_in_any_form() {
    for text in [
        "3 3\n.*.\n..*\n***",
        "Glider\n7\n8\n     \n  X\n   X\n XXX",
        "-O-\n--O\nOOO",
        " O\n  O\nOOO",
        "\t O\n\t  O\n\tOOO",
        "# A glider\n.#.\n..#\n###",
        "```\n #\n  #\n###\n```\nIt flies.",
        "Glider\n======\n_0_\n__0\n000\n\nIt flies south-east.",
        "#####\n# Glider\n#####\n.O.\n..O\nOOO",
        "P4\n.O.\n..O\nOOO",
        "bob\nbbo\nooo",
        ".$.\n..$\n$$$",
        "□■□\n□□■\n■■■",
        "010\n001\n111",
        "3x3\n0 1 0\n0 0 1\n1 1 1",
        "a,b,c\n0,1,0\n0,0,1\n1,1,1\n,,",
        "0;1;0\n\n0;0;1\n\n1;1;1",
        " ,X, \n , ,X\nX,X,X",
        "glider = [\n  [0, 1, 0],\n  [0, 0, 1],\n  [1, 1, 1],\n]",
        ". O .\n. . O\nO O O",
        "1,0\n2,1\n0,2\n1,2\n2,2",
        "1.0 0.0\n2.0 1.0\n0e+00 2e+00\n1.0 2.0\n2.0 2.0",
        "A report,\n,\nx,y\n1,0\n2,1\n0,2\n1,2\n2,2",
        "row;col\n0;1\n1;2\n2;0\n2;1\n2;2",
        "30\n100\n5\n(1, 0),\n(2, 1),\n(0, 2),\n(1, 2),\n(2, 2)",
        "! glider\n2k3h@!\n.O\n2.O\n3O",
        "x=3, y=3, h=-1, v=2\nbo$2bo$3o!",
        "x = 3, y = 3, skip = 10, rule = B3/S23, fps = 5\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23 bo$2b o$3o!",
        "x = 3, y = 3 bo$2bo$3o!",
        "x = -4, y = -2\nbo$2bo$3o!",
        "x = NaN, y = , rule = B3/S23\nbo$2bo$3o!",
        "x = 99999999999999999999999, y = 3.0\nbo$2bo$3o!",
        "Here it is!\nbo$2bo$3o! and it flies",
        "g = np.array([[0, 1, 0],\n [0, 0, 1],\n [1, 1, 1]])",
        "rows = [\n  \".#.\",\n  \"..#\",\n  \"###\",\n]",
        "[[False  True False]\n [False False  True]\n [ True  True  True]]",
        "0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0",
        "0,255,0\n0,0,255\n255,255,255",
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
        "   0  1  2\n0  0  1  0\n1  0  0  1\n2  1  1  1",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,1\n\"3\",1,1,1",
        "x,y,remarks\n1,0,\"top, middle\"\n2,1,\n0,2\n1,2,\n2,2,corner",
        ",y,x\n0,0,1\n1,1,2\n2,2,0\n3,2,1\n4,2,2",
        "x\ty\talive\n0\t0\t0\n1\t0\t1\n2\t1\t1\n0\t2\t1\n1\t2\t1\n2\t2\t1",
        "# y x\n0 1\n1 2\n2 0\n2 1\n2 2",
        "idx,a,b,c\n0,0,1,0\n1,0,0,1\n2,1,1,1",
        "20 20\n.O.\n..O\nOOO",
        "3 3\n0 1 0\n0 0 1\n\n1 1 1",
        r#"{"name": "glider", "grid": [[0, 1, 0], [0, 0, 1], [1, 1, 1]], "steps": 4}"#,
        "[\n [\n  0,\n  1,\n  0\n ],\n [0, 0,\n 1],\n [1, 1, 1]\n]",
        "int g[3][3] = {{0,1,0},{0,0,1},{1,1,1}};",
        r#"[".O.", "..O", "OOO"]"#,
        "{(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}",
        " *\n  *\n***\nEnd",
        "\t1\t\n\t\t1\n1\t1\t1",
        "20x20\n1 0\n2 1\n0 2\n1 2\n2 2",
        "0 X 0\n0 0 X\nX X X",
        ",1,\n,,1\n1,1,1",
        "[[0,1,0],[0,0,1],[1,1,1]]",
        "# not [(7, 7), (8, 8)]\ncells = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]",
    ] {
        let read = text.parse::<Pattern>().unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_eq!(at_origin(&read), glider(), "{text}");
    }
}

#[test]
fn no_row_is_lost_as_a_comment_or_a_heading() {
    for (text, population) in [
        ("###\n#..\n.#.", 5),
        ("##\n##", 4),
        ("ooo\nbob", 4),
        ("1,,\n1,1,1\n1,,1", 6),
        ("OOOOO\nO\nOOOOO", 11),
        ("111\n100\n010", 5),
        ("000\n0..\n.0.", 5),
        ("1 1\n1 1", 4),
        ("0 0\n0 1\n1 0\n1 1", 4),
        (" 11\n11\n1 1", 6),
        ("! two objects\n.OO\nOO\n.O\n2.\n3.3O", 8),
    ] {
        assert_eq!(text.parse::<Pattern>().unwrap().population(), population, "{text}");
    }
    assert_eq!("...\nOOO".parse::<Pattern>().unwrap().bounds().unwrap().top(), 1);
}

#[test]
fn what_is_not_explained_is_refused_with_the_choice_that_settles_it() {
    let live = |symbols| (PatternReader::new().with_live(symbols), Choice::Symbols);
    let dead = |symbols| (PatternReader::new().with_dead(symbols), Choice::Symbols);
    let skip = |lines| (PatternReader::new().with_skipped_lines(lines), Choice::SkippedLines);
    for (text, cause, (chosen, choice), population) in [
        ("OXO\nOOX\nXXX", "may be 'X' or 'O'", live("X"), 5),
        ("OXOOO\nOOXOO\nXXXOO", "may be 'O' or 'X'", live("X"), 5),
        ("#O#\n##O\nOOO", "may be 'O' or '#'", dead("#"), 5),
        ("xxx\n.O.\n.OO", "found 'x'", dead("."), 6),
        ("0,1,0,0,0,0,0,0\n0,,1,0,0,0,0,0", "empty cell, or a slip", live("1"), 2),
        ("0,2,0\n0,1,1", "found '2'", live("12"), 3),
        ("7,12,7\n1,2,12", "may be", live("12"), 2),
        ("7,12,7\n1,2,12", "may be", live("1,12"), 3),
        (",O,\n,,O\nOOO", "may be", dead(","), 5),
        ("7 3  @\n      @\n    @@@", "may be", live("@"), 5),
        ("  *\n    *\n* * *", "only spacing", dead(" "), 5),
        ("1 1 1 1\n1 1 1\n1 1", "only spacing", live("1"), 9),
        ("0 1 0\n0 0 1\n\n1 1 1", "part two patterns", live("1"), 5),
        ("OOO\n\nOOO\n\nOOO", "only spacing", live("O"), 9),
        ("#####\n#   #\n#####", "may be a maze", live("#"), 12),
        ("9 9\n0 0\n0 1\n0 2", "size of the grid", skip(1), 3),
        ("9 9\n0 0\n0 1\n0 2", "a lone cell", skip(0), 4),
        ("5 3\n.O.\n..O\nOOO", "nor the size of the rows, which is 3x3", skip(1), 5),
        (
            "0 1 0 1\n1 1 0 0\n1 1",
            "nor the size",
            (live("1").0.with_skipped_lines(0), Choice::SkippedLines),
            6,
        ),
        ("#N/A,0\n1,1\n2,1", "#N/A", skip(1), 2),
        ("#DIV/0!;0;1\n1;1;0", "#DIV/0!", skip(1), 2),
        ("NaN,0\n1,1\n2,1", "NaN", skip(1), 2),
        ("n/a,0,1\n1,1,0", "n/a", skip(1), 2),
        ("type octile\nmap\n@..\n.@@", "MovingAI", skip(2), 3),
        ("###\nA title\n.#.", "in two", skip(1), 1),
        (".O. is the nose\n..O\nOOO", "words beside it", skip(1), 4),
    ] {
        let error = text.parse::<Pattern>().expect_err(text);
        assert!(
            error.to_string().contains(cause) && error.choices().contains(&choice),
            "{text}\n{error:?}"
        );
        assert_eq!(chosen.read(text.as_bytes()).expect(text).population(), population, "{text}");
    }
}

#[test]
fn a_title_may_give_the_rule() {
    for cells in [".O.\n..O\nOOO", "bo$2bo$3o!", "x = 3, y = 3\nbo$2bo$3o!"] {
        let rule =
            |title| format!("{title}\n{cells}").parse::<Pattern>().unwrap().rule().to_string();
        for title in
            ["B36/S23", "Rule: 23/36", "Rules: HighLife", "Replicator (S23/B36), period 12"]
        {
            assert_eq!(rule(title), "B36/S23", "{title}\n{cells}");
        }
        assert_eq!(["Found 12/05", "Rules and/or notes"].map(rule), ["B3/S23"; 2]);
    }
}

#[test]
fn nothing_is_dropped_in_silence() {
    for (text, cause) in [
        ("[M2]\n*$\n.*$..*$***$\n4 2 0 0 0", "cut short"),
        ("x = 3, y = 1\n3o!\n\n#N next\nx = 1, y = 1\no!", "line 4, column 1: a second pattern"),
        ("#C One:\n3o!\n#C Two:\n2o!", "line 3, column 1: a second pattern"),
        ("3o!\n#N two\n#C See:\n2o!", "line 2, column 1: a second pattern"),
        ("!Name: a\nOO\nOO\n!Name: b\nOOO", "line 4, column 1: a second pattern"),
        ("3o! 2o$2o!", "line 1, column 5: a second pattern"),
        (".O\nOO\nx = 1, y = 1\no!", "line 3, column 1: a second pattern"),
        ("gen,x,y\n0,1,1\n0,2,1\n1,1,1", "several rows for one cell"),
        (
            "a = [[0, 1, 0], [1, 1, 1]]\nb = [[1, 1, 0], [1, 1, 0]]",
            "line 2, column 1: a second list",
        ),
        ("[[[0, 1, 0], [1, 1, 1]], [[1, 1, 0], [1, 1, 0]]]", "a second list"),
        ("0 0\n0 1\n5", "expected two coordinates"),
        ("#MCell 4.20\n#GAME Margolus\n#L A", "Margolus"),
        (
            "#MCell 4.20\n#GAME 1-D totalistic\n#RULE R2,C0,M1,S2..3,B2..3,NM\n#L A",
            "1-D totalistic",
        ),
    ] {
        let message = text.parse::<Pattern>().expect_err(text).to_string();
        assert!(message.contains(cause), "{text}\n{message}");
    }
    let quoting: Pattern =
        "3o!\n#C It soon looks like this:\nx = 1, y = 3\no$o$\no!".parse().unwrap();
    assert_eq!((quoting.population(), quoting.comments().len()), (3, 4));
    let timeline = "[M2]\n#FRAMES 2 0 2^0\n*$\n4 1 0 0 0\n#FRAME 0 2\n**$\n4 3 0 0 0\n#FRAME 1 4";
    assert_eq!(timeline.parse::<Pattern>().unwrap().population(), 2);
}

#[test]
fn all_the_patterns_of_a_file_are_listed_and_a_faulty_one_loses_no_other() {
    let rule = "@RULE Still\nTry\nx = 1, y = 1, rule = Still\nA!\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none";
    let text = format!(
        "#N one\nx = 1, y = 1\no! a remark\n\n#N two\nx = 2, y = 1\n2o!\n3o!\nx = 1, y = 1\n?!\nxs4_33\n\
         x = 5, y = 1, rule = Still\n5o!\n{rule}\n#Life 1.06\n0 0\n!Name: last\n.O\nOO"
    );
    let found: Vec<_> = (PatternReader::new().read_all(text.as_bytes()))
        .map(|read| {
            read.map(|it| (it.name().map(str::to_owned), it.population()))
                .map_err(|it| it.to_string())
        })
        .collect();
    let named = |name: &str, population| Ok((Some(name.to_owned()), population));
    let fault = Err("line 10, column 1: expected a count, a cell, $ or !, found '?'".to_owned());
    let unnamed = |population| Ok((None, population));
    assert_eq!(
        found,
        [
            named("one", 1),
            named("two", 2),
            unnamed(3),
            fault,
            unnamed(4),
            unnamed(5),
            unnamed(1),
            named("last", 3)
        ]
    );
}

#[test]
fn a_slip_in_a_list_is_a_fault_of_that_line_alone() {
    /// A pipe from a slow script.
    struct Trickle<'a>(&'a [u8]);
    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }
    for (text, populations) in [
        ("3o!\n3o?!\n2o$2o!", [Some(3), None, Some(4)]),
        ("3o?!\n3o!\nWow!\n2o$2o!", [None, Some(3), Some(4)]),
        ("3o!\ny = 1, x = 3, rule = B36/S23\n3o!\n2o$2o!", [Some(3), None, Some(4)]),
        ("xp2_7\nPATHOLOGICAL\nxq4_153", [Some(3), None, Some(5)]),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac\nxs4_33\n3o!", [None, Some(4), Some(3)]),
    ] {
        let sources: [&mut dyn Read; 2] = [&mut text.as_bytes(), &mut Trickle(text.as_bytes())];
        for source in sources {
            let found = PatternReader::new().read_all(source).map(|it| Some(it.ok()?.population()));
            assert_eq!(found.collect::<Vec<_>>(), populations, "{text}");
        }
    }
}

#[test]
fn lines_are_counted_through_a_long_pattern() {
    for end in ["\n", "\r\n", "\r", "\r\r\n"] {
        let text =
            format!("#Life 1.06\n{}#Life 1.06\n0 0", "1 2\n".repeat(100_000)).replace('\n', end);
        let message = text.parse::<Pattern>().unwrap_err().to_string();
        assert!(message.starts_with("line 100002, column 1: a second"), "{end:?}: {message}");
    }
}

#[test]
fn an_endless_pipe_is_read_a_pattern_at_a_time() {
    struct Endless(std::iter::Cycle<std::str::Bytes<'static>>);
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            Ok(buffer.iter_mut().zip(&mut self.0).map(|(to, from)| *to = from).count())
        }
    }
    // Its length is odd, so that the pieces that are read end at every place in it.
    let pipe = Endless("#N gé\r\nx = 3, y = 3\r\nbo$2bo$3o!\r\n".bytes().cycle());
    for pattern in PatternReader::new().read_all(pipe).take(20_000) {
        let pattern = pattern.unwrap();
        assert_eq!((pattern.name(), pattern.population()), (Some("gé"), 5));
    }
}

#[test]
fn a_replacement_rule_needs_no_sound_one_in_the_file() {
    let reader = PatternReader::new().with_replacement_rule("B36/S23");
    for text in [
        "x = 1, y = 1, rule = Lost\no!",
        "x = 1, y = 1, rule = /2/3\nB!",
        "x = 1, y = 1, rule = Lost\nC!",
        "[M2]\n#R Lost\n*$",
        "#Life 1.05\n#R B9/S\n*",
        "!Rule: Lost\nO.",
        "#MCell 4.20\n#GAME Margolus\n#RULE MS,D0;8\n#L A",
    ] {
        let read = reader.read(text.as_bytes()).expect(text);
        assert_eq!(
            (read.rule().to_string(), read.population()),
            ("B36/S23".to_owned(), 1),
            "{text}"
        );
    }
}

#[test]
fn rule_lines_are_read_as_golly_reads_them() {
    for (text, rule) in [
        ("x = 1, y = 1, rule = B3/S23\n#r 23/36\no!", "B3/S23"),
        ("x = 1, y = 1\n#r 23/36\no!", "B36/S23"),
        ("#r\t23/36 HighLife\n#r 23/3\no!", "B36/S23"),
        ("#r23/36\no!", "B36/S23"),
        ("o$\n#r 23/36\no!", "B36/S23"),
        ("#random soup\no!\n#r 23/36", "B3/S23"),
        ("x = 1, y = 1, rule = B3/S23:T8,8, h = 3\no!", "B3/S23:T8,8"),
        ("[M2]\n#RB36/S23\n*$", "B36/S23"),
        ("#Life 1.05\n#RB36/S23\n*", "B36/S23"),
        ("#Life 1.05\n#Replicator\n*", "B3/S23"),
        ("#MCell 4.20\n#GAME Life\n#RULE 23/36\n#L A", "B36/S23"),
        ("#MCell 4.20\n#GAME WireWorld\n#L A", "WireWorld"),
        ("#MCell 4.20\n#RULE 23/3\n#BOARD 8x9\n#L A", "B3/S23:P8,9"),
    ] {
        assert_eq!(text.parse::<Pattern>().unwrap().rule().to_string(), rule, "{text}");
    }
    assert_eq!("[M2]\n#G100\n*$".parse::<Pattern>().unwrap().generation(), 100);
    for text in ["x = 1, y = 1, rul = B36/S23\no!", "#Life 1.05\n#RB39/S23\n*"] {
        assert!(text.parse::<Pattern>().is_err(), "{text}");
    }
}

#[test]
fn gzip_may_have_several_members_and_padding() {
    let mut packed = Vec::new();
    glider().write_gzipped(Format::Life106, &mut packed).unwrap();
    Pattern::from_cells([(9, 9)]).unwrap().write_gzipped(Format::Rle, &mut packed).unwrap();
    for padding in [&b""[..], &[0; 512], b"\r\n"] {
        let patterns = PatternReader::new().read_all(packed.chain(padding));
        assert!(patterns.map(|pattern| pattern.unwrap().population()).eq([5, 1]));
    }
    assert!(
        Pattern::read(&packed[..packed.len() - 3]).unwrap_err().to_string().contains("cut short")
    );
}

#[test]
fn a_refusal_says_what_the_file_is_and_what_is_read() {
    for (bytes, kind) in [
        (&b"<!DOCTYPE html>\n<html>"[..], "web page"),
        (b"\x89PNG\r\n", "PNG"),
        (b"3\0o\0!\0", "UTF-16 without"),
    ] {
        let message = Pattern::read(bytes).unwrap_err().to_string();
        assert!(message.contains(kind) && message.contains("RLE"), "{message}");
    }
}
