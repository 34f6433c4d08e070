//! What a prompt can ask, and the answers that it offers.

use automata_core::{Pattern, RuleSpec, Symmetry};
use maze_core::{Algorithm, Solver};

use super::{Edges, Pane};
use crate::app::work::files::Purpose;
use crate::app::work::life::Soup;
use crate::app::work::maze::Preset;

/// The choice that stands for what was last copied.
pub(crate) const CLIPBOARD: &str = "clipboard";

/// One that follows another holds the answers so far.
#[derive(Clone)]
pub(crate) enum Question {
    Save { pane: Pane, then_quits: bool },
    Edges,
    Pattern(Purpose),
    Rule,
    State,
    Generation,
    SoupSize,
    SoupDensity(Soup),
    SoupSymmetry(Soup),
    Name,
    Author { name: String },
    Generator,
    Solver,
    Racers,
    MazeSize,
    Shape,
}

impl Question {
    pub(crate) fn title(&self) -> &'static str {
        match self {
            Self::Save { pane: Pane::Life, .. } => {
                "Save the pattern (.rle .mc .cells .lif .life .png)"
            }
            Self::Save { pane: Pane::Maze, .. } => "Save the maze (.txt .json .svg .png)",
            Self::Edges => "Pick the edges",
            Self::Pattern(Purpose::Replace) => "Pick a pattern",
            Self::Pattern(Purpose::Add) => "Add a pattern: pick one, or type a name or an apgcode",
            Self::Rule => "Pick a rule, or type one such as B36/S23",
            Self::State => "Pick the state to draw in",
            Self::Generation => "Go to a generation, such as 1000, 2^20, +30 or -30",
            Self::SoupSize => "A soup: pick its size, or type one",
            Self::SoupDensity(_) => "A soup: pick its density, or type one",
            Self::SoupSymmetry(_) => "A soup: pick its symmetry",
            Self::Name => "The pattern's name",
            Self::Author { .. } => "Its author",
            Self::Generator => "Pick a generator",
            Self::Solver => "Pick a solver",
            Self::Racers => "Add or remove a racer",
            Self::MazeSize => "Pick a size in cells, or type one",
            Self::Shape => "Pick a tiling",
        }
    }

    /// A file name or a number means just what it says, even if a choice begins with it.
    pub(super) fn is_literal(&self, typed: &str) -> bool {
        match self {
            Self::Save { .. } | Self::SoupDensity(_) => true,
            Self::MazeSize | Self::SoupSize => typed.contains('x'),
            _ => false,
        }
    }

    /// Each with a note.
    pub(crate) fn choices(&self) -> Vec<(&'static str, &'static str)> {
        let plain = |names: &[&'static str]| names.iter().map(|&name| (name, "")).collect();
        match self {
            Self::Save { .. }
            | Self::State
            | Self::Generation
            | Self::Name
            | Self::Author { .. } => Vec::new(),
            Self::Edges => Edges::ALL.iter().map(|edges| edges.name_and_note()).collect(),
            Self::Pattern(purpose) => {
                let copied = (*purpose == Purpose::Add)
                    .then_some((CLIPBOARD, "What you last copied or cut"));
                let library =
                    Pattern::library().iter().map(|known| (known.name(), known.description()));
                copied.into_iter().chain(library).collect()
            }
            Self::Rule => RuleSpec::library().collect(),
            Self::SoupSize => plain(&["16x16", "64x64", "256x256", "1024x1024"]),
            Self::SoupDensity(_) => plain(&["10%", "25%", "37.5%", "50%", "75%"]),
            Self::SoupSymmetry(_) => {
                Symmetry::ALL.iter().map(|&each| (each.name(), images_of(each))).collect()
            }
            Self::Generator => {
                Algorithm::ALL.iter().map(|&each| (each.name(), character_of(each))).collect()
            }
            Self::Solver | Self::Racers => {
                Solver::ALL.iter().map(|&each| (each.name(), method_of(each))).collect()
            }
            Self::MazeSize => {
                let sizes = plain(&["16x16", "40x25", "100x100", "1000x1000"]);
                [vec![("fit", "As large as the pane")], sizes].concat()
            }
            Self::Shape => Preset::ALL.iter().map(|preset| (preset.name, preset.note)).collect(),
        }
    }
}

fn images_of(symmetry: Symmetry) -> &'static str {
    match symmetry {
        Symmetry::C1 => "None",
        Symmetry::C2_1 => "A half turn about a cell",
        Symmetry::C2_2 => "A half turn about the middle of an edge",
        Symmetry::C2_4 => "A half turn about a corner",
        Symmetry::C4_1 => "Quarter turns about a cell",
        Symmetry::C4_4 => "Quarter turns about a corner",
        Symmetry::D2Plus1 => "A mirror along a row",
        Symmetry::D2Plus2 => "A mirror between rows",
        Symmetry::D2X => "A diagonal mirror",
        Symmetry::D4Plus1 => "Two upright mirrors that cross in a cell",
        Symmetry::D4Plus2 => "Two upright mirrors that cross on an edge",
        Symmetry::D4Plus4 => "Two upright mirrors that cross at a corner",
        Symmetry::D4X1 => "Two diagonal mirrors that cross in a cell",
        Symmetry::D4X4 => "Two diagonal mirrors that cross at a corner",
        Symmetry::D8_1 => "Four mirrors that cross in a cell",
        Symmetry::D8_4 => "Four mirrors that cross at a corner",
        _ => "",
    }
}

fn character_of(algorithm: Algorithm) -> &'static str {
    match algorithm {
        Algorithm::SideWinder => "Runs along each row, with one way down from each",
        Algorithm::BinaryTree => "A coin flip a cell; strongly diagonal",
        Algorithm::Backtracker => "Depth first; long winding passages",
        Algorithm::Kruskal => "Joins pieces at random; many short dead ends",
        Algorithm::Prim => "Grows outwards from one cell",
        Algorithm::Wilson => "Loop-erased walks; every maze equally likely",
        Algorithm::AldousBroder => "One random walk; every maze equally likely",
        Algorithm::Eller => "A row at a time",
        Algorithm::HuntAndKill => "Walks until stuck, then scans for a new start",
        Algorithm::GrowingTree => "Between the backtracker and Prim",
        Algorithm::Division => "Builds walls across an empty room",
        _ => "",
    }
}

fn method_of(solver: Solver) -> &'static str {
    match solver {
        Solver::Bfs => "Spreads evenly; a shortest route",
        Solver::AStar => "Looks towards the goal first; a shortest route",
        Solver::RightHand => "Keeps its right hand on the wall",
        Solver::LeftHand => "Keeps its left hand on the wall",
        Solver::Tremaux => "Marks passages, and takes none more than twice",
        Solver::DeadEnd => "Fills in every dead end",
        Solver::FloodFill => "A micromouse, learning the walls as it goes",
        Solver::Dijkstra => "The cheapest cell first; a shortest route",
        _ => "",
    }
}
