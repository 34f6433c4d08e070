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

use gridlab_support::{Line, Lines};

use super::ReadError;
use super::ends::{self, Ends};
use crate::{Mask, Maze};

/// A header that has not begun by then is none.
const MAX_TITLE_LINES: usize = 1000;

/// `G` is ground and `S` swamp, not marks.
fn is_passable(symbol: u8) -> Option<bool> {
    match symbol {
        b'.' | b'G' | b'g' | b'S' | b's' => Some(true),
        b'@' | b'O' | b'o' | b'T' | b't' | b'W' | b'w' => Some(false),
        _ => None,
    }
}

/// The value of a header line such as `height 512`.
fn field<'a>(line: &Line<'a>, name: &str) -> Option<&'a str> {
    let (key, value) = line.text.split_once(char::is_whitespace)?;
    Some(value.trim_start()).filter(|it| key.eq_ignore_ascii_case(name) && !it.contains(' '))
}

fn ends_header(line: &Line) -> bool {
    line.text.eq_ignore_ascii_case("map")
}

pub(super) fn is_map(lines: Lines) -> bool {
    let mut has_size = false;
    lines.take(MAX_TITLE_LINES).any(|line| {
        has_size |= field(&line, "height").or(field(&line, "width")).is_some();
        field(&line, "type").is_some_and(|kind| kind.eq_ignore_ascii_case("octile"))
            || has_size && ends_header(&line)
    })
}

pub(super) fn read(lines: Lines) -> Result<Maze, ReadError> {
    let mut rows = lines.filter(|line| !line.text.is_empty());
    let (mut size, mut last) = ([("width", None), ("height", None)], Line::default());
    // Before any size, the word `map` is a title.
    while !ends_header(&last) || size.iter().all(|(_, side)| side.is_none()) {
        let cause = "the header is cut short: it needs a height, a width and then the word `map`";
        last = rows.next().ok_or_else(|| last.fault(last.text.len(), cause))?;
        for (name, side) in &mut size {
            let Some(value) = field(&last, name) else { continue };
            let (at, most) = (last.text.len() - value.len(), Maze::MAX_FILE_BYTES);
            let number = value.parse().unwrap_or(0);
            let cause = format_args!("the {name} must be a number from 1 to {most}");
            last.require((1..=most).contains(&number), at, cause)?;
            last.require(
                *side.get_or_insert(number) == number,
                at,
                format_args!("a second, different {name}"),
            )?;
        }
    }
    let [width, height] = size.map(|(name, side)| {
        side.ok_or_else(|| last.fault(0, format!("the header gives no {name}")))
    });
    let (width, height, keyword) = (width?, height?, last);

    // The header is only a claim, so the rows are checked before anything is allocated.
    let body = rows.clone().take(height);
    let slip = |row: &Line| row.text.bytes().position(|symbol| is_passable(symbol).is_none());
    let promise = format!("the header promises {height} rows, and there are");
    for found in 0..height {
        let cause = format_args!("the map is cut short: {promise} {found}");
        last = rows.next().ok_or_else(|| last.fault(last.text.len(), cause))?;
        if let Some(at) = slip(&last) {
            return Err(last.unexpected(&last.text[at..], "terrain (one of . G S @ O T W)").into());
        }
        let length = last.text.len();
        let cause = format_args!("the header promises {width} columns, and this row has {length}");
        last.require(length == width, length.min(width), cause)?;
    }
    rows.try_for_each(|row| row.require(slip(&row).is_some(), 0, format_args!("{promise} more")))?;
    let mut mask = Mask::new(width, height)?;
    for (y, row) in body.enumerate() {
        let solid = row.text.bytes().enumerate().filter(|it| is_passable(it.1) == Some(false));
        solid.for_each(|(x, _)| mask.set_open((x, y), false));
    }
    keyword.require(mask.open_count() > 0, 0, "no tile of the map is passable")?;
    ends::tile_map(&mask, &Ends::default())
}
