//! Mazes: our generators and breadth-first search against Daedalus and the knossos crate.

use std::cell::LazyCell;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, thread};

use knossos::maze as peer;
use maze_core::{Algorithm, Drawing, Generator, Maze, Solver, TextFormat};

use crate::programs::{find_program, output_of};
use crate::table::{Table, seconds};

const SIDE: usize = 2048;
const TILES: usize = 2 * SIDE + 1;
const SEED: u64 = 1;
/// knossos's backtracker recurses once for each cell of its path.
const KNOSSOS_STACK_BYTES: usize = 1 << 30;

type Knossos = fn() -> Box<dyn peer::Algorithm>;

/// Our algorithm, Daedalus's command for it, and knossos's generator.
///
/// knossos has no Wilson, and its Kruskal and Prim take time that grows much faster than the
/// maze, which leaves them far behind Daedalus's at this size. SideWinder meets each peer in a row
/// of its own.
const CONTESTS: [(Algorithm, Option<&str>, Option<Knossos>); 9] = [
    (Algorithm::SideWinder, Some("Sidewinder"), None),
    (Algorithm::SideWinder, None, Some(|| Box::new(peer::Sidewinder))),
    (
        Algorithm::BinaryTree,
        Some("Binary"),
        Some(|| Box::new(peer::BinaryTree::new(peer::Bias::SouthEast))),
    ),
    (Algorithm::Backtracker, Some("Recursive"), Some(|| Box::new(peer::RecursiveBacktracking))),
    (Algorithm::Kruskal, Some("Kruskal"), None),
    (Algorithm::Prim, Some("Prim"), None),
    (Algorithm::Eller, Some("Eller"), Some(|| Box::new(peer::Eller))),
    (Algorithm::Wilson, Some("Wilson"), None),
    (Algorithm::HuntAndKill, Some("Perfect"), Some(|| Box::new(peer::HuntAndKill::new()))),
];

pub(crate) fn contests(table: &mut Table) {
    let daedalus = find_program("daedalus", "DAEDALUS").map(Daedalus);
    if daedalus.is_none() {
        table.skip("Daedalus", "no `daedalus` on PATH, and DAEDALUS is not set");
    }
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread");

    for (algorithm, command, generator) in CONTESTS {
        let mut ours = || {
            one_thread.install(|| {
                seconds(|| drop(black_box(algorithm.generate(SIDE, SIDE, SEED).expect("a maze"))))
            })
        };
        let mut peers: Vec<(&str, &mut dyn FnMut() -> f64)> = Vec::new();
        let entrant = daedalus.as_ref().zip(command);
        let mut run_daedalus =
            entrant.map(|(daedalus, command)| move || daedalus.generate(command));
        let mut run_knossos = generator.map(|generator| move || knossos_seconds(generator));
        if let Some(run) = &mut run_daedalus {
            peers.push(("Daedalus", run));
        }
        if let Some(run) = &mut run_knossos {
            peers.push(("knossos", run));
        }
        if !peers.is_empty()
            && table
                .contest(&format!("maze {algorithm} {SIDE}x{SIDE}"), &mut ours, &mut peers)
                .is_some()
            && let Some((daedalus, command)) = entrant
            && !daedalus.makes_a_random_maze(command)
        {
            println!("| (Daedalus's {command} was not random, which is far less work) | | | | |");
        }
    }
    if let Some(daedalus) = &daedalus {
        search_contests(table, daedalus);
    }
}

/// Both search the very same maze, from corner to corner.
fn search_contests(table: &mut Table, daedalus: &Daedalus) {
    for algorithm in [Algorithm::Kruskal, Algorithm::Backtracker] {
        let maze = LazyCell::new(|| algorithm.generate(SIDE, SIDE, SEED).expect("a maze"));
        let length =
            LazyCell::new(|| maze.stats().expect("stats").solution_length().expect("a path"));
        let file = LazyCell::new(|| with_open_ends(&maze));
        let mut ours = || {
            let (maze, length) = (&*maze, *length);
            seconds(|| assert_eq!(Solver::Bfs.solve(maze).expect("memory").length(), Some(length)))
        };
        let mut peer = || {
            let (time, output) =
                daedalus.time(&format!("OpenText \"{}\"", file.display()), "Shortest");
            // It counts tiles, the two gaps included.
            assert!(output.contains(&format!(": {}", 2 * *length + 3)), "another answer: {output}");
            time
        };
        table.contest(
            &format!("maze bfs on {algorithm} {SIDE}x{SIDE}"),
            &mut ours,
            &mut [("Daedalus", &mut peer)],
        );
    }
}

/// A tile file with gaps in the border in place of marks, as Daedalus reads it.
fn with_open_ends(maze: &Maze) -> tempfile::TempPath {
    let mut text =
        Drawing::new(maze).to_text(TextFormat::Tiles).replace(['S', 'G'], " ").into_bytes();
    let exit = text.len() - 3;
    (text[1], text[exit]) = (b' ', b' ');
    let path = scratch_file();
    fs::write(&path, text).expect("room for a maze");
    path
}

fn scratch_file() -> tempfile::TempPath {
    tempfile::NamedTempFile::new().expect("a temporary file").into_temp_path()
}

fn knossos_seconds(generator: Knossos) -> f64 {
    let work = move || {
        let builder = peer::OrthogonalMazeBuilder::new().width(SIDE).height(SIDE);
        seconds(|| drop(black_box(builder.algorithm(generator()).seed(Some(SEED)).build())))
    };
    let worker = thread::Builder::new().stack_size(KNOSSOS_STACK_BYTES).spawn(work);
    worker.expect("a thread").join().expect("a maze from knossos")
}

struct Daedalus(PathBuf);

impl Daedalus {
    fn run(&self, script: &str) -> String {
        output_of(Command::new(&self.0).arg(format!("{script} fNoExit 0")))
    }

    /// The seconds of `work`, less those of starting up and of `set_up`, and what it printed.
    fn time(&self, set_up: &str, work: &str) -> (f64, String) {
        let overhead = seconds(|| drop(self.run(set_up)));
        let mut output = String::new();
        let whole = seconds(|| output = self.run(&format!("{set_up} {work}")));
        (whole - overhead, output)
    }

    fn generate(&self, command: &str) -> f64 {
        self.time(&format!("Size {TILES} {TILES} 0 1"), command).0
    }

    /// Its command-line build leaves the source of random numbers above 16,384 unseeded, so they
    /// are all zero. Kruskal then shuffles nothing, and makes a comb with hardly a dead end.
    fn makes_a_random_maze(&self, command: &str) -> bool {
        let file = scratch_file();
        self.run(&format!("Size {TILES} {TILES} 0 1 {command} SaveText \"{}\"", file.display()));
        dead_ends(&file) > SIDE * SIDE / 20
    }
}

fn dead_ends(file: &Path) -> usize {
    let maze = Maze::read(fs::File::open(file).expect("a saved maze")).expect("a tile file");
    maze.stats().expect("stats").dead_ends()
}
