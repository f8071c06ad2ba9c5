//! The middle panel of a scene: the turn in play, and the steps that are open.

use iced::widget::{column, responsive, row};
use iced::{Element, Fill};

use super::cards::{self, FULL};
use super::play::{CARDS, INTENT, Message, Play, TELLING};
use crate::campaign::scene::Sitting;
use crate::clamp::{Ability, Check, Game, Offer, Outcome, Purpose, Rank, Stage, Step};
use crate::gui::theme::GAP;
use crate::gui::view::does;
use crate::gui::widget::{
    body, flow, heading, input, key_name, keys_first, line, muted, pick, primary, scroll, secondary, section, small,
    spread, strong, tabs, tip,
};
use crate::words::Words;
use crate::world::text;

pub(super) fn label(step: &Step, game: &Game) -> String {
    let name = |seat| text::shortened(&game[seat].name, 16);
    match step {
        Step::Destiny => "Draw Destiny".into(),
        Step::Check => "Draw the check".into(),
        Step::Change => "Draw three keywords".into(),
        Step::Next => format!("Next: {}", name(game.next_seat())),
        Step::Redraw => "Redraw".into(),
        Step::Bounce => "Bounce back".into(),
        Step::PassCheck => "Pass by Fortune".into(),
        Step::Rewrite(seat) => format!("{}: rewrite", name(*seat)),
        Step::Convert(seat) => format!("{}: convert", name(*seat)),
        Step::Wait => "Let the turn go by".into(),
        Step::Together(_) => "Act together".into(),
        other => game.deed(other),
    }
}

pub(super) fn key(step: &Step, game: &Game) -> Option<&'static str> {
    Some(match step {
        Step::Destiny | Step::Check | Step::Change | Step::Next => "Enter",
        Step::Redraw => "Alt+R",
        Step::Bounce => "Alt+B",
        Step::PassCheck => "Alt+P",
        Step::Wait => "Alt+W",
        Step::Together(_) => "Alt+T",
        Step::Rewrite(seat) if *seat == game.turn.seat => "Alt+F",
        Step::Convert(seat) if *seat == game.turn.seat => "Alt+V",
        _ => return None,
    })
}

