//! The numbers beside a maze, which must be its size or its ends.

use gridlab_support::Remedy;
use gridlab_support::rows::Page;

use super::ReadError;
use crate::{Maze, Position};

const START_LABELS: [&str; 3] = ["start", "begin", "entr"];
const GOAL_LABELS: [&str; 4] = ["end", "goal", "exit", "finish"];
const UNEXPLAINED: &str = "these numbers are not the size of the maze, nor its ends";

/// Checks them, and gives the maze the ends that they name, unless it `is_marked`.
pub(super) fn explain(page: &Page, maze: &mut Maze, is_marked: bool) -> Result<(), ReadError> {
    let (width, height) = (maze.width(), maze.height());
    // A size may count cells where the file has tiles, or the other way round.
    let other = match maze.is_tile_map() {
        true => (width / 2, height / 2),
        false => (2 * width + 1, 2 * height + 1),
    };
    let besides_size = page.numbers_besides(width, height).or_else(|| {
        page.numbers_besides(other.0, other.1).filter(|rest| rest.is_empty() || is_marked)
    });
    let has_size = besides_size.is_some();
    let mut rest = besides_size.unwrap_or_else(|| page.numbers.iter().map(|it| it.0).collect());
    let mut line = page.numbers.last().map(|it| it.1);
    for labels in [&START_LABELS[..], &GOAL_LABELS].into_iter().filter(|_| !is_marked) {
        for note in &page.notes {
            for place in places_in(&note.text.to_lowercase(), labels) {
                rest.extend(place);
                line = Some(*note);
            }
        }
    }
    let Some(line) = line.filter(|_| !(has_size && (rest.len() < 2 || is_marked))) else {
        return Ok(());
    };
    let refuse = |cause: &str| Err(line.doubt(Remedy::SkippedLines, cause).into());
    let [a, b, c, d] = rest[..] else {
        page.require_size(width, height)?;
        return refuse(UNEXPLAINED);
    };

    // Either coordinate may come first, and they may count from 0 or from 1.
    let mut readings = Vec::new();
    for (places, first) in
        [[(a, b), (c, d)], [(b, a), (d, c)]].into_iter().flat_map(|it| [(it, 0), (it, 1)])
    {
        let ends = places.map(|(x, y)| Position::new((x - first) as usize, (y - first) as usize));
        if ends[0] != ends[1]
            && ends.iter().all(|&at| maze.is_open(at))
            && !readings.contains(&ends)
        {
            readings.push(ends);
        }
    }
    let is_shown =
        |ends: &[Position; 2]| ends.contains(&maze.start()) && ends.contains(&maze.goals()[0]);
    match (readings.iter().copied().find(is_shown), &readings[..]) {
        (Some(_), _) if is_marked => Ok(()),
        (Some([start, goal]), _) | (None, &[[start, goal]]) if !is_marked => {
            maze.set_start(start)?;
            Ok(maze.set_goals([goal])?)
        }
        (_, [one, other, ..]) if !is_marked => refuse(&format!(
            "these numbers may put the ends at {} and {}, or at {} and {}",
            one[0], one[1], other[0], other[1]
        )),
        _ => refuse(UNEXPLAINED),
    }
}

/// The numbers after each of these labels in a title, as far as the next label: two, or half of a
/// place as in `start_x = 4`.
fn places_in(title: &str, labels: &[&str]) -> Vec<Vec<i64>> {
    let is_label = |at: &usize, labels: &[&str]| {
        !title[..*at].ends_with(char::is_alphabetic)
            && labels.iter().any(|it| title[*at..].starts_with(it))
    };
    let all = [&START_LABELS[..], &GOAL_LABELS].concat();
    let starts = title.char_indices().map(|it| it.0).take(200).filter(|at| is_label(at, &all));
    let starts: Vec<_> = starts.chain([title.len()]).collect();
    let place = |pair: &[usize]| {
        let text = &title[pair[0]..pair[1]];
        let numbers: Vec<i64> =
            text.split(|it: char| !it.is_ascii_digit()).flat_map(str::parse).collect();
        let is_stated = pair[0] == 0 || text.contains([':', '=', '(']);
        (is_stated && matches!((numbers.len(), text.contains('=')), (2, _) | (1, true)))
            .then_some(numbers)
    };
    starts.windows(2).filter(|pair| is_label(&pair[0], labels)).filter_map(place).collect()
}
