//! Upright rectangles, and a record of which of them are taken.

use crate::geography::Point;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    /// None for no points.
    pub fn of(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points.into_iter().map(|at| Self { min: at, max: at }).reduce(Self::with)
    }

    /// From the origin.
    pub fn of_size(size: [f32; 2]) -> Self {
        Self { min: [0.0; 2], max: size }
    }

    pub fn about([x, y]: Point, [width, height]: [f32; 2]) -> Self {
        Self { min: [x - width / 2.0, y - height / 2.0], max: [x + width / 2.0, y + height / 2.0] }
    }

    pub fn with(self, other: Self) -> Self {
        Self {
            min: [self.min[0].min(other.min[0]), self.min[1].min(other.min[1])],
            max: [self.max[0].max(other.max[0]), self.max[1].max(other.max[1])],
        }
    }

    /// What the two have in common.
    pub fn cut_to(self, other: Self) -> Option<Self> {
        self.overlaps(other).then(|| Self {
            min: [self.min[0].max(other.min[0]), self.min[1].max(other.min[1])],
            max: [self.max[0].min(other.max[0]), self.max[1].min(other.max[1])],
        })
    }

    pub fn grown(self, by: f32) -> Self {
        Self { min: [self.min[0] - by, self.min[1] - by], max: [self.max[0] + by, self.max[1] + by] }
    }

    /// Under a change of units that keeps it upright.
    pub fn map(self, change: impl Fn(Point) -> Point) -> Self {
        Self { min: change(self.min), max: change(self.max) }
    }

    pub fn size(self) -> [f32; 2] {
        [self.max[0] - self.min[0], self.max[1] - self.min[1]]
    }

    pub fn centre(self) -> Point {
        [self.min[0].midpoint(self.max[0]), self.min[1].midpoint(self.max[1])]
    }

    /// Clockwise, back to the first corner.
    pub fn ring(self) -> Vec<Point> {
        vec![self.min, [self.max[0], self.min[1]], self.max, [self.min[0], self.max[1]], self.min]
    }

    pub fn contains(self, [x, y]: Point) -> bool {
        self.min[0] <= x && x <= self.max[0] && self.min[1] <= y && y <= self.max[1]
    }

    pub fn encloses(self, other: Self) -> bool {
        self.contains(other.min) && self.contains(other.max)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min[0] <= other.max[0]
            && other.min[0] <= self.max[0]
            && self.min[1] <= other.max[1]
            && other.min[1] <= self.max[1]
    }
}

/// Rectangles that are taken, sorted into squares so that a question costs the same however many there are.
pub(super) struct Room {
    origin: Point,
    side: f32,
    columns: usize,
    rows: usize,
    squares: Vec<Vec<Bounds>>,
}

impl Room {
    /// What lies beyond `bounds` counts too, but is slower to find.
    pub fn new(bounds: Bounds, side: f32) -> Self {
        let [columns, rows] = bounds.size().map(|length| ((length / side) as usize).min(1000) + 1);
        Self { origin: bounds.min, side, columns, rows, squares: vec![Vec::new(); columns * rows] }
    }

    pub fn is_free(&self, bounds: Bounds) -> bool {
        self.squares_of(bounds).all(|square| !self.squares[square].iter().any(|taken| taken.overlaps(bounds)))
    }

    pub fn take(&mut self, bounds: Bounds) {
        self.squares_of(bounds).for_each(|square| self.squares[square].push(bounds));
    }

    fn squares_of(&self, bounds: Bounds) -> impl Iterator<Item = usize> + use<> {
        let column = |x: f32| (((x - self.origin[0]) / self.side) as usize).min(self.columns - 1);
        let row = |y: f32| (((y - self.origin[1]) / self.side) as usize).min(self.rows - 1);
        let left = column(bounds.min[0]);
        let right = column(bounds.max[0]);
        let columns = self.columns;
        (row(bounds.min[1])..row(bounds.max[1]) + 1)
            .flat_map(move |row| row * columns + left..row * columns + right + 1)
    }
}
