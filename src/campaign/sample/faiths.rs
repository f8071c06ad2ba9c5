//! What the sample's peoples believe, and how that changed over its sixty years.

use super::cast::Cast;
use super::script::Script;
use crate::campaign::Result;
use crate::campaign::faith::{Command as Faiths, NewFaith};
use crate::campaign::play::{Command as Play, Declaration, Settlement};
use crate::campaign::society::When;
use crate::fudge::Level;
use crate::world::{FaithId, FaithKind, Round, Secrecy, SocietyId, Year};

pub fn record(t: &mut Script, c: &Cast) -> Result<()> {
    let first = When::in_round(Round::FIRST);
    let water = found(
        t,
        "The Patient Water",
        c.senneth,
        3,
        NewFaith { standing: true, when: first.clone(), ..NewFaith::default() },
    )?;
    let sky =
        found(t, "The Sky Law", c.ourdai, 2, NewFaith { standing: true, when: first.clone(), ..NewFaith::default() })?;
    for (faith, society, level) in
        [(water, c.halmark, 2), (water, c.ilvane, 0), (water, c.dunmere, 2), (sky, c.karsk, -1)]
    {
        t.run(Faiths::Follow { faith, society, level: Level::new(level), told: false, when: first.clone() })?;
    }

    let name = "The Drowned Saints".into();
    let when = When::in_year(Year(728));
    let schism = t.event(Faiths::Split { parent: water, name, society: c.halmark, level: Level::new(-1), when })?;
    t.write(
        schism,
        "The priests taught that water only finishes what God began. In 728 a widow of Dunmere stood up in chapel and \
         asked what had been unfinished about her children. Those who walked out with her became known as the Drowned Saints.",
    )?;
    let saints = t.0.world()?.find_faith("The Drowned Saints")?.id;
    found(
        t,
        "The Common Pick",
        c.karsk,
        1,
        NewFaith { kind: FaithKind::Movement, when: When::in_year(Year(735)), ..NewFaith::default() },
    )?;
    t.run(Faiths::Follow {
        faith: saints,
        society: c.halmark,
        level: Level::new(1),
        told: true,
        when: When::in_year(Year(745)),
    })?;
    t.run(Faiths::Follow {
        faith: saints,
        society: c.ilvane,
        level: Level::new(-2),
        told: true,
        when: When::in_year(Year(754)),
    })?;

    let mission = Declaration {
        target: Some(c.clans),
        faith: Some(water),
        round: Some(Round(5)),
        ..Declaration::new(c.senneth, "convert")
    };
    let mission = t.event(Play::Declare(mission))?;
    t.run(Play::Settle(mission, Settlement { dice: "0+-0".parse().ok(), rounds: Some(0), ..Settlement::default() }))?;

    let when = When { secrecy: Secrecy::GM, ..When::in_round(Round(6)) };
    found(t, "The Tide Cult", c.ilvane, -3, NewFaith { standing: true, when, ..NewFaith::default() }).map(drop)
}

fn found(t: &mut Script, name: &str, cradle: SocietyId, level: i32, rest: NewFaith) -> Result<FaithId> {
    t.run(Faiths::Add(NewFaith { name: name.into(), cradle: Some(cradle), level: Level::clamped(level), ..rest }))?;
    Ok(t.0.world()?.find_faith(name)?.id)
}
