//! A picture with its caption, its credit and who knows it.

use iced::Element;
use iced::widget::{Column, column};

use super::secret_mark;
use crate::edition::Exhibit;
use crate::gui::widget::{image, italic, small, tip};
use crate::world::{Illustration, World};

pub fn exhibit<'a, M: 'a>(exhibit: &Exhibit, world: &World, width: f32, height: f32) -> Element<'a, M> {
    // A narrow picture leaves its caption a little more room than it takes itself.
    let widest = exhibit.image.size_within([width, height])[0].max(width.min(240.0));
    column![image(&exhibit.image, width, height), caption(&exhibit.picture, world)].spacing(4).max_width(widest).into()
}

pub fn caption<'a, M: 'a>(picture: &Illustration, world: &World) -> Column<'a, M> {
    let given = |words: &String| Some(words.clone()).filter(|words| !words.is_empty());
    let caption = given(&picture.caption).map(italic);
    let credit = given(&picture.credit).map(small);
    column![caption, credit, secret_mark(&picture.secrecy, world)].spacing(2)
}

/// Where there is no room for words: they show when it is pointed at.
pub fn thumbnail<'a, M: 'a>(exhibit: &Exhibit, world: &World, width: f32, height: f32) -> Element<'a, M> {
    let Illustration { caption, credit, secrecy, .. } = &exhibit.picture;
    let picture = image(&exhibit.image, width, height);
    let words = format!("{caption}\n{credit}");
    let picture = if words.trim().is_empty() { picture } else { tip(picture, words.trim().to_owned()) };
    column![picture, secret_mark(secrecy, world)].spacing(4).into()
}
