//! The Campaign screen: its title, its calendar and its players.

#[cfg(test)]
mod tests;

use iced::Element;
use iced::widget::{column, row};

use super::{Action, Screen, Survey};
use crate::campaign::{Campaign, Command, Result, setup};
use crate::gui::theme::{GAP, GUTTER};
use crate::gui::view::{CalendarEdit, CalendarForm};
use crate::gui::widget::{
    Field, header, input, labelled, line, muted, page, panel, primary, quiet, rule, scroll, secondary, section, small,
    spread, title,
};
use crate::world::{Calendar, PlayerId, Round, World, text};

const NEW_PLAYER: &str = "new player";

#[derive(Default)]
pub struct CampaignScreen {
    title: Field,
    subtitle: Field,
    /// The stored calendar and round that the form started from, and the form.
    calendar: Option<((Calendar, Round), CalendarForm)>,
    players: Vec<Seat>,
    new_player: String,
    path: String,
}

struct Seat {
    id: PlayerId,
    name: Field,
    plays: String,
}

#[derive(Clone, Debug)]
pub enum Message {
    Title(String),
    Subtitle(String),
    Calendar(CalendarEdit),
    SetCalendar,
    Rename(PlayerId, String),
    Remove(PlayerId),
    NewPlayer(String),
    AddPlayer,
    Close,
}

fn plays(world: &World, player: PlayerId) -> String {
    let societies = world.living().filter(|society| society.player == Some(player)).map(|society| &society.name);
    let persons = world.persons.iter().filter(|person| person.player == Some(player)).map(|person| &person.name);
    match text::list(societies.chain(persons)) {
        names if names.is_empty() => "Plays nobody yet. Choose the player on a society’s or a person’s sheet.".into(),
        names => format!("Plays {names}"),
    }
}

/// A name is briefly empty while it is being retyped.
fn named_draft(field: &Field) -> Option<String> {
    field.draft().filter(|name| !name.trim().is_empty())
}

impl Screen for CampaignScreen {
    type Message = Message;

    fn load(&mut self, campaign: &Campaign) -> Result<()> {
        let (header, world) = (campaign.header()?, campaign.world()?);
        self.title.load((), &header.title);
        self.subtitle.load((), &header.subtitle);
        let stored = (header.calendar, header.round);
        if self.calendar.as_ref().is_none_or(|(old, _)| *old != stored) {
            self.calendar = Some((stored.clone(), CalendarForm::new(&stored.0, stored.1)));
        }
        // Rows keep their places, since a name being typed would move to and fro in the alphabet.
        self.players.retain(|seat| world.player(seat.id).is_some());
        for player in &world.players {
            let place = self.players.iter().position(|seat| seat.id == player.id).unwrap_or_else(|| {
                self.players.push(Seat { id: player.id, name: Field::default(), plays: String::new() });
                self.players.len() - 1
            });
            self.players[place].name.load((), &player.name);
            self.players[place].plays = plays(&world, player.id);
        }
        self.path = campaign.path().display().to_string();
        Ok(())
    }

    fn update(&mut self, message: Message, _: &Campaign) -> Action<Message> {
        match message {
            Message::Title(text) => self.title.update(text),
            Message::Subtitle(text) => self.subtitle.update(text),
            Message::Calendar(edit) => self.calendar.iter_mut().for_each(|(_, form)| form.update(edit.clone())),
            Message::SetCalendar => {
                return self
                    .changed_calendar()
                    .map_or_else(Action::none, |new| Action::run(setup::Command::SetCalendar(new)));
            }
            Message::Rename(id, text) => {
                self.players.iter_mut().filter(|seat| seat.id == id).for_each(|seat| seat.name.update(text.clone()));
            }
            Message::Remove(id) => return Action::run(setup::Command::RemovePlayer(id)),
            Message::NewPlayer(text) => self.new_player = text,
            Message::AddPlayer => {
                let add = setup::Command::AddPlayer(self.new_player.clone());
                return Action::run_then(add, |_| Message::NewPlayer(String::new())).and(Action::focus(NEW_PLAYER));
            }
            Message::Close => return Action::close(),
        }
        Action::none()
    }

    fn drafts(&self) -> Vec<Command> {
        let retitled =
            (self.title.draft().is_some() || self.subtitle.draft().is_some()) && !self.title.text().trim().is_empty();
        let title = retitled.then(|| setup::Command::Retitle {
            title: self.title.text().into(),
            subtitle: self.subtitle.text().into(),
        });
        let names = self
            .players
            .iter()
            .filter_map(|seat| Some(setup::Command::RenamePlayer(seat.id, named_draft(&seat.name)?)));
        title.into_iter().chain(names).map(Command::from).collect()
    }

    fn survey(&mut self, survey: &mut Survey) {
        let fields = survey
            .fields("campaign", "The campaign")
            .saving_line("Title", &mut self.title)
            .saving_line("Subtitle", &mut self.subtitle)
            .line("A new player", &mut self.new_player);
        self.calendar.iter_mut().for_each(|(_, form)| form.survey(fields));
        for seat in &mut self.players {
            survey.fields(format!("player {}", seat.id), "A player").saving_line("Name", &mut seat.name);
        }
    }

    fn view(&self) -> Element<'_, Message> {
        let apply = primary("Change the calendar", Message::SetCalendar)
            .on_press_maybe(self.changed_calendar().map(|_| Message::SetCalendar));
        let calendar = self.calendar.as_ref().map(|(_, form)| form.view().map(Message::Calendar));
        let frame = column![
            labelled("Title", self.title.view("A campaign needs a title", Message::Title).serif()),
            labelled("Subtitle", self.subtitle.view("For the book’s title page", Message::Subtitle).serif()),
            rule(),
            section("Calendar", column![calendar, apply].spacing(12)),
            rule(),
            section("File", muted(&self.path)),
        ];
        let seats = self.players.iter().map(|seat| {
            let name = seat.name.view("A player needs a name", |text| Message::Rename(seat.id, text));
            column![spread(name, quiet("Remove", Message::Remove(seat.id))), small(&seat.plays)].spacing(2).into()
        });
        let new = input("A new player’s name", &self.new_player, Message::NewPlayer)
            .id(NEW_PLAYER)
            .on_submit(Message::AddPlayer);
        let players = column![
            muted("Each player can keep secrets from the others, and gets a copy of the book of their own."),
            column(seats).spacing(GAP),
            line(row![new, secondary("Add", Message::AddPlayer)]),
        ];
        let panels = row![panel(scroll(frame.spacing(GUTTER))), panel(scroll(section("Players", players.spacing(12))))];
        page(header(title("Campaign"), secondary("Open another campaign", Message::Close)), panels.spacing(GUTTER))
    }
}

impl CampaignScreen {
    fn changed_calendar(&self) -> Option<Calendar> {
        let ((stored, _), form) = self.calendar.as_ref()?;
        form.read().ok().filter(|typed| typed != stored)
    }
}
