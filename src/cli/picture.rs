//! `annals picture …`.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use serde_json::{Value, json};

use super::report::read;
use super::{Hidden, Report, Result, execute};
use crate::campaign::picture::{Command as Pictures, NewPicture};
use crate::campaign::society::Command as Facts;
use crate::campaign::{self, Campaign};
use crate::edition::{Edition, marks};
use crate::picture::{Rendition, Renditions};
use crate::world::{Audience, FactId, Id, Illustration, KnownTo, Pictured, Round, Secrecy, World, text};

#[derive(Clone, Subcommand)]
pub enum Command {
    /// Give something a picture, from this round on. A society's takes the place of its arms
    Set {
        #[command(flatten)]
        of: Owner,
        /// A PNG, JPEG or WebP file
        image: PathBuf,
        #[command(flatten)]
        words: Words,
        #[command(flatten)]
        hidden: Hidden,
    },
    /// Change a picture's caption or credit, or who knows it
    Describe {
        #[command(flatten)]
        of: Owner,
        #[command(flatten)]
        words: Words,
        /// Known to all
        #[arg(long, conflicts_with_all = ["Hidden", "comes_out"])]
        public: bool,
        #[command(flatten)]
        hidden: Hidden,
        /// The round in which a secret picture comes out
        #[arg(long, value_name = "N")]
        comes_out: Option<i32>,
    },
    /// Take a picture out of the campaign. The one before it shows again, if there is one
    Remove(Owner),
    /// Write a picture to a file, as the campaign keeps it
    Save {
        #[command(flatten)]
        of: Owner,
        /// With no ending, it is given the picture's own: .png or .jpg
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
        /// gm, players or a player's name
        #[arg(long = "for", value_name = "AUDIENCE", default_value = "gm")]
        audience: String,
    },
    /// List the pictures
    List {
        file: PathBuf,
        /// gm, players or a player's name
        #[arg(long = "for", value_name = "AUDIENCE", default_value = "gm")]
        audience: String,
    },
}

#[derive(Clone, Args)]
pub struct Owner {
    file: PathBuf,
    /// A person, a society or an article
    name: String,
    /// NAME is an event's id, from `annals agenda`
    #[arg(long)]
    event: bool,
    /// The picture that the article's text calls this, as in ![A caption](PICTURE)
    #[arg(long, value_name = "PICTURE", conflicts_with = "event")]
    in_text: Option<String>,
    /// In this round rather than the one in play
    #[arg(long, value_name = "N", conflicts_with = "event")]
    round: Option<i32>,
}

#[derive(Clone, Args)]
pub struct Words {
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    caption: Option<String>,
    /// Who made it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    credit: Option<String>,
}

impl Owner {
    fn find(&self, edition: &Edition) -> Result<Pictured> {
        if self.event {
            let event = self.name.trim().parse().ok().map(|id| edition.event(Id::new(id))).transpose()?.flatten();
            let unknown = || format!("There is no event {}. `annals agenda` lists them.", self.name);
            return Ok(event.ok_or_else(unknown)?.id.into());
        }
        let directory = edition.directory(edition.today())?;
        let head = directory.find(&self.name)?;
        let of = if self.in_text.is_some() { head.text_pictured() } else { head.pictured() };
        Ok(of.ok_or_else(|| {
            format!("{} has no article to hold a picture. Write one with `annals article add`.", head.title)
        })?)
    }

    fn picture(&self, edition: &Edition) -> Result<Illustration> {
        let round = self.round.map_or(edition.today(), Round);
        let picture = match &self.in_text {
            None => edition.picture(self.find(edition)?, round)?,
            Some(name) => {
                let page = super::article::show::find(edition, &edition.directory(round)?, &self.name)?;
                edition.text_pictures(&page, round)?.into_iter().find(|it| text::same_name(&it.name, name))
            }
        };
        Ok(picture.ok_or_else(|| format!("{} has no such picture in round {round}.", self.name))?)
    }

    fn gm_picture(&self, campaign: &Campaign) -> Result<Illustration> {
        self.picture(&campaign.edition(Audience::Gm)?)
    }
}

