//! The form that sets a duel up.

use std::sync::Arc;

use crate::campaign::duel::{Figure, NewDuel, Strength};
use crate::campaign::{Campaign, Result};
use crate::clio::{Illegal, Seat, Setup, Sides};
use crate::gui::screen::{Action, Origin, Place, Shortcut, Survey};
use crate::gui::widget::{Edit, Prose};
use crate::world::duel::{Sitter, Sketch};
use crate::world::{
    Audience, Event, EventId, Id, PersonId, PersonKind, PersonSheet, Secrecy, SocietyId, TraitKind, World, text,
};

pub const FIRST_FIELD: &str = "duel hero";
pub const CHOSEN_SKETCH: &str = "duel sketch";
pub const KINDS: [TraitKind; 2] = [TraitKind::Virtue, TraitKind::Skill];

#[derive(Default)]
pub struct Form {
    pub origin: Origin,
    /// Of the linked event's round.
    pub world: Option<Arc<World>>,
    pub linked: Option<EventId>,
    pub against: bool,
    /// The protagonist and the antagonist: a person, or else the name beside it.
    pub persons: [Option<PersonId>; 2],
    pub names: [String; 2],
    /// The Virtue and the Skill.
    pub strengths: [(String, u32); 2],
    /// Those that the GM has set, by seat.
    pools: [Option<u8>; 3],
    pub nemesis: bool,
    pub sides: Sides,
    pub sitters: [Sitter; 3],
    pub rolled: [String; 3],
    pub title: String,
    pub stakes: String,
    pub opening: Prose,
    pub secrecy: Secrecy,
    pub sketch: Option<&'static Sketch>,
    /// The words that a sketch put in. A field that still holds them may be filled anew.
    filled: Option<Sketch>,
}

#[derive(Clone, Debug)]
pub enum Message {
    Link(Option<EventId>),
    Against(bool),
    Person(Seat, Option<PersonId>),
    Name(Seat, String),
    /// A name that was typed into the list of persons.
    Newcomer(Seat, String),
    Strength(usize, String),
    Dots(usize, u32),
    Pool(Seat, u8),
    /// None sends Nemesis away.
    Sitter(Seat, Option<Sitter>),
    Sides(Sides),
    Rolled(Seat, String),
    Title(String),
    Stakes(String),
    Opening(Edit),
    Secrecy(Secrecy),
    Sketch(&'static Sketch),
    Start,
    Started(EventId),
}

impl Form {
    pub fn new(origin: Origin) -> Self {
        Self { origin, linked: origin.event, strengths: [(); 2].map(|()| (String::new(), 2)), ..Self::default() }
    }

    pub fn load(&mut self, campaign: &Campaign) -> Result<()> {
        let edition = campaign.edition(Audience::Gm)?;
        let origin = self.origin.event.map(|id| edition.event(id)).transpose()?.flatten();
        let world = campaign.world_for(Audience::Gm, origin.as_ref().map(|event| event.round))?;
        self.linked = self.linked.filter(|&id| world.event(id).is_some());
        self.persons = self.persons.map(|person| person.filter(|&id| world.person(id).is_some()));
        if self.world.replace(world.clone()).is_none() {
            let champion = |society: Option<SocietyId>| {
                let society = society?;
                let hero = world.members(society).find(|person| person.record.kind == PersonKind::Hero);
                hero.or_else(|| world.ruler(society)).map(|person| person.id)
            };
            let own = origin.and_then(|event| event.person.or_else(|| champion(event.society)));
            self.cast(Seat::Protagonist, self.origin.person.or(own));
        }
        Ok(())
    }

    pub fn linked(&self) -> Option<&Event> {
        self.world.as_ref()?.event(self.linked?)
    }

    pub fn hero(&self) -> Option<&PersonSheet> {
        self.world.as_ref()?.person(self.persons[0]?)
    }

    pub fn hero_name(&self) -> &str {
        let typed = Some(self.names[0].trim()).filter(|name| !name.is_empty());
        self.hero().map(|hero| hero.name.as_str()).or(typed).unwrap_or("Somebody")
    }

