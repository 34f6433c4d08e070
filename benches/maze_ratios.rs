//! Routes against the `pathfinding` crate, hexagons against squares, and squares against an earlier
//! release. Each figure is the best of several turns, taken in alternation.
//!
//! ```sh
//! cargo build --release -p gridlab
//! cargo bench --features peers --bench maze_ratios -- [--against OLD_GRIDLAB] [FILE.map]...
//! ```
//!
//! With no Moving AI maps, the routes cross a cave that an automaton makes.

use std::error::Error;
use std::fs::File;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use automata_core::{Grid, LifeRule};
use maze_core::{Algorithm, Backtracker, Dice, Generator, Maze, Position, Router, Tiling};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TURNS: usize = 5;
const ROUTES: usize = 60;

fn main() -> Result<()> {
    let (mut maps, mut earlier) = (Vec::new(), None);
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--against" => earlier = arguments.next().map(PathBuf::from),
            _ => maps.push((Maze::read(File::open(&argument)?)?, argument)),
        }
    }
    if maps.is_empty() {
        let mut rock = Grid::random(512, 512, 0.47, 1);
        rock.advance(&"B5678/S45678".parse::<LifeRule>()?, 6);
        maps.push((Maze::cave(rock.rows())?, "cave".to_owned()));
    }

    println!("| Eight-way routes, against `pathfinding` | Its time a route | `a_star` | `route` |");
    println!("| --- | --: | --: | --: |");
    for (map, name) in &maps {
        routes(map, &Path::new(name).file_stem().unwrap_or_default().to_string_lossy())?;
    }
    hexagons()?;
    earlier.map_or(Ok(()), |earlier| squares(&earlier))
}

fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let started = Instant::now();
    black_box(work());
    started.elapsed().as_secs_f64()
}

fn best<const N: usize>(mut turn: impl FnMut() -> Result<[f64; N]>) -> Result<[f64; N]> {
    let mut least = [f64::INFINITY; N];
    for _ in 0..TURNS {
        least.iter_mut().zip(turn()?).for_each(|(least, time)| *least = least.min(time));
    }
    Ok(least)
}

/// Between random cells that are connected. Our times include making the router.
fn routes(map: &Maze, name: &str) -> Result<()> {
    let (regions, mut dice) = (map.mask().ok_or("a map with no walls")?.regions()?, Dice::new(1));
    let largest = (0..regions.count()).max_by_key(|&region| regions.cells(region).len());
    let cells: Vec<_> = regions.cells(largest.unwrap_or(0)).collect();
    let pairs: Vec<_> =
        (0..ROUTES).map(|_| [(); 2].map(|()| cells[dice.below(cells.len())])).collect();
    let peer = PeerGrid::new(map);

    let mut totals = [0.0; 3];
    let [theirs, a_star, leaps] = best(|| {
        let ours = |find: fn(&mut Router, Position, Position) -> Option<f64>| {
            let mut router = Router::new(map).unwrap().with_diagonals();
            pairs.iter().filter_map(|&[from, to]| find(&mut router, from, to)).sum()
        };
        Ok([
            seconds(|| {
                totals[0] = pairs.iter().filter_map(|&[from, to]| peer.cost(from, to)).sum()
            }),
            seconds(|| {
                totals[1] = ours(|router, from, to| {
                    Some(router.a_star(from, [to]).ok()?.route().ok()??.cost())
                })
            }),
            seconds(|| {
                totals[2] = ours(|router, from, to| Some(router.route(from, to).ok()??.cost()))
            }),
        ])
    })?;
    assert!(
        totals.iter().all(|total| (total / totals[0] - 1.0).abs() < 1e-4),
        "costs differ: {totals:?}"
    );
    let (size, each) = ((map.width(), map.height()), 1e3 * theirs / ROUTES as f64);
    println!(
        "| {name}, {}x{} | {each:.2} ms | {:.1}x | {:.1}x |",
        size.0,
        size.1,
        theirs / a_star,
        theirs / leaps
    );
    Ok(())
}

/// The map as a careful user of `pathfinding` would hold it: numbered cells, a solid border so that
/// no move needs a bounds test, whole-number costs, and no allocation for a cell's successors.
struct PeerGrid {
    stride: i32,
    open: Vec<bool>,
}

impl PeerGrid {
    const STRAIGHT: u32 = 100_000;
    const DIAGONAL: u32 = 141_421;

