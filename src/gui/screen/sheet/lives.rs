//! The forms for a person's sheet and the turns in a life.

use super::ask::{or_none, societies};
use super::form::Form;
use super::turns::{player, reworded};
use crate::campaign::person::{Appointment, Command as Life, Heir, NewPerson, Succession};
use crate::campaign::society::{Command as Sheet, When};
use crate::campaign::{Command, Result};
use crate::chance::{Seeded, fresh_seed};
use crate::edition::Edition;
use crate::edition::marks::{marked_name, secret_words, who_knows_detail, with_words};
use crate::gui::view::ruler;
use crate::world::{
    Detail, FactId, KinKind, Milestone, Office, PersonId, PersonKind, PersonSheet, Pronoun, Refusal, Secrecy,
    SocietyId, Subject, Trait, TraitKind, World,
};

fn living(world: &World, but: Option<PersonId>) -> Vec<(PersonId, String)> {
    world
        .persons
        .iter()
        .filter(|it| it.alive && Some(it.id) != but)
        .map(|it| (it.id, marked_name(it.id, world)))
        .collect()
}

/// A few free names in the style of a society.
fn names(world: &World, home: Option<SocietyId>) -> Vec<String> {
    let style = home.and_then(|id| world.society(id)).map_or(&world.title, |it| &it.record.name);
    let mut names = Vec::<String>::new();
    let mut chance = Seeded::new(fresh_seed());
    for pronoun in [Pronoun::She, Pronoun::He].repeat(3) {
        let taken = |name: &str| world.persons.iter().map(|it| &it.name).chain(&names).any(|it| it == name);
        let name = world.rules.lore.names.person(style, pronoun, taken, &mut chance);
        names.push(name);
    }
    names
}

pub fn add(world: &World, home: Option<SocietyId>, parent: Option<PersonId>) -> Form {
    let mut form = Form::new(if parent.is_some() { "A child is born" } else { "Add a person" }, "");
    let name = form.name("Name", "", names(world, home));
    let kind = form.word("Kind", PersonKind::KeyPerson);
    let pronoun = form.beside().word("Told of as", Pronoun::They);
    let society = form.beside().choice("Society", or_none("None", societies(world, None)), Some(home));
    let born = form.year("Born", parent.map(|_| world.calendar.first_year(world.round)), world);
    let died = form.beside().year("Died, for an ancestor", None, world);
    let secrecy = form.beside().secrecy(&Secrecy::PUBLIC);
    let other = parent.map(|_| form.choice("Other parent", or_none("Not told", living(world, parent)), Some(None)));
    let title = parent.is_none().then(|| (form.line("Office, if any", ""), form.tick("They rule the society", false)));
    let round = parent.is_none().then_some(world.round);
    form.confirm("Add", move |a| {
        let office =
            title.as_ref().map(|(title, rules)| (title(a), rules(a))).filter(|it| !it.0.trim().is_empty() || it.1);
        let kind = kind(a)?;
        let pronoun = pronoun(a)?;
        let society = society(a)?;
        let born = born(a)?;
        let died = died(a)?;
        let child = NewPerson {
            name: name(a),
            kind,
            pronoun,
            society,
            born,
            died,
            office,
            round,
            secrecy: secrecy(a),
            ..NewPerson::default()
        };
        Ok(match &other {
            Some(other) => Life::Birth { child, parents: parent.into_iter().chain(other(a)?).collect() },
            None => Life::Add(child),
        })
    })
}

pub fn details(world: &World, old: &PersonSheet) -> Form {
    let id = old.id;
    let subject = Subject::from(old.id);
    let when = When::in_round(world.round);
    let old = old.clone();
    let advice = format!(
        "Epithet, society and player change from round {} on. For another name, use “Record a turning point”.",
        world.round
    );
    let mut form = Form::new(old.name.clone(), advice);
    let style = form.line("Epithet", &old.style);
    let born = form.beside().year("Born", old.record.born, world);
    let kind = form.word("Kind", old.record.kind);
    let pronoun = form.beside().word("Told of as", old.record.pronoun);
    let homes = world.societies.iter().map(|it| (it.id, it.name.clone())).collect();
    let home = form.beside().choice("Society", or_none("None", homes), Some(old.society));
    let player = player(&mut form, world, subject, old.player);
    let shown = [
        ("Epithet", Detail::Style(String::new())),
        ("Society", Detail::Home(None)),
        ("Played by", Detail::Player(None)),
    ];
    shown.iter().for_each(|(label, like)| form.shows(label, &who_knows_detail(&old.details, like)));
    let today = world.today;
    form.confirm("Keep it", move |a| {
        let moved = Some(home(a)?).filter(|home| *home != old.society).map(Detail::Home);
        let details = (style(a) != old.style).then(|| Detail::Style(style(a))).into_iter().chain(moved);
        let steps =
            details.map(|detail| reworded(subject, &old.details, detail, when.clone(), today)).chain(player(a)?);
        let edit = Life::Edit { id, kind: kind(a)?, pronoun: pronoun(a)?, born: born(a)? };
        Ok(Command::Batch(
            format!("change the sheet of {}", old.name),
            steps.map(Into::into).chain([edit.into()]).collect(),
        ))
    })
}

