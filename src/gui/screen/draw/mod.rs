//! The Quick draw screen: three keywords or a check outside any scene, and the tables that scenes are played by.

mod chart;

use iced::widget::{column, row, space};
use iced::{Element, Fill};

use super::scene::{cards, rank_picker};
use super::{Action, Origin, Place, Screen, Shortcut, Survey};
use crate::campaign::{Campaign, Command, Result};
use crate::chance::{Seeded, fresh_seed};
use crate::clamp::{Cards, Deck, Draw, Purpose, Rank, Verdict};
use crate::gui::theme::{GAP, GUTTER, PAD, Tone};
use crate::gui::widget::{
    body, card, header, heading, input, labelled, line, muted, page, primary, secondary, spread, strong, tabs, title,
    toned,
};
use crate::world::{Refusal, text};

/// Nothing that is drawn here is saved, or touches the campaign's dice.
pub struct QuickDraw {
    page: Page,
    chance: Seeded,
    deck: Deck,
    ability: Rank,
    difficulty: Rank,
    /// For the keywords, and for the check.
    typed: [String; 2],
    drawn: [Option<Draw>; 2],
    editor: chart::Editor,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Page {
    Draw,
    Chart,
    Numbers,
}

#[derive(Clone, Debug)]
pub enum Message {
    Page(Page),
    Ability(Rank),
    Difficulty(Rank),
    Typed(Purpose, String),
    Draw(Purpose),
    Shuffle,
    Edit(chart::Message),
    NewScene,
    Back,
}

impl Default for QuickDraw {
    fn default() -> Self {
        let mut chance = Seeded::new(fresh_seed());
        Self {
            page: Page::Draw,
            deck: Deck::shuffled(&mut chance),
            chance,
            ability: Rank::D,
            difficulty: Rank::D,
            typed: Default::default(),
            drawn: Default::default(),
            editor: chart::Editor::default(),
        }
    }
}

fn side(purpose: Purpose) -> usize {
    usize::from(purpose == Purpose::Check)
}

impl Screen for QuickDraw {
    type Message = Message;

    fn go(&mut self, place: &Place, _campaign: &Campaign) -> Action<Message> {
        self.page = if *place == Place::SceneTables { Page::Chart } else { Page::Draw };
        Action::none()
    }

    fn load(&mut self, campaign: &Campaign) -> Result<()> {
        self.editor.load(campaign)
    }

    fn update(&mut self, message: Message, _campaign: &Campaign) -> Action<Message> {
        match message {
            Message::Page(page) => self.page = page,
            Message::Ability(rank) => (self.ability, self.drawn[1]) = (rank, None),
            Message::Difficulty(rank) => (self.difficulty, self.drawn[1]) = (rank, None),
            Message::Typed(purpose, typed) => self.typed[side(purpose)] = typed,
            Message::Draw(purpose) => return self.draw(purpose).map_or_else(Action::refuse, |()| Action::none()),
            Message::Shuffle => {
                self.deck = Deck::shuffled(&mut self.chance);
                self.drawn = Default::default();
            }
            Message::Edit(message) => return self.editor.update(message).map(Message::Edit),
            Message::NewScene => return Action::go(Place::NewScene(Origin::default())),
            Message::Back => return Action::back(),
        }
        Action::none()
    }

    fn drafts(&self) -> Vec<Command> {
        self.editor.drafts()
    }

    fn survey(&mut self, survey: &mut Survey) {
        let [keywords, check] = &mut self.typed;
        survey.fields("draw", "A quick draw").line("Cards for keywords", keywords).line("Cards for a check", check);
        self.editor.survey(survey);
    }

    fn shortcuts(&self) -> Vec<Shortcut<Message>> {
        if self.page != Page::Draw {
            return Vec::new();
        }
        vec![
            Shortcut::new("k", "Draw three keywords", Message::Draw(Purpose::Change)),
            Shortcut::new("c", "Draw a check", Message::Draw(Purpose::Check)),
            Shortcut::new("s", "Shuffle", Message::Shuffle),
        ]
    }

    fn view(&self) -> Element<'_, Message> {
        let pages = [(Page::Draw, "Draw"), (Page::Chart, "Keyword chart"), (Page::Numbers, "Checks and points")];
        let buttons = line(row![
            tabs(pages, self.page, Message::Page),
            space().width(GAP),
            secondary("Start a scene", Message::NewScene),
            secondary("Back", Message::Back),
        ]);
        let content: Element<'_, Message> = match self.page {
            Page::Draw => {
                let left =
                    muted(format!("{} left. Nothing drawn here is saved.", text::count(self.deck.pile.len(), "card")));
                let panels = row![self.keywords(), self.check()].spacing(GUTTER);
                column![panels, line(row![secondary("Shuffle", Message::Shuffle), left])].spacing(GUTTER).into()
            }
            Page::Chart => self.editor.chart().map(Message::Edit),
            Page::Numbers => self.editor.numbers().map(Message::Edit),
        };
        page(header(title("Quick draw"), buttons), content)
    }
}

