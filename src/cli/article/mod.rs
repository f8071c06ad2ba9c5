//! `annals article …`.

pub mod show;

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::sheets::Dated;
use super::{Hidden, Report, Result, execute, report};
use crate::campaign::article::{Command as Articles, NewArticle};
use crate::campaign::society::Command as Society;
use crate::campaign::{self, Campaign};
use crate::edition::article::ArticlePage;
use crate::import::note;
use crate::world::article::manuscript;
use crate::world::{Audience, FactId, KnownTo, Particulars, Round, Secrecy, text};

#[derive(Clone, Subcommand)]
pub enum Command {
    /// Write an article. The name of a society, person, faith, province or war writes its own
    Add {
        #[command(flatten)]
        article: Titled,
        #[command(flatten)]
        described: Described,
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        when: Dated,
    },
    /// Correct an article's text, title or kind, or change who knows it
    Edit {
        #[command(flatten)]
        article: Titled,
        /// A new title, which links follow
        #[arg(long, visible_alias = "title", value_name = "TITLE")]
        rename: Option<String>,
        #[command(flatten)]
        described: Described,
        #[command(flatten)]
        source: Source,
        /// Correct the text that holds in this round, rather than the present one
        #[arg(long, value_name = "N")]
        round: Option<i32>,
        /// Known to all from the start
        #[arg(long, conflicts_with = "Hidden")]
        public: bool,
        #[command(flatten)]
        hidden: Hidden,
    },
    /// Give an article a new text from a round on. The earlier text stays for the rounds before
    Rewrite {
        #[command(flatten)]
        article: Titled,
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        when: Dated,
    },
    /// Add a section to the end of an article's present text. With --secret or --known-to, it is a secret one
    Append {
        #[command(flatten)]
        article: Titled,
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        hidden: Hidden,
    },
    /// Let a secret article, or one secret section of it, come out
    Reveal {
        #[command(flatten)]
        article: Titled,
        /// Which of its secret sections, counting from 1
        #[arg(long, value_name = "N")]
        section: Option<usize>,
        /// In this round rather than the one in play
        #[arg(long, value_name = "N")]
        round: Option<i32>,
    },
    /// Remove an article, or one of its texts
    Remove {
        #[command(flatten)]
        article: Titled,
        /// Only the text that was written in this round
        #[arg(long, value_name = "N")]
        round: Option<i32>,
    },
    /// List the articles
    List {
        file: PathBuf,
        /// Only those of this kind
        #[arg(long)]
        kind: Option<String>,
        #[command(flatten)]
        reader: Reader,
    },
    /// Print an article, with what mentions it and the events that touched its subject
    Show {
        #[command(flatten)]
        article: Titled,
        #[command(flatten)]
        reader: Reader,
    },
}

#[derive(Clone, Args)]
pub struct Titled {
    file: PathBuf,
    title: String,
}

#[derive(Clone, Args)]
pub struct Described {
    /// faith, people, place, custom, language, artefact, or a word of your own
    #[arg(long)]
    kind: Option<String>,
    /// A society, person, province, war or article that it is about. May be repeated
    #[arg(long, value_name = "NAME")]
    about: Vec<String>,
    /// Another name that it goes by. May be repeated
    #[arg(long, value_name = "NAME")]
    also: Vec<String>,
    /// Whether it goes into the book's gazetteer, as it does at first
    #[arg(long, value_name = "yes|no", value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    gazetteer: Option<bool>,
}

#[derive(Clone, Args)]
#[group(multiple = false)]
pub struct Source {
    /// Markdown, with [[links]] and :::secret sections
    #[arg(long, allow_hyphen_values = true)]
    text: Option<String>,
    /// A Markdown file
    #[arg(long, value_name = "FILE.md")]
    from: Option<PathBuf>,
}

#[derive(Clone, Args)]
pub struct Reader {
    /// As it stood in this round
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..=1_000_000))]
    round: Option<i32>,
    /// gm, players or a player's name
    #[arg(long = "for", default_value = "gm", value_name = "AUDIENCE")]
    audience: String,
}

impl Described {
    /// A list that is given takes the place of the old one.
    fn over(self, old: Particulars, campaign: &Campaign) -> Result<Particulars> {
        for name in self.about.iter().filter(|name| !name.is_empty()) {
            campaign.find_page(name)?;
        }
        let or = |new: Vec<String>, old| if new.is_empty() { old } else { new };
        Ok(Particulars {
            title: old.title,
            other_names: or(self.also, old.other_names),
            kind: self.kind.unwrap_or(old.kind),
            about: or(self.about, old.about),
            in_gazetteer: self.gazetteer.unwrap_or(old.in_gazetteer),
        })
    }
}

