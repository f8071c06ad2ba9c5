//! The table as the GM sees it: a card of dice for each seat, and under them the question that the chosen move asks.

use iced::widget::text_editor::{self, Motion};
use iced::widget::{column, container, responsive, row, space};
use iced::{Element, Fill, FillPortion};

use super::adviser::AppsMove;
use super::aim::Aim;
use super::play::{DICE, Message, Part, Play, WORDS};
use crate::campaign::{duel, telling};
use crate::clio::{Move, Odds, Seat};
use crate::edition::marks::{secret_words, with_words};
use crate::gui::theme::{GAP, GUTTER, PAD, Tone};
use crate::gui::view::{does, fact_secrecy_picker};
use crate::gui::widget::{
    Edit, caps, card, chip, die, header, heading, input, italic, line, muted, page, panel, pick, primary, scroll,
    secondary, spread, strong, title,
};
use crate::world::duel::Sitter;
use crate::world::{Status, World, text};

/// From the top, so that the hero sits nearest the question.
pub const SEATING: [Seat; 3] = [Seat::Antagonist, Seat::Nemesis, Seat::Protagonist];

/// What a seat needs for its name over large dice. With less, they stand side by side.
const SEAT_HEIGHT: f32 = 128.0;

pub fn tone(seat: Seat) -> Tone {
    [Tone::Accent, Tone::Plain, Tone::Secret][seat as usize]
}

/// The GM, the app, the campaign's players, and whichever guest has the seat now.
pub fn sitters(world: &World, now: &Sitter) -> Vec<(Sitter, String)> {
    let mut all = vec![Sitter::Gm, Sitter::App];
    all.extend(world.players.iter().map(|player| Sitter::Player(player.name.clone())));
    if !all.contains(now) {
        all.push(now.clone());
    }
    all.into_iter().map(|sitter| (sitter.clone(), sitter.to_string())).collect()
}