    pub fn setup(&self) -> Setup {
        let dots = self.strengths.iter().map(|(_, dots)| *dots as u8).sum();
        let usual = Setup::usual(self.pools[0].unwrap_or(dots), self.nemesis);
        let dice = Seat::ORDER.map(|seat| match usual.of(seat) {
            0 => 0,
            dice => self.pools[seat as usize].unwrap_or(dice),
        });
        Setup { dice, sides: self.sides }
    }

    pub fn update(&mut self, message: Message) -> Action<Message> {
        match message {
            Message::Link(linked) => {
                self.linked = linked;
                self.take_sides();
            }
            Message::Against(against) => self.against = against,
            Message::Person(seat, person) => self.cast(seat, person),
            Message::Name(seat, name) => {
                self.names[seat as usize] = name;
                if seat == Seat::Protagonist {
                    self.fill(false);
                }
            }
            Message::Newcomer(seat, name) => {
                self.names[seat as usize] = name;
                self.cast(seat, None);
            }
            Message::Strength(which, name) => self.name_strength(which, name),
            Message::Dots(which, dots) => (self.strengths[which].1, self.pools[0]) = (dots, None),
            Message::Pool(seat, dice) => self.pools[seat as usize] = Some(dice),
            Message::Sitter(seat, sitter) => {
                self.nemesis = if seat == Seat::Nemesis { sitter.is_some() } else { self.nemesis };
                self.sitters[seat as usize] = sitter.unwrap_or_default();
            }
            Message::Sides(sides) => self.sides = sides,
            Message::Rolled(seat, typed) => self.rolled[seat as usize] = typed,
            Message::Title(typed) => self.title = typed,
            Message::Stakes(typed) => self.stakes = typed,
            Message::Opening(edit) => self.opening.update(edit),
            Message::Secrecy(secrecy) => self.secrecy = secrecy,
            Message::Sketch(sketch) => {
                self.sketch = Some(sketch);
                self.fill(true);
                return Action::reveal(CHOSEN_SKETCH);
            }
            Message::Start => {
                return self.duel().map_or_else(Action::refuse, |new| {
                    Action::run_then(new, |receipt| Message::Started(receipt.event().map_or(Id::NEW, |it| it.id)))
                });
            }
            Message::Started(_) => {}
        }
        Action::none()
    }

    /// Puts a person in a seat, with their player, and for a hero their best Virtue and Skill.
    fn cast(&mut self, seat: Seat, person: Option<PersonId>) {
        self.persons[seat as usize] = person;
        let Some(world) = self.world.clone() else { return };
        let sheet = person.and_then(|id| world.person(id));
        let player = sheet.and_then(|sheet| sheet.player.or_else(|| world.player_of(sheet.society?.into())));
        if let Some(player) = player.and_then(|id| world.player(id)) {
            self.sitters[seat as usize] = Sitter::Player(player.name.clone());
        }
        if seat == Seat::Protagonist {
            for (strength, kind) in self.strengths.iter_mut().zip(KINDS) {
                if let Some(best) = sheet.and_then(|sheet| sheet.traits_of(kind).max_by_key(|held| held.dots)) {
                    *strength = (best.name.clone(), best.dots.clamp(1, Strength::MOST_DOTS));
                }
            }
            self.take_sides();
            self.fill(false);
        }
    }

    fn take_sides(&mut self) {
        let home = self.hero().and_then(|hero| hero.society);
        self.against = self.linked().is_some_and(|linked| NewDuel::opposes(home, linked));
    }

    fn name_strength(&mut self, which: usize, name: String) {
        let held = self.hero().and_then(|it| it.traits_of(KINDS[which]).find(|it| text::same_name(&it.name, &name)));
        let dots = held.map_or(self.strengths[which].1, |held| held.dots.clamp(1, Strength::MOST_DOTS));
        self.strengths[which] = (name, dots);
    }

