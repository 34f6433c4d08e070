//! Tables that need no file, each written from its published definition. Their states have the
//! numbers that Golly's pattern files use.

mod ant;
mod von_neumann;
mod wireworld;

use super::{Diagram, Palette};
use von_neumann::Variant;

type Make = fn() -> (Diagram, Palette);

pub(in crate::life) const BUILT_IN: [(&str, Make); 5] = [
    ("WireWorld", wireworld::make),
    ("Langtons-Ant", ant::make),
    ("JvN29", || von_neumann::make(Variant::Original)),
    ("Nobili32", || von_neumann::make(Variant::Nobili)),
    ("Hutton32", || von_neumann::make(Variant::Hutton)),
];
