//! Draws and odds outside any scene. They change no campaign.

use std::path::PathBuf;

use serde_json::json;

use super::{Report, Result, show};
use crate::campaign::Campaign;
use crate::chance::{Seeded, fresh_seed};
use crate::clamp::{Cards, Deck, Illegal, Purpose, Rank, Tables};
use crate::world::{Refusal, reading};

#[derive(Clone, clap::Args)]
pub struct Draw {
    /// Draw a check for this rank, from A, the best, to G, in place of keywords
    #[arg(long, requires = "difficulty", value_name = "RANK")]
    ability: Option<String>,
    /// From A, the hardest, to G
    #[arg(long, requires = "ability", value_name = "RANK")]
    difficulty: Option<String>,
    /// The cards from a real deck, such as "AH 9H KS"
    #[arg(long)]
    cards: Option<String>,
    /// Use this campaign's chart and reference table
    #[arg(long, value_name = "FILE")]
    campaign: Option<PathBuf>,
    /// The same seed gives the same cards
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Clone, clap::Args)]
pub struct Odds {
    /// From A, the best, to G
    #[arg(long, value_name = "RANK")]
    ability: String,
    /// From A, the hardest, to G
    #[arg(long, value_name = "RANK")]
    difficulty: String,
    /// Cards that are out of the deck, such as "KH 3S joker"
    #[arg(long, value_name = "CARDS")]
    without: Option<String>,
    /// Use this campaign's reference table
    #[arg(long, value_name = "FILE")]
    campaign: Option<PathBuf>,
}

impl Draw {
    pub fn run(self) -> Result<Report> {
        let tables = tables(self.campaign)?;
        let chance = &mut Seeded::new(self.seed.unwrap_or_else(fresh_seed));
        let check = self.ability.zip(self.difficulty);
        let reference = check.map(|(ability, difficulty)| reference(&tables, &ability, &difficulty)).transpose()?;
        let purpose = if reference.is_some() { Purpose::Check } else { Purpose::Change };
        let typed: Cards = self.cards.unwrap_or_default().parse()?;
        let draw = Deck::shuffled(chance).draw(purpose, reference, &typed, chance).map_err(Refusal::from)?;
        Ok(match draw.test.zip(draw.reason()) {
            Some((test, reason)) => Report::new(
                format!("{}: {}. {reason}.", show::faces(&draw.cards), test.verdict),
                json!({"cards": draw.cards.0, "reference": test.reference, "result": test.verdict}),
            ),
            None => {
                let keywords: Vec<_> = draw.standing().iter().map(|&card| tables.keywords.of(card)).collect();
                let lines =
                    draw.standing().iter().zip(&keywords).map(|(card, keyword)| format!("{card:>3}  {keyword}"));
                Report::new(lines.collect::<Vec<_>>().join("\n"), json!({"cards": draw.cards.0, "keywords": keywords}))
            }
        })
    }
}

impl Odds {
    pub fn run(self) -> Result<Report> {
        let reference = reference(&tables(self.campaign)?, &self.ability, &self.difficulty)?;
        let mut deck = Deck::default();
        for card in self.without.unwrap_or_default().parse::<Cards>()?.0 {
            let at = deck.pile.iter().position(|left| left.looks_like(card)).ok_or(Illegal::InPlay(card));
            deck.discards.0.push(deck.pile.0.remove(at.map_err(Refusal::from)?));
        }
        let odds = deck.odds(reference);
        let json = json!({"reference": reference, "success": odds.chance(), "ways": odds.ways, "of": odds.of});
        Ok(Report::new(format!("A card of {reference} or under succeeds: {odds}."), json))
    }
}

fn tables(campaign: Option<PathBuf>) -> Result<Tables> {
    campaign.map_or_else(|| Ok(Tables::default()), |file| Ok(Campaign::open(&file)?.world()?.rules.scenes.clone()))
}

fn reference(tables: &Tables, ability: &str, difficulty: &str) -> Result<u8> {
    Ok(tables.reference[reading::word::<Rank>("a rank", ability)?][reading::word::<Rank>("a rank", difficulty)?])
}
