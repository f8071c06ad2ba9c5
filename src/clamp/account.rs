//! A turn and its steps in the words of the game, for whoever sits at the table.

use super::{Draw, Game, Outcome, Purpose, Seat, Stage, Step, Tables, Turn, Verdict};

/// Where a turn stands, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    pub headline: String,
    pub detail: String,
}

impl Draw {
    /// Why a check or bounce-back went as it did: "6♣ is within 9".
    pub fn reason(&self) -> Option<String> {
        let test = self.test?;
        let card = self.cards.last()?;
        let limit = if self.purpose == Purpose::Bounce {
            format!("Luck ({})", test.reference)
        } else {
            test.reference.to_string()
        };
        Some(match test.verdict {
            _ if self.had_joker() => format!("A joker, then a {} card", if card.is_red() { "red" } else { "black" }),
            Verdict::Success => format!("{card} is within {limit}"),
            _ => format!("{card} is over {limit}"),
        })
    }
}

impl Turn {
    /// None before the Destiny draw. `name` gives the name of a seat.
    pub fn account(&self, name: impl Fn(Seat) -> String) -> Option<Account> {
        if self.stage() == Stage::Declaring {
            return None;
        }
        let reason = |purpose| self.drawn(purpose).and_then(Draw::reason);
        let victim = self.victim.map_or("a bystander".into(), &name);
        let mut headline = self.outcome.map_or("It needs a check".into(), |outcome| outcome.to_string());
        let detail = match (self.outcome, self.favoured_by) {
            (Some(Outcome::Misfortune), _) if self.overruled => format!("By the GM’s ruling. It falls on {victim}."),
            _ if self.overruled => "By the GM’s ruling.".into(),
            (Some(Outcome::Rewritten), Some(seat)) => format!("{} says what happens.", name(seat)),
            (Some(Outcome::Success), Some(seat)) => format!("{} spent a Fortune point.", name(seat)),
            (Some(Outcome::Misfortune), _) => match reason(Purpose::Bounce) {
                Some(reason) => {
                    headline += if self.bounced() { ", bounced" } else { ", not bounced" };
                    format!("{reason}. It falls on {victim}.")
                }
                None => format!("A spade: it changes for the worse, and falls on {victim}."),
            },
            (Some(Outcome::Change), _) => "A club: something else happens instead.".into(),
            (Some(Outcome::AsDeclared), _) => "A red card: it happens as declared.".into(),
            (None, _) => "A red card: it goes ahead, if the check is passed.".into(),
            _ => reason(Purpose::Check).map(|reason| reason + ".").unwrap_or_default(),
        };
        Some(Account { headline, detail })
    }
}

impl Game {
    fn name(&self, seat: Option<Seat>) -> &str {
        seat.and_then(|seat| self.cast.get(seat.0)).map_or("a bystander", |character| &character.name)
    }

    /// A step as something done, before it is played: "Nico bounces back".
    pub fn deed(&self, step: &Step) -> String {
        let (actor, defender) = (&self[self.turn.seat].name, &self[self.turn.defender()].name);
        match step {
            Step::Require(Some(_)) => format!("{actor} needs a check"),
            Step::Require(None) => format!("{actor} needs no check"),
            Step::Destiny => format!("{actor} draws Destiny"),
            Step::Check => format!("{actor} draws the check"),
            Step::Change => format!("{actor} draws three keywords"),
            Step::Redraw => format!("{defender} redraws"),
            Step::Bounce => format!("{defender} bounces back"),
            Step::Name(victim) => format!("Misfortune falls on {}", self.name(*victim)),
            Step::PassCheck => format!("{actor} passes by Fortune"),
            Step::Rewrite(seat) => format!("{} rewrites by Fortune", self.name(Some(*seat))),
            Step::Overrule(_) => format!("overrule {actor}’s turn"),
            Step::Next => format!("end {actor}’s turn"),
            Step::Wait => format!("{actor} waits"),
            Step::Convert(seat) => format!("{} gains Fortune", self.name(Some(*seat))),
            Step::Together(_) => "act together".into(),
            Step::Move(seat, _) => format!("{} moves", self.name(Some(*seat))),
            Step::Leave(seat) => format!("{} leaves the scene", self.name(Some(*seat))),
            Step::Shuffle => "shuffle the deck".into(),
        }
    }

    /// What to know before choosing a step: its price, its odds, whom it would hit.
    pub fn prospect(&self, step: &Step, tables: &Tables) -> Option<String> {
        let defender = &self[self.turn.defender()];
        Some(match step {
            Step::Destiny | Step::Check => {
                let check = self.turn.check?;
                let rank = self[self.turn.seat].sheet.rank(check.ability);
                let reference = self.reference(check, tables);
                let odds = self.deck.odds(reference);
                format!("{} {rank} against {}: {reference} or under, {odds}.", check.ability, check.difficulty)
            }
            Step::Redraw => format!("{} has {} left. The new card stands.", defender.name, defender.points.redraws),
            Step::Bounce => {
                let luck = defender.sheet.luck;
                let target = self.name(self.bounce_target());
                format!("Would hit {target}. Luck {luck}: {} or under, {}.", luck.value(), self.deck.odds(luck.value()))
            }
            Step::PassCheck => "One Fortune point passes the check.".into(),
            Step::Rewrite(seat) => format!("For one Fortune point, {} says what happens.", self.name(Some(*seat))),
            Step::Convert(_) => format!("{} Misfortune make one Fortune.", tables.fortune_price),
            _ => return None,
        })
    }
}
