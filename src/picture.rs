//! A picture as a campaign keeps it.

/// A baseline JPEG in RGB, the right way up.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    pub jpeg: Vec<u8>,
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "a picture of {}×{}", self.width, self.height)
    }
}

impl Picture {
    /// One that a campaign has kept. None if it is damaged.
    pub fn from_kept(jpeg: Vec<u8>) -> Option<Self> {
        let reader = image::ImageReader::with_format(std::io::Cursor::new(&jpeg), image::ImageFormat::Jpeg);
        let (width, height) = reader.into_dimensions().ok()?;
        Some(Self { width, height, jpeg })
    }

    /// None if it is damaged.
    pub fn pixels(&self) -> Option<image::RgbImage> {
        Some(image::load_from_memory_with_format(&self.jpeg, image::ImageFormat::Jpeg).ok()?.into_rgb8())
    }
}
