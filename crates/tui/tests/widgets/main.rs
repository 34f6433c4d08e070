//! The crate through its public API, in one program so that it links once.

mod common;
mod compatibility;
mod graph_maze_view;
mod hexagons_and_items;
mod life_view;
mod maze_view;
mod vocabulary;
