//! `annals scene sheet`: a person's ranks and points.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::{Report, Result};
use crate::campaign::scene::Command as Do;
use crate::campaign::{Campaign, Command};
use crate::clamp::{Ability, Character, Points};
use crate::world::{Audience, reading};

#[derive(Clone, clap::Args)]
pub struct Sheet {
    file: PathBuf,
    person: String,
    /// From A, the best, to G
    #[arg(long, value_name = "RANK")]
    intelligence: Option<String>,
    #[arg(long, value_name = "RANK")]
    strength: Option<String>,
    #[arg(long, value_name = "RANK")]
    luck: Option<String>,
    /// The character rank, such as Professional
    #[arg(long, value_name = "TEXT")]
    rank: Option<String>,
    /// A special ability. Those given replace the earlier ones
    #[arg(long, value_name = "TEXT")]
    special: Vec<String>,
    #[arg(long, value_name = "N")]
    redraws: Option<u8>,
    #[arg(long, value_name = "N")]
    misfortune: Option<u8>,
    #[arg(long, value_name = "N")]
    fortune: Option<u8>,
    /// Show it as gm, players or a player knows it
    #[arg(long = "for", default_value = "gm", value_name = "AUDIENCE")]
    audience: String,
}

impl Sheet {
    pub fn run(self) -> Result<Report> {
        let mut campaign = Campaign::open(&self.file)?;
        let audience = campaign.find_audience(&self.audience)?;
        let named = campaign.edition(audience)?.named(&self.person, |subject| subject.person().is_some())??;
        let person = named.person().unwrap_or_default();
        let read = |campaign: &Campaign, audience| -> Result<Character> {
            let edition = campaign.edition(audience)?;
            Ok(edition.character(person, edition.today())?.ok_or("That person is not in the campaign.")?)
        };
        let was = read(&campaign, Audience::Gm)?;
        let mut sheet = was.sheet.clone();
        let ranks = [
            (Ability::Intelligence, self.intelligence),
            (Ability::Strength, self.strength),
            (Ability::Luck, self.luck),
        ];
        for (ability, typed) in ranks {
            if let Some(typed) = typed {
                sheet.set_rank(ability, reading::word("a rank", &typed)?);
            }
        }
        sheet.standing = self.rank.unwrap_or(sheet.standing);
        if !self.special.is_empty() {
            sheet.specials = self.special;
        }
        let mut commands: Vec<Command> = Vec::new();
        // A change of Luck changes the Redraw points that were not asked about.
        let allowance = campaign.world()?.rules.scenes.redraws.clone();
        let redraws =
            was.points.redraws.saturating_add(allowance[sheet.luck]).saturating_sub(allowance[was.sheet.luck]);
        commands.extend((sheet != was.sheet).then(|| Do::SetSheet(person, sheet).into()));
        if self.redraws.or(self.misfortune).or(self.fortune).is_some() {
            let points = Points {
                redraws: self.redraws.unwrap_or(redraws),
                misfortune: self.misfortune.unwrap_or(was.points.misfortune),
                fortune: self.fortune.unwrap_or(was.points.fortune),
            };
            commands.push(Do::SetPoints(person, points).into());
        }
        let mut warnings = Vec::new();
        if !commands.is_empty() {
            warnings =
                campaign.execute(Command::Batch(format!("change {}’s sheet for scenes", was.name), commands))?.warnings;
        }
        let now = read(&campaign, audience)?;
        let about = [&now.sheet.standing].into_iter().chain(&now.sheet.specials).filter(|words| !words.is_empty());
        let text = about.fold(line(&now), |text, words| format!("{text}\n  {words}"));
        Ok(Report::new(text, json(&now)).warn(&warnings))
    }
}

pub fn line(character: &Character) -> String {
    let Points { redraws, misfortune, fortune } = character.points;
    let name = &character.name;
    let ranks = character.sheet.ranks();
    format!("{name}: {ranks}; Redraws {redraws}, Misfortune {misfortune}, Fortune {fortune}")
}

pub fn json(Character { name, sheet, points, .. }: &Character) -> Value {
    json!({
        "name": name,
        "intelligence": sheet.intelligence,
        "strength": sheet.strength,
        "luck": sheet.luck,
        "rank": sheet.standing,
        "specials": sheet.specials,
        "redraws": points.redraws,
        "misfortune": points.misfortune,
        "fortune": points.fortune,
    })
}
