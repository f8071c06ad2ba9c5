//! The land divided into regions: which touch which, and which share a sea. A cell in no region is water.

use super::{Cell, Mesh, Point, distance};

/// A province's place in a list of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Region(pub usize);

/// A connected body of water.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sea(usize);

#[derive(Clone, Debug, PartialEq)]
pub struct RegionShape {
    /// By land, in order.
    pub neighbours: Vec<Region>,
    /// The seas on which it has a coast, in order. Lakes do not count.
    pub seas: Vec<Sea>,
    pub area: f32,
    /// The site of the cell that is nearest to its middle.
    pub centre: Point,
    /// The least and the greatest coordinates of its cells' corners. None if it has no cell.
    pub extent: Option<[Point; 2]>,
}

#[derive(Debug)]
pub struct Layout {
    regions: Vec<Option<Region>>,
    shapes: Vec<RegionShape>,
}

/// Enclosed water is a lake while it has less than this share of the map's area.
pub(super) const LAKE_SHARE: f32 = 0.015;

impl Layout {
    /// Cells that the mesh lacks are passed over. A cell that two regions list belongs to the later.
    pub fn new<'a>(mesh: &Mesh, cells: impl IntoIterator<Item = &'a [Cell]>) -> Self {
        let mut regions = vec![None; mesh.count()];
        let mut count = 0;
        for (own, region) in cells.into_iter().zip((0..).map(Region)) {
            own.iter().filter(|cell| cell.index() < mesh.count()).for_each(|cell| regions[cell.index()] = Some(region));
            count += 1;
        }
        let mut members = vec![Vec::new(); count];
        mesh.cells()
            .filter_map(|cell| Some((regions[cell.index()]?, cell)))
            .for_each(|(it, cell)| members[it.0].push(cell));
        let seas = seas(mesh, &regions);
        let shape = |(cells, own): (&Vec<Cell>, Region)| {
            let around = || cells.iter().flat_map(|cell| mesh.neighbours(*cell));
            RegionShape {
                neighbours: in_order(around().filter_map(|cell| regions[cell.index()]).filter(|other| *other != own)),
                seas: in_order(around().filter_map(|cell| seas[cell.index()])),
                area: cells.iter().map(|cell| mesh.area(*cell)).sum(),
                centre: centre(mesh, cells),
                extent: extent(mesh, cells),
            }
        };
        Self { shapes: members.iter().zip((0..).map(Region)).map(shape).collect(), regions }
    }

    pub fn regions(&self) -> impl Iterator<Item = Region> + Clone + use<> {
        (0..self.shapes.len()).map(Region)
    }

    /// None for water.
    pub fn region_of(&self, cell: Cell) -> Option<Region> {
        self.regions.get(cell.index()).copied().flatten()
    }

    pub fn shape(&self, region: Region) -> &RegionShape {
        &self.shapes[region.0]
    }

    /// From centre to centre.
    pub fn distance(&self, a: Region, b: Region) -> f32 {
        distance(self.shape(a).centre, self.shape(b).centre)
    }
}

fn in_order<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.collect();
    items.sort_unstable();
    items.dedup();
    items
}

fn centre(mesh: &Mesh, cells: &[Cell]) -> Point {
    let sites = || cells.iter().map(|cell| mesh.site(*cell));
    let mean = [0, 1].map(|axis| sites().map(|site| site[axis]).sum::<f32>() / cells.len().max(1) as f32);
    sites().min_by(|a, b| distance(*a, mean).total_cmp(&distance(*b, mean))).unwrap_or(mean)
}

fn extent(mesh: &Mesh, cells: &[Cell]) -> Option<[Point; 2]> {
    let corners = cells.iter().flat_map(|cell| mesh.edges(*cell)).map(|edge| [mesh.corner(edge.from); 2]);
    corners.reduce(|[min, max], [[x, y], _]| [[min[0].min(x), min[1].min(y)], [max[0].max(x), max[1].max(y)]])
}

/// For each cell, the sea that it is part of.
fn seas(mesh: &Mesh, regions: &[Option<Region>]) -> Vec<Option<Sea>> {
    // An imported map may leave out the cells of the open sea, which then joins all the water that borders on the gap.
    const OPEN: Sea = Sea(0);
    let [width, height] = mesh.size();
    let is_inside = |[x, y]: Point| x > 0.0 && x < width && y > 0.0 && y < height;
    let mut seas = vec![None; mesh.count()];
    let mut seen: Vec<bool> = regions.iter().map(Option::is_some).collect();
    for start in mesh.cells() {
        if std::mem::replace(&mut seen[start.index()], true) {
            continue;
        }
        let mut water = vec![start];
        let mut next = 0;
        while let Some(&cell) = water.get(next) {
            water.extend(mesh.neighbours(cell).filter(|other| !std::mem::replace(&mut seen[other.index()], true)));
            next += 1;
        }
        let rim = || water.iter().flat_map(|cell| mesh.edges(*cell)).filter(|edge| edge.across.is_none());
        let area: f32 = water.iter().map(|cell| mesh.area(*cell)).sum();
        let sea = if rim().any(|edge| is_inside(mesh.corner(edge.from)) && is_inside(mesh.corner(edge.to))) {
            Some(OPEN)
        } else {
            (rim().next().is_some() || area >= LAKE_SHARE * width * height).then_some(Sea(start.index() + 1))
        };
        water.iter().for_each(|cell| seas[cell.index()] = sea);
    }
    seas
}
