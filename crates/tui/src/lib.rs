//! Widgets for automata and mazes.