/// A death, or an heir taking over without one.
pub fn passing(edition: &Edition, world: &World, sheet: &PersonSheet, dies: bool) -> Result<Form> {
    let person = sheet.id;
    let dead = sheet.record.died.is_some();
    let ties = edition.family(person, world.round)?.ties;
    let next = |word| {
        ties.iter()
            .filter_map(|tie| tie.seen_from(person))
            .find(|(is, id)| *is == word && world.person(*id).is_some_and(|it| it.alive))
    };
    let likely = next("Heir").or(next("Child")).map(|(_, id)| id).filter(|_| !(dies && dead));
    let cause = sheet.record.ended_by.event.map(|id| edition.event(id));
    let cause = cause.transpose()?.flatten();
    let known = cause.as_ref().map_or(Secrecy::PUBLIC, |cause| cause.secrecy.clone());
    let hint = match cause.filter(|_| known.is_secret(world.today)) {
        None => String::new(),
        Some(_) if !dies => "The death is secret, so the heir starts as secret too. To make the death known, choose \
                             “Change or take back the death” first."
            .into(),
        Some(cause) if cause.milestone() == Some(Milestone::Death) => "The death is secret.".into(),
        Some(cause) => format!(
            "The cause, “{}”, is secret. Choose a wider audience to make the death known: its cause stays secret.",
            world.headline(&cause)
        ),
    };
    let mut form = Form::new(format!("{} {}", if dies { "The death of" } else { "An heir to" }, sheet.name), hint);
    let when = form.when_from(world, sheet.record.died.filter(|_| dies), &known);
    let heir = form.choice("Heir", or_none("Nobody", living(world, Some(person))), Some(likely));
    let society = sheet.society;
    let name = form.name("Or somebody new, named", "", names(world, sheet.society));
    let pronoun = form.word("Told of as", Pronoun::They);
    let born = form.beside().year("Born", None, world);
    let offices = form.tick("Takes the offices", true);
    let threads = form.beside().tick("the open threads", true);
    let player = form.beside().tick("the player", true);
    let traits: Vec<_> = sheet
        .traits
        .iter()
        .map(|it| {
            (it.id, form.tick(&with_words(&format!("Inherits {}", it.name), secret_words(&it.secrecy, world)), false))
        })
        .collect();
    if dies && dead {
        form.other("Take the death back", Life::Revive(person));
    }
    let died = sheet.record.died;
    Ok(form.confirm("Record it", move |a| {
        let traits = traits.iter().filter(|(_, passes)| passes(a)).map(|(id, _)| *id).collect();
        let new = NewPerson { name: name(a), pronoun: pronoun(a)?, born: born(a)?, society, ..NewPerson::default() };
        let heir = if new.name.trim().is_empty() { heir(a)?.map(Heir::Known) } else { Some(Heir::New(new.into())) };
        let heir =
            heir.map(|heir| Succession { heir, offices: offices(a), traits, threads: threads(a), player: player(a) });
        let mut when = when(a)?;
        if dies && when.year.is_none() && dead {
            when.round = None;
            when.year = died;
        }
        match heir {
            _ if dies => Ok(Life::Die { person, when, heir }),
            Some(heir) => Ok(Life::Succeed { person, heir, when }),
            None => Err(Refusal::new("No heir is chosen.", "Choose one, or name somebody new.")),
        }
    }))
}

pub fn appoint(world: &World, sheet: &PersonSheet) -> Form {
    let mut form = Form::new(format!("An office for {}", sheet.name), "");
    let person = sheet.id;
    let agency = sheet.society.and_then(|id| world.society(id)).map_or("", |it| &it.agency);
    let title = form.name("Title", "", vec![world.rules.lore.names.title(agency, sheet.record.pronoun).into()]);
    let society = form.beside().choice("In", societies(world, None), sheet.society);
    let when = form.when(world);
    let vacant = sheet.society.is_some_and(|home| world.ruler(home).is_none());
    let rules = form.tick("It is a reign, and ends the one before", vacant);
    let present = sheet.society.and_then(|home| ruler(world, home));
    let beside = present.map(|present| form.tick(&format!("It is a reign beside {present}, who stays"), false));
    let standing = form.tick("They held it already: tell of no accession", false);
    form.confirm("Appoint", move |a| {
        let society = society(a)?;
        let when = when(a)?;
        let appointment =
            Appointment { person, society, title: title(a), rules: rules(a), standing: standing(a), when };
        let is_joint = beside.as_ref().is_some_and(|ticked| ticked(a));
        Ok(if is_joint { Life::AppointBeside(appointment) } else { Life::Appoint(appointment) })
    })
}

