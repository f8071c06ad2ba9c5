//! `annals person …`.

use clap::{Args, Subcommand};

use super::society::{Finder, Knowers, Named, Rename};
use super::{Dated, Hidden, Report, Result, changes, execute, ratings, year};
use crate::campaign::person::{Appointment, Command as Person, NewPerson, Succession};
use crate::campaign::society::Command as Society;
use crate::campaign::{self, Campaign};
use crate::world::{Audience, Detail, FactId, PersonSheet, Refusal, Round, Secrecy, TraitKind, reading, text};

#[derive(Clone, Subcommand)]
pub enum Command {
    /// Add a key person, hero, saint or organisation
    Add {
        #[command(flatten)]
        at: Named,
        #[command(flatten)]
        sheet: Sheet,
        /// For somebody who is dead already
        #[arg(long, allow_hyphen_values = true, value_name = "YEAR")]
        died: Option<String>,
        /// They rule their society, under this title
        #[arg(long, value_name = "TITLE")]
        ruler: Option<String>,
        /// Tell of their birth in the chronicle, as this person's child
        #[arg(long, value_name = "NAME")]
        parent: Vec<String>,
        #[command(flatten)]
        hidden: Hidden,
    },
    /// Change a sheet from a round on
    Set {
        #[command(flatten)]
        at: Named,
        #[command(flatten)]
        sheet: Sheet,
        #[command(flatten)]
        when: Dated,
    },
    /// Give them a new name from a round on, or correct the one that they have
    Rename(Rename),
    /// Give them an office in their society
    Appoint {
        #[command(flatten)]
        at: Named,
        title: String,
        /// It is a reign, and ends the one before
        #[arg(long = "reign")]
        rules: bool,
        /// It is a reign beside the present ruler's, which goes on
        #[arg(long)]
        jointly: bool,
        #[command(flatten)]
        when: Dated,
    },
    /// They leave every office that they hold
    Retire {
        #[command(flatten)]
        at: Named,
        #[command(flatten)]
        when: Dated,
    },
    /// Name their parent, spouse or heir
    Kin {
        #[command(flatten)]
        at: Named,
        /// parent, spouse or heir
        kind: String,
        relative: String,
        #[command(flatten)]
        hidden: Hidden,
    },
    /// Record their death
    Die {
        #[command(flatten)]
        at: Named,
        /// Who takes over their offices, open threads and player
        #[arg(long, value_name = "NAME")]
        heir: Option<String>,
        /// A trait that passes to the heir too
        #[arg(long, value_name = "TRAIT", requires = "heir")]
        bequeath: Vec<String>,
        #[command(flatten)]
        when: Dated,
    },
    /// Say who knows of them. With no flag, everybody does
    KnownTo(Knowers),
    /// Take them out of the history, as if they had never been
    Remove(Named),
}

#[derive(Clone, Args)]
pub struct Sheet {
    #[arg(long)]
    society: Option<String>,
    #[arg(long, allow_hyphen_values = true, value_name = "YEAR")]
    born: Option<String>,
    /// key-person, hero, saint or organisation
    #[arg(long)]
    kind: Option<String>,
    /// she, he or they
    #[arg(long)]
    pronoun: Option<String>,
    /// Who plays them. A new name adds a player
    #[arg(long)]
    player: Option<String>,
    /// Such as power=great
    #[arg(long, value_name = "KEY=LEVEL")]
    set: Vec<String>,
    /// Such as strategist
    #[arg(long)]
    ability: Vec<String>,
    /// For duels, such as Courage=3
    #[arg(long, value_name = "NAME=DOTS")]
    virtue: Vec<String>,
    /// For duels, such as Oratory=2
    #[arg(long, value_name = "NAME=DOTS")]
    skill: Vec<String>,
    /// Anything else that lasts
    #[arg(long = "trait", value_name = "NAME")]
    traits: Vec<String>,
}

const PERSON: Finder = |campaign, name| campaign.find_person(name).map(Into::into);

impl Sheet {
    /// What was not given is as in `old`.
    fn read(&self, c: &Campaign, old: &crate::world::Person) -> Result<NewPerson> {
        let mut traits = Vec::new();
        for (kind, names) in [(TraitKind::Ability, &self.ability), (TraitKind::Trait, &self.traits)] {
            traits.extend(names.iter().map(|name| (kind, name.clone(), 0)));
        }
        for (kind, pairs) in [(TraitKind::Virtue, &self.virtue), (TraitKind::Skill, &self.skill)] {
            for pair in pairs {
                let (name, dots) = pair.split_once('=').unwrap_or((pair, "1"));
                let dots = dots.trim().parse().ok().filter(|dots| (1..=5).contains(dots));
                traits.push((kind, name.into(), dots.ok_or(format!("“{pair}” needs 1 to 5 dots, as in Courage=3."))?));
            }
        }
        Ok(NewPerson {
            kind: self.kind.as_ref().map_or(Ok(old.kind), |kind| reading::word("a kind of person", kind))?,
            pronoun: self.pronoun.as_ref().map_or(Ok(old.pronoun), |word| reading::word("a pronoun", word))?,
            society: self.society.as_ref().map(|name| c.find_society(name)).transpose()?,
            born: year(c, &self.born)?.or(old.born),
            player: self.player.clone(),
            ratings: ratings(c, &self.set)?,
            traits,
            ..NewPerson::default()
        })
    }
}

