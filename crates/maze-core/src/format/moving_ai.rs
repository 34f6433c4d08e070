//! Reading the maps of the MovingAI pathfinding benchmarks.
//!
//! ```text
//! type octile
//! height 2
//! width 4
//! map
//! @..@
//! @...
//! ```

use gridlab_support::Lines;

use super::ReadError;
use super::art::{Row, rows_of};
use super::ends::{self, Ends};
use crate::{Mask, Maze};

/// The value of a header line such as `height 512`.
fn field<'a>(line: &Row<'a>, name: &str) -> Option<&'a str> {
    let mut words = line.0.text.split_whitespace();
    let (key, value) = (words.next()?, words.next()?);
    (key.eq_ignore_ascii_case(name) && words.next().is_none()).then_some(value)
}

fn is_map_keyword(line: &Row) -> bool {
    line.0.text.eq_ignore_ascii_case("map")
}

pub(super) fn is_map(lines: Lines) -> bool {
    let mut has_size = false;
    rows_of(lines).take(1000).any(|line| {
        has_size |= field(&line, "height").or(field(&line, "width")).is_some();
        field(&line, "type").is_some_and(|kind| kind.eq_ignore_ascii_case("octile"))
            || has_size && is_map_keyword(&line)
    })
}

/// `G` is ground and `S` swamp, not marks.
fn is_passable(symbol: char) -> Option<bool> {
    match symbol.to_ascii_uppercase() {
        '.' | 'G' | 'S' => Some(true),
        '@' | 'O' | 'T' | 'W' => Some(false),
        _ => None,
    }
}

/// Reads up to the `map` line, and returns it with the width and the height.
fn read_header<'a>(
    lines: &mut impl Iterator<Item = Row<'a>>,
) -> Result<(Row<'a>, usize, usize), ReadError> {
    let mut size = [("width", None), ("height", None)];
    let mut last = None;
    for line in lines {
        if is_map_keyword(&line) && size.iter().any(|(_, side)| side.is_some()) {
            let [width, height] = size.map(|(name, side)| {
                side.ok_or_else(|| line.error(0, format_args!("the header gives no {name}")))
            });
            return Ok((line, width?, height?));
        }
        for (name, side) in &mut size {
            let Some(value) = field(&line, name) else { continue };
            let (index, limit) = (line.len() - value.chars().count(), Maze::MAX_FILE_BYTES);
            let Some(number) = value.parse().ok().filter(|number| (1..=limit).contains(number))
            else {
                return Err(line
                    .error(index, format_args!("the {name} must be a number from 1 to {limit}")));
            };
            if side.replace(number).is_some_and(|earlier| earlier != number) {
                return Err(line.error(index, format_args!("a second, different {name}")));
            }
        }
        last = Some(line);
    }
    let cause = "the header is cut short: it needs a height, a width and then the word `map`";
    Err(last.map_or(crate::Error::Empty.into(), |line| line.error(line.len(), cause)))
}

pub(super) fn read(lines: Lines) -> Result<Maze, ReadError> {
    let mut rows = rows_of(lines);
    let (keyword, width, height) = read_header(&mut rows)?;
    let body = rows.clone().take(height);

    // The header is only a claim, so the rows are checked before anything is allocated.
    let mut last = keyword;
    for found in 0..height {
        let Some(row) = rows.next() else {
            let cause = format_args!(
                "the map is cut short: the header promises {height} rows, and there are {found}"
            );
            return Err(last.error(last.len(), cause));
        };
        if let Some(at) = row.0.text.find(|symbol| is_passable(symbol).is_none()) {
            return Err(row.0.unexpected(at, "terrain (one of . G S @ O T W)").into());
        }
        if row.len() != width {
            let cause =
                format_args!("the header promises {width} columns, and this row has {}", row.len());
            return Err(row.error(row.len().min(width), cause));
        }
        last = row;
    }
    if let Some(extra) = rows.find(|row| row.symbols().all(|symbol| is_passable(symbol).is_some()))
    {
        return Err(
            extra.error(0, format_args!("the header promises {height} rows, and there are more"))
        );
    }

    let mut terrain = body.flat_map(|row| row.symbols());
    let mask =
        Mask::from_fn(width, height, |_, _| terrain.next().and_then(is_passable) == Some(true))?;
    if mask.open_count() == 0 {
        return Err(keyword.error(0, "no tile of the map is passable"));
    }
    ends::tile_map(&mask, Ends::default())
}
