//! Cells that tile a map. Two cells are neighbours where their rings share an edge.

use std::collections::HashMap;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::Fault;

/// In the map's own units, from the top left.
pub type Point = [f32; 2];

pub fn distance(a: Point, b: Point) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cell(pub u32);

impl Cell {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Corner(pub u32);

/// One side of a cell, running clockwise on the screen: the cell lies to its right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub from: Corner,
    pub to: Corner,
    /// None at the rim of the mesh.
    pub across: Option<Cell>,
}

#[derive(Debug)]
pub struct Mesh {
    size: Point,
    sites: Vec<Point>,
    corners: Vec<Point>,
    /// Where each cell's edges start, and where the last cell's end.
    starts: Vec<u32>,
    edges: Vec<Edge>,
    /// For each square of a grid, the cells that may reach into it.
    squares: OnceLock<Vec<Vec<Cell>>>,
}

impl Mesh {
    pub const MOST_CELLS: usize = 200_000;

    /// Each site has a ring of corners, which may run either way round. Corners may lie beyond `size`.
    pub fn new(size: Point, sites: Vec<Point>, corners: Vec<Point>, rings: Vec<Vec<Corner>>) -> Result<Self, Fault> {
        if sites.len() > Self::MOST_CELLS {
            let cause = format!("The map has {} cells, and Annals takes up to {}.", sites.len(), Self::MOST_CELLS);
            return Err(Fault::new(cause, "Make it again with fewer."));
        }
        let is_ring = |ring: &Vec<Corner>| ring.len() >= 3 && ring.iter().all(|it| (it.0 as usize) < corners.len());
        if sites.is_empty()
            || rings.len() != sites.len()
            || !rings.iter().all(is_ring)
            || !size.iter().all(|side| (1.0..=1e6).contains(side))
            || !sites.iter().chain(&corners).flatten().all(|at| at.abs() <= 1e9)
        {
            return Err(Fault::new("The map's cells do not fit together.", "Make or export it again."));
        }
        let mut starts = vec![0];
        let mut edges: Vec<Edge> = Vec::with_capacity(sites.len() * 6);
        let mut unmatched: HashMap<(Corner, Corner), (Cell, usize)> = HashMap::new();
        for (mut ring, cell) in rings.into_iter().zip((0..).map(Cell)) {
            if signed_area(ring.iter().map(|corner| corners[corner.0 as usize])) < 0.0 {
                ring.reverse();
            }
            for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                let key = (from.min(to), from.max(to));
                let twin = unmatched.remove(&key);
                match twin {
                    Some((_, at)) => edges[at].across = Some(cell),
                    None => drop(unmatched.insert(key, (cell, edges.len()))),
                }
                edges.push(Edge { from, to, across: twin.map(|(other, _)| other) });
            }
            starts.push(edges.len() as u32);
        }
        Ok(Self { size, sites, corners, starts, edges, squares: OnceLock::new() })
    }

    /// Width and height.
    pub fn size(&self) -> Point {
        self.size
    }

    pub fn count(&self) -> usize {
        self.sites.len()
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        (0..self.sites.len() as u32).map(Cell)
    }

    pub fn site(&self, cell: Cell) -> Point {
        self.sites[cell.index()]
    }

    pub fn corner(&self, corner: Corner) -> Point {
        self.corners[corner.0 as usize]
    }

    pub fn corners(&self) -> &[Point] {
        &self.corners
    }

    pub fn edges(&self, cell: Cell) -> &[Edge] {
        &self.edges[self.starts[cell.index()] as usize..self.starts[cell.index() + 1] as usize]
    }

    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        self.edges(cell).iter().filter_map(|edge| edge.across)
    }

    /// Of the part within the map's frame.
    pub fn area(&self, cell: Cell) -> f32 {
        signed_area(self.outline(cell).map(|at| self.framed(at))).abs()
    }

    pub fn contains(&self, [x, y]: Point) -> bool {
        (0.0..=self.size[0]).contains(&x) && (0.0..=self.size[1]).contains(&y)
    }

    /// None beyond the frame, and where the open sea has no cells.
    pub fn cell_at(&self, at: Point) -> Option<Cell> {
        let side = self.side();
        let [column, row] = self.square_of(at, side);
        let near = &self.squares.get_or_init(|| self.fill_squares())[row * side + column];
        near.iter().copied().find(|cell| self.contains(at) && self.encloses(*cell, at))
    }

    fn outline(&self, cell: Cell) -> impl Iterator<Item = Point> + Clone + '_ {
        self.edges(cell).iter().map(|edge| self.corner(edge.from))
    }

    fn framed(&self, at: Point) -> Point {
        [0, 1].map(|axis| at[axis].clamp(0.0, self.size[axis]))
    }

    fn encloses(&self, cell: Cell, [x, y]: Point) -> bool {
        let crosses = |edge: &&Edge| {
            let ([x1, y1], [x2, y2]) = (self.corner(edge.from), self.corner(edge.to));
            (y1 > y) != (y2 > y) && x < x1 + (y - y1) / (y2 - y1) * (x2 - x1)
        };
        self.edges(cell).iter().filter(crosses).count() % 2 == 1
    }

    /// The grid has this many squares each way.
    fn side(&self) -> usize {
        (self.count() / 4).isqrt().max(1)
    }

    fn square_of(&self, at: Point, side: usize) -> [usize; 2] {
        let along = |axis: usize| ((at[axis] / self.size[axis] * side as f32) as usize).min(side - 1);
        [along(0), along(1)]
    }

    fn fill_squares(&self) -> Vec<Vec<Cell>> {
        let side = self.side();
        let mut squares = vec![Vec::new(); side * side];
        for cell in self.cells() {
            let ([mut left, mut top], [mut right, mut bottom]) = ([side; 2], [0; 2]);
            for [column, row] in self.outline(cell).map(|at| self.square_of(at, side)) {
                [left, top, right, bottom] = [left.min(column), top.min(row), right.max(column), bottom.max(row)];
            }
            for row in top..=bottom {
                (left..=right).for_each(|column| squares[row * side + column].push(cell));
            }
        }
        squares
    }
}

/// Positive for a ring that runs clockwise on the screen.
fn signed_area(ring: impl Iterator<Item = Point> + Clone) -> f32 {
    let cross = |(a, b): (Point, Point)| f64::from(a[0]) * f64::from(b[1]) - f64::from(b[0]) * f64::from(a[1]);
    (ring.clone().zip(ring.cycle().skip(1)).map(cross).sum::<f64>() / 2.0) as f32
}

#[cfg(test)]
impl Mesh {
    /// Squares of side 10, numbered row by row.
    pub fn of_squares(columns: u32, rows: u32) -> Self {
        let spot = |at: u32, width: u32| [(at % width) as f32 * 10.0, (at / width) as f32 * 10.0];
        let corners = (0..(columns + 1) * (rows + 1)).map(|at| spot(at, columns + 1)).collect();
        let sites = (0..columns * rows).map(|at| spot(at, columns).map(|it| it + 5.0)).collect();
        let ring = |at: u32| [0, 1, columns + 2, columns + 1].map(|step| Corner(at + at / columns + step)).to_vec();
        Self::new([columns as f32 * 10.0, rows as f32 * 10.0], sites, corners, (0..columns * rows).map(ring).collect())
            .unwrap()
    }
}
