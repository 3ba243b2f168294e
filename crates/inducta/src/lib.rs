//! Learn small logical theories from tables and from relational data.
