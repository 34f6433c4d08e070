//! Patterns as other people's programs write them.

use std::io::Read;

use automata_core::{Format, Pattern, PatternReader};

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
    ] {
        let read = text.parse::<Pattern>().unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_eq!((at_origin(&read), read.warnings()), (glider(), &[][..]), "{text}");
    }
}

#[test]
fn no_row_is_lost_as_a_comment_or_a_heading() {
    for (text, population) in [
        ("###\n#..\n.#.", 5),
        ("##\n##", 4),
        ("OOOOO\nO\nOOOOO", 11),
        ("111\n100\n010", 5),
        ("000\n0..\n.0.", 5),
        ("1 1\n1 1", 4),
        ("0 0\n0 1\n1 0\n1 1", 4),
        ("1 1 1 1\n1 1 1\n1 1", 9),
        ("! two objects\n.OO\nOO\n.O\n2.\n3.3O", 8),
    ] {
        assert_eq!(text.parse::<Pattern>().unwrap().population(), population, "{text}");
    }
    assert_eq!("...\nOOO".parse::<Pattern>().unwrap().bounds().unwrap().top(), 1);
}

#[test]
fn two_readings_are_refused_and_can_be_chosen_between() {
    let reader = PatternReader::new;
    for (text, cause, chosen, population) in [
        ("OXO\nOOX\nXXX", "may be 'X' or 'O'; --live", reader().with_live("X"), 5),
        ("xxx\n.O.\n.OO", "found 'x'; --live", reader().with_dead("."), 6),
        ("0,2,0\n0,1,1", "found '2'; --live", reader().with_live("12"), 3),
        ("9 9\n0 0\n0 1\n0 2", "size of the grid", reader().with_skipped_lines(1), 3),
        ("9 9\n0 0\n0 1\n0 2", "a lone cell", reader().with_skipped_lines(0), 4),
        ("#####\n#   #\n#####", "looks like a maze", reader().with_live("#"), 12),
        ("#N/A,0\n1,1\n2,1", "#N/A", reader().with_skipped_lines(1), 2),
        ("#DIV/0!;0;1\n1;1;0", "#DIV/0!", reader().with_skipped_lines(1), 2),
        ("NaN,0\n1,1\n2,1", "hold cells", reader().with_skipped_lines(1), 2),
        ("n/a,0,1\n1,1,0", "hold cells", reader().with_skipped_lines(1), 2),
        ("type octile\nmap\n@..\n.@@", "MovingAI", reader().with_skipped_lines(2), 3),
        ("# A title\n#\n.#.", "a banner", reader().with_skipped_lines(2), 1),
        ("#O#\n##O\nOOO", "may be 'O' or '#'", reader().with_live("O").with_dead("#"), 5),
        ("0 1 0\n1 1", "has 2 cells, and the first has 3", reader().with_live("1"), 3),
        ("###\nA title\n.#.", "a banner", reader().with_skipped_lines(1), 1),
        ("g = [[0, 1, 0],\n[1, 1, 0]]", "hold cells", reader().with_skipped_lines(1), 2),
    ] {
        let message = text.parse::<Pattern>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}\n{message}");
        assert_eq!(chosen.read(text.as_bytes()).unwrap().population(), population, "{text}");
    }
}

#[test]
fn a_likely_reading_comes_with_a_warning() {
    for (text, warning) in [
        ("OXOOO\nOOXOO\nXXXOO", "--live"),
        ("  *\n    *\n* * *", "--dead ' '"),
        ("0 1 0\n0 0 1\n\n1 1 1", "line 3 is blank"),
        ("[M2]\n*$\n.*$..*$***$\n4 2 0 0 0", "cut short"),
    ] {
        let read: Pattern = text.parse().unwrap();
        assert_eq!(at_origin(&read), glider(), "{text}");
        assert!(
            matches!(read.warnings(), [said] if said.contains(warning)),
            "{:?}",
            read.warnings()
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
    for pattern in [glider(), Pattern::from_cells([(9, 9)]).unwrap()] {
        pattern.write_gzipped(Format::Life106, &mut packed).unwrap();
    }
    for padding in [&b""[..], &[0; 512], b"\r\n"] {
        assert_eq!(Pattern::read(packed.chain(padding)).unwrap().population(), 6);
    }
    assert!(Pattern::read(&packed[..packed.len() - 3]).is_err());
}

#[test]
fn a_refusal_says_what_the_file_is_and_what_is_read() {
    for (bytes, kind) in [(&b"<!DOCTYPE html>\n<html>"[..], "web page"), (b"\x89PNG\r\n", "PNG")] {
        let message = Pattern::read(bytes).unwrap_err().to_string();
        assert!(message.contains(kind) && message.contains("RLE"), "{message}");
    }
}
