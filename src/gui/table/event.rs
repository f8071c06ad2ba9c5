//! An event: who does what to whom and where, then its roll, and then what came of it.

use iced::alignment::Horizontal;
use iced::widget::{column, container, row};
use iced::{Center, Fill, FillPortion};

use super::headline::{arms_of, change_words, name};
use super::look::{MARGIN, Part, excerpt, label, large, portrait, word_width};
use super::map::{Cameras, TableMap};
use super::news::Known;
use super::zoom::fit;
use super::{Cues, article, roll};
use crate::campaign::Result;
use crate::chronicle;
use crate::edition::{Edition, Exhibit};
use crate::fudge::signed;
use crate::gui::theme::Tone;
use crate::gui::view;
use crate::gui::widget::{chip, italic, muted, serif};
use crate::picture::Rendition;

use crate::world::{Arms, Change, Event, EventKind, Pair, PersonId, SocietyId, Status, World};

/// More would be too small to read from a seat.
const MOST_CHANGES: usize = 8;
const MOST_LETTERS: usize = 520;
/// In milliseconds, between one consequence and the next.
const APART: usize = 110;

pub struct EventStage {
    event: Event,
    /// What sort of thing it is.
    kicker: String,
    title: Option<String>,
    place: Option<String>,
    actor: Option<Party>,
    target: Option<Party>,
    changes: Vec<(String, Tone)>,
    /// What the chronicle would say of it, once it is accepted.
    told: String,
    picture: Option<Exhibit>,
    map: Option<TableMap>,
}

struct Party {
    name: String,
    /// A society's ruler, or a person's society.
    under: Option<String>,
    arms: Option<Arms>,
    portrait: Option<Exhibit>,
}

impl Party {
    fn load(
        edition: &Edition,
        world: &World,
        society: Option<SocietyId>,
        person: Option<PersonId>,
    ) -> Result<Option<Self>> {
        let society = society.and_then(|id| world.society(id));
        let person = person.and_then(|id| world.person(id));
        let (name, under, face) = match (person, society) {
            (Some(person), _) => (&person.name, society.map(|it| format!("of {}", it.name)), Some(person.id)),
            (None, Some(it)) => (&it.name, view::ruler(world, it.id), world.ruler(it.id).map(|ruler| ruler.id)),
            (None, None) => return Ok(None),
        };
        let portrait = face.map_or(Ok(None), |id| edition.exhibit(id, world.round, Rendition::Small))?;
        let name = excerpt(name, 48);
        let under = under.map(|it| excerpt(&it, 40));
        Ok(Some(Self { name, under, arms: arms_of(world, society.map(|it| it.id)), portrait }))
    }

    /// The faces and the name have their own shares of the room, so that two parties stand level.
    fn view(&self) -> Part<'_> {
        let faces = row![self.arms.as_ref().map(|arms| view::arms(arms, 72.0)), portrait(self.portrait.as_ref(), 72.0)];
        let faces = fit(faces.spacing(4), 2.0).needing(if self.portrait.is_some() { 138.0 } else { 64.0 });
        let words = column![large(&self.name, 22.0).center(), self.under.as_ref().map(|it| muted(it).center())];
        let words = fit(words.align_x(Center), 1.5).needing(word_width(&self.name, 22.0)).top();
        column![container(faces).height(FillPortion(3)), container(words).height(FillPortion(2))].spacing(2).into()
    }
}

fn described(world: &World, event: &Event, change: &Change) -> (String, Tone) {
    let parties = event.society.zip(event.target).map(|(one, other)| Pair::new(one, other));
    match change {
        Change::Effect { by, duration, .. } => (
            format!("{}, {}", change_words(world, change), view::lasting(*duration)),
            view::effect_tone(*by, *duration),
        ),
        Change::Relation { by, .. } if change.relations() == parties => {
            (format!("Relations {}", signed(*by)), Tone::of(*by))
        }
        Change::Relation { by, .. } => (change_words(world, change), Tone::of(*by)),
        _ => (change_words(world, change), Tone::Plain),
    }
}

impl EventStage {
    pub fn load(edition: &Edition, known: &Known, event: Event) -> Result<Self> {
        let earlier = (event.round != known.world.today).then(|| edition.world(event.round)).transpose()?;
        let world = earlier.as_ref().unwrap_or(&known.world);
        let map = TableMap::of_event(edition, world, &event)?;
        let mut changes: Vec<_> = map.iter().flat_map(TableMap::transfers).map(|it| (it.words, Tone::Warn)).collect();
        let moved_land = !changes.is_empty();
        let others = event.changes().filter(|it| !(moved_land && matches!(it, Change::Land { .. })));
        changes.extend(others.map(|change| described(world, &event, change)));
        let rest = changes.len().saturating_sub(MOST_CHANGES);
        changes.truncate(MOST_CHANGES);
        changes.extend((rest > 0).then(|| (format!("and {rest} more"), Tone::Plain)));

        let sentence = (event.status == Status::Accepted).then(|| chronicle::sentence(world, &event));
        let told: Vec<_> = sentence.into_iter().chain(event.incidentals.iter().cloned()).collect();
        let has_title = event.kind() != EventKind::Note || !event.title.is_empty();
        let sort = world.headline(&Event { title: String::new(), ..event.clone() });
        let kicker = [
            known.come_out.iter().any(|it| it.id == event.id).then(|| "It has come out".into()),
            earlier.as_ref().map(World::years),
            Some(sort).filter(|_| !event.title.is_empty() && event.kind() != EventKind::Note),
            matches!(event.kind(), EventKind::Disaster).then(|| "Disaster".into()),
            event.project.filter(|_| !event.is_giving_up()).map(|it| format!("part {} of {}", it.part, it.of)),
        ];
        Ok(Self {
            kicker: kicker.into_iter().flatten().collect::<Vec<_>>().join(" · "),
            title: has_title.then(|| excerpt(&name(world, &event), 120)),
            place: event.place.map(|id| format!("in {}", world.place_name(id))),
            actor: Party::load(edition, world, event.society, event.person)?,
            target: Party::load(edition, world, event.target, None)?,
            changes,
            told: excerpt(told.join(" ").trim(), MOST_LETTERS),
            picture: edition.exhibit(event.id, event.round, Rendition::Full)?,
            map,
            event,
        })
    }

