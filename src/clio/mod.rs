//! CLIO dice duels: the rules, the odds and a player for any seat.
