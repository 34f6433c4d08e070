//! The `@TREE` section of a rule file: a decision diagram, a node a line, children first.

use super::diagram::{
    CENTRE, Cell, Diagram, EAST, NORTH, NORTH_EAST, NORTH_WEST, SOUTH, SOUTH_EAST, SOUTH_WEST, WEST,
};
use super::file::{Fault, Section, leading_number};
use crate::error::excerpt;

/// The order in which a tree looks at the cells. With four neighbours, it skips the first four.
pub(in crate::life) const ORDER: [Cell; 9] =
    [NORTH_WEST, NORTH_EAST, SOUTH_WEST, SOUTH_EAST, NORTH, WEST, EAST, SOUTH, CENTRE];

pub(super) fn read(section: &Section<'_>) -> Result<Diagram, Fault> {
    let [mut states, mut neighbours, mut count] = [None; 3];
    // Each node's height above the states, and its children.
    let mut nodes: Vec<(usize, Vec<usize>)> = Vec::new();
    let mut last_line = section.start;
    for (line, text) in section.lines() {
        last_line = line;
        let fault = |cause: String| Fault::new(line, cause);
        let number = |word: &str| {
            let cause = || format!("expected a number, found {:?}", excerpt(word.trim()));
            word.trim().parse::<usize>().map_err(|_| fault(cause()))
        };
        if let Some((key, value)) = text.split_once('=') {
            let value =
                leading_number(value.trim()).map_or_else(|| number(value), |it| Ok(it as usize))?;
            match key.trim() {
                _ if !nodes.is_empty() => {
                    return Err(fault("this belongs before the nodes".into()));
                }
                "num_states" if (2..=256).contains(&value) => states = Some(value),
                "num_states" => return Err(fault("num_states must be from 2 to 256".into())),
                "num_neighbors" if matches!(value, 4 | 8) => neighbours = Some(value),
                "num_neighbors" => return Err(fault("num_neighbors must be 4 or 8".into())),
                "num_nodes" => count = Some(value),
                key => return Err(fault(format!("a tree has no setting {:?}", excerpt(key)))),
            }
            continue;
        }
        let (Some(states), Some(neighbours)) = (states, neighbours) else {
            return Err(fault("num_states and num_neighbors belong before the nodes".into()));
        };
        let mut children: Vec<_> = text.split_whitespace().map(number).collect::<Result<_, _>>()?;
        let height = if children.is_empty() { 0 } else { children.remove(0) };
        if !(1..=neighbours + 1).contains(&height) || children.len() != states {
            let most = neighbours + 1;
            return Err(fault(format!("expected a depth from 1 to {most}, and {states} values")));
        }
        let is_stray = |&&child: &&usize| match height {
            1 => child >= states,
            _ => nodes.get(child).is_none_or(|(below, _)| below + 1 != height),
        };
        if let Some(child) = children.iter().find(is_stray) {
            return Err(fault(match height {
                1 => format!("the rule has no state {child}"),
                _ => format!("{child} is not an earlier node of depth {}", height - 1),
            }));
        }
        nodes.push((height, children));
    }
    let is_whole = count.is_none_or(|count| count == nodes.len());
    let (Some(states), Some(&(height, _))) = (states, nodes.last()) else {
        return Err(Fault::new(last_line, "the tree has no nodes"));
    };
    if !is_whole || Some(height - 1) != neighbours {
        let cause = "the tree should end with its root, after as many nodes as num_nodes says";
        return Err(Fault::new(last_line, cause));
    }
    let see = |&node: &usize, _, state: u8| nodes[node].1[usize::from(state)];
    let cells = &ORDER[ORDER.len() - height..];
    Ok(Diagram::folding(states as u16, cells, nodes.len() - 1, see, |&state| state as u8))
}

/// The section for a diagram that looks at the cells in a tree's [`ORDER`].
pub(in crate::life) fn write(diagram: &Diagram) -> String {
    let states = usize::from(diagram.states);
    let (mut nodes, mut count, mut first_below) = (String::new(), 0, 0);
    for (height, level) in (1..).zip(diagram.levels.iter().rev()) {
        for children in level.branches.chunks(states) {
            let children =
                children.iter().map(|&child| format!(" {}", first_below + child as usize));
            nodes += &format!("{height}{}\n", children.collect::<String>());
        }
        (first_below, count) = (count, count + level.branches.len() / states);
    }
    let neighbours = diagram.levels.len() - 1;
    format!("@TREE\nnum_states={states}\nnum_neighbors={neighbours}\nnum_nodes={count}\n{nodes}")
}