    pub fn is_settled(&self) -> bool {
        !self.event.is_pending()
    }

    pub fn view<'a>(&'a self, cues: Cues, cameras: &'a Cameras) -> Part<'a> {
        let head = self.head(cues);
        let roll = self.roll(cues);
        let aftermath = self.aftermath(cues);
        let share = |part: Option<Part<'a>>, share: u16| part.map(|it| container(it).height(FillPortion(share)));
        let picture = self.picture.as_ref().map(article::picture);
        let map = self.map.as_ref().map(|map| map.picture(&cameras.close));
        let width = FillPortion(if picture.is_some() { 8 } else { 6 });
        // After a roll there is too much to tell in a narrow column, so it goes under the map too.
        let (within, under) = if roll.is_some() && picture.is_none() { (None, aftermath) } else { (aftermath, None) };
        let beside = (picture.is_some() || map.is_some()).then(|| column![picture, map].spacing(8).width(width));
        let main = column![share(head, 7), share(roll, if self.is_settled() { 6 } else { 8 }), share(within, 8)];
        let top = row![main.spacing(8).width(FillPortion(11)), beside].spacing(MARGIN);
        let letters = self.told.len() + self.changes.iter().map(|(words, _)| words.len()).sum::<usize>();
        column![top.height(FillPortion(13)), share(under, if letters > 260 { 8 } else { 6 })].spacing(10).into()
    }

    fn head(&self, cues: Cues) -> Option<Part<'_>> {
        let is_one_sided = self.actor.is_some() && self.target.is_none();
        let side = if is_one_sided { Horizontal::Left } else { Horizontal::Center };
        let deed = self.title.as_ref().map(|title| {
            let kicker = (!self.kicker.is_empty()).then(|| label(&self.kicker).align_x(side));
            let arrow = self.target.as_ref().map(|_| large("→", 34.0).line_height(0.8));
            let place = self.place.as_ref().map(|place| italic(place).size(20).align_x(side));
            let words = column![kicker, large(title, 32.0).align_x(side), place, arrow].spacing(2).align_x(side);
            let words = fit(cues.entered.rise(words), 1.7).needing(word_width(title, 32.0));
            container(if is_one_sided { words.left() } else { words }).width(FillPortion(if is_one_sided {
                3
            } else {
                2
            }))
        });
        let is_empty = deed.is_none() && self.actor.is_none() && self.target.is_none();
        let [actor, target] = [&self.actor, &self.target].map(|it| it.as_ref().map(Party::view));
        (!is_empty).then(|| row![actor, deed, target].spacing(10).into())
    }

    fn roll(&self, cues: Cues) -> Option<Part<'_>> {
        let event = &self.event;
        let shown = match &event.verdict {
            Some(verdict) => roll::rolled(verdict, cues.rolled),
            None if event.status == Status::Lapsed => roll::unrolled("It was not attempted after all."),
            None if event.hides_result() && !event.is_giving_up() => roll::unrolled("The result is not made known."),
            None if event.status == Status::Rolled => roll::unrolled("The dice fell behind the screen."),
            None if event.status == Status::Declared => roll::unrolled("The dice have yet to fall."),
            None => return None,
        };
        Some(shown.into())
    }

    fn aftermath(&self, cues: Cues) -> Option<Part<'_>> {
        let first = cues.settled.max(cues.rolled.after(roll::OVER));
        let changes = self.changes.iter().enumerate();
        let changes = changes.map(|(at, (words, tone))| first.after(at * APART).rise(chip(excerpt(words, 90), *tone)));
        let changes =
            (!self.changes.is_empty()).then(|| row(changes).spacing(6).wrap().vertical_spacing(5).align_x(Center));
        let told = (!self.told.is_empty()).then(|| {
            first.after(self.changes.len() * APART).rise(serif(&self.told).size(19).line_height(1.2).center())
        });
        let is_empty = changes.is_none() && told.is_none();
        // A bare note has the whole stage.
        let most = if self.title.is_some() { 1.8 } else { 3.0 };
        (!is_empty).then(|| fit(column![changes, told].spacing(8).align_x(Center).width(Fill), most).into())
    }
}