/// Three fit beside each other on the narrowest screen.
const CARD: f32 = 100.0;

impl QuickDraw {
    fn reference(&self) -> u8 {
        self.editor.tables().reference[self.ability][self.difficulty]
    }

    fn draw(&mut self, purpose: Purpose) -> std::result::Result<(), Refusal> {
        let typed: Cards = self.typed[side(purpose)].parse().map_err(Refusal::because)?;
        let reference = (purpose == Purpose::Check).then(|| self.reference());
        self.drawn[side(purpose)] = Some(self.deck.draw(purpose, reference, &typed, &mut self.chance)?);
        self.deck.discard();
        self.typed[side(purpose)].clear();
        Ok(())
    }

    fn side<'a>(
        &'a self,
        purpose: Purpose,
        name: &'a str,
        cards: Element<'a, Message>,
        under: Element<'a, Message>,
    ) -> Element<'a, Message> {
        let hint = if purpose == Purpose::Check { "real card" } else { "real cards" };
        let typed = input(hint, &self.typed[side(purpose)], move |typed| Message::Typed(purpose, typed));
        let draw = primary(format!("Draw {}", name.to_lowercase()), Message::Draw(purpose));
        let buttons = spread(typed.on_submit(Message::Draw(purpose)).width(130), draw);
        card(column![heading(name), cards, iced::widget::container(under).height(120), buttons].spacing(PAD), false)
            .width(Fill)
            .into()
    }

    fn keywords(&self) -> Element<'_, Message> {
        let cards = match &self.drawn[0] {
            Some(draw) => {
                let words =
                    draw.standing().iter().map(|&card| cards::face(card, self.editor.tables().keywords.of(card), CARD));
                cards::spread_of(words)
            }
            None => cards::spread_of([(); 3].map(|()| cards::back(CARD))),
        };
        let advice = muted(
            "Improvise a turn of events from all three. Hearts are the household, diamonds the market and the court, clubs the camp and the road, and spades the temple and the grave.",
        );
        let under = column![self.drawn[0].as_ref().and_then(cards::jokers).map(body), advice].spacing(GAP);
        self.side(Purpose::Change, "Three keywords", cards.into(), under.into())
    }

    fn check(&self) -> Element<'_, Message> {
        let verdict = self.drawn[1].as_ref().and_then(|draw| Some((draw, draw.test?.verdict, draw.reason()?)));
        let cards = match verdict {
            Some((draw, verdict, reason)) => {
                let tone = if verdict == Verdict::Success { Tone::Good } else { Tone::Bad };
                let account = column![toned(heading(verdict.to_string()), tone), muted(reason + ".")].width(Fill);
                cards::spread_of(cards::deciding(std::slice::from_ref(draw), CARD)).push(account)
            }
            None => cards::spread_of([cards::back(CARD)]),
        };
        let ranks = row![
            labelled("Ability", rank_picker(self.ability, Message::Ability).width(110)),
            labelled("Difficulty (A is hardest)", rank_picker(self.difficulty, Message::Difficulty).width(110)),
        ];
        let odds =
            format!("The next card passes at {} or under: {}.", self.reference(), self.deck.odds(self.reference()));
        self.side(Purpose::Check, "A check", cards.into(), column![ranks.spacing(PAD), strong(odds)].spacing(12).into())
    }
}

#[cfg(test)]
mod tests {
    use crate::gui::driver::Driver;
    use crate::gui::screen::{Place, Tab};

    #[test]
    fn an_edited_chart_and_table_serve_the_next_draw_and_outlast_a_restart() {
        let mut app = Driver::new();
        app.go(Place::SceneTables).fill("Emotions", "Tears").fill("A tryst", "").shot("draw-chart").pause();
        // The last 7 of the table is G against G.
        app.click("Checks and points").pick("7", "12").shot("draw-numbers").restart().go(Tab::Draw);
        app.fill("real cards", "2H 9H KS").press("Enter").sees("Tears").sees("A tryst").sees("51 cards left");
        app.click("Shuffle").pick("Ability", "G").pick("Difficulty (A is hardest)", "G");
        // 48 cards pass, and half of the two jokers.
        app.sees("12 or under: 91% (49 in 54)").fill("real card", "KH").press("Enter").sees("K♥ is over 12.");
        app.press("Escape").press("k").shot("draw");
    }
}
