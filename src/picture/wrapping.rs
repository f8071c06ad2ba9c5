//! What a picture's file holds around its pixels: whether it is all there, and whether there is anything else in it.

/// Whether a JPEG has no notes, camera data or thumbnail, and nothing after its end. None if it has no end.
pub fn is_bare_jpeg(bytes: &[u8]) -> Option<bool> {
    const END: u8 = 0xd9;
    const JFIF: u8 = 0xe0;
    /// Frames, tables and scans.
    const OF_PIXELS: [u8; 6] = [0xc0, 0xc2, 0xc4, 0xda, 0xdb, 0xdd];
    let is_marker = |pair: &[u8]| pair[0] == 0xff && !matches!(pair[1], 0 | 0xff | 0xd0..=0xd7);
    let mut at = 2;
    let mut is_bare = true;
    loop {
        at += bytes.get(at..)?.windows(2).position(is_marker)? + 2;
        let marker = bytes[at - 1];
        if marker == END {
            return Some(is_bare && at == bytes.len());
        }
        let length = u16::from_be_bytes(*bytes.get(at..)?.first_chunk()?);
        is_bare &= OF_PIXELS.contains(&marker) || (marker, length) == (JFIF, 16);
        at += usize::from(length);
    }
}

/// The same of a PNG, whose decoder knows when one is cut short.
pub fn is_bare_png(bytes: &[u8]) -> bool {
    const OF_PIXELS: [&[u8; 4]; 8] = [b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"sRGB", b"gAMA", b"cHRM", b"pHYs"];
    let mut rest = bytes.get(8..).unwrap_or_default();
    while let [length, kind, ..] = rest.as_chunks::<4>().0 {
        if !OF_PIXELS.contains(&kind) {
            return kind == b"IEND" && rest.len() == 12;
        }
        rest = rest.get((u32::from_be_bytes(*length) as usize).saturating_add(12)..).unwrap_or_default();
    }
    false
}

pub fn is_whole_webp(bytes: &[u8]) -> bool {
    matches!(bytes.as_chunks::<4>().0, [_, length, ..] if u32::from_le_bytes(*length) as usize <= bytes.len() - 7)
}
