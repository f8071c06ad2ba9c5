//! The editor of a campaign's keyword chart, reference table and limits on points. Changes apply from now on.

use std::collections::BTreeMap;
use std::num::NonZeroU8;
use std::sync::Arc;

use iced::widget::{column, container, row};
use iced::{Element, Fill};

use crate::campaign::{Campaign, Command, Result, house};
use crate::clamp::{Card, Rank, Suit, Tables};
use crate::gui::screen::{Action, Place, Survey};
use crate::gui::theme::{GAP, GUTTER, PAD, Tone};
use crate::gui::widget::{
    Field, body, heading, line, muted, panel, pick, scroll, secondary, serif, spread, stepper, strong, toned,
};
use crate::words::Words;
use crate::world::Ruleset;

#[derive(Default)]
pub struct Editor {
    rules: Arc<Ruleset>,
    keywords: BTreeMap<Card, Field>,
}

#[derive(Clone, Debug)]
pub enum Message {
    Keyword(Card, String),
    Set(Number, u8),
    RestoreChart,
    RestoreNumbers,
}

#[derive(Clone, Copy, Debug)]
pub enum Number {
    Reference(Rank, Rank),
    Redraws(Rank),
    BounceLimit,
    MisfortuneLimit,
    FortunePrice,
}

impl Editor {
    pub fn tables(&self) -> &Tables {
        &self.rules.scenes
    }

    pub fn load(&mut self, campaign: &Campaign) -> Result<()> {
        self.rules = campaign.world()?.rules.clone();
        for card in Card::all().filter(|card| !card.is_joker()) {
            self.keywords.entry(card).or_default().load(card, self.rules.scenes.keywords.of(card));
        }
        Ok(())
    }

    pub fn update(&mut self, message: Message) -> Action<Message> {
        let mut tables = self.tables().clone();
        match message {
            Message::Keyword(card, typed) => {
                self.keywords.entry(card).or_default().update(typed);
                return Action::none();
            }
            Message::Set(Number::Reference(ability, difficulty), to) => tables.reference[ability][difficulty] = to,
            Message::Set(Number::Redraws(luck), to) => tables.redraws[luck] = to,
            Message::Set(Number::BounceLimit, to) => tables.bounce_limit = to,
            Message::Set(Number::MisfortuneLimit, to) => tables.misfortune_limit = to,
            Message::Set(Number::FortunePrice, to) => {
                tables.fortune_price = NonZeroU8::new(to).unwrap_or(NonZeroU8::MIN)
            }
            Message::RestoreChart => {
                tables.keywords = Tables::default().keywords;
                self.keywords.clear();
            }
            Message::RestoreNumbers => tables = Tables { keywords: tables.keywords, ..Tables::default() },
        }
        Action::run(self.save(tables))
    }

    /// A card whose field is empty keeps its keyword until another is typed.
    pub fn drafts(&self) -> Vec<Command> {
        let mut tables = self.tables().clone();
        for (&card, field) in &self.keywords {
            field.draft().into_iter().for_each(|typed| tables.keywords.set(card, &typed));
        }
        (tables != *self.tables()).then(|| self.save(tables)).into_iter().collect()
    }

    pub fn survey(&mut self, survey: &mut Survey) {
        let fields = survey.fields("keywords", "The keyword chart").at(Place::SceneTables);
        for (card, field) in &mut self.keywords {
            fields.saving_line(&card.to_string(), field);
        }
    }

    fn save(&self, scenes: Tables) -> Command {
        let rules = Box::new(Ruleset { scenes, ..Ruleset::clone(&self.rules) });
        house::Command::Replace { rules, name: "change the tables of scenes".into() }.into()
    }

    pub fn chart(&self) -> Element<'_, Message> {
        let suit = |suit: Suit| {
            let tone = if suit.is_red() { Tone::Accent } else { Tone::Plain };
            let entry = |card: Card| {
                let field = self
                    .keywords
                    .get(&card)?
                    .view(self.tables().keywords.of(card), move |typed| Message::Keyword(card, typed));
                Some(line(row![toned(serif(card.to_string()), tone).width(34), field]).into())
            };
            column(suit.cards().filter_map(entry)).spacing(6).width(Fill).into()
        };
        let advice = "A♥, 9♥ and K♠ are the game’s own, and the rest are ours. Earlier scenes keep their keywords.";
        let chart = scroll(row(Suit::ALL.map(suit)).spacing(PAD));
        panel(column![chart, spread(muted(advice), secondary("Restore the chart", Message::RestoreChart))].spacing(GAP))
            .into()
    }

    pub fn numbers(&self) -> Element<'_, Message> {
        let tables = self.tables();
        let across = |name: &'static str, cell: &dyn Fn(Rank) -> Element<'static, Message>| {
            let cells = Rank::ALL.iter().map(|&rank| container(cell(rank)).center_x(Fill).into());
            Element::from(line(row![strong(name).width(20)]).extend(cells))
        };
        let ranks = || across("", &|rank| strong(rank.label()).into());
        let number = |which, now: u8, most: u8| -> Element<'static, Message> {
            let options = (0..=most.max(now)).map(|number| (number, number.to_string()));
            pick(options, Some(now), move |to| Message::Set(which, to)).chip(Tone::Plain).into()
        };
        let rows = Rank::ALL.iter().map(|&ability| {
            across(ability.label(), &|difficulty| {
                number(Number::Reference(ability, difficulty), tables.reference[ability][difficulty], 13)
            })
        });
        let limit = |words, which, now: u8, least| {
            spread(body(words), stepper(now.to_string(), now.into(), least..=99, |to| Message::Set(which, to as u8)))
        };
        let checks = column![
            heading("Checks"),
            muted(
                "The highest card that passes: a row for each ability, and a column for each difficulty. The table is our ruling."
            ),
            ranks(),
            column(rows).spacing(GAP),
        ];
        let points = column![
            heading("Points"),
            limit(
                "Most Misfortune with which to bounce back (the game’s rule)",
                Number::BounceLimit,
                tables.bounce_limit,
                0
            ),
            limit(
                "Most Misfortune before it turns to Fortune (the game’s rule)",
                Number::MisfortuneLimit,
                tables.misfortune_limit,
                0
            ),
            limit("Misfortune for one Fortune (our ruling)", Number::FortunePrice, tables.fortune_price.get(), 1),
            body("Redraw points for each game session, by Luck (our ruling)"),
            ranks(),
            across("", &|luck| number(Number::Redraws(luck), tables.redraws[luck], 9)),
            secondary("Restore checks and points", Message::RestoreNumbers),
        ];
        row![panel(scroll(checks.spacing(12))), panel(scroll(points.spacing(12)))].spacing(GUTTER).into()
    }
}
