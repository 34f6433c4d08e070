//! Golly's macrocell format: a quadtree, a node a line, children first.
//!
//! The root's south-east child starts at (0, 1), so a tree moves by a row on its way in and out.

use std::io::Write;

use rustc_hash::FxHashMap;

use gridlab_support::rows::integers;
use gridlab_support::{Fault, Line};

use super::Out;
use super::after;
use super::rules::{CARRIED_LINE, Rules, carry, no_such_state};
use crate::error::{NoRoom, Result};
use crate::kernel::{Block, block};
use crate::life::{RuleSpec, plane_count};
use crate::pattern::patch::{self, NO_PLANES, Planes};
use crate::pattern::tree::{Builder, EMPTY, Id, LEAF_LEVEL, Layout, Store, Tree};
use crate::pattern::{Notes, Patch, Pattern};

/// A two-state file's leaves are 8x8 pictures.
const PICTURE_LEVEL: u32 = 3;
/// Deeper than the plane needs, for files whose root has a wide empty margin.
const MAX_LEVEL: u32 = 127;
/// The most memory for a file's squares.
const MAX_BYTES: usize = 1 << 29;

pub(super) fn parse_generation(line: Line<'_>, number: &str) -> Result<u128, Fault> {
    let cause = "expected a generation, from 0 to 2^128 - 1";
    number.replace(',', "").parse().map_err(|_| line.fault_at(number, cause))
}

pub(super) fn read<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    rules: &Rules<'_>,
    notes: &mut Notes,
) -> Result<Pattern> {
    let mut nodes = Nodes::new(RuleSpec::default());
    let (mut generation, mut last) = (0, Line::default());
    for line in lines.filter(|line| !line.text.is_empty() && after(line.text, "[M2]").is_none()) {
        let is_number =
            |it: &&str| it.starts_with(|it: char| it == ' ' || it == '\t' || it.is_ascii_digit());
        last = line;
        if line.text.starts_with(['.', '*', '$']) {
            nodes.read_picture(line)?;
        } else if !line.text.starts_with('#') {
            nodes.read_node(line)?;
        } else if let Some(rule) = rules.in_tag(after(line.text, "#R"))? {
            line.require(nodes.list.len() == 1, 0, "the rule must come before the nodes")?;
            nodes = Nodes::new(rule);
        } else if let Some(number) = after(line.text, "#G").filter(is_number) {
            generation = parse_generation(line, number.trim_start())?;
        } else if !line.text.starts_with(CARRIED_LINE) {
            // A timeline's frames are earlier generations, which the root need not reach.
            let frame =
                after(line.text, "#FRAME ").and_then(|it| it.split(' ').nth(1)?.parse().ok());
            if let Some(is_child) = frame.and_then(|node: usize| nodes.is_child.get_mut(node)) {
                *is_child = true;
            }
            notes.add_tagged(line.text)?;
        }
    }
    // The root is the one node that need not be a child.
    let is_whole = nodes.is_child.iter().rev().skip(1).all(|&is_child| is_child);
    let cause = "the file is cut short: it has nodes that its last one never reaches";
    last.require(is_whole, last.text.len(), cause)?;
    let rule = nodes.rule.clone();
    Ok(Pattern::new(nodes.finish()?.translated(0, 1)?, rule, generation, Notes::default()))
}

/// A line of the file.
#[derive(Clone, Copy)]
enum Node {
    /// A byte a row.
    Picture(u64),
    /// Smaller than a tree's leaf: its level, and the numbers of its children, or their states.
    Small(u8, [u32; 4]),
    Stored(u8, Id),
}

impl Node {
    fn level(self) -> u32 {
        match self {
            Self::Picture(_) => PICTURE_LEVEL,
            Self::Small(level, _) | Self::Stored(level, _) => level.into(),
        }
    }
}

/// The nodes of a file so far, by their numbers. Number 0 is empty, at any level.
struct Nodes {
    rule: RuleSpec,
    list: Vec<Node>,
    is_child: Vec<bool>,
    store: Store,
}

impl Nodes {
    fn new(rule: RuleSpec) -> Self {
        let store = Store::new(Layout::Planes(plane_count(rule.states())), MAX_BYTES);
        let list = vec![Node::Stored(LEAF_LEVEL as u8 + 1, EMPTY)];
        Self { rule, list, is_child: vec![true], store }
    }

    fn push(&mut self, node: Node) -> Result<(), NoRoom> {
        if size_of_val(&*self.list) > 2 * MAX_BYTES {
            return Err(NoRoom::Squares);
        }
        self.list.try_reserve(1).and(self.is_child.try_reserve(1))?;
        self.is_child.push(false);
        self.list.push(node);
        Ok(())
    }