pub fn office(world: &World, old: &Office) -> Form {
    let mut form = Form::new(format!("{} of {}", old.title, world.name(old.society)), "");
    let id = old.id;
    let known = old.secrecy.clone();
    let title = form.line("Title", &old.title);
    let first = form.year("From", Some(old.first_year), world);
    let last = form.beside().year("Until", old.last_year, world);
    let secrecy = form.beside().secrecy(&known);
    let rules = form.tick("It is a reign", old.rules);
    form.other("Remove", Sheet::Remove(FactId::Office(id)));
    if old.last_round.is_none() {
        form.other("Leave it now", Life::LeaveOffice(id, When::in_round(world.round)));
    }
    form.confirm("Keep it", move |a| {
        let first_year = first(a)?.ok_or_else(|| Refusal::because("An office needs its first year."))?;
        let edit = Life::EditOffice { id, title: title(a), rules: rules(a), first_year, last_year: last(a)? };
        let hide = (secrecy(a) != known).then(|| Sheet::SetSecrecy(FactId::Office(id), secrecy(a)).into());
        Ok(Command::Batch("edit an office".into(), [edit.into()].into_iter().chain(hide).collect()))
    })
}

pub fn kin(edition: &Edition, world: &World, sheet: &PersonSheet) -> Result<Form> {
    let mut form = Form::new(format!("The family of {}", sheet.name), "");
    let one = sheet.id;
    let mut options = living(world, Some(one));
    for dead in edition.persons()?.into_iter().rev().filter(|it| it.id != one) {
        options.extend(dead.died.map(|year| (dead.id, format!("{} (died {})", dead.name, world.calendar.year(year)))));
    }
    let other = form.choice("Who", options, None);
    let ties = [(KinKind::Parent, false), (KinKind::Parent, true), (KinKind::Spouse, false), (KinKind::Heir, false)];
    let tie =
        form.beside().choice("Is their", ties.into_iter().zip(["Parent", "Child", "Spouse", "Heir"]), Some(ties[2]));
    let secrecy = form.secrecy(&Secrecy::PUBLIC);
    Ok(form.confirm("Add", move |a| {
        let ((kind, converse), other) = (tie(a)?, other(a)?);
        let (person, relative) = if converse { (other, one) } else { (one, other) };
        Ok(Life::AddKin { person, kind, relative, secrecy: secrecy(a) })
    }))
}

/// A new trait, or a change to one.
pub fn gift(world: &World, person: PersonId, old: Option<Trait>) -> Form {
    let hint = "An ability of the rules gives a modifier. Virtues and Skills have dots, for duels.";
    let mut form = Form::new("Something that lasts", hint);
    let round = world.round;
    let abilities: Vec<_> = world.rules.abilities.iter().map(|it| it.name.clone()).collect();
    let name = form.name("Name", old.as_ref().map_or("", |it| &it.name), abilities);
    let kind = form.word("Kind", old.as_ref().map_or(TraitKind::Ability, |it| it.kind));
    let dots = (1..=5).map(|dots: u32| (dots, "●".repeat(dots as usize)));
    let dots = form.beside().choice("Dots", dots, Some(old.as_ref().map_or(1, |it| it.dots.max(1))));
    let secrecy = form.beside().secrecy(old.as_ref().map_or(&Secrecy::PUBLIC, |it| &it.secrecy));
    if let Some(old) = &old {
        form.other("Remove", Sheet::Remove(FactId::Trait(old.id)));
        form.other("Lose it now", Life::LoseTrait(old.id, Some(round)));
    }
    form.confirm("Keep it", move |a| {
        let kind = kind(a)?;
        let name = name(a);
        let mut steps = Vec::<Command>::new();
        let secret = old.is_none() && kind == TraitKind::Secret && secrecy(a) == Secrecy::PUBLIC;
        let secrecy = if secret { Secrecy::GM } else { secrecy(a) };
        let mut when = When { secrecy: secrecy.clone(), ..When::in_round(round) };
        match &old {
            Some(old) if (old.kind, &old.name) == (kind, &name) => {
                steps.push(Sheet::SetSecrecy(FactId::Trait(old.id), secrecy).into())
            }
            Some(old) => {
                steps.push(Sheet::Remove(FactId::Trait(old.id)).into());
                when.round = Some(old.first_round);
            }
            None => {}
        }
        let step = format!("put {name} on a sheet");
        steps.push(Life::AddTrait { person, kind, name, dots: dots(a)?, when }.into());
        Ok(Command::Batch(step, steps))
    })
}
