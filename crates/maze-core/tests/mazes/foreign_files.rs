//! Mazes as other people's programs write them.

use maze_core::{Choice, Drawing, Generator, Kruskal, Mask, Maze, MazeReader, Solver, TextFormat};

fn read(text: &str) -> Maze {
    text.parse().unwrap_or_else(|error| panic!("{text}\n{error}"))
}

#[test]
fn tiles_read_the_same_in_any_alphabet_and_spacing() {
    let clean = "#########\n#S#.....#\n#.#.###.#\n#...#E..#\n#########";
    let swapped = |symbols: &str| -> String {
        let swap = |symbol| "#.SE".find(symbol).and_then(|at| symbols.chars().nth(at));
        clean.chars().map(|symbol| swap(symbol).unwrap_or(symbol)).collect()
    };
    let parted = |text: &str, separator: &str| {
        let row = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(separator);
        text.lines().map(row).collect::<Vec<_>>().join("\n")
    };
    let expected = read(clean);
    assert_eq!(Solver::Bfs.solve(&expected).unwrap().length(), Some(14));
    for symbols in [
        "#.SE", "* SE", "*.SE", "#-SE", "#_AB", "X SF", "+ SG", "% ab", "10SE", "█░SE", "WoSE",
        "1023", "0123", "RQSE",
    ] {
        for separator in ["", " ", ",", ", ", ";", "\t"] {
            for title in ["", "5 9\n", "A maze\n------\n9\n5\n"] {
                let text = format!("{title}{}", parted(&swapped(symbols), separator));
                assert_eq!(read(&text), expected, "\n{text}");
            }
        }
    }
}

#[test]
fn other_forms_have_their_known_routes() {
    for (text, route) in [
        ("---#---\n-#-#-#-\n-#---#-\n-#####-", 13),
        ("A\n#####\n#B\n######", 11),
        ("1 0 1 1 1 1 1\n1 0 0 0 1 0 1\n1 1 1 0 1 0 1\n1 0 0 0 0 0 1\n1 1 1 1 1 0 1", 8),
        ("maze = [\n [0, 1, 0],\n [0, 1, 1],\n [0, 0, 0]]", 4),
        ("#S#####\n#+++# #\n###+# #\n#  +++#\n#####E#", 8),
        ("S**\n..G", 3),
        ("Stage 1\n#######\n#S...G#\n#######\nEOF", 4),
        ("#######\n#S...G#\n#######\n---", 4),
        ("#####\n#S.G#\n#...#\n#####\nPath: [(1, 1), (1, 2), (1, 3), (1, 4), (1, 5)]", 2),
        ("Start: (3, 1) End: (2, 1)\n#####\n#...#\n#####", 1),
        ("start = (3, 1); goal = (2, 1)\n#####\n#...#\n#####", 1),
        ("sxe\noxo\nooo", 6),
        ("SOOO\nWOOO\nWOWE", 5),
        ("Maze\nSOOOO\nXXXXO\nEOOOO", 10),
        ("S X 0\n0 X 0\n0 0 E", 4),
        ("S\t\tx\t\n\tx\t\t\n\t\t\tE", 5),
        ("[[0,1,0,0],[0,1,0,1],[0,0,0,0]]", 5),
        ("#B###\n#...#\n#.#.#\n#.#E#\n#####", 5),
        ("1,1,1,1,1\n0,0,0,0,1\n1,1,1,0,1\n1,1,1,0,B", 6),
        ("2,1,0,0,0,0\n0,0,0,1,1,0\n0,1,1,3,1,0\n0,0,0,0,1,0\n0,0,0,0,0,0", 7),
        ("2 0 0\n1 1 0\n3 0 0", 6),
        ("1,1,1,1,1\n1,0,0,0,1\n1,1,1,0,1\n1,0,0,2,1\n1,1,1,1,1", 4),
        ("1 0 0\n1 1 0\n0 1 1", 4),
        ("***X*\nX*XX*\n*****", 6),
        ("58,58,58,58,58\n-1,-1,-1,58,58\n58,58,-1,58,58\n58,58,-1,58,58", 4),
        (",0,1,2\n0,0,1,0\n1,0,1,0\n2,0,0,0", 4),
        ("S   \n### \nE   ", 8),
        ("  S\n ##\n  E", 6),
        ("     \nS # E\n#####", 6),
        ("#S##\n    \n##G#", 3),
        (
            "cell,E,W,N,S\n\"(1, 1)\",1,0,0,0\n\"(2, 1)\",1,0,0,0\n\"(1, 2)\",0,1,0,1\n\"(2, 2)\",0,1,1,0",
            2,
        ),
        ("3 5\n1 3\n1 2\n#####\n#...#\n#####", 1),
        ("Start: (3, 1)\nEnd: (2, 1)\n#####\n#...#\n#####", 1),
        (" _____\n|_  | |\n|  _| |\n|_____|", 6),
        (" __ __\n|__   |\n|__ __|", 2),
        ("0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 0 1 1\n1 1 1 1 0 0\n2 0 0 1 1 0\n2 1 1 1 0 1", 2),
    ] {
        assert_eq!(Solver::Bfs.solve(&read(text)).unwrap().length(), Some(route), "\n{text}");
    }
}

