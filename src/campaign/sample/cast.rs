//! The sample's world as play begins: the countries of the river Aume, and who lives in them.

use super::pictures;
use super::script::Script;
use crate::campaign::person::NewPerson;
use crate::campaign::relation::{self, NewTreaty};
use crate::campaign::society::{self, NewSociety, When};
use crate::campaign::{Result, setup};
use crate::fudge::Level;
use crate::world::{
    Arms, Army, AttrKey, Detail, Division, Division::*, Id, KinKind, Orientation, Pair, PersonId, PersonKind, Pronoun,
    Secrecy, SocietyId, Subject, Tincture, Tincture::*, TraitKind, TreatyKind, Troops, Year,
};

pub struct Cast {
    pub halmark: SocietyId,
    pub ilvane: SocietyId,
    pub senneth: SocietyId,
    pub karsk: SocietyId,
    pub clans: SocietyId,
    pub ourdai: SocietyId,
    pub dunmere: SocietyId,
    /// Nobody on the river has heard of it.
    pub vael: SocietyId,
    pub orrin: PersonId,
    pub edric: PersonId,
    pub hesper: PersonId,
    pub lucan: PersonId,
    pub maur: PersonId,
    pub ferrymen: PersonId,
}

pub fn person(name: &str, pronoun: Pronoun, society: SocietyId, born: i32) -> NewPerson {
    NewPerson { name: name.into(), pronoun, society: Some(society), born: Some(Year(born)), ..NewPerson::default() }
}

pub fn traits(list: &[(TraitKind, &str, u32)]) -> Vec<(TraitKind, String, u32)> {
    list.iter().map(|&(kind, name, dots)| (kind, name.into(), dots)).collect()
}

fn levels(ratings: &[(&str, i32)]) -> Vec<(AttrKey, Level)> {
    ratings.iter().map(|&(key, level)| (key.into(), Level::clamped(level))).collect()
}

fn realm(
    [name, style, agency]: [&str; 3],
    (division, field, charge): (Division, Tincture, Tincture),
    (orientation, army, troops): (Orientation, Army, Troops),
    ratings: &[(&str, i32)],
) -> NewSociety {
    let words = [Detail::Style(style.into()), Detail::Agency(agency.into())];
    let ways = [Detail::Orientation(orientation), Detail::Army(army), Detail::Troops(troops)];
    let details = words.into_iter().chain(ways).collect();
    let arms = Some(Arms { division, field, charge, colour: None, emblem: None });
    NewSociety { ratings: levels(ratings), details, arms, ..NewSociety::named(name) }
}

fn societies() -> [NewSociety; 8] {
    use {Army::*, Orientation::*, Troops::*};
    let played =
        |player: &str, notes: &str, society| NewSociety { player: Some(player.into()), notes: notes.into(), ..society };
    [
        played(
            "Ada",
            "Upstream: horses, iron and barley. Ada will forgive anything but being lied to.",
            realm(
                ["Halmark", "The Kingdom of Halmark", "the Crown"],
                (Chevron, Gules, Argent),
                (Equilibrium, Provisional, Feudal),
                &[
                    ("power", 2),
                    ("authority", 1),
                    ("scope", 1),
                    ("resources", 1),
                    ("trade", -1),
                    ("scholastics.prevalence", -1),
                ],
            ),
        ),
        played(
            "Ravi",
            "Downstream: forty canals, and no water but what Halmark lets past. Ravi likes a scheme.",
            realm(
                ["Ilvane", "The Free City of Ilvane", "the Council of Locks"],
                (Barry, Azure, Argent),
                (Equilibrium, Standing, Mercenary),
                &[("wealth", 2), ("trade", 2), ("craft", 1), ("resources", -1), ("consent", 1), ("arts.prevalence", 1)],
            ),
        ),
        played(
            "Noor",
            "Midstream: an island abbey that writes everything down. Noor plays the long game.",
            realm(
                ["Senneth", "The Abbey and Isle of Senneth", "the Chapter"],
                (Star, Purpure, Or),
                (Knowledge, Provisional, Volunteer),
                &[
                    ("authority", 2),
                    ("scope", -2),
                    ("power", -1),
                    ("technology", 1),
                    ("scholastics.prevalence", 2),
                    ("religion.prevalence", 2),
                ],
            ),
        ),
        realm(
            ["Karsk", "The Duchy of Karsk", "the Ducal House"],
            (Pile, Sable, Or),
            (Equilibrium, Provisional, Conscript),
            &[("resources", 2), ("craft", 2), ("consent", -1), ("scope", -1)],
        ),
        realm(
            ["The Reed Clans", "The Seven Clans of the Fen", "the Moot"],
            (Pale, Vert, Or),
            (Survival, Provisional, AllInclusive),
            &[("consent", 2), ("wealth", -2), ("technology", -1), ("scope", -1)],
        ),
        realm(
            ["Ourdai", "The Horde of Ourdai", "the Gathering of Clans"],
            (Bend, Tenne, Argent),
            (War, Provisional, Militia),
            &[("power", 1), ("scope", 1), ("craft", -1), ("wealth", -1)],
        ),
        realm(
            ["Dunmere", "The Bailiwick of Dunmere", "the Council of Elders"],
            (Roundels, Or, Vert),
            (Peace, Provisional, Militia),
            &[("scope", -3), ("resources", 1), ("consent", 1)],
        ),
        NewSociety {
            secrecy: Secrecy::GM,
            notes: "Beyond the sea, and charting the river's mouth. Reveal it when the table has run out of enemies."
                .into(),
            ..realm(
                ["Vael", "The Thalassocracy of Vael", "the Admiralty"],
                (Saltire, Argent, Sable),
                (Conquest, Standing, Professional),
                &[("scope", 2), ("technology", 2), ("power", 2), ("wealth", 1)],
            )
        },
    ]
}