impl Command {
    pub fn run(self) -> Result<Report> {
        match self {
            Self::Set { of, image, words, hidden } => execute(&of.file, |campaign| {
                let owner = of.find(&campaign.edition(Audience::Gm)?)?;
                let secrecy = hidden.read(campaign)?;
                let (caption, credit) = (words.caption.unwrap_or_default(), words.credit.unwrap_or_default());
                let name = of.in_text.clone().unwrap_or_default();
                let new = NewPicture { name, ..NewPicture::new(owner, Renditions::open(&image)?) };
                Ok(Pictures::Set(NewPicture { caption, credit, round: of.round.map(Round), secrecy, ..new }).into())
            }),
            Self::Describe { of, words, public, hidden, comes_out } => execute(&of.file, |campaign| {
                let Illustration { id, caption, credit, mut secrecy, .. } = of.gm_picture(campaign)?;
                if let Some(chosen) = hidden.given(campaign)?.or(public.then_some(Secrecy::PUBLIC)) {
                    secrecy = Secrecy { prepared: secrecy.prepared, ..chosen };
                }
                if comes_out.is_some() && secrecy.known_to == KnownTo::All {
                    return Err("That picture is no secret. Add --secret or --known-to.".into());
                }
                secrecy.revealed = comes_out.map(Round).or(secrecy.revealed);
                let (caption, credit) = (words.caption.unwrap_or(caption), words.credit.unwrap_or(credit));
                let steps = vec![
                    Pictures::Describe { id, caption, credit, round: None }.into(),
                    Facts::SetSecrecy(FactId::Illustration(id), secrecy).into(),
                ];
                Ok(campaign::Command::Batch(format!("describe the picture of {}", of.name), steps))
            }),
            Self::Remove(of) => {
                execute(
                    &of.file,
                    |campaign| Ok(Facts::Remove(FactId::Illustration(of.gm_picture(campaign)?.id)).into()),
                )
            }
            Self::Save { of, output, audience } => {
                read(&of.file, &audience, |edition| save(edition, &of.picture(edition)?, &output))
            }
            Self::List { file, audience } => read(&file, &audience, list),
        }
    }
}

fn save(edition: &Edition, picture: &Illustration, output: &Path) -> Result<Report> {
    let path = edition.image(picture, Rendition::Full)?.save(output)?;
    Ok(Report::new(format!("Wrote {}.", path.display()), json!({"files": [{"file": path.to_string_lossy()}]})))
}

fn list(edition: &Edition) -> Result<Report> {
    let world = edition.world(edition.today())?;
    let mut rows = Vec::new();
    for picture in edition.pictures()? {
        let (kind, round) = match picture.of {
            Pictured::Society(_) => ("society", picture.first_round),
            Pictured::Person(_) => ("person", picture.first_round),
            Pictured::Article(_) => ("article", picture.first_round),
            Pictured::Event(id) => ("event", edition.event(id)?.map_or(picture.first_round, |event| event.round)),
        };
        let name = edition.name_of_pictured(picture.of)?.unwrap_or_default();
        let mut json = picture_json(edition, &picture)?;
        (json["of"], json["kind"], json["first_round"]) = (name.as_str().into(), kind.into(), json!(round));
        rows.push((format!("{name} ({kind}, round {round}): {}", picture_line(&world, &picture)), json));
    }
    rows.sort_by(|a, b| a.0.cmp(&b.0));
    let (lines, pictures): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
    let text = if lines.is_empty() { "No pictures.".into() } else { lines.join("\n") };
    Ok(Report::new(text, json!({"pictures": pictures})))
}

/// Adds a thing's picture to what `show` says of it.
pub fn describe(report: &mut Report, edition: &Edition, world: &World, of: Option<Pictured>) -> Result<()> {
    let picture = of.map_or(Ok(None), |of| edition.picture(of, world.round))?;
    report.json["picture"] = picture.as_ref().map(|picture| picture_json(edition, picture)).transpose()?.into();
    report.text.extend(picture.map(|picture| format!("\n\nPicture\n  {}", picture_line(world, &picture))));
    Ok(())
}

fn picture_line(world: &World, picture: &Illustration) -> String {
    let caption = if picture.caption.is_empty() { "no caption" } else { &picture.caption };
    let credit = if picture.credit.is_empty() { String::new() } else { format!(" ({})", picture.credit) };
    marks::with_words(&format!("{caption}{credit}"), marks::secret_words(&picture.secrecy, world))
}

fn picture_json(edition: &Edition, picture: &Illustration) -> Result<Value> {
    let image = edition.image(picture, Rendition::Full)?;
    let [width, height] = image.size();
    Ok(json!({
        "caption": picture.caption, "credit": picture.credit, "first_round": picture.first_round,
        "secret": picture.secrecy.is_secret(edition.today()), "width": width, "height": height,
        "format": image.extension(), "bytes": image.bytes().len(), "sha256": picture.full.0,
    }))
}