#[test]
fn spaces_outside_a_wall_are_floor_only_if_nothing_else_joins_the_marks() {
    for (last_row, found) in [("#   #", (5, 8)), ("# # #", (7, 12))] {
        let rows = ["     ", "#####", "S # E", "# # #", last_row, "#####"];
        let maze = read(&rows.map(|row| format!(" {row} ")).join("\n"));
        assert_eq!((maze.width(), Solver::Bfs.solve(&maze).unwrap().length().unwrap()), found);
    }
}

#[test]
fn spaces_beside_obstacles_are_floor_as_dots_would_be() {
    for dotted in [".....\n#.#G#\n#....\n#..S.", "..#..G\n....#.\n..#...\n..#S.."] {
        assert_eq!(read(&dotted.replace('.', " ")), read(dotted), "{dotted}");
    }
    let open_below = "#####\n#S  G\n#    ";
    assert_eq!(read(&format!("  {}", open_below.replace('\n', "\n  "))), read(open_below));
}

#[test]
fn what_is_not_explained_is_refused_with_the_choice_that_settles_it() {
    use Choice::{SkippedLines, Symbols};
    let reader = MazeReader::new;
    let pacman = reader().with_walls("%").with_start_mark("P").with_goal_mark(".");
    let skip = |lines| reader().with_skipped_lines(lines);
    for (text, cause, choice, chosen, route) in [
        ("%%%%%\n%P% %\n%  .%\n%%%%%", "found 'P'", Symbols, pacman, 3),
        ("0 0 1\n1 0 0\n1 1 1", "may be '1' or '0'", Symbols, reader().with_walls("1"), 3),
        ("000000\n011000\n000000", "may be '1' or '0'", Symbols, reader().with_walls("1"), 7),
        (
            "1 1 1 1 1\n1 0 2 0 1\n1 1 1 1 1",
            "start or a goal",
            Symbols,
            reader().with_start_mark("2"),
            1,
        ),
        (
            "37,38,37\n-1,12,3\n37,38,37",
            "expected a tile",
            Symbols,
            reader().with_walls("37,38"),
            2,
        ),
        ("37,38,37\n-1,-1,-1\n3,7,1", "expected a tile", Symbols, reader().with_floor("-1"), 2),
        ("P\n## #\n#G #\n####", "found 'P'", Symbols, reader().with_start_mark("P"), 5),
        ("#####\n#S *#\n#   #\n#####", "may be a goal", Symbols, reader().with_goal_mark("*"), 2),
        ("#####\n#E F#\n#####", "the entrance", Symbols, reader().with_start_mark("E"), 2),
        ("+###+\n#S G#\n+###+", "found '+'", Symbols, reader().with_walls("#+"), 2),
        (".*.\n..*\n**.", "no maze", Symbols, reader().with_floor("*"), 4),
        ("S #\n\n# G", "blank line above may be floor", Symbols, reader().with_floor(" "), 4),
        ("+--+--+\n|p   g|\n+--+--+", "found 'p'", Symbols, reader().with_start_mark("p"), 1),
        ("1 1\n1 0 1 1\n1 0 0 1\n1 1 0 1", "which is 4x3", SkippedLines, skip(1), 3),
        ("2 3\n0 1 1\n0 0 1\n1 0 1\n1 0 0", "which is 3x4", SkippedLines, skip(1), 5),
        ("3 2\n0 1 1\n0 0 1\n1 0 1\n1 0 0", "may be 2 matrices", SkippedLines, skip(1), 5),
        ("0,1,1\n,0,1\n1,0,0", "an empty cell", Symbols, reader().with_walls("1"), 4),
        (
            "-1,0,-1,-1\n-1,0,-1,0\n-1,-1,-1,-1",
            "may be '-1' or '0'",
            Symbols,
            reader().with_walls("0"),
            5,
        ),
        (
            "1 0 1 1 1\n1 0 1 0 1\n1 1 1 0 1",
            "may be '1' or '0'",
            Symbols,
            reader().with_walls("0"),
            10,
        ),
        (
            "2,1,0,0,0\n0,1,3,1,0\n0,1,1,1,0\n0,1,0,1,0\n0,0,0,0,0",
            "may be '1' or '0'",
            Symbols,
            reader().with_walls("1"),
            15,
        ),
        (
            "SXQOO\nOXOXO\nOOOXO\nXXXXE",
            "found 'Q'",
            Symbols,
            reader().with_walls("X").with_floor("OQ"),
            11,
        ),
        (
            "start_x=4\nstart_y=1\n######\n#.##.#\n#....#\n######",
            "nor its ends",
            SkippedLines,
            skip(2),
            4,
        ),
        ("4 5\n#####\n#S.G#\n#####", "which is 5x3", SkippedLines, skip(1), 2),
        ("#...\n....\n....\n...#\n1 2\n2 3", "may put the ends at", SkippedLines, skip(0), 2),
    ] {
        let error = text.parse::<Maze>().expect_err(text);
        assert!(
            error.to_string().contains(cause) && error.choices().contains(&choice),
            "{text}\n{error:?}"
        );
        let maze = chosen.read(text.as_bytes()).expect(text);
        assert_eq!(Solver::Bfs.solve(&maze).unwrap().length(), Some(route), "\n{text}");
    }
    let error = "0 1 0 0\n0 1 0 1\n0 0 0 1\nS 2 0\nE 0 2".parse::<Maze>().unwrap_err();
    assert!(error.to_string().contains("too many for a size"), "{error}");
    assert!(reader().with_floor(",").read(&b"{"[..]).is_err());
    let error = reader().with_goal_mark("Q").read(&b"###\n#S#\n###"[..]).unwrap_err();
    assert!(error.to_string().contains("no mark \"Q\""), "{error}");
}

