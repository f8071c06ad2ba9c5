//! Smooth random fields over the frame.

use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};

use crate::chance::Chance;
use crate::geography::Point;

pub struct Noise(FastNoiseLite);

impl Noise {
    /// Its largest features are about `span` across. Each further octave is half as wide, and `gain` times as strong.
    pub fn new(span: f32, octaves: i32, gain: f32, chance: &mut impl Chance) -> Self {
        let mut noise = FastNoiseLite::with_seed(chance.below(1 << 30) as i32);
        noise.set_noise_type(Some(NoiseType::OpenSimplex2));
        noise.set_fractal_type(Some(FractalType::FBm));
        noise.set_frequency(Some(1.0 / span));
        noise.set_fractal_octaves(Some(octaves));
        noise.set_fractal_gain(Some(gain));
        Self(noise)
    }

    /// From −1 to 1, and mostly within half of that.
    pub fn at(&self, [x, y]: Point) -> f32 {
        // Every octave is 0 at the origin, so the frame is kept away from it.
        self.0.get_noise_2d(x + 7_919.0, y + 5_347.0)
    }

    /// A point pushed aside by up to `reach`, which bends whatever is drawn through it.
    pub fn bend(&self, [x, y]: Point, reach: f32) -> Point {
        [x + reach * self.at([x, y]), y + reach * self.at([x + 4_000.0, y - 3_000.0])]
    }
}