impl Source {
    fn given(self) -> Result<Option<String>> {
        Ok(self.from.map(|path| note::open(&path)).transpose()?.or(self.text))
    }

    fn read(self) -> Result<String> {
        Ok(self.given()?.ok_or("There is no text. Give one with --text, or a file with --from.")?)
    }
}

impl Titled {
    fn page(&self, campaign: &Campaign) -> Result<ArticlePage> {
        let edition = campaign.edition(Audience::Gm)?;
        show::find(&edition, &edition.directory(edition.today())?, &self.title)
    }
}

impl Command {
    pub fn run(self) -> Result<Report> {
        match self {
            Self::Add { article, described, source, when } => execute(&article.file, |c| {
                let particulars = described.over(Particulars::titled(&article.title), c)?;
                Ok(NewArticle { particulars, text: source.read()?, when: when.read(c)? }.into())
            }),
            Self::Edit { article, rename, described, source, round, public, hidden } => execute(&article.file, |c| {
                let head = c.find_page(&article.title)?;
                let page = head.id;
                let old = head.article.map(|it| (it.particulars, it.secrecy));
                let (old, held) = old.unwrap_or((Particulars::titled(""), Secrecy::PUBLIC));
                let particulars = described.over(Particulars { title: rename.unwrap_or(old.title), ..old }, c)?;
                let write = source.given()?.map(|text| Articles::Write { page, round: round.map(Round), text });
                let secrecy = hidden.given(c)?.or(public.then_some(Secrecy::PUBLIC));
                let secrecy = secrecy.map(|it| Articles::SetSecrecy(page, Secrecy { prepared: held.prepared, ..it }));
                let steps = write.into_iter().chain([Articles::Describe(page, particulars)]).chain(secrecy);
                Ok(campaign::Command::Batch(format!("edit {}", head.title), steps.map(Into::into).collect()))
            }),
            Self::Rewrite { article, source, when } => execute(&article.file, |c| {
                Ok(Articles::Rewrite {
                    page: c.find_page(&article.title)?.id,
                    text: source.read()?,
                    when: when.read(c)?,
                }
                .into())
            }),
            Self::Append { article, source, hidden } => execute(&article.file, |c| {
                let page = article.page(c)?;
                let world = c.world()?;
                let added = manuscript::read(&source.read()?, &world.players)?;
                let secrecy = hidden.read(c)?;
                let added: Vec<_> = added.into_iter().map(|(own, text)| (own.narrowed(&secrecy), text)).collect();
                let added = manuscript::write(added.iter().map(|(who, text)| (who, text.as_str())), &world.players);
                let text = format!("{}\n\n{added}", page.manuscript(&world.players));
                Ok(Articles::Write { page: page.head.id, round: None, text }.into())
            }),
            Self::Reveal { article, section, round } => {
                execute(&article.file, |c| reveal(&article.page(c)?, section, round.map_or(c.header()?.round, Round)))
            }
            Self::Remove { article, round } => execute(&article.file, |c| {
                let page = c.find_page(&article.title)?.id;
                Ok(round.map_or(Articles::Remove(page), |round| Articles::RemoveText(page, Round(round))).into())
            }),
            Self::List { file, kind, reader } => {
                report::read(&file, &reader.audience, |edition| show::list(edition, kind, reader.round.map(Round)))
            }
            Self::Show { article, reader } => report::read(&article.file, &reader.audience, |edition| {
                let world = edition.world_of(reader.round.map(Round))?;
                show::show(edition, &edition.directory(world.round)?, &world, &article.title)
            }),
        }
    }
}

fn reveal(page: &ArticlePage, section: Option<usize>, round: Round) -> Result<campaign::Command> {
    let out = |held: &Secrecy| Secrecy { revealed: Some(round), ..held.clone() };
    let secrets: Vec<_> = page.parts.iter().filter(|part| part.secrecy.known_to != KnownTo::All).collect();
    let whole = page.head.article.as_ref().filter(|article| article.secrecy.known_to != KnownTo::All);
    let title = &page.head.title;
    let has = text::count(secrets.len(), "secret section");
    match (section.map(|number| secrets.get(number.wrapping_sub(1))), whole) {
        (Some(Some(part)), _) => {
            Ok(Society::SetSecrecy(FactId::ArticleSection(part.section), out(&part.secrecy)).into())
        }
        (Some(None), _) => Err(format!("{title} has {has}. Count them from 1.").into()),
        (None, Some(article)) => Ok(Articles::SetSecrecy(page.head.id, out(&article.secrecy)).into()),
        (None, None) => {
            Err(format!("The article on {title} is no secret, and has {has}. Name one with --section.").into())
        }
    }
}
