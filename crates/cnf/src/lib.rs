//! Mistle: CNF theories by minimum description length.