#[test]
fn a_blank_column_beside_marks_is_floor() {
    assert_eq!(read(",S,#\n,,#\n,E,#"), read(".S#\n..#\n.E#"));
}

#[test]
fn a_mask_takes_named_walls() {
    let mask = MazeReader::new().with_walls("0").read_mask(&b"1,1,0\n1,0,0"[..]).unwrap();
    assert_eq!(mask, "..#\n.##".parse::<Mask>().unwrap());
}

#[test]
fn contest_files_read_back_and_their_faults_are_named() {
    let mut maze = Kruskal::new().generate(16, 16, 1).unwrap();
    let unmarked = Drawing::new(&maze).to_text(TextFormat::Micromouse).replace(['S', 'G'], " ");
    maze.set_contest_ends().unwrap();
    assert_eq!(read(&unmarked), maze);

    let (mut maz, mut num) = (Vec::new(), Vec::new());
    maze.write_maz(&mut maz).and(maze.write_num(&mut num)).unwrap();
    // The bottom left has walls to the south and the west, and the next byte is north of it.
    assert_eq!((maz[0] & 0b1100, maz[1] & 0b1000, maz[15] & 0b1001), (0b1100, 0b1000, 0b1001));
    for file in [&maz, &num] {
        assert_eq!(Maze::read(&file[..]).unwrap(), maze);
    }

    let fault = |bytes: &[u8]| Maze::read(bytes).unwrap_err().to_string();
    let num = String::from_utf8(num).unwrap();
    for lines in [100, 240] {
        assert!(
            fault(num.lines().take(lines).collect::<Vec<_>>().join("\n").as_bytes())
                .contains("cut short")
        );
    }
    maz[17] ^= 1;
    assert!(fault(&maz).contains("disagree"));
    assert!(Maze::new(3, 3).unwrap().write_maz(Vec::new()).is_err());
}

#[test]
fn a_bracket_among_rows_that_are_indented_with_tabs_is_no_panic() {
    let reader = MazeReader::new().with_floor(",");
    assert!(reader.read("\t#S#G\n\t(,\n\t#..é".as_bytes()).is_err());
}
