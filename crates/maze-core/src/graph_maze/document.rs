//! A maze as serde sees it. In JSON this is the `gridlab-maze` format.

use std::fmt;

use serde::de::{Error as _, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::GraphMaze;
use crate::lattice::Lattice;
use crate::tiling::{SavedTiling, Span};
use crate::{Error, MazeLike, Point, memory};

pub(crate) const FORMAT: &str = "gridlab-maze";
const VERSION: u32 = 1;

/// No field is skipped when it is `None`, as formats that do not name their fields could not tell.
#[derive(Serialize, Deserialize)]
pub(crate) struct Document<C> {
    pub(crate) format: String,
    pub(crate) version: u32,
    pub(crate) tiling: String,
    pub(crate) size: Option<(usize, usize)>,
    pub(crate) rings: Option<usize>,
    pub(crate) levels: Option<usize>,
    pub(crate) stairs: Option<f64>,
    pub(crate) tile_map: Option<bool>,
    pub(crate) start: usize,
    pub(crate) goals: Vec<usize>,
    pub(crate) positions: Option<Vec<(usize, usize)>>,
    pub(crate) bridges: Option<Vec<(usize, usize, Span)>>,
    pub(crate) centres: Option<Vec<Point>>,
    pub(crate) cells: C,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Cell {
    neighbours: Vec<usize>,
    passages: Vec<usize>,
}

/// A maze's cells, made as they are written.
pub(crate) struct Cells<'a>(&'a GraphMaze);

impl Cells<'_> {
    pub(crate) fn iter(&self) -> impl Iterator<Item = Cell> {
        (0..self.0.cell_count()).map(|cell| Cell {
            neighbours: self.0.tiling.neighbours(cell).collect(),
            passages: self.0.exits(cell).collect(),
        })
    }
}

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

/// A file's cells as they are read, in one list, since there may be millions.
#[derive(Default)]
pub(crate) struct ReadCells {
    /// The neighbours and then the passages of each cell.
    numbers: Vec<usize>,
    /// Where each of those lists ends.
    ends: Vec<usize>,
}

impl ReadCells {
    fn list(&self, index: usize) -> &[usize] {
        &self.numbers[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }

    fn neighbours(&self, cell: usize) -> &[usize] {
        self.list(2 * cell)
    }

    fn passages(&self, cell: usize) -> &[usize] {
        self.list(2 * cell + 1)
    }
}

impl<'de> Visitor<'de> for ReadCells {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of cells")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut cells: A) -> Result<Self, A::Error> {
        let no_room = |cause| A::Error::custom(Error::from(cause));
        while let Some(Cell { neighbours, passages }) = cells.next_element()? {
            for list in [neighbours, passages] {
                memory::make_room(&mut self.numbers, list.len()).map_err(no_room)?;
                self.numbers.extend(list);
                memory::push(&mut self.ends, self.numbers.len()).map_err(no_room)?;
            }
        }
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for ReadCells {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

pub(crate) fn require_known(format: &str, version: u32) -> Result<(), Error> {
    match (format, version) {
        (FORMAT, VERSION) => Ok(()),
        (FORMAT, _) => Err(Error::UnknownVersion { version, known: VERSION }),
        _ => Err(Error::Damaged(format!("its format is not {FORMAT:?}"))),
    }
}

impl GraphMaze {
    pub(crate) fn document(&self) -> Document<Cells<'_>> {
        let SavedTiling { name, size, rings, levels, stairs, positions, bridges, centres } =
            self.tiling.saved();
        Document {
            format: FORMAT.to_owned(),
            version: VERSION,
            tiling: name,
            size,
            rings,
            levels,
            stairs,
            tile_map: self.is_tile_map.then_some(true),
            start: self.start,
            goals: self.goals.clone(),
            positions,
            bridges,
            centres,
            cells: Cells(self),
        }
    }
}

impl Document<ReadCells> {
    pub(crate) fn into_maze(self) -> Result<GraphMaze, Error> {
        require_known(&self.format, self.version)?;
        let Self {
            tiling: name,
            size,
            rings,
            levels,
            stairs,
            positions,
            bridges,
            centres,
            cells,
            ..
        } = self;
        let saved = SavedTiling { name, size, rings, levels, stairs, positions, bridges, centres };
        let all = 0..cells.ends.len() / 2;
        let tiling = saved.build(all.clone().map(|cell| cells.neighbours(cell)))?;

        let mut maze = GraphMaze::walled(&tiling)?;
        for (cell, passages) in all.map(|cell| (cell, cells.passages(cell))) {
            for (index, &next) in passages.iter().enumerate() {
                let wrong = if tiling.side_towards(cell, next).is_none() {
                    "which is not its neighbour"
                } else if passages[..index].contains(&next) {
                    "twice"
                } else if !cells.passages(next).contains(&cell) {
                    "which has none back"
                } else {
                    maze.carve(cell, next);
                    continue;
                };
                return Err(Error::BadGraph {
                    cell,
                    fault: format!("has a passage to {next}, {wrong}"),
                });
            }
        }
        maze.set_start(self.start)?;
        maze.set_goals(self.goals)?;
        maze.is_tile_map = self.tile_map == Some(true);
        if maze.is_tile_map
            && !(tiling.is_flat_square() && 2 * maze.passage_count() == maze.side_count())
        {
            return Err(Error::Damaged("a tile map is one level of squares, with no walls".into()));
        }
        Ok(maze)
    }
}

impl Serialize for GraphMaze {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.document().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for GraphMaze {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Document::deserialize(deserializer)?.into_maze().map_err(D::Error::custom)
    }
}
