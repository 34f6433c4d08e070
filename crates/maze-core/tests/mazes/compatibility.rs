//! Programs, seeds and files that must keep working. Add to these; never edit them.

use std::collections::HashSet;
use std::error::Error as StdError;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;
use std::sync::Arc;

use maze_core::{
    Algorithm, Backtracker, Dice, Direction, Distances, Drawing, Edit, Error, Generator,
    GrowingTree, Mask, Maze, Outcome, Position, ReadError, RightHandWalker, Row, Rows, Search,
    SideWinder, Solution, Solver, Stats, Step, Steps, Strategy, TextFormat, Tile, UnknownName,
};

type TestResult = Result<(), Box<dyn StdError>>;

fn disc(side: usize) -> Result<Mask, Error> {
    let from_centre = |place: usize| (2 * place + 1).abs_diff(side);
    Mask::from_fn(side, side, |x, y| from_centre(x).pow(2) + from_centre(y).pow(2) <= side * side)
}

#[test]
fn the_first_program() -> TestResult {
    let maze = SideWinder::new().generate(12, 12, 7)?;
    let steps: Vec<_> =
        RightHandWalker::new(&maze).map(|step| (step.position(), step.heading())).collect();
    assert_eq!(steps[0], (Position::new(0, 0), Direction::North));
    assert_eq!(steps[steps.len() - 1].0, Position::new(11, 11));
    assert_eq!(maze.to_string().lines().count(), 25);
    Ok(())
}

#[test]
fn a_roguelike_level() -> TestResult {
    let mut level = Backtracker::new().generate_masked(&disc(21)?, 7)?;
    level.braid(0.5, 7)?;
    let (entrance, exit) = level.farthest_pair()?;
    level.set_start(entrance)?;
    level.set_goals([exit])?;

    let tiles = level.tiles();
    let blocked: Vec<Vec<bool>> = (0..tiles.height())
        .map(|y| (0..tiles.width()).map(|x| tiles.get((x, y)) != Tile::Floor).collect())
        .collect();
    let doors: HashSet<(Position, Position)> = level.passages().collect();

    let (stats, stairs) = (level.stats()?, tiles.tile_of(exit));
    assert!(stats.loops() > 0 && stats.regions() == 1 && !blocked[stairs.y][stairs.x]);
    assert_eq!(
        blocked.iter().flatten().filter(|&&blocked| !blocked).count(),
        stats.cells() + doors.len()
    );
    for cell in level.cells() {
        assert!(Some(level.distances(cell)?.max()) <= stats.solution_length());
    }
    Ok(())
}

/// Corridors from top to bottom, with one door between each and the next.
struct Stripes;

impl Generator for Stripes {
    fn steps(&self, width: usize, height: usize, seed: u64) -> Result<Steps, Error> {
        let maze = Maze::new(width, height)?;
        let mut dice = Dice::new(seed);
        let edits = (0..width).flat_map(move |x| {
            let door = (x > 0).then(|| Edit::carve((x, dice.below(height)), Direction::West));
            (1..height).map(move |y| Edit::carve((x, y), Direction::North)).chain(door)
        });
        Ok(Steps::new(maze, edits))
    }
}

#[test]
fn a_generator_of_ones_own() -> TestResult {
    let generator: Box<dyn Generator> = Box::new(Stripes);
    let mut steps = generator.steps(6, 4, 7)?;
    let mut frames = HashSet::from([steps.maze().to_string()]);
    while steps.next().is_some() {
        frames.insert(steps.maze().to_string());
    }
    assert_eq!(frames.len(), 24);
    assert_eq!(steps.finish(), Stripes.generate(6, 4, 7)?);
    assert!(Stripes.generate(6, 4, 7)?.stats()?.is_perfect());
    assert_eq!(Stripes.generate_masked(&disc(5)?, 7), Err(Error::MaskUnsupported));
    Ok(())
}

#[test]
fn solvers_race_on_threads() -> TestResult {
    let maze = Arc::new(Algorithm::Wilson.generate(20, 20, 7)?);
    for solver in Solver::ALL {
        let mut search = solver.steps(Arc::clone(&maze))?;
        let solution = std::thread::spawn(move || search.solution()).join().unwrap()?;
        assert_eq!(solution.outcome(), Outcome::Reached);
    }
    Ok(())
}

