//! Spreading from cell to cell: the cheapest first, or all that hang together.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Cell, Mesh, Point, distance};

/// A queue that gives out the cheapest first. No cost is negative, so their bits are in the same order as they are.
pub(super) struct Frontier<T>(BinaryHeap<Reverse<(u32, T)>>);

impl<T: Ord> Frontier<T> {
    pub fn new(free: impl IntoIterator<Item = T>) -> Self {
        Self(free.into_iter().map(|item| Reverse((0, item))).collect())
    }

    pub fn push(&mut self, cost: f32, item: T) {
        self.0.push(Reverse((cost.max(0.0).to_bits(), item)));
    }

    pub fn pop(&mut self) -> Option<(f32, T)> {
        self.0.pop().map(|Reverse((cost, item))| (f32::from_bits(cost), item))
    }
}

/// The sets of some numbers below `count` that hang together, each in order.
pub fn pieces<Around: Iterator<Item = usize>>(
    count: usize,
    counts: impl Fn(usize) -> bool,
    around: impl Fn(usize) -> Around,
) -> Vec<Vec<usize>> {
    let mut is_left: Vec<bool> = (0..count).map(counts).collect();
    let mut pieces = Vec::new();
    for start in 0..count {
        if std::mem::take(&mut is_left[start]) {
            let mut piece = vec![start];
            let mut next = 0;
            while let Some(&at) = piece.get(next) {
                piece.extend(around(at).filter(|other| std::mem::take(&mut is_left[*other])));
                next += 1;
            }
            piece.sort_unstable();
            pieces.push(piece);
        }
    }
    pieces
}

/// The place in a list of the point that is nearest to another.
pub(super) fn nearest(points: impl IntoIterator<Item = Point>, to: Point) -> Option<usize> {
    let squared = |[x, y]: Point| (x - to[0]).powi(2) + (y - to[1]).powi(2);
    points.into_iter().map(squared).enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map(|(at, _)| at)
}

pub fn mean(points: impl IntoIterator<Item = Point>) -> Point {
    let add =
        |(sum, count): ([f64; 2], f64), [x, y]: Point| ([sum[0] + f64::from(x), sum[1] + f64::from(y)], count + 1.0);
    let (sum, count) = points.into_iter().fold(([0.0; 2], 0.0), add);
    sum.map(|sum| (sum / count.max(1.0)) as f32)
}

impl Mesh {
    /// The islands or the bodies of water among some cells.
    pub(super) fn pieces(&self, counts: impl Fn(Cell) -> bool) -> Vec<Vec<Cell>> {
        let cell = |at: usize| Cell(at as u32);
        let found = pieces(self.count(), |at| counts(cell(at)), |at| self.neighbours(cell(at)).map(Cell::index));
        found.into_iter().map(|piece| piece.into_iter().map(cell).collect()).collect()
    }

    /// The middle of the edge that two cells share, or else halfway from site to site.
    pub(super) fn between(&self, cell: Cell, other: Cell) -> Point {
        let edge = self.edges(cell).iter().find(|edge| edge.across == Some(other));
        mean(edge.map_or([self.site(cell), self.site(other)], |edge| [self.corner(edge.from), self.corner(edge.to)]))
    }

    pub(super) fn is_at_rim(&self, cell: Cell) -> bool {
        self.edges(cell).iter().any(|edge| edge.across.is_none())
    }

    /// For each cell, how far it is to the nearest of some. A step from west to east counts `across` times its length.
    pub(super) fn distances(&self, from: impl Fn(Cell) -> bool, across: f32) -> Vec<f32> {
        let mut least: Vec<f32> = self.cells().map(|cell| if from(cell) { 0.0 } else { f32::MAX }).collect();
        let mut frontier = Frontier::new(self.cells().filter(|cell| from(*cell)));
        let place = |cell| [self.site(cell)[0] * across, self.site(cell)[1]];
        while let Some((so_far, cell)) = frontier.pop() {
            for next in self.neighbours(cell) {
                let far = so_far + distance(place(cell), place(next));
                if far < least[next.index()] {
                    least[next.index()] = far;
                    frontier.push(far, next);
                }
            }
        }
        least
    }
}
