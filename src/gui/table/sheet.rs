//! The sheet of a society or a person, as all the players know it.

use iced::widget::{column, container, row};
use iced::{Center, Fill, FillPortion};

use super::headline::{Headline, arms_of};
use super::look::{MARGIN, Part, grid, label, large, portrait, seat, word_width};
use super::zoom::fit;
use crate::campaign::Result;
use crate::edition::{Edition, Exhibit};
use crate::fudge::Level;
use crate::gui::theme::Tone;
use crate::gui::view;
use crate::gui::widget::{chip, italic, ladder, muted};
use crate::picture::Rendition;
use crate::world::ruleset::Group;
use crate::world::text::shortened;
use crate::world::{Arms, AttrKey, Subject, Values, World};

const MOST_NOTES: usize = 10;
/// The width of a rating with its ladder.
const RATING: f32 = 205.0;
/// So many ratings stand in one column.
const FEW: usize = 4;
const MOST_IN_A_COLUMN: usize = 6;

pub struct Sheet {
    name: String,
    /// Its full name and ruler, or their epithet and office.
    about: Vec<String>,
    arms: Option<Arms>,
    portrait: Option<Exhibit>,
    values: Values,
    keys: Vec<AttrKey>,
    /// Its wars, treaties and assets, or their traits.
    notes: Vec<(String, Tone)>,
}

impl Sheet {
    pub fn load(edition: &Edition, world: &World, subject: Subject) -> Result<Option<Self>> {
        let face = |id| edition.exhibit(Subject::Person(id), world.round, Rendition::Full);
        Ok(Some(match subject {
            Subject::Society(id) => {
                let Some(society) = world.society(id) else { return Ok(None) };
                let bonds = Headline::of_bonds(world, |it| it.involves(id)).into_iter();
                let bonds = bonds.map(|it| (it.words, it.tag.map_or(Tone::Plain, |(_, tone)| tone)));
                let assets = world.assets_of(id).map(|asset| (asset.benefit.name.clone(), Tone::Good));
                let fallen = society.fallen.then(|| "Fallen".into());
                Self {
                    name: society.name.clone(),
                    about: [Some(society.style.clone()), view::ruler(world, id), fallen]
                        .into_iter()
                        .flatten()
                        .collect(),
                    arms: Some(society.record.arms.clone()),
                    portrait: world.ruler(id).map_or(Ok(None), |ruler| face(ruler.id))?,
                    values: society.values.clone(),
                    keys: world.rules.keys().cloned().collect(),
                    notes: bonds.chain(assets).collect(),
                }
            }
            Subject::Person(id) => {
                let Some(person) = edition.person(id, world.round)? else { return Ok(None) };
                let home = person.society.map(|home| format!("of {}", world.name(home)));
                let life = match person.record.died {
                    Some(year) => Some(format!("Died in {}", world.calendar.year(year))),
                    None => person.record.age(&world.calendar, world.round).map(|age| format!("Aged {age}")),
                };
                let about = [Some(person.style), view::dignity(world, &person.offices).or(home), life];
                Self {
                    name: person.name,
                    about: about.into_iter().flatten().collect(),
                    arms: arms_of(world, person.society),
                    portrait: face(id)?,
                    values: person.values,
                    keys: world.rules.group(Group::Political).map(|it| it.key.clone()).collect(),
                    notes: person.traits.iter().map(|it| (format!("{}: {}", it.kind, it.name), Tone::Plain)).collect(),
                }
            }
        }))
    }

    pub fn view<'a>(&'a self, world: &'a World) -> Part<'a> {
        let arms = self.arms.as_ref().map(|arms| view::arms(arms, if self.portrait.is_some() { 56.0 } else { 150.0 }));
        let about =
            self.about.iter().filter(|it| !it.is_empty()).map(|it| italic(shortened(it, 80)).size(19).center().into());
        let who =
            column![portrait(self.portrait.as_ref(), 210.0), arms, large(&self.name, 36.0).center()].extend(about);
        let who = fit(who.spacing(5).align_x(Center), 1.5).needing(word_width(&self.name, 36.0).max(210.0));

        let across = if self.keys.len() <= FEW { 1 } else { self.keys.len().div_ceil(MOST_IN_A_COLUMN).clamp(2, 5) };
        let rating = move |at: usize, _| -> Part<'a> {
            let (key, values) = (&self.keys[at], &self.values);
            let lasting = Level::clamped(values.lasting(key));
            let level = values.level(key);
            let word = large(level.word(world.rules.ladder_of(key)), 22.0).width(Fill);
            let rung = row![word, ladder(lasting.value(), level.value(), None)].align_y(Center);
            let rating = column![muted(shortened(&world.rules.name_of(key), 28)).size(15), rung].width(RATING);
            seat(fit(rating, 2.2).needing(RATING), false).padding([3, 8]).into()
        };
        let ratings = container(grid(self.keys.len(), across, rating)).height(FillPortion(6));
        let notes = self.notes.iter().take(MOST_NOTES).map(|(words, tone)| chip(shortened(words, 70), *tone).into());
        let notes = (!self.notes.is_empty()).then(|| fit(row(notes).spacing(6).wrap().vertical_spacing(5), 1.5).left());
        let facts = column![label("Ratings"), ratings, notes].spacing(4);
        row![container(who).width(FillPortion(3)), container(facts).width(FillPortion(7))].spacing(MARGIN).into()
    }
}
