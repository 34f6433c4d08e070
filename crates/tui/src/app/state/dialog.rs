//! What can be open over the panes.

use automata_core::{Pattern, RuleSpec};
use maze_core::{Algorithm, Solver};

use super::{Edges, Pane};
use crate::app::work::files::Save;

pub(crate) enum Dialog {
    Prompt(Prompt),
    /// The keys, or with `text`, notes on the pattern.
    Page {
        text: Option<Vec<String>>,
        scroll: usize,
    },
    /// A drawing that has been replaced cannot be saved until it is brought back.
    ConfirmQuit {
        can_save: bool,
    },
    ConfirmReplace(Box<Save>),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Question {
    Open,
    Save(Pane),
    SaveAndQuit,
    Edges,
    Pattern,
    Rule,
    Generator,
    Solver,
    Racers,
    Size,
}

pub(crate) struct Choice {
    pub(crate) name: String,
    pub(crate) note: &'static str,
}

/// A line to type in, over a list of choices that it narrows.
pub(crate) struct Prompt {
    pub(crate) question: Question,
    pub(crate) typed: String,
    /// How many characters come before it.
    pub(crate) caret: usize,
    pub(crate) choices: Vec<Choice>,
    /// Among the matches. Without one, the answer is what was typed.
    pub(crate) selected: Option<usize>,
    pub(crate) error: Option<String>,
}

impl Question {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a pattern or a maze",
            Self::Edges => "Pick the edges",
            Self::Save(Pane::Life) | Self::SaveAndQuit => {
                "Save the pattern (.rle .mc .cells .lif .life)"
            }
            Self::Save(Pane::Maze) => "Save the maze (.txt .svg)",
            Self::Pattern => "Pick a pattern",
            Self::Rule => "Pick a rule, or type one such as B36/S23",
            Self::Generator => "Pick a generator",
            Self::Solver => "Pick a solver",
            Self::Racers => "Add or remove a racer",
            Self::Size => "Pick a size in cells, or type one",
        }
    }

    pub(crate) fn is_about_a_file(self) -> bool {
        self == Self::Open || self.saves().is_some()
    }

    pub(crate) fn saves(self) -> Option<Pane> {
        match self {
            Self::Save(pane) => Some(pane),
            Self::SaveAndQuit => Some(Pane::Life),
            _ => None,
        }
    }

    fn choices(self) -> Vec<(&'static str, &'static str)> {
        match self {
            Self::Open | Self::Save(_) | Self::SaveAndQuit => Vec::new(),
            Self::Edges => Edges::ALL.iter().map(|edges| edges.name_and_note()).collect(),
            Self::Pattern => {
                Pattern::library().iter().map(|known| (known.name(), known.description())).collect()
            }
            Self::Rule => RuleSpec::library().collect(),
            Self::Generator => {
                Algorithm::ALL.iter().map(|&each| (each.name(), character_of(each))).collect()
            }
            Self::Solver | Self::Racers => {
                Solver::ALL.iter().map(|&each| (each.name(), method_of(each))).collect()
            }
            Self::Size => {
                let sizes = ["16x16", "40x25", "100x100", "1000x1000"].map(|size| (size, ""));
                [("fit", "As large as the pane")].into_iter().chain(sizes).collect()
            }
        }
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

impl Dialog {
    pub(crate) fn ask(question: Question, current: &str) -> Self {
        Self::Prompt(Prompt::new(question, current))
    }
}

impl Prompt {
    /// With the choice called `current` selected, if there is one.
    pub(crate) fn new(question: Question, current: &str) -> Self {
        let choice = |(name, note): (&str, _)| Choice { name: name.to_owned(), note };
        let choices: Vec<Choice> = question.choices().into_iter().map(choice).collect();
        let current = choices.iter().position(|choice| {
            choice.name == current || choice.note == current && !current.is_empty()
        });
        let selected = current.or((!choices.is_empty()).then_some(0));
        Self { question, typed: String::new(), caret: 0, choices, selected, error: None }
    }

    /// The choices whose names have what was typed in them, those that begin with it first.
    pub(crate) fn matches(&self) -> Vec<&Choice> {
        let typed = self.typed.trim().to_lowercase();
        let rank = |choice: &Choice| choice.name.to_lowercase().find(&typed).map(|at| at > 0);
        let mut matches: Vec<_> =
            self.choices.iter().filter(|choice| rank(choice).is_some()).collect();
        matches.sort_by_cached_key(|choice| rank(choice));
        matches
    }

    pub(crate) fn move_caret(&mut self, by: isize) {
        self.caret = self.caret.saturating_add_signed(by).min(self.typed.chars().count());
    }

    pub(crate) fn insert(&mut self, text: &str) {
        self.edit(|before_caret| before_caret.push_str(text));
    }

    pub(crate) fn rub_out(&mut self) {
        self.edit(|before_caret| _ = before_caret.pop());
    }

    pub(crate) fn replace(&mut self, text: String) {
        self.move_caret(isize::MAX);
        self.edit(|all| *all = text);
    }

    /// Changes what comes before the caret.
    fn edit(&mut self, change: impl FnOnce(&mut String)) {
        let caret = self.typed.char_indices().nth(self.caret);
        let rest = self.typed.split_off(caret.map_or(self.typed.len(), |(at, _)| at));
        change(&mut self.typed);
        self.caret = self.typed.chars().count();
        self.typed += &rest;
        // A file name or a size means just what it says, even if a choice begins with it.
        let is_literal = self.question.is_about_a_file()
            || (self.question == Question::Size && self.typed.contains('x'));
        self.selected = (!is_literal && !self.matches().is_empty()).then_some(0);
        self.error = None;
    }

    pub(crate) fn select_next(&mut self, is_forwards: bool) {
        let count = self.matches().len();
        self.selected = (count > 0).then(|| match (self.selected, is_forwards) {
            (Some(at), true) => (at + 1) % count,
            (None, true) => 0,
            (at, false) => (at.unwrap_or(0) + count - 1) % count,
        });
    }

    pub(crate) fn answer(&self) -> String {
        let choice = self.selected.and_then(|at| self.matches().get(at).copied());
        choice.map_or(self.typed.trim(), |choice| &choice.name).to_owned()
    }
}