impl Play {
    pub fn view(&self, odds: Option<Odds>) -> Element<'_, Message> {
        let left = if self.is_over() {
            self.ending()
        } else {
            let seats = responsive(|room| {
                let seats: Vec<_> = SEATING.into_iter().filter(|&seat| self.sheet.duel.setup.of(seat) > 0).collect();
                let is_low = room.height < SEAT_HEIGHT * seats.len() as f32;
                let seats = column(seats.into_iter().map(|seat| self.seat(seat, is_low)));
                if is_low { scroll(seats.spacing(4)).into() } else { seats.spacing(12).height(Fill).into() }
            });
            column![seats, self.prompt()].spacing(12).into()
        };
        let story = panel(self.story(odds)).padding(8).width(FillPortion(4));
        page(self.header(), row![container(left).width(FillPortion(7)), story].spacing(GUTTER))
    }

    fn header(&self) -> Element<'_, Message> {
        let event = &self.sheet.event;
        let id = self.id();
        let mut kicker = format!("Duel · {}", self.world.calendar.years(event.round));
        if let Some(linked) = &self.sheet.linked {
            let part = if linked.check.is_some() { "decides ±2 on" } else { "part of" };
            kicker += &format!(" · {part} “{}”", self.world.headline(linked));
        }
        let verbs = self.verbs();
        let labels: Vec<_> = verbs.iter().map(|(label, _)| label.clone()).enumerate().collect();
        let more = pick(labels, None, move |index| verbs[index].1.clone()).placeholder("More");
        let secrecy = fact_secrecy_picker(event, &self.world, move |secrecy| {
            Message::Run(telling::Command::SetSecrecy(id, secrecy).into())
        });
        let voided = (event.status == Status::Void).then(|| chip("Voided", Tone::Bad));
        let leave = secondary(if self.is_over() { "Done" } else { "Pause" }, Message::Leave);
        let name = column![caps(kicker), title(self.world.headline(event))];
        header(container(name).max_height(50).clip(true), line(row![voided, secrecy, more, leave])).into()
    }

    fn seat(&self, seat: Seat, is_low: bool) -> Element<'_, Message> {
        let duel = &self.sheet.duel;
        let game = self.game();
        let id = self.id();
        let role = match seat {
            Seat::Protagonist if !duel.strengths.is_empty() => {
                let hero = self.sheet.event.person.and_then(|id| self.world.person(id));
                let used =
                    hero.into_iter().flat_map(|hero| &hero.traits).filter(|it| duel.strengths.contains(&it.name));
                let secret = used.filter_map(|it| secret_words(&it.secrecy, &self.world)).next();
                format!("protagonist · {} ·", with_words(&duel.strengths, secret))
            }
            Seat::Protagonist => "protagonist ·".into(),
            Seat::Antagonist => "antagonist ·".into(),
            Seat::Nemesis => "played by".into(),
        };
        let sitter = duel.sitter(seat);
        let choose = move |sitter| Message::Run(duel::Command::Seat(id, seat, sitter).into());
        let who = pick(sitters(&self.world, sitter), Some(sitter.clone()), choose).words(format!("{sitter} ▾"));
        let turn = (game.to_act() == seat).then(|| chip("To move", Tone::Accent));

        let power: Option<Element<'_, Message>> = match seat {
            _ if !game.stands(seat) => None,
            Seat::Antagonist if game.reroll => Some(secondary("Reroll one", Message::Aim(Aim::Reroll(None))).into()),
            Seat::Antagonist => Some(muted("Reroll spent").into()),
            Seat::Nemesis if game.may_offer() => Some(secondary("Offer a die", Message::Aim(Aim::Offer(None))).into()),
            _ => None,
        };
        let most = game.pools.iter().map(|pool| pool.len()).max().unwrap_or_default();
        let size = [(5, 56.0), (7, 44.0), (9, 34.0)].iter().find(|(dice, _)| most <= *dice).map_or(26.0, |it| it.1);
        let size = if is_low { 26.0 } else { size };
        let rings = self.aim().rings(&game, seat);
        let one = |(place, (face, ring))| die(u32::from(face), tone(seat), ring, size, Some(Message::Die(seat, place)));
        let dice: Element<'_, Message> = if game.stands(seat) {
            row(game.pool(seat).faces().zip(rings).enumerate().map(one)).spacing(2).wrap().into()
        } else {
            container(italic("Out of the duel.")).padding([0, 6]).into()
        };
        if is_low {
            let name = container(strong(self.sheet.title(seat))).max_height(20).clip(true);
            let seat = line(row![column![name, who].width(120), container(dice).width(Fill), power]);
            return card(seat, turn.is_some()).padding([3, 8]).into();
        }
        let name = container(heading(text::shortened(&self.sheet.title(seat), 24))).max_height(26).clip(true);
        let name = row![name, muted(role), who].spacing(6).align_y(iced::Center).wrap();
        let top = container(spread(name, row![turn])).padding(iced::padding::left(6));
        let content = column![top, container(spread(dice, row![power])).center_y(Fill)];
        panel(content).padding(iced::Padding::new(10.0).right(PAD).bottom(4)).into()
    }

    /// The question, the name of the button that answers it, and whether it can be pressed.
    fn question(&self) -> (String, &'static str, bool) {
        let sheet = &self.sheet;
        let game = self.game();
        let aim = self.aim();
        let Some(play) = aim.play(&game) else {
            let words = match aim {
                Aim::Reroll(_) => format!("{} a die. Which?", does(sheet.name(Seat::Antagonist), "rerolls", "reroll")),
                Aim::Offer(_) => "Which die does Nemesis offer?".into(),
                _ if self.app == AppsMove::Thinking => "The app is thinking…".into(),
                _ => format!("{} to move: click a lit die, or press ↓.", sheet.title(game.to_act())),
            };
            return (words, "Take it ↵", false);
        };
        if let Err(illegal) = game.check(play) {
            return (illegal.to_string(), "Take it ↵", false);
        }
        let by = if self.app == AppsMove::Ready(play) { " (the app)" } else { "" };
        let deed = format!("{}{by} {}.", sheet.title(game.mover(play)), sheet.deed(play));
        let (words, button) = match play {
            Move::Take { .. } => (format!("{deed} What happened?"), "Take it ↵"),
            Move::Accept(face) if by.is_empty() => (
                format!("Nemesis holds out her {face}. What did it cost {}?", sheet.name(Seat::Protagonist)),
                "Accept ↵",
            ),
            Move::Accept(_) => (format!("{deed} What did it cost?"), "Accept ↵"),
            Move::Concede(_) => (format!("{deed} How did it end?"), "Concede ↵"),
            Move::Pass => (format!("{}{by} cannot capture, and passes.", sheet.title(game.turn)), "Pass ↵"),
            Move::Reroll(_) => (deed, "Reroll ↵"),
            Move::Offer(_) => (deed, "Offer it ↵"),
            Move::Decline(_) => (deed, "Decline ↵"),
        };
        (words, button, true)
    }

    /// The editor's card, for the move to come or for words that are stored already.
    pub fn prompt(&self) -> Element<'_, Message> {
        let game = self.game();
        let play = self.aim().play(&game).filter(|_| self.editing.is_none());
        let (question, button, ready) = self.editing.map_or_else(|| self.question(), |part| self.asking(part));
        let rolls = play.map_or(0, Move::rolls);
        let dice = (rolls > 0).then(|| {
            let hint = if rolls == 1 { "real die".into() } else { format!("{rolls} real dice") };
            input(&hint, &self.dice, Message::Dice).id(DICE).on_submit(Message::Enter).width(104)
        });
        let stepping = self.editing.is_none();
        let on_edit = move |edit| match edit {
            Edit::Act(text_editor::Action::Edit(text_editor::Edit::Enter)) => Message::Enter,
            Edit::Act(text_editor::Action::Move(Motion::Down)) if stepping => Message::Step(1),
            Edit::Act(text_editor::Action::Move(Motion::Up)) if stepping => Message::Step(-1),
            edit => Message::Words(edit),
        };
        let prose = if stepping { &self.detail } else { &self.words };
        let wordless = play.is_some_and(|play| !play.earns_detail());
        let invitation =
            if wordless { "This move needs no words" } else { "One detail of the story, in the past tense" };
        let editor = prose.view(invitation, on_edit).id(WORDS).height(62);
        let hint = match play {
            _ if !stepping => "Saved as you type.".into(),
            _ if wordless && prose.text().is_empty() => "Enter makes the move.".into(),
            _ if wordless => "Your words wait for the next move that adds a detail.".into(),
            Some(_) => "Words can wait: Enter alone makes the move.".into(),
            None if game.moves().len() == 1 => "↓ chooses the only legal move.".into(),
            None => format!("↑ ↓ step through {}.", text::count(game.moves().len(), "legal move")),
        };
        let decline = matches!(play, Some(Move::Accept(_))).then(|| secondary("Decline", Message::Decline));
        let go = primary(button, Message::Enter).on_press_maybe(ready.then_some(Message::Enter));
        let top = row![space().height(36), spread(strong(question), row![dice])].align_y(iced::Center);
        let content = column![top, editor, spread(muted(hint), line(row![decline, go]))].spacing(GAP);
        card(content, false).padding([12.0, PAD]).into()
    }

    fn asking(&self, part: Part) -> (String, &'static str, bool) {
        let question = match part {
            Part::Title => "What is this duel called?".into(),
            Part::Stakes => "What is at stake?".into(),
            Part::Opening => "How does the legend open?".into(),
            Part::Detail(number) => match self.sheet.moves.iter().find(|played| played.number == number) {
                Some(played) if played.play.is_some() => format!("{}. What happened?", self.sheet.line(played)),
                Some(played) => {
                    let closing = self.sheet.moves.iter().filter(|other| other.play.is_none());
                    let nth = closing.clone().filter(|other| other.number <= number).count();
                    let of = closing.count();
                    format!("Closing detail {nth} of {of}. What does {} add?", self.sheet.name(played.seat))
                }
                None => String::new(),
            },
        };
        (question, "Keep it ↵", true)
    }
}
