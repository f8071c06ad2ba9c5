//! Sheets in the order in which they are shown, which can also be found by id without going through them all.

use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;

use super::{PersonSheet, SocietySheet};

pub trait Numbered {
    fn number(&self) -> i64;
}

impl Numbered for SocietySheet {
    fn number(&self) -> i64 {
        self.id.number()
    }
}

impl Numbered for PersonSheet {
    fn number(&self) -> i64 {
        self.id.number()
    }
}

#[derive(Clone)]
pub struct Sheets<T> {
    sheets: Vec<T>,
    /// Each number with its place, in order. Any change to the list drops it.
    places: OnceLock<Vec<(i64, usize)>>,
}

impl<T: Numbered> Sheets<T> {
    pub fn by_number(&self, number: i64) -> Option<&T> {
        self.sheets.get(self.place(number)?)
    }

    /// The sheet must keep its id.
    pub fn by_number_mut(&mut self, number: i64) -> Option<&mut T> {
        let place = self.place(number)?;
        self.sheets.get_mut(place)
    }

    pub fn place(&self, number: i64) -> Option<usize> {
        let places = self.places.get_or_init(|| {
            let mut places: Vec<_> = self.sheets.iter().map(T::number).zip(0..).collect();
            places.sort_unstable();
            places
        });
        Some(places[places.binary_search_by_key(&number, |(known, _)| *known).ok()?].1)
    }
}

impl<T> Default for Sheets<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T> From<Vec<T>> for Sheets<T> {
    fn from(sheets: Vec<T>) -> Self {
        Self { sheets, places: OnceLock::new() }
    }
}

impl<T> FromIterator<T> for Sheets<T> {
    fn from_iter<I: IntoIterator<Item = T>>(sheets: I) -> Self {
        Vec::from_iter(sheets).into()
    }
}

impl<'a, T> IntoIterator for &'a Sheets<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.sheets.iter()
    }
}

impl<T> Deref for Sheets<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.sheets
    }
}

impl<T> DerefMut for Sheets<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        self.places.take();
        &mut self.sheets
    }
}

impl<T: std::fmt::Debug> std::fmt::Debug for Sheets<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.sheets.fmt(f)
    }
}