pub fn assemble(table: &mut Script) -> Result<Cast> {
    let subtitle = "A chronicle of the countries of the river Aume".into();
    table.run(setup::Command::Retitle { title: table.0.header()?.title, subtitle })?;
    let mut ids = [Id::NEW; 8];
    for (id, new) in ids.iter_mut().zip(societies()) {
        *id = table.run(society::Command::Add(new))?.subject().and_then(Subject::society).unwrap_or_default();
    }
    let [halmark, ilvane, senneth, karsk, clans, ourdai, dunmere, vael] = ids;
    let feelings =
        [(halmark, ilvane, 1), (halmark, ourdai, -2), (karsk, ourdai, -1), (senneth, dunmere, 1), (senneth, clans, 1)];
    let feelings = feelings.map(|(a, b, level)| (Pair::new(a, b), Level::clamped(level)));
    table.run(relation::Command::Set(feelings.into(), When::NOW))?;
    for (kind, society, other, name) in
        [(TreatyKind::Pact, halmark, ilvane, "The Towpath Compact"), (TreatyKind::Vassalage, dunmere, halmark, "")]
    {
        let treaty = NewTreaty { name: name.into(), standing: true, ..NewTreaty::new(kind, society, Some(other)) };
        table.run(relation::Command::Begin(treaty))?;
    }

    let orrin = table.add(NewPerson { style: "the Builder".into(), ..person("Orrin", Pronoun::He, halmark, 661) })?;
    let edric = table.add(person("Edric", Pronoun::He, halmark, 692))?;
    let hesper = table.add(NewPerson {
        style: "the Unforgetting".into(),
        traits: traits(&[(TraitKind::Ability, "Strategist", 0)]),
        ..person("Hesper", Pronoun::She, halmark, 699)
    })?;
    let lucan = table.add(NewPerson {
        traits: traits(&[(TraitKind::Ability, "Machiavelli", 0)]),
        ..person("Lucan Teal", Pronoun::He, ilvane, 668)
    })?;
    let maur = table.add(person("Maur", Pronoun::She, senneth, 659))?;
    let ferrymen = table.add(NewPerson {
        name: "The Ferrymen".into(),
        kind: PersonKind::Organisation,
        society: Some(ilvane),
        ratings: levels(&[("power", 1)]),
        notes: "The boatmen's burial club, and the Council's eyes on the river.".into(),
        secrecy: table.secret_of(ilvane)?,
        ..NewPerson::default()
    })?;
    table.appoint(orrin, halmark, "King", 688)?;
    table.appoint(lucan, ilvane, "Provost", 699)?;
    table.appoint(maur, senneth, "Abbess", 696)?;
    table.picture(orrin, &pictures::ORRIN)?;
    table.picture(maur, &pictures::MAUR)?;
    table.picture(senneth, &pictures::SEAL)?;
    table.kin(edric, KinKind::Parent, orrin)?;
    table.kin(hesper, KinKind::Parent, orrin)?;
    Ok(Cast {
        halmark,
        ilvane,
        senneth,
        karsk,
        clans,
        ourdai,
        dunmere,
        vael,
        orrin,
        edric,
        hesper,
        lucan,
        maur,
        ferrymen,
    })
}
