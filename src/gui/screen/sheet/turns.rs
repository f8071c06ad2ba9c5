//! The forms for a society's details and the turns in its course.

use super::ask::{or_none, societies};
use super::form::{Checked, Form};
use crate::campaign::society::{Command as Sheet, NewSociety, When};
use crate::campaign::{Command, relation};
use crate::chance::{Seeded, fresh_seed};
use crate::edition::marks::who_knows_detail;
use crate::gui::view::does;
use crate::world::{
    DatedDetail, Detail, FactId, FlagKind, PlayerId, Round, Secrecy, SocietySheet, Subject, Treaty, World,
};

fn free_names(world: &World, parent: Option<&str>) -> Vec<String> {
    let mut names = Vec::<String>::new();
    let mut chance = Seeded::new(fresh_seed());
    for _ in 0..5 {
        let taken = |name: &str| world.societies.iter().map(|it| &it.name).chain(&names).any(|it| it == name);
        let name = world.rules.lore.names.society(parent, taken, &mut chance);
        names.push(name);
    }
    names
}

/// The commands that give a subject to the player chosen, if that is a change.
pub fn player(form: &mut Form, world: &World, subject: Subject, old: Option<PlayerId>) -> Checked<Vec<Sheet>> {
    let players = world.players.iter().map(|player| (player.id, player.name.clone())).collect();
    let chosen = form.choice("Played by", or_none("The GM", players), Some(old));
    let new = form.beside().line("Or a new player", "");
    let when = When::in_round(world.round);
    let moves = form.tick("A player chosen here leaves whatever they played before", false);
    Box::new(move |a| {
        let when = when.clone();
        Ok(match chosen(a)? {
            _ if !new(a).trim().is_empty() => vec![Sheet::Play { subject, player: Some(new(a)), when }],
            Some(player) if moves(a) => vec![Sheet::MovePlayer { player, to: subject, when }],
            player if player != old => vec![Sheet::SetDetail { subject, detail: Detail::Player(player), when }],
            _ => Vec::new(),
        })
    })
}

pub fn found(world: &World) -> Form {
    let mut form = Form::new("Found a society", "The chronicle tells of its founding. Everything starts Fair.");
    let name = form.name("Name", "", free_names(world, None));
    let when = form.when(world);
    form.confirm("Found it", move |a| {
        let When { round, year, secrecy } = when(a)?;
        Ok(Sheet::Found(NewSociety { round, secrecy, ..NewSociety::named(&name(a)) }, year))
    })
}

pub fn details(world: &World, old: &SocietySheet) -> Form {
    let subject = Subject::from(old.id);
    let when = When::in_round(world.round);
    let old = old.clone();
    let mut form = Form::new(old.name.clone(), format!("From round {} on.", world.round));
    let style = form.line("Full name", &old.style);
    let agency = form.beside().line("Ruled by", &old.agency);
    let orientation = form.word("Orientation", old.orientation);
    let passive = form.beside().choice("Temper", [(false, "Active"), (true, "Passive")], Some(old.passive));
    let army = form.word("Army", old.army);
    let troops = form.beside().word("Troops", old.troops);
    let player = player(&mut form, world, subject, old.player);
    let secrecy = form.secrecy(&Secrecy::PUBLIC);
    let shown = [
        ("Full name", Detail::Style(String::new())),
        ("Ruled by", Detail::Agency(String::new())),
        ("Orientation", Detail::Orientation(old.orientation)),
        ("Temper", Detail::Passive(old.passive)),
        ("Army", Detail::Army(old.army)),
        ("Troops", Detail::Troops(old.troops)),
        ("Played by", Detail::Player(old.player)),
    ];
    shown.iter().for_each(|(label, like)| form.shows(label, &who_knows_detail(&old.details, like)));
    let today = world.today;
    form.confirm("Keep it", move |a| {
        let details = [
            (style(a) != old.style).then(|| Detail::Style(style(a))),
            (agency(a) != old.agency).then(|| Detail::Agency(agency(a))),
            Some(orientation(a)?).filter(|it| *it != old.orientation).map(Detail::Orientation),
            Some(passive(a)?).filter(|it| *it != old.passive).map(Detail::Passive),
            Some(army(a)?).filter(|it| *it != old.army).map(Detail::Army),
            Some(troops(a)?).filter(|it| *it != old.troops).map(Detail::Troops),
        ];
        let set = |detail| reworded(subject, &old.details, detail, When { secrecy: secrecy(a), ..when.clone() }, today);
        let steps = details.into_iter().flatten().map(set).chain(player(a)?).map(Into::into).collect();
        Ok(Command::Batch(format!("change the sheet of {}", old.name), steps))
    })
}

