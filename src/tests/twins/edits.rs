//! The `edit` lines of `steps.txt`: what the window can do and the command line cannot.

use std::error::Error;
use std::path::Path;

use crate::campaign::person::{self, Heir, NewPerson, Succession};
use crate::campaign::society::{self, When};
use crate::campaign::telling::{self, Text};
use crate::campaign::{Campaign, Command, land, play, setup};
use crate::fudge::Level;
use crate::world::{
    Audience, Change, Consequence, Detail, Duration, FactId, FlagKind, Id, Pair, Round, Secrecy, Subject, Sway, reading,
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub fn run(file: &Path, words: &[String]) -> Result<()> {
    let mut campaign = Campaign::open(file)?;
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let command = command(&campaign, &words)?;
    campaign.execute(command)?;
    Ok(())
}

fn command(campaign: &Campaign, words: &[&str]) -> Result<Command> {
    let changes = |typed: &[&str]| {
        typed.iter().map(|typed| change(campaign, typed).map(Consequence::from)).collect::<Result<Vec<_>>>()
    };
    Ok(match *words {
        ["settle", event, dice, result, ref typed @ ..] => {
            let steps = [
                play::Command::Roll(id(event), Some(dice.parse()?)),
                play::Command::Override(id(event), reading::word("a result", result)?),
                play::Command::SetChanges(id(event), changes(typed)?),
                play::Command::Accept(id(event)),
            ];
            Command::Batch("settle an event".into(), steps.map(Command::from).into())
        }
        ["changes", event, ref typed @ ..] => play::Command::SetChanges(id(event), changes(typed)?).into(),
        ["kind", event, preset] => play::Command::SetKind(id(event), preset.into()).into(),
        ["hide", what, ref audience @ ..] => {
            society::Command::SetSecrecy(item(campaign, what)?, secrecy(campaign, audience)?).into()
        }
        ["remove", what] => society::Command::Remove(item(campaign, what)?).into(),
        ["effect", effect, by, label] => {
            let duration = Duration::Rounds(3);
            society::Command::EditEffect { id: id(effect), by: by.parse()?, duration, label: label.into() }.into()
        }
        ["notes", name, text] => telling::Command::Write(Text::Notes(subject(campaign, name)?), text.into()).into(),
        ["chapter", round, text] => {
            telling::Command::Write(Text::ChapterOpening(Round(round.parse()?)), text.into()).into()
        }
        ["age", round, name] => telling::Command::NameAge(Round(round.parse()?), name.into()).into(),
        ["number-provinces"] => {
            let world = campaign.world()?;
            let numbered = world.land.iter().flat_map(|land| &land.provinces).zip(1..);
            let steps =
                numbered.map(|(province, number)| land::Command::Respell(province.id, format!("Land{number}")).into());
            Command::Batch("number the provinces".into(), steps.collect())
        }
        ["session-notes", text] => {
            let mut session = campaign.edition(Audience::Gm)?.sessions()?.pop().ok_or("There is no session.")?;
            session.notes = text.into();
            setup::Command::EditSession(session).into()
        }
        ["new-heir", dead, name, ref audience @ ..] => {
            let heir = Heir::New(Box::new(NewPerson { name: name.into(), ..NewPerson::default() }));
            let person = campaign.find_person(dead)?;
            let when = When { secrecy: secrecy(campaign, audience)?, ..When::NOW };
            person::Command::Die { person, when, heir: Some(Succession { heir, ..Succession::to(person) }) }.into()
        }
        _ => panic!("no such edit: {words:?}"),
    })
}

fn id<T>(typed: &str) -> Id<T> {
    Id::new(typed.parse().unwrap())
}

fn subject(campaign: &Campaign, name: &str) -> Result<Subject> {
    Ok(campaign.find_subject(name, Audience::Gm)?)
}

fn secrecy(campaign: &Campaign, flags: &[&str]) -> Result<Secrecy> {
    Ok(match *flags {
        [] => Secrecy::PUBLIC,
        ["--secret"] => Secrecy::GM,
        ["--known-to", player] => Secrecy::among([campaign.find_player(player)?]),
        _ => panic!("no such audience: {flags:?}"),
    })
}

/// Such as `effect Elm wealth -1` or `begin alliance Elm Ash`.
fn change(campaign: &Campaign, typed: &str) -> Result<Change> {
    let society = |name| campaign.find_society(name);
    let kind = |word| reading::word("a kind of treaty", word);
    let detail = |name, detail| subject(campaign, name).map(|subject| Change::Detail { subject, detail });
    Ok(match typed.split(' ').collect::<Vec<_>>()[..] {
        ["effect", name, key, by] => {
            Change::effect(subject(campaign, name)?, key.into(), by.parse()?, Duration::Rounds(2))
        }
        ["shift", one, other, by] => {
            Change::Relation { society: society(one)?, other: society(other)?, by: by.parse()? }
        }
        ["begin", word, one, other] => {
            Change::Begin { kind: kind(word)?, society: society(one)?, other: Some(society(other)?) }
        }
        ["end", word, one, other] => {
            Change::End { kind: kind(word)?, society: society(one)?, other: Some(society(other)?) }
        }
        ["agency", name, agency] => detail(name, Detail::Agency(agency.into()))?,
        ["scandal", name] => Change::Flag { kind: FlagKind::Scandal, society: society(name)?, other: None },
        ["split", whole, part] => Change::split(society(whole)?, part.into()),
        ["land", province, name] => Change::Land {
            provinces: vec![campaign.find_province(province)?],
            holder: Some(society(name)?),
            claims: true,
        },
        ["town", province, name] => Change::Town { province: campaign.find_province(province)?, name: name.into() },
        ["gain", faith, name] => {
            let faith = campaign.world()?.find_faith(faith)?.id;
            let sway = Sway::Arrives(Level::clamped(-2));
            Change::Following { faith, society: society(name)?, sway }
        }
        ["death", name] => Change::Death { person: campaign.find_person(name)? },
        ["discover", event, name] => Change::Discover { event: id(event), society: society(name)? },
        _ => panic!("no such change: {typed}"),
    })
}

/// The latest fact of its kind, such as `effect Elm` or `treaty alliance Elm Ash`.
fn item(campaign: &Campaign, typed: &str) -> Result<FactId> {
    let world = campaign.world()?;
    let society = |name| campaign.find_society(name);
    let sheet = |name| campaign.find_person(name).map(|id| world.person(id));
    let found = match typed.split(' ').collect::<Vec<_>>()[..] {
        ["effect", name] => {
            let effects = campaign.edition(Audience::Gm)?.effects(subject(campaign, name)?)?;
            effects.iter().map(|effect| effect.id).max().map(FactId::Effect)
        }
        ["relation", one, other] => {
            world.relations.get(&Pair::new(society(one)?, society(other)?)).map(|it| FactId::Relation(it.id))
        }
        ["treaty", kind, one, other] => {
            let kind = reading::word("a kind of treaty", kind)?;
            let one = society(one)?;
            let other = society(other)?;
            let open = world.open_treaties().filter(|it| it.kind == kind && it.partner(one) == Some(other));
            open.map(|treaty| treaty.id).max().map(FactId::Treaty)
        }
        ["office", name] => sheet(name)?.and_then(|sheet| sheet.offices.last()).map(|it| FactId::Office(it.id)),
        ["trait", name] => sheet(name)?.and_then(|sheet| sheet.traits.last()).map(|it| FactId::Trait(it.id)),
        _ => panic!("no such fact: {typed}"),
    };
    Ok(found.ok_or(format!("There is no {typed}."))?)
}