    /// Copies the sketch into the form, but never over what the GM has typed. Only a new sketch fills blanks.
    fn fill(&mut self, blanks: bool) {
        let Some(new) = self.sketch.map(|sketch| sketch.starring(self.hero_name())) else { return };
        let old = self.filled.replace(new.clone());
        let free = |now: &str, field: fn(&Sketch) -> &String| {
            (blanks && now.trim().is_empty()) || old.as_ref().is_some_and(|old| field(old) == now)
        };
        type Part = fn(&Sketch) -> &String;
        let texts: [(&mut String, Part); 3] = [
            (&mut self.title, |it| &it.title),
            (&mut self.stakes, |it| &it.stakes),
            (&mut self.names[1], |it| &it.antagonist),
        ];
        for (text, field) in texts {
            if free(text, field) {
                text.clone_from(field(&new));
            }
        }
        if free(self.opening.text(), |it| &it.opening) {
            self.opening.set(&new.opening);
        }
        if free(&self.strengths[0].0, |it| &it.virtue) {
            self.name_strength(0, new.virtue);
        }
        if free(&self.strengths[1].0, |it| &it.skill) {
            self.name_strength(1, new.skill);
        }
    }

    fn duel(&self) -> std::result::Result<NewDuel, Illegal> {
        let setup = self.setup();
        let figure = |at: usize| self.persons[at].map_or_else(|| Figure::Named(self.names[at].clone()), Figure::Person);
        let [virtue, skill] =
            self.strengths.clone().map(|(name, dots)| (!name.trim().is_empty()).then_some(Strength { name, dots }));
        let mut rolled = [None; 3];
        for (seat, typed) in Seat::ORDER.into_iter().zip(&self.rolled) {
            if !typed.trim().is_empty() && setup.of(seat) > 0 {
                rolled[seat as usize] = Some(setup.sides.read(typed, setup.of(seat))?);
            }
        }
        Ok(NewDuel {
            virtue,
            skill,
            rolled,
            linked: self.linked,
            against: Some(self.against),
            sitters: self.sitters.clone(),
            title: self.title.clone(),
            stakes: self.stakes.clone(),
            opening: self.opening.text().into(),
            secrecy: self.secrecy.clone(),
            ..NewDuel::new(figure(0), figure(1), setup)
        })
    }

    pub fn survey(&mut self, survey: &mut Survey) {
        let fields =
            survey.form(format!("new duel from {:?}", self.origin), "A new duel").at(Place::NewDuel(self.origin));
        fields.line("Title", &mut self.title).line("At stake", &mut self.stakes).prose("Opening", &mut self.opening);
        for (seat, name) in Seat::ORDER.into_iter().zip(&mut self.names) {
            fields.line(&seat.to_string(), name);
        }
        for (seat, dice) in Seat::ORDER.into_iter().zip(&mut self.rolled) {
            fields.line(&format!("{seat}: real dice"), dice);
        }
        let [(virtue, virtue_dots), (skill, skill_dots)] = &mut self.strengths;
        fields
            .line("Virtue", virtue)
            .line("Skill", skill)
            .choice("Virtue dots", virtue_dots)
            .choice("Skill dots", skill_dots)
            .choice("Persons", &mut self.persons)
            .choice("Linked to", &mut self.linked)
            .choice("Against", &mut self.against)
            .choice("Pools", &mut self.pools)
            .choice("With Nemesis", &mut self.nemesis)
            .choice("Sides", &mut self.sides)
            .choice("Sitters", &mut self.sitters)
            .choice("Who knows", &mut self.secrecy);
    }

    pub fn shortcuts(&self) -> Vec<Shortcut<Message>> {
        let sketches = Sketch::fitting(self.linked());
        let now = sketches.iter().position(|sketch| Some(*sketch) == self.sketch);
        let step = |key, label, to: Option<usize>| Some(Shortcut::new(key, label, Message::Sketch(sketches.get(to?)?)));
        [
            Some(Shortcut::new("Ctrl+Enter", "Roll the dice and begin", Message::Start)),
            step("Alt+Down", "Take the next sketch", Some(now.map_or(0, |now| now + 1))),
            step("Alt+Up", "Take the sketch before", now.and_then(|now| now.checked_sub(1))),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}