/// Compiles only while the types have their usual traits.
const _: () = {
    const fn value<T: Debug + Clone + Eq + Hash + Send + Sync>() {}
    const fn text<T: FromStr + Display>() {}
    const fn error<T: StdError + Send + Sync + 'static>() {}
    const fn lazy<T: Debug + Iterator + Send + 'static>() {}
    value::<(Maze, Mask, Position, Direction, Tile, Distances, Stats, Edit, Row)>();
    value::<(Algorithm, SideWinder, GrowingTree, Backtracker, Solver, Solution, Step, Outcome)>();
    text::<Maze>();
    text::<Mask>();
    error::<Error>();
    error::<ReadError>();
    error::<UnknownName>();
    lazy::<Steps>();
    lazy::<Rows>();
    lazy::<Search<Arc<Maze>>>();
    lazy::<RightHandWalker<Maze>>();
};

/// FNV-1a of the tiles.
fn digest(maze: &Maze) -> u64 {
    let text = Drawing::new(maze).to_text(TextFormat::Tiles);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

#[test]
fn seeds_keep_their_mazes() -> TestResult {
    let pinned = include_str!("../files/written/seeds.txt");
    for line in pinned.lines() {
        let [name, variant, expected] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            panic!("three words expected in {line:?}");
        };
        let algorithm: Algorithm = name.parse()?;
        let (width, height, seed) = (300, 70, 0x0123_4567_89ab_cdef);
        let maze = match (algorithm, variant) {
            (_, "plain") => algorithm.generate(width, height, seed)?,
            (_, "masked") => algorithm.generate_masked(&disc(40)?, seed)?,
            (_, "braided") => {
                let mut maze = algorithm.generate(width, height, seed)?;
                maze.braid(0.5, seed)?;
                maze
            }
            (_, "textbook") => SideWinder::new().textbook().generate(width, height, seed)?,
            (Algorithm::SideWinder, _) => {
                SideWinder::new().with_bias(variant.parse()?).generate(width, height, seed)?
            }
            (_, _) => GrowingTree::new()
                .with_strategy(variant.parse::<Strategy>()?)
                .generate(width, height, seed)?,
        };
        assert_eq!(format!("{:016x}", digest(&maze)), expected, "{name} {variant}");
    }
    assert!(Algorithm::ALL.iter().all(|algorithm| pinned.contains(algorithm.name())));
    Ok(())
}

#[test]
fn seeds_keep_their_dice() {
    let mut dice = Dice::new(7);
    let mut cards = [0, 1, 2, 3, 4, 5];
    dice.shuffle(&mut cards);
    let rolls = [6, 1000, 3_000_000_000].map(|bound| dice.below(bound));
    assert_eq!((cards, rolls), ([5, 1, 3, 2, 0, 4], [5, 465, 17_023_542]));
}

#[test]
fn written_files_keep_their_form_and_keep_opening() -> TestResult {
    let maze = Backtracker::new().generate_masked(&disc(6)?, 7)?;
    let solution = Solver::Bfs.solve(&maze)?;
    let drawing = Drawing::new(&maze).with_route(solution.route());
    for (format, text) in [
        (TextFormat::Unicode, include_str!("../files/written/unicode.txt")),
        (TextFormat::Ascii, include_str!("../files/written/ascii.txt")),
        (TextFormat::Micromouse, include_str!("../files/written/micromouse.txt")),
        (TextFormat::Tiles, include_str!("../files/written/tiles.txt")),
    ] {
        let read_back = if format == TextFormat::Tiles { &maze.tiles().to_maze()? } else { &maze };
        assert_eq!(drawing.to_text(format), text);
        assert_eq!(&text.parse::<Maze>()?, read_back);
    }
    assert_eq!(include_str!("../files/written/mask.txt").parse::<Mask>()?, disc(6)?);

    let mut svg = Vec::new();
    drawing.write_svg(&mut svg)?;
    assert_eq!(String::from_utf8(svg)?, include_str!("../files/written/picture.svg"));
    Ok(())
}