fn sheet_of(c: &Campaign, name: &str) -> Result<PersonSheet> {
    let id = c.find_person(name)?;
    let edition = c.edition(Audience::Gm)?;
    Ok(edition.person(id, edition.today())?.ok_or("That person is gone.")?)
}

impl Command {
    pub fn run(self) -> Result<Report> {
        match self {
            Self::Add { at, sheet, died, ruler, parent, hidden } => execute(&at.file, |c| {
                let new = sheet.read(c, &crate::world::Person::new("", None, Round::FIRST))?;
                let died = year(c, &died)?;
                let office = ruler.map(|title| (title, true));
                let secrecy = hidden.read(c)?;
                let child = NewPerson { name: at.name.clone(), died, office, secrecy, ..new };
                let parents = parent.iter().map(|name| c.find_person(name)).collect::<campaign::Result<Vec<_>>>()?;
                Ok(if parents.is_empty() { Person::Add(child) } else { Person::Birth { child, parents } })
            }),
            Self::Set { at, sheet, when } => execute(&at.file, |c| {
                let old = sheet_of(c, &at.name)?;
                let when = when.read(c)?;
                let NewPerson { kind, pronoun, born, society, player, traits, .. } = sheet.read(c, &old.record)?;
                let is_lifelong = (kind, pronoun, born) != (old.record.kind, old.record.pronoun, old.record.born);
                if is_lifelong && when.secrecy != Secrecy::PUBLIC {
                    let cause = "Whoever knows of a person knows their kind, pronoun and year of birth.";
                    return Err(Refusal::new(cause, "Set those without --secret or --known-to.").into());
                }
                let moved = society.map(|home| Detail::Home(Some(home))).into_iter().collect();
                let mut steps = changes(c, old.id.into(), &sheet.set, moved, player, &when)?;
                steps.push(Person::Edit { id: old.id, kind, pronoun, born }.into());
                for (kind, name, dots) in traits {
                    steps.push(Person::AddTrait { person: old.id, kind, name, dots, when: when.clone() }.into());
                }
                Ok(campaign::Command::Batch(format!("change the sheet of {}", old.name), steps))
            }),
            Self::Rename(rename) => rename.run(PERSON),
            Self::Appoint { at, title, rules, jointly, when } => execute(&at.file, |c| {
                let sheet = sheet_of(c, &at.name)?;
                let when = when.read(c)?;
                // A public office in a secret new home would tell of the move.
                let is_public = when.secrecy == Secrecy::PUBLIC;
                let PersonSheet { id, name, society, .. } =
                    if is_public { c.world()?.person_in_public(&sheet) } else { sheet };
                let society = society.ok_or(format!("{name} has no society. Give one with `person set --society`."))?;
                let appointment = Appointment { person: id, society, title, rules, standing: false, when };
                Ok(if jointly { Person::AppointBeside(appointment) } else { Person::Appoint(appointment) })
            }),
            Self::Retire { at, when } => execute(&at.file, |c| {
                let sheet = sheet_of(c, &at.name)?;
                let when = when.read(c)?;
                let steps = sheet.offices.iter().map(|office| Person::LeaveOffice(office.id, when.clone()).into());
                Ok(campaign::Command::Batch(format!("retire {}", sheet.name), steps.collect()))
            }),
            Self::Kin { at, kind, relative, hidden } => execute(&at.file, |c| {
                let (person, relative) = (c.find_person(&at.name)?, c.find_person(&relative)?);
                Ok(Person::AddKin {
                    person,
                    kind: reading::word("a family tie", &kind)?,
                    relative,
                    secrecy: hidden.read(c)?,
                })
            }),
            Self::Die { at, heir, bequeath, when } => execute(&at.file, |c| {
                let sheet = sheet_of(c, &at.name)?;
                let held = |name: &String| {
                    let found = sheet.traits.iter().find(|held| text::same_name(&held.name, name)).map(|held| held.id);
                    found.ok_or_else(|| {
                        reading::unknown("a trait of theirs", name, sheet.traits.iter().map(|it| &*it.name))
                    })
                };
                let traits = bequeath.iter().map(held).collect::<std::result::Result<_, _>>()?;
                let heir = heir.map(|name| c.find_person(&name)).transpose()?;
                let heir = heir.map(|heir| Succession { traits, ..Succession::to(heir) });
                Ok(Person::Die { person: sheet.id, when: when.read(c)?, heir })
            }),
            Self::KnownTo(knowers) => knowers.run(PERSON),
            Self::Remove(at) => execute(&at.file, |c| Ok(Society::Remove(FactId::from(PERSON(c, &at.name)?)))),
        }
    }
}
