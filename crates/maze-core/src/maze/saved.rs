//! Mazes and masks as serde sees them: a version, and a string for each row.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Direction, Error, Mask, Maze, Position};

const VERSION: u32 = 1;
const SOLID: char = '#';

/// An open cell, by its passages: none, east, south, or both.
const CELLS: [char; 4] = ['.', 'e', 's', 'b'];

#[derive(Serialize, Deserialize)]
#[serde(rename = "Mask")]
struct SavedMask {
    version: u32,
    rows: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Maze")]
struct SavedMaze {
    version: u32,
    rows: Vec<String>,
    /// Whether it was made as a tile map, even if a door in it is closed now.
    tile_map: bool,
    start: Position,
    goals: Vec<Position>,
}

fn rows(width: usize, height: usize, symbol: impl Fn(Position) -> char) -> Vec<String> {
    (0..height).map(|y| (0..width).map(|x| symbol(Position::new(x, y))).collect()).collect()
}

fn mask_of(version: u32, rows: &[String], open: &[char]) -> Result<Mask, Error> {
    if version != VERSION {
        return Err(Error::UnknownVersion { version, known: VERSION });
    }
    let width = rows.first().map_or(0, String::len);
    for (y, row) in rows.iter().enumerate() {
        if let Some(symbol) = row.chars().find(|symbol| *symbol != SOLID && !open.contains(symbol))
        {
            return Err(Error::Damaged(format!("row {y} has {symbol:?}")));
        } else if row.len() != width {
            return Err(Error::Damaged(format!("row {y} is not as long as the first")));
        }
    }
    Mask::from_fn(width, rows.len(), |x, y| char::from(rows[y].as_bytes()[x]) != SOLID)
}

impl SavedMaze {
    fn into_maze(self) -> Result<Maze, Error> {
        let mut maze = Maze::masked(&mask_of(self.version, &self.rows, &CELLS)?)?;
        for (y, row) in self.rows.iter().enumerate() {
            for (x, symbol) in row.chars().enumerate() {
                let ways = CELLS.iter().position(|&cell| cell == symbol).unwrap_or(0);
                for (bit, way) in [(1, Direction::East), (2, Direction::South)] {
                    if ways & bit != 0 && !maze.carve((x, y), way) {
                        return Err(Error::Damaged(format!(
                            "({x}, {y}) has a passage {way} to no cell"
                        )));
                    }
                }
            }
        }
        maze.tile_walls = self.tile_map.then(|| maze.inner_walls());
        maze.set_start(self.start)?;
        maze.set_goals(self.goals)?;
        Ok(maze)
    }
}

impl Serialize for Maze {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rows = rows(self.width(), self.height(), |at| {
            let bit = |way| usize::from(!self.has_wall(at, way));
            if self.is_open(at) {
                CELLS[bit(Direction::East) + 2 * bit(Direction::South)]
            } else {
                SOLID
            }
        });
        let (tile_map, goals) = (self.tile_walls.is_some(), self.goals.clone());
        SavedMaze { version: VERSION, rows, tile_map, start: self.start, goals }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Maze {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SavedMaze::deserialize(deserializer)?.into_maze().map_err(D::Error::custom)
    }
}

impl Serialize for Mask {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rows =
            rows(self.width(), self.height(), |at| if self.is_open(at) { CELLS[0] } else { SOLID });
        SavedMask { version: VERSION, rows }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Mask {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedMask { version, rows } = SavedMask::deserialize(deserializer)?;
        mask_of(version, &rows, &CELLS[..1]).map_err(D::Error::custom)
    }
}
