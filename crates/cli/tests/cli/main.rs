//! The `gridlab` binary as a shell runs it, in one program so that it links once.

mod census;
mod life;
mod life_compatibility;
mod maze;
mod maze_compatibility;
mod maze_tilings;
mod saving;
mod search;
mod shell;
mod terminal;