    fn new(map: &Maze) -> Self {
        let (width, height) = (map.width() + 2, map.height() + 2);
        let is_open = |cell: usize| {
            map.is_open(((cell % width).wrapping_sub(1), (cell / width).wrapping_sub(1)))
        };
        Self { stride: width as i32, open: (0..width * height).map(is_open).collect() }
    }

    fn cost(&self, from: Position, to: Position) -> Option<f64> {
        let stride = self.stride;
        let [from, to] = [from, to].map(|at| (at.y as i32 + 1) * stride + at.x as i32 + 1);
        let successors = |&cell: &i32| {
            let moves = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];
            moves.into_iter().filter_map(move |(dx, dy)| {
                let is_open = [dx, dy * stride, dx + dy * stride]
                    .iter()
                    .all(|step| self.open[(cell + step) as usize]);
                is_open.then_some((
                    cell + dx + dy * stride,
                    if dx * dy == 0 { Self::STRAIGHT } else { Self::DIAGONAL },
                ))
            })
        };
        let (to_x, to_y) = (to % stride, to / stride);
        let estimate = |&cell: &i32| {
            let (across, down) = ((cell % stride).abs_diff(to_x), (cell / stride).abs_diff(to_y));
            Self::STRAIGHT * across.abs_diff(down) + Self::DIAGONAL * across.min(down)
        };
        let (_, cost) =
            pathfinding::prelude::astar(&from, successors, estimate, |&cell| cell == to)?;
        Some(f64::from(cost) / f64::from(Self::STRAIGHT))
    }
}

fn hexagons() -> Result<()> {
    let carve = |tiling: &Tiling| Backtracker::new().generate_on(tiling, 1).unwrap();
    let whole = || carve(&Tiling::hex(1000, 1000).unwrap());
    let tiling = Tiling::hex(1000, 1000)?;
    let [squares, with_tiling, carving] = best(|| {
        Ok([
            seconds(|| Backtracker::new().generate(1000, 1000, 1)),
            seconds(whole),
            seconds(|| carve(&tiling)),
        ])
    })?;
    let bytes = allocation_counter::measure(|| drop(whole())).bytes_max;
    println!(
        "\n| Backtracker on a million hexagons | Time | Against squares |\n| --- | --: | --: |"
    );
    for (name, time) in [("With making the tiling", with_tiling), ("Carving alone", carving)] {
        println!("| {name} | {:.1} ms | {:.2}x |", 1e3 * time, squares / time);
    }
    println!("\nAt most {:.1} bytes a cell.", bytes as f64 / 1e6);
    Ok(())
}

/// By the `seconds` that each program reports, which leave out reading and writing.
fn squares(earlier: &Path) -> Result<()> {
    let bench = std::env::current_exe()?;
    let current = bench.ancestors().nth(2).ok_or("no target folder")?.join("gridlab");
    let folder = tempfile::tempdir()?;
    let run = |program: &Path, job: &str| -> Result<f64> {
        let mut command = Command::new(program.canonicalize()?);
        let output =
            command.current_dir(&folder).arg("maze").args(job.split(' ')).arg("--json").output()?;
        let report: serde_json::Value = serde_json::from_slice(&output.stdout)?;
        Ok(report["seconds"].as_f64().ok_or("no seconds")?)
    };
    run(earlier, "new --size 700x700 --algorithm wilson --seed 1 -o maze.txt")?;

    let generating = Algorithm::ALL.iter().map(|algorithm| {
        let side = match algorithm {
            Algorithm::SideWinder | Algorithm::BinaryTree => 8192,
            Algorithm::AldousBroder => 256,
            _ => 1024,
        };
        format!("new --size {side}x{side} --algorithm {algorithm} --seed 1 --threads 1")
    });
    let solvers = ["bfs", "a-star", "right-hand", "left-hand", "tremaux", "dead-end", "flood-fill"];
    let solving = solvers.map(|solver| format!("solve maze.txt --solver {solver}"));
    println!("\n| Square mazes | Time | Against the earlier release |\n| --- | --: | --: |");
    for job in generating.chain(solving).chain(["stats maze.txt".to_owned()]) {
        let [before, now] = best(|| Ok([run(earlier, &job)?, run(&current, &job)?]))?;
        println!("| `{job}` | {:.1} ms | {:.2}x |", 1e3 * now, before / now);
    }
    Ok(())
}
