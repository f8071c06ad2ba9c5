//! Queries behind the sheets of societies and persons.
