//! Mazes.

#![forbid(unsafe_code)]
