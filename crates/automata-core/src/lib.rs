//! Cellular automata.