    /// `.**$**$.*$`
    fn read_picture(&mut self, line: Line<'_>) -> Result<()> {
        // The furthest coordinates of live cells so far, and how many symbols keep those in the leaf.
        let (mut rows, mut x, mut y, mut reach, mut inside) = (0, 0_u64, 0, 0, 0);
        for (at, symbol) in line.text.bytes().enumerate() {
            // The symbols come in no order, so they all take the same branches.
            let (live, ends_row) = (u64::from(symbol == b'*'), u64::from(symbol == b'$'));
            if live + ends_row + u64::from(symbol == b'.') == 0 {
                return Err(line.unexpected(&line.text[at..], "., * or $").into());
            }
            reach |= (x | y) & live.wrapping_neg();
            inside += usize::from(reach < 8);
            rows |= live << ((8 * y + x) % 64);
            (x, y) = ((x + 1) * (1 - ends_row), y + ends_row);
        }
        line.require(reach < 8, inside, "this cell is outside its 8x8 leaf")?;
        Ok(self.push(Node::Picture(rows))?)
    }

    /// `4 1 0 0 2`: a level and four children, which at level 1 are states.
    fn read_node(&mut self, line: Line<'_>) -> Result<()> {
        let fault = |index: usize, cause: &str| {
            let word = line.text.split_whitespace().nth(index);
            Err(line.fault_at(word.unwrap_or(&line.text[line.text.len()..]), cause).into())
        };
        let Some(&[level, nw, ne, sw, se]) = integers(line.text, &mut [0; 5]) else {
            let numbers =
                line.text.split_whitespace().take(5).map_while(|it| it.parse::<u32>().ok());
            return fault(numbers.count(), "expected a level and four node numbers");
        };
        let [level, parts @ ..] =
            [level, nw, ne, sw, se].map(|it| it.try_into().unwrap_or(u32::MAX));
        if !(1..=MAX_LEVEL).contains(&level) {
            return fault(0, &format!("a node's level must be from 1 to {MAX_LEVEL}"));
        }
        for (index, child) in (1..).zip(parts) {
            let cause = match self.list.get(child as usize).map(|node| node.level()) {
                _ if level == 1 && child < self.rule.states().into() => continue,
                _ if level == 1 => no_such_state(&self.rule, child),
                None => format!("node {child} is not defined before this line"),
                Some(found) if child != 0 && found != level - 1 => {
                    format!("node {child} has level {found}, not {}", level - 1)
                }
                Some(_) => {
                    self.is_child[child as usize] = true;
                    continue;
                }
            };
            return fault(index, &cause);
        }
        let node = self.join(level, parts)?;
        Ok(self.push(node)?)
    }

    fn join(&mut self, level: u32, parts: [u32; 4]) -> Result<Node, NoRoom> {
        let small = Node::Small(level as u8, parts);
        let id = match level {
            ..LEAF_LEVEL => return Ok(small),
            LEAF_LEVEL => {
                let planes = self.planes_of(small);
                self.store.add_cells(&planes[..self.store.layout().planes()])?
            }
            _ => self.store.join(parts.map(|number| match self.list[number as usize] {
                Node::Stored(_, id) => id,
                _ => unreachable!("the children's levels have been checked"),
            }))?,
        };
        Ok(Node::Stored(level as u8, id))
    }

    /// The cells of a node that is no larger than a tree's leaf.
    fn planes_of(&self, node: Node) -> Planes {
        let mut planes = NO_PLANES;
        self.draw(node, (0, 0), &mut planes[..self.store.layout().planes()]);
        planes
    }

    fn draw(&self, node: Node, (x, y): (usize, usize), planes: &mut [Block]) {
        match node {
            Node::Picture(rows) => {
                for (y, row) in (y..).zip(rows.to_le_bytes()) {
                    block::or_row(&mut planes[0], y, u32::from(row) << x);
                }
            }
            Node::Small(1, [nw, ne, sw, se]) => {
                patch::add_eight(planes, x, y, (nw | ne << 8).into());
                patch::add_eight(planes, x, y + 1, (sw | se << 8).into());
            }
            Node::Small(level, parts) => {
                let half = 1 << (level - 1);
                for (at, number) in parts.into_iter().enumerate().filter(|&(_, part)| part != 0) {
                    let corner = (x + at % 2 * half, y + at / 2 * half);
                    self.draw(self.list[number as usize], corner, planes);
                }
            }
            Node::Stored(_, id) => planes.copy_from_slice(self.store.leaf_planes(id)),
        }
    }