/// Sets a detail. Words that were typed over a secret may still tell it, so they stay as secret as it was.
pub fn reworded(subject: Subject, old: &[DatedDetail], detail: Detail, mut when: When, today: Round) -> Sheet {
    let was = who_knows_detail(old, &detail);
    if matches!(detail, Detail::Style(_) | Detail::Agency(_)) && !was.is_public(today) {
        when.secrecy = when.secrecy.narrowed(&was);
    }
    Sheet::SetDetail { subject, detail, when }
}

pub fn rename(world: &World, subject: Subject, old: &str) -> Form {
    let mut form =
        Form::new(format!("Rename {old}"), "The past keeps the old name, and mentions of it still lead here.");
    let known = Some(world.who_knows_name(subject)).filter(|it| *it != world.who_knows_of(&Secrecy::PUBLIC, [subject]));
    let name = form.line("New name", old);
    let round = Some(world.round);
    let when = form.when_from(world, None, &known.unwrap_or(Secrecy::PUBLIC));
    let correct = form.tick("It was always called that: correct the past, and mentions in prose", false);
    form.confirm("Rename", move |a| {
        let name = name(a);
        Ok(if correct(a) {
            Sheet::Respell { subject, name, round }
        } else {
            Sheet::Rename { subject, name, when: when(a)? }
        })
    })
}

pub fn split(world: &World, whole: &SocietySheet) -> Form {
    let hint = "The part gets a copy of the sheet, and both are a step smaller. A fallen society's name revives it.";
    let mut form = Form::new(format!("Split {}", whole.name), hint);
    let society = whole.id;
    let name = form.name("The part that breaks away", "", free_names(world, Some(&whole.record.name)));
    let when = form.when(world);
    form.confirm("Split", move |a| Ok(Sheet::Split { society, name: name(a), when: when(a)? }))
}

pub fn merge(world: &World, part: &SocietySheet) -> Form {
    let mut form =
        Form::new(format!("Merge {}", part.name), "Its people, vassals, assets and further armies pass to the other.");
    let society = part.id;
    let into = form.choice("Into", societies(world, Some(society)), None);
    let when = form.when(world);
    let grows = form.tick("The other grows by a step of Scope", true);
    // A war of two ends with either of them.
    let is_shared = |war: &&Treaty| war.side_of(society).is_some_and(|side| war.side(side).len() > 1);
    let wars: Vec<_> = world.open_treaties().filter(is_shared).cloned().collect();
    let ends = (!wars.is_empty()).then(|| form.tick("If the two are at war, it ends for their allies too", false));
    let step = format!("merge {}, and make peace", part.name);
    form.confirm("Merge", move |a| {
        let (into, when) = (into(a)?, when(a)?);
        let war =
            wars.iter().find(|war| war.binds(society, Some(into)) && ends.as_ref().is_some_and(|ticked| ticked(a)));
        let peace = war.map(|war| relation::Command::End(war.id, when.clone()));
        let merger = Command::from(Sheet::Merge { society, into, grows: grows(a), when });
        Ok(match peace {
            Some(peace) => Command::Batch(step.clone(), vec![peace.into(), merger]),
            None => merger,
        })
    })
}

pub fn fate(world: &World, sheet: &SocietySheet) -> Form {
    let id = sheet.id;
    let fallen = sheet.fallen;
    let mut form = match fallen {
        true => Form::new(does(&sheet.name, "rises again", "rise again"), "It comes back with the sheet that it had."),
        false => Form::new(
            does(&sheet.name, "falls", "fall"),
            "It stops rolling and stays in the history. Its wars, treaties, offices, assets and armies end.",
        ),
    };
    let when = form.when(world);
    form.confirm("Record it", move |a| Ok(if fallen { Sheet::Revive(id, when(a)?) } else { Sheet::Fall(id, when(a)?) }))
}

pub fn flag(world: &World, sheet: &SocietySheet) -> Form {
    let mut form = Form::new(format!("Trouble in {}", sheet.name), "A cause for a critical juncture.");
    let society = sheet.id;
    let kind = form.word("Kind", FlagKind::Scandal);
    let other = form.beside().choice("If meddling, by", societies(world, Some(society)), None);
    let secrecy = form.secrecy(&Secrecy::PUBLIC);
    form.confirm("Flag it", move |a| {
        let other = if kind(a)? == FlagKind::Meddling { Some(other(a)?) } else { None };
        Ok(relation::Command::Flag { kind: kind(a)?, society, other, secrecy: secrecy(a) })
    })
}

pub fn remove(subject: Subject, name: &str) -> Form {
    let hint = "As if it had never been: its deeds, treaties, offices and ties go too. What it did to others stays done. \
                To keep it in the history, record a fall or a death instead. Undo brings it all back.";
    let mut form = Form::new(format!("Remove {name}?"), hint);
    let people = subject.society().map(|id| (id, form.tick("Remove its people too", false)));
    form.confirm("Remove", move |a| match &people {
        Some((id, too)) if too(a) => Ok(Sheet::RemoveWithPeople(*id)),
        _ => Ok(Sheet::Remove(FactId::from(subject))),
    })
}
