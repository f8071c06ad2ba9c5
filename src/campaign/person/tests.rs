//! Lives: births, offices, deaths and heirs.

use super::{Appointment, Command, NewPerson, Succession};
use crate::campaign::society::When;
use crate::campaign::testing::Trial;
use crate::campaign::{play, telling};
use crate::world::*;

/// Round 2, 411–420. Orsa, born in 360, has been Doge of Sele since 401, and Nico was born to her in 403.
fn dynasty() -> (Trial, SocietyId, PersonId, PersonId) {
    let mut trial = Trial::new();
    let sele = trial.society("Sele", None, &[]);
    let new = |name: &str, born| NewPerson {
        name: name.into(),
        society: Some(sele),
        born: Some(Year(born)),
        ..NewPerson::default()
    };
    let office = Some(("Doge".into(), true));
    let traits = vec![(TraitKind::Virtue, "Patience".into(), 3)];
    let orsa = trial.run(Command::Add(NewPerson { office, traits, ..new("Orsa", 360) })).subjects[0].person().unwrap();
    let nico = trial.run(Command::Birth { child: new("Nico", 403), parents: vec![orsa] }).subjects[0].person().unwrap();
    trial.run(play::Command::CloseRound);
    (trial, sele, orsa, nico)
}

fn reigns(trial: &Trial, society: SocietyId, audience: Audience) -> Vec<(PersonId, i32, Option<i32>)> {
    let offices = trial.edition(audience).unwrap().offices_in(society).unwrap();
    offices.iter().map(|it| (it.person, it.first_year.0, it.last_year.map(|year| year.0))).collect()
}

#[test]
fn an_heir_takes_over_the_office_a_trait_and_the_open_threads() {
    let (mut trial, sele, orsa, nico) = dynasty();
    let text = "The debt to Varn".into();
    let about = Some(orsa.into());
    trial.run(telling::Command::AddThread { text, about, round: None, secrecy: Secrecy::GM });
    let traits = vec![trial.world().unwrap().person(orsa).unwrap().traits[0].id];
    let heir = Some(Succession { traits, ..Succession::to(nico) });
    trial.run(Command::Die { person: orsa, when: When::in_year(Year(417)), heir });
    assert_eq!(reigns(&trial, sele, Audience::Gm), [(orsa, 401, Some(417)), (nico, 417, None)]);
    let world = trial.world().unwrap();
    let held = &world.person(nico).unwrap().traits[0];
    assert_eq!((held.name.as_str(), held.dots), ("Patience", 3));
    assert_eq!(world.threads.iter().map(|thread| thread.about).collect::<Vec<_>>(), [Some(nico.into())]);
    assert_eq!(trial.world_for(Audience::Gm, Some(Round(1))).unwrap().ruler(sele).unwrap().id, orsa);
}

#[test]
fn a_death_can_be_redated_and_taken_back() {
    let (mut trial, sele, orsa, _) = dynasty();
    assert!(
        trial
            .refused(Command::Die { person: orsa, when: When::in_year(Year(350)), heir: None })
            .contains("born in 360")
    );
    for year in [417, 409] {
        trial.run(Command::Die { person: orsa, when: When::in_year(Year(year)), heir: None });
        assert_eq!(reigns(&trial, sele, Audience::Gm), [(orsa, 401, Some(year))]);
    }
    assert!(trial.world().unwrap().person(orsa).is_none());
    trial.run(Command::Revive(orsa));
    assert_eq!(trial.world().unwrap().ruler(sele).unwrap().id, orsa);
}

#[test]
fn a_secret_usurper_leaves_the_old_ruler_reigning_for_the_players() {
    let (mut trial, sele, orsa, nico) = dynasty();
    let when = When { secrecy: Secrecy::GM, ..When::in_year(Year(415)) };
    trial.run(Command::Appoint(Appointment {
        person: nico,
        society: sele,
        title: "Doge".into(),
        rules: true,
        standing: false,
        when,
    }));
    assert_eq!(reigns(&trial, sele, Audience::Gm), [(orsa, 401, Some(415)), (nico, 415, None)]);
    assert_eq!(reigns(&trial, sele, Audience::Players), [(orsa, 401, None)]);
}

#[test]
fn nobody_is_their_own_ancestor() {
    let (mut trial, _, orsa, nico) = dynasty();
    let circle = Command::AddKin { person: orsa, kind: KinKind::Parent, relative: nico, secrecy: Secrecy::PUBLIC };
    assert!(trial.refused(circle).contains("circle"));
    let family = trial.edition(Audience::Players).unwrap().family(nico, Round(2)).unwrap();
    assert_eq!(
        family.members.iter().map(|it| (it.record.id, it.generation)).collect::<Vec<_>>(),
        [(nico, 0), (orsa, -1)]
    );
}