impl Play {
    pub(super) fn turn_panel(&self) -> Element<'_, Message> {
        // Cards give way in a small window, so that the telling stays in view.
        let turn = responsive(|room| {
            let width = FULL.min(room.width / 4.0).min((room.height - 270.0) / 2.7).max(84.0).round();
            scroll(self.turn(width)).into()
        });
        column![turn, self.footer()].spacing(10).into()
    }

    fn turn(&self, width: f32) -> Element<'_, Message> {
        let Sitting { game, tables, .. } = &self.sitting;
        let (turn, stage) = (&game.turn, game.turn.stage());
        let intent = self.words.intent.view("slip out to the river", Message::Intent).serif().id(INTENT);
        let who = format!(
            "{} to{}",
            does(&game[turn.seat].name, "means", "mean"),
            if turn.together { " · acting together" } else { "" }
        );
        let keywords = turn.drawn(Purpose::Change).filter(|_| !turn.keywords.is_empty());
        let keywords =
            keywords.map(|draw| section("What happens instead", cards::keywords(draw, &turn.keywords, width)));
        let telling = (stage == Stage::Telling || !turn.telling.is_empty()).then(|| {
            let editor = self
                .words
                .telling
                .view("What happened? The words can wait. Ctrl+Enter ends the turn.", Message::Telling)
                .id(TELLING);
            let next = (stage == Stage::Telling && self.words.telling.text().is_empty()).then_some(Step::Next);
            keys_first(editor, move |key| next.clone().filter(|_| key == "Enter").map(Message::Step))
        });
        let mut offers = game.offers(tables).split_off(1);
        offers.retain(|offer| !matches!(offer.step, Step::Together(_)));
        // Steps that are barred for one reason share a line.
        let offers = offers.chunk_by(|one, next| one.barred.is_some() && one.barred == next.barred);
        column![
            section(who, intent.on_submit(Message::Declared)),
            self.check(),
            self.draws(width),
            keywords,
            telling,
            column(offers.map(|offers| self.offer(offers))).spacing(6),
        ]
        .spacing(10)
        .into()
    }

    fn check(&self) -> Option<Element<'_, Message>> {
        let Sitting { game, tables, .. } = &self.sitting;
        game.allows(&Step::Require(None), tables).ok()?;
        let now = game.turn.check;
        let require = |check| Message::Step(Step::Require(check));
        let difficulty = now.map_or(Rank::D, |check| check.difficulty);
        let abilities = Ability::ALL.iter().map(|&ability| (Some(ability), ability.label()));
        let abilities =
            tabs([(None, "No check")].into_iter().chain(abilities), now.map(|check| check.ability), |ability| {
                require(ability.map(|ability| Check { ability, difficulty }))
            });
        let ranks = now.map(|check| {
            let ranks = Rank::ALL.iter().map(|&rank| (rank, rank.label()));
            let ranks = tabs(ranks, difficulty, |difficulty| require(Some(Check { difficulty, ..check })));
            line(row![small("Hardest"), ranks, small("easiest")])
        });
        Some(column![abilities, ranks, game.prospect(&Step::Check, tables).map(strong)].spacing(GAP).into())
    }

    fn draws(&self, width: f32) -> Element<'_, Message> {
        let Sitting { scene, game, .. } = &self.sitting;
        let turn = &game.turn;
        let Some(account) = scene.account() else {
            let legend =
                ["♥ ♦  It happens as declared.", "♣  Something else happens.", "♠  Something worse: a Misfortune."];
            let legend = column![heading("Destiny"), column(legend.map(|words| muted(words).into()))].width(Fill);
            return cards::spread_of([cards::back(width), legend.into()]).into();
        };
        let victim = (turn.outcome == Some(Outcome::Misfortune)).then(|| {
            let others =
                game.present().map(|seat| (Some(seat), game[seat].name.as_str())).chain([(None, "A bystander")]);
            pick(others, Some(turn.victim), |seat| Message::Step(Step::Name(seat))).face(small("choose who suffers ▾"))
        });
        let account = cards::account(turn, account).push(victim);
        cards::spread_of(cards::deciding(&turn.draws, width)).push(account).into()
    }

    fn offer(&self, offers: &[Offer]) -> Element<'_, Message> {
        let Sitting { game, tables, .. } = &self.sitting;
        let buttons = offers.iter().map(|Offer { step, barred }| {
            let button = secondary(label(step, game), Message::Step(step.clone()));
            match key(step, game) {
                _ if barred.is_some() => button.on_press_maybe(None).into(),
                Some(key) => tip(button, key_name(key)),
                None => button.into(),
            }
        });
        let words = offers.first().map(|offer| match &offer.barred {
            Some(why) => muted(why.to_string()),
            None => body(game.prospect(&offer.step, tables).unwrap_or_default()),
        });
        line(row(buttons).push(words.map(|words| words.size(13).width(Fill)))).into()
    }

    fn footer(&self) -> Element<'_, Message> {
        let game = &self.sitting.game;
        let step = self.usual_step();
        let typed = input("real cards", &self.cards, Message::Cards).id(CARDS).width(110);
        // With the turn told, cards can only be meant for a redraw or a bounce-back, which Enter must not skip.
        let typed = typed.on_submit(if step.draws_cards() {
            Message::Step(step.clone())
        } else {
            Message::Cards(self.cards.clone())
        });
        let outcomes = Outcome::ALL.iter().filter(|&&outcome| outcome != Outcome::Waited);
        let overrule = pick(outcomes.map(|&outcome| (outcome, outcome.label())), None, |outcome| {
            Message::Step(Step::Overrule(outcome))
        });
        let sign = if step == Step::Next && !self.words.telling.text().is_empty() { "" } else { " ↵" };
        let typed = tip(typed, "From the deck on the table: 10S, Q♥, joker. Leave it empty for the app to draw.");
        let next = tip(primary(label(&step, game) + sign, Message::Step(step)), key_name("Ctrl+Enter"));
        spread(flow([typed, overrule.words("overrule").into()]), next).into()
    }
}
