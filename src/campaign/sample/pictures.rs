//! The sample's pictures, which were drawn for it. Their credits are as fictional as their sitters.

use super::script::Script;
use crate::campaign::Result;
use crate::campaign::picture::{Command, NewPicture};
use crate::picture::Renditions;
use crate::world::{Pictured, Refusal};

pub struct Painting {
    file: &'static [u8],
    caption: &'static str,
    credit: &'static str,
}

macro_rules! paintings {
    ($($name:ident = $file:literal, $caption:literal, $credit:literal;)+) => {$(
        pub const $name: Painting =
            Painting { file: include_bytes!(concat!("../../../data/sample/", $file)), caption: $caption, credit: $credit };
    )+};
}

paintings! {
    ORRIN = "orrin.jpg", "Orrin in the year that the weir was finished", "The Stannow Master";
    HESPER = "hesper.jpg", "Hesper at her crowning", "The Stannow Master";
    MAUR = "maur.jpg", "Abbess Maur, who would sit only on dry days", "A sister of the abbey";
    ISAUDE = "isaude.jpg", "Isaude with the key of the Ninth Lock", "Guild of Limners, Ilvane";
    SEAL = "senneth.png", "The seal of the Chapter", "";
    ISLE = "isle.jpg", "The Isle of Senneth at the hour of the evening cup", "A sister of the abbey";
    WEIR = "weir.jpg", "The Great Weir at Stannow, with three sluices open", "The Stannow Master";
}

impl Painting {
    pub fn of(&self, of: impl Into<Pictured>) -> Result<NewPicture> {
        let new = NewPicture::new(of, Renditions::read(self.file).map_err(Refusal::because)?);
        Ok(NewPicture { caption: self.caption.into(), credit: self.credit.into(), ..new })
    }
}

impl Script {
    pub fn picture(&mut self, of: impl Into<Pictured>, painting: &Painting) -> Result<()> {
        self.run(Command::Set(painting.of(of)?)).map(drop)
    }
}