    fn finish(self) -> Result<Tree> {
        let root = self.list[self.list.len() - 1];
        let level = root.level();
        if let (Node::Stored(_, id), true) = (root, level > LEAF_LEVEL) {
            return Tree::in_transit(self.store, id, level);
        }
        let (corner, planes) = (-1 << (level - 1), self.store.layout().planes());
        let mut builder = Builder::new(planes);
        let planes = &self.planes_of(root)[..planes];
        builder.add(Patch { left: corner, top: corner, planes })?;
        builder.finish()
    }
}

pub(super) fn write(pattern: &Pattern, out: &mut Out<'_>) -> Result<()> {
    writeln!(out, "[M2] (gridlab)\n#R {}", pattern.rule)?;
    if pattern.generation > 0 {
        writeln!(out, "#G {}", pattern.generation)?;
    }
    pattern.notes.wrapped()?.write(["#N", "#O", "#C"], out)?;
    carry(&pattern.rule, CARRIED_LINE, out)?;
    // Golly reads pictures only under the rules of its two-state algorithms.
    let has_pictures = pattern.rule.as_life_rule().is_some();
    let tree = &pattern.tree.shifted(0, -1)?;
    let mut writer = Writer {
        tree,
        out,
        has_pictures,
        squares: FxHashMap::default(),
        lines: FxHashMap::default(),
    };
    writer.square(tree.root, tree.level).map(drop)
}

/// Each method writes a node unless it is written already, and returns its number; 0 is empty.
struct Writer<'a, 'sink> {
    tree: &'a Tree,
    out: &'a mut Out<'sink>,
    has_pictures: bool,
    squares: FxHashMap<Id, u32>,
    /// By level and children. A picture's children are its rows.
    lines: FxHashMap<(u32, [u32; 4]), u32>,
}

impl Writer<'_, '_> {
    fn square(&mut self, id: Id, level: u32) -> Result<u32> {
        if id == EMPTY {
            return Ok(0);
        }
        if let Some(&number) = self.squares.get(&id) {
            return Ok(number);
        }
        let store = &self.tree.store;
        let number = if level == LEAF_LEVEL {
            self.part(Patch { left: 0, top: 0, planes: store.leaf_planes(id) }, (0, 0), level)?
        } else {
            self.node(level, |writer, at| writer.square(store.children(id)[at], level - 1))?
        };
        self.squares.try_reserve(1).map_err(NoRoom::from)?;
        self.squares.insert(id, number);
        Ok(number)
    }

    /// The square of `level` at `(x, y)` in a leaf; at level 0, the state there.
    fn part(&mut self, leaf: Patch<'_>, (x, y): (usize, usize), level: u32) -> Result<u32> {
        if level == 0 {
            return Ok(leaf.state(x, y).into());
        }
        if level == PICTURE_LEVEL && self.has_pictures {
            let rows: [u8; 8] =
                std::array::from_fn(|row| (block::row(&leaf.planes[0], y + row) >> x) as u8);
            let key = std::array::from_fn(|pair| {
                u32::from(rows[2 * pair]) << 8 | u32::from(rows[2 * pair + 1])
            });
            return self.line((level, key), || picture(rows));
        }
        let half = 1 << (level - 1);
        self.node(level, |writer, at| {
            writer.part(leaf, (x + at % 2 * half, y + at / 2 * half), level - 1)
        })
    }

    fn node(
        &mut self,
        level: u32,
        mut child: impl FnMut(&mut Self, usize) -> Result<u32>,
    ) -> Result<u32> {
        let children @ [nw, ne, sw, se] =
            [child(self, 0)?, child(self, 1)?, child(self, 2)?, child(self, 3)?];
        self.line((level, children), || format!("{level} {nw} {ne} {sw} {se}"))
    }

    fn line(&mut self, key: (u32, [u32; 4]), text: impl FnOnce() -> String) -> Result<u32> {
        if key.1 == [0; 4] {
            return Ok(0);
        }
        let next = self.lines.len() as u32 + 1;
        self.lines.try_reserve(1).map_err(NoRoom::from)?;
        let number = *self.lines.entry(key).or_insert(next);
        if number == next {
            writeln!(self.out, "{}", text())?;
        }
        Ok(number)
    }
}

fn picture(rows: [u8; 8]) -> String {
    let used = rows.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1);
    let cells = |row: u8| {
        (0..8 - row.leading_zeros()).map(move |x| if row >> x & 1 == 1 { '*' } else { '.' })
    };
    rows[..used].iter().flat_map(|&row| cells(row).chain(['$'])).collect()
}
