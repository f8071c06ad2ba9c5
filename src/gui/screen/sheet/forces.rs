//! The forms for assets, armies and the sides of a war.

use super::ask::{duration_of, last_rounds, or_none, societies};
use super::form::{Checked, Form};
use crate::campaign::forces::Command as Forces;
use crate::campaign::society::{Command as Sheet, When};
use crate::campaign::war::Command as War;
use crate::campaign::{Command, advice};
use crate::edition::marks::who_knows_detail;
use crate::fudge::{Ladder, Level, signed};
use crate::gui::view::does;
use crate::world::{
    Asset, AttrKey, Benefit, Detail, FactId, Formation, Secrecy, Side, SocietyId, SocietySheet, Strength, Treaty,
    World, text,
};

/// A number from a list that reaches a little past the ladder, and holds the present one wherever that lies.
fn number(form: &mut Form, label: &str, now: i32, ladder: Option<Ladder>) -> Checked<i32> {
    let words = |value: i32| match ladder.zip(Level::new(value)) {
        Some((ladder, level)) => (value, format!("{} {}", signed(value), level.word(ladder))),
        None => (value, signed(value)),
    };
    form.choice(label, (now.min(-8)..=now.max(8)).rev().map(words), Some(now))
}

/// A new asset of a society's, or a change to one.
pub fn asset(world: &World, society: SocietyId, old: Option<Asset>) -> Form {
    let title = old
        .as_ref()
        .map_or(format!("An asset for {}", text::running(world.name(society))), |it| it.benefit.name.clone());
    let mut form = Form::new(title, "It is offered as a modifier wherever it fits.");
    let was = old.as_ref().map_or(Benefit::named(""), |it| it.benefit.clone());
    let name = form.line("Name, such as “River forts”", &was.name);
    let by = number(&mut form, "Bonus", was.by, None);
    let serves = form.beside().word("It counts for", was.serves);
    let presets = world.rules.presets.iter().filter(|it| !it.retired || was.helps.contains(&it.key));
    let presets = presets.map(|preset| (preset.key.clone(), preset.label.clone())).collect();
    let helps = form.several("Only these (with none ticked: any action, or any attack)", presets, &was.helps);

    let (first, last) = old.as_ref().map_or((world.round, None), |it| (it.first_round, it.last_round));
    let rounds = last_rounds(first.0.max(world.round.0 - 20)..=last.unwrap_or(world.round).0.max(world.round.0) + 20);
    let last_round = form.choice("Lasts", rounds, Some(last));
    let place = world.land.as_ref().map(|land| {
        let mut held: Vec<_> =
            land.provinces.iter().filter(|it| world.holder(it) == Some(society)).map(|it| it.id).collect();
        held.extend(was.province.filter(|id| !held.contains(id)));
        let mut held: Vec<_> = held.into_iter().map(|id| (id, world.place_name(id).to_owned())).collect();
        held.sort_by_cached_key(|(_, name)| text::sort_key(name));
        form.beside().choice("Goes with", or_none("No province", held), Some(was.province))
    });
    let secrecy = form.beside().secrecy(old.as_ref().map_or(&Secrecy::PUBLIC, |it| &it.secrecy));
    if let Some(old) = &old {
        form.other("Remove", Sheet::Remove(FactId::Asset(old.id)));
        form.other("End it now", Forces::EndAsset(old.id, Some(world.round)));
    }
    form.confirm(if old.is_some() { "Keep it" } else { "Add it" }, move |a| {
        let province = place.as_ref().map_or(Ok(was.province), |place| place(a))?;
        let benefit = Benefit { name: name(a), by: by(a)?, helps: helps(a), serves: serves(a)?, province };
        let last_round = last_round(a)?;
        let Some(old) = &old else {
            let duration = duration_of(first, last_round);
            let when = When { secrecy: secrecy(a), ..When::in_round(first) };
            return Ok(Command::from(Forces::AddAsset { society, benefit, duration, when }));
        };
        let mut steps = vec![Forces::EditAsset { id: old.id, benefit, last_round }.into()];
        steps.extend((secrecy(a) != old.secrecy).then(|| Sheet::SetSecrecy(FactId::Asset(old.id), secrecy(a)).into()));
        Ok(Command::Batch(format!("change {}", text::running(&old.benefit.name)), steps))
    })
}

fn strength(form: &mut Form, now: Strength) -> Checked<Strength> {
    let force = number(form, "Force", now.force, Some(Ladder::Level));
    let size = number(form.beside(), "Size", now.size, Some(Ladder::Scope));
    Box::new(move |a| Ok(Strength { force: force(a)?, size: size(a)? }))
}

pub fn new_army(world: &World, society: SocietyId) -> Form {
    let title = format!("An army or fleet for {}", text::running(world.name(society)));
    let mut form = Form::new(title, "An attack can name it in place of the main army.");
    let round = world.round;
    let name = form.line("Name, such as “The Grey Fleet”", "");
    let strength = strength(&mut form, Strength::default());
    let secrecy = form.beside().secrecy(&Secrecy::PUBLIC);
    form.confirm("Raise it", move |a| {
        let when = When { secrecy: secrecy(a), ..When::in_round(round) };
        Ok(Forces::Raise { society, name: name(a), strength: strength(a)?, when })
    })
}

pub fn main_army(world: &World, sheet: &SocietySheet) -> Form {
    let hint = format!("From round {} on, these take the place of the table’s. Effects still count.", world.round);
    let society = sheet.id;
    let when = When::in_round(world.round);
    let mut form = Form::new(format!("The main army of {}", text::running(&sheet.name)), hint);
    let Strength { force, size } = advice::forces(&world.rules, sheet).strength();
    let bare = Strength {
        force: force - sheet.values.total(&AttrKey::FORCE),
        size: size - sheet.values.total(&AttrKey::SIZE),
    };
    let known = who_knows_detail(&sheet.details, &Detail::Strength(None));
    let strength = strength(&mut form, bare);
    let secrecy = form.beside().secrecy(&known);
    if sheet.strength.is_some() {
        form.other("Go back to the table", Forces::UseTable(society, when.clone()));
    }
    form.confirm("Set it", move |a| {
        Ok(set_army(society, Formation::MAIN, strength(a)?, When { secrecy: secrecy(a), ..when.clone() }))
    })
}

fn set_army(society: SocietyId, name: &str, Strength { force, size }: Strength, when: When) -> Forces {
    Forces::SetArmy { society, name: name.into(), force: Some(force), size: Some(size), when }
}

pub fn army(world: &World, old: Formation) -> Form {
    let hint = format!("New numbers hold from round {} on, for those who know.", world.round);
    let mut form = Form::new(old.name.clone(), hint);
    let when = When::in_round(world.round);
    let strength = strength(&mut form, old.strength.unwrap_or_default());
    let secrecy = form.beside().secrecy(&old.secrecy);
    form.other("Remove", Forces::RemoveArmy(old.society, old.name.clone()));
    form.other("Disband", Forces::Disband(old.society, old.name.clone(), when.clone()));
    let alike = world.formations.iter().filter(|it| it.is(old.society, &old.name) && it.secrecy == old.secrecy);
    let alike: Vec<_> = alike.filter(|it| it.strength.is_some()).map(|it| FactId::Formation(it.id)).collect();
    form.confirm("Keep it", move |a| {
        let strength = strength(a)?;
        let secrecy = secrecy(a);
        // With new numbers a narrower audience hides only those. Otherwise it is the army's own that changes.
        let is_same = Some(strength) == old.strength;
        let moves = secrecy != old.secrecy && (is_same || old.secrecy != Secrecy::PUBLIC);
        let known = alike.iter().filter(|_| moves).map(|fact| Sheet::SetSecrecy(*fact, secrecy.clone()).into());
        let set = (!is_same).then(|| {
            set_army(old.society, &old.name, strength, When { secrecy: secrecy.clone(), ..when.clone() }).into()
        });
        Ok(Command::Batch(format!("change {}", text::running(&old.name)), known.chain(set).collect()))
    })
}

pub fn join(world: &World, war: &Treaty, side: Side) -> Form {
    let hint = format!(
        "They fight beside {}, against {}.",
        war.side_names(side, world),
        war.side_names(side.opposite(), world)
    );
    let mut form = Form::new(format!("Join the {}", side.to_string().to_lowercase()), hint);
    let mut others = societies(world, None);
    others.retain(|(id, _)| war.side_of(*id) != Some(side) || war.hides(*id, world.today));
    let society = form.choice("Who joins", others, None);
    let when = form.when(world);
    let war = war.id;
    form.confirm("Join", move |a| Ok(War::Join { war, society: society(a)?, side, when: when(a)? }))
}

pub fn leave(world: &World, war: &Treaty, society: SocietyId) -> Form {
    let mut form = Form::new(does(world.name(society), "leaves the war", "leave the war"), "The others fight on.");
    let when = form.when(world);
    let war = war.id;
    form.confirm("Record it", move |a| Ok(War::Leave { war, society, when: when(a)? }))
}
