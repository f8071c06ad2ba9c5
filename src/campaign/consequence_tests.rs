//! The GM's own edits and secrets, through rerolls, overrides, hiding, splits and falls.

use super::person::{self, Succession};
use super::play::{Command as Play, Declaration, Settlement};
use super::society::{Command as Sheet, When};
use super::testing::Trial;
use super::*;
use crate::fudge::{Dice, Level, Outcome};
use crate::world::{
    Change, Consequence, Detail, Duration, EventId, FactId, Role, Secrecy, SocietyId, Status, Topic, TreatyKind, Year,
};

const SECRETLY: When = When { secrecy: Secrecy::GM, ..When::NOW };

struct Coast {
    trial: Trial,
    varn: SocietyId,
    sele: SocietyId,
}

impl Coast {
    fn new() -> Self {
        let mut trial = Trial::new();
        let varn = trial.society("Varn", Some("Ada"), &[]);
        let sele = trial.society("Sele", None, &[]);
        Self { trial, varn, sele }
    }

    /// Varn's action against Sele, accepted as a great success.
    fn act(&mut self, preset: &str, secret: bool) -> EventId {
        let order =
            Declaration { target: Some(self.sele), secret: Some(secret), ..Declaration::new(self.varn, preset) };
        let id = self.trial.run(Play::Declare(order)).events[0].id;
        self.trial.run(Play::Settle(id, Settlement { outcome: Some(Outcome::GreatSuccess), ..Settlement::default() }));
        id
    }

    fn event(&self, id: EventId) -> Event {
        self.trial.store.get(id).unwrap()
    }

    fn add(&mut self, id: EventId, change: Change) -> Receipt {
        self.trial.run(Play::SetChanges(id, [self.event(id).consequences, vec![change.into()]].concat()))
    }

    fn public(&self) -> Arc<World> {
        self.trial.world_for(Audience::Players, None).unwrap()
    }

    /// An alliance that is named and then made secret, by a public action.
    fn secret_alliance(&mut self) -> EventId {
        let id = self.act("alliance", false);
        let treaty = self.trial.world().unwrap().treaties[0].id;
        self.trial.run(relation::Command::Name(treaty, "Heronbond".into()));
        self.trial.run(Sheet::SetSecrecy(FactId::Treaty(treaty), Secrecy::GM));
        id
    }
}

#[test]
fn a_secret_treaty_stays_secret_through_a_failure_and_back() {
    let mut coast = Coast::new();
    let id = coast.secret_alliance();
    coast.trial.run(Play::Roll(id, Dice::of_sum(-4)));
    assert_eq!(coast.trial.world().unwrap().treaties, []);
    coast.trial.run(Play::Roll(id, Dice::of_sum(4)));
    assert_eq!(
        (coast.trial.world().unwrap().treaties[0].name.as_str(), coast.public().treaties.len()),
        ("Heronbond", 0)
    );
}

#[test]
fn hiding_an_event_and_showing_it_again_leaves_its_own_secrets_alone() {
    for between in [vec![], vec![Play::Reopen as fn(EventId) -> Play, Play::Accept]] {
        let mut coast = Coast::new();
        let id = coast.secret_alliance();
        coast.trial.run(telling::Command::SetSecrecy(id, Secrecy::GM));
        assert_eq!(coast.public().relation(coast.varn, coast.sele), Level::FAIR);
        between.iter().for_each(|step| drop(coast.trial.run(step(id))));
        coast.trial.run(telling::Command::SetSecrecy(id, Secrecy::PUBLIC));
        assert!(coast.public().relation(coast.varn, coast.sele) > Level::FAIR);
        assert_eq!((coast.trial.world().unwrap().treaties.len(), coast.public().treaties.len()), (1, 0));
    }
}

#[test]
fn what_the_gm_added_outlasts_a_new_result_until_it_is_removed() {
    let mut coast = Coast::new();
    let id = coast.act("intimidation", false);
    let orsa = coast.trial.person("Orsa", coast.sele);
    let proposed = coast.event(id).change_list();
    let death = Change::Death { person: orsa };
    coast.add(id, death.clone());
    let receipt = coast.trial.run(Play::Override(id, Outcome::Failure));
    assert_eq!(receipt.warnings, ["What you added stays: Orsa dies."]);
    let changes = coast.event(id).change_list();
    assert!(
        changes.contains(&death)
            && proposed.iter().all(|gain| !matches!(gain, Change::Effect { .. }) || !changes.contains(gain))
    );
    coast
        .trial
        .run(Play::SetChanges(id, coast.event(id).consequences.into_iter().filter(|it| it.change != death).collect()));
    coast.trial.run(Play::Override(id, Outcome::Success));
    assert_eq!(coast.trial.store.get(orsa).unwrap().died, None);
}

#[test]
fn an_effects_own_cause_outlasts_a_void() {
    let mut coast = Coast::new();
    let id = coast.act("intimidation", false);
    let old = coast.trial.store.caused::<Effect>(id).unwrap().remove(0);
    coast.trial.run(Sheet::EditEffect { id: old.id, by: old.by, duration: Duration::Rounds(2), label: "Salt".into() });
    coast.trial.run(Play::Void(id));
    coast.trial.run(Play::Reopen(id));
    assert_eq!(coast.trial.run(Play::Accept(id)).effects[0].label, "Salt");
}

#[test]
fn a_death_can_be_known_while_its_cause_is_not() {
    let mut coast = Coast::new();
    let [orsa, nico] = ["Orsa", "Nico"].map(|name| coast.trial.person(name, coast.sele));
    let title = "Doge".into();
    let when = When::NOW;
    let reign = person::Appointment { person: orsa, society: coast.sele, title, rules: true, standing: true, when };
    coast.trial.run(person::Command::Appoint(reign));
    let id = coast.act("espionage", true);
    coast.trial.run(telling::Command::SetSecrecy(id, Secrecy::GM));
    assert!(coast.add(id, Change::Death { person: orsa }).warnings[0].contains("Orsa lives on"));
    coast.trial.run(person::Command::Succeed { person: orsa, heir: Succession::to(nico), when: SECRETLY });
    assert_eq!(coast.public().ruler(coast.sele).unwrap().id, orsa);

    let heir = Some(Succession::to(nico));
    coast.trial.run(person::Command::Die { person: orsa, when: When::in_year(Year(410)), heir });
    coast.trial.run(Play::Override(id, Outcome::Success));
    let world = coast.public();
    assert_eq!((world.person(orsa).unwrap().record.died, world.ruler(coast.sele).unwrap().id), (Some(Year(410)), nico));
    assert!(world.event(id).is_none() && coast.event(id).change_list().contains(&Change::Death { person: orsa }));
}

#[test]
fn a_part_that_breaks_away_does_not_tell_a_secret_rating() {
    let Coast { mut trial, sele, .. } = Coast::new();
    trial.run(Sheet::Rate {
        subject: sele.into(),
        attribute: "power".into(),
        level: Level::clamped(4),
        when: SECRETLY,
    });
    trial.run(Sheet::Split { society: sele, name: "Isk".into(), when: When::NOW });
    let isk = trial.find_society("Isk").unwrap();
    let power = |audience| trial.world_for(audience, None).unwrap().level(isk, Role::Power).value();
    assert_eq!([Audience::Players, Audience::Gm].map(power), [0, 4]);
}

#[test]
fn a_society_swallowed_by_a_secret_one_is_known_to_have_lost_its_treaties() {
    let mut coast = Coast::new();
    coast.act("alliance", false);
    let vael = coast.trial.society("Vael", None, &[]);
    coast.trial.run(Sheet::SetSecrecy(FactId::from(Subject::from(vael)), Secrecy::GM));
    coast.trial.run(Sheet::Merge { society: coast.sele, into: vael, grows: false, when: When::NOW });
    coast.trial.run(Play::CloseRound);
    coast.trial.run(Sheet::Revive(coast.sele, When::NOW));
    assert_eq!(coast.public().treaties, []);
}

#[test]
fn what_concerns_a_secret_target_is_as_secret_and_does_not_outlast_it() {
    let mut coast = Coast::new();
    let id = coast.act("raid", false);
    let dorn = coast.trial.society("Dorn", None, &[]);
    coast.trial.run(Sheet::SetSecrecy(FactId::from(Subject::from(coast.sele)), Secrecy::GM));
    assert_eq!(coast.trial.world().unwrap().who_knows(&coast.event(id)), Secrecy::GM);
    let lines = ["A stallion was taken from Sele.", "It rained."].map(String::from);
    coast.trial.run(telling::Command::SetIncidentals(id, lines.into()));
    coast.trial.run(Play::Amend { id, check: *coast.event(id).check.unwrap(), slots: 1, target: Some(dorn) });
    assert_eq!(coast.public().event(id).unwrap().incidentals, ["It rained."]);
}

#[test]
fn a_public_event_is_worded_without_a_secret_new_name() {
    let mut coast = Coast::new();
    coast.trial.run(Sheet::Rename { subject: coast.sele.into(), name: "Nightfall".into(), when: SECRETLY });
    let ada = Secrecy::among([coast.trial.find_player("Ada").unwrap()]);
    for (secrecy, name) in [(Secrecy::PUBLIC, "Sele"), (ada, "Sele"), (Secrecy::GM, "Nightfall")] {
        let id = coast.act("raid", false);
        coast.trial.run(telling::Command::SetSecrecy(id, secrecy));
        let (world, _) = coast.trial.world().unwrap().as_known_with(&coast.event(id));
        assert_eq!(world.name(coast.sele), name);
    }
}

#[test]
fn a_new_government_says_who_still_reigns() {
    let mut coast = Coast::new();
    let ruler = person::NewPerson {
        name: "Orsa".into(),
        society: Some(coast.sele),
        office: Some(("Doge".into(), true)),
        ..Default::default()
    };
    coast.trial.run(person::Command::Add(ruler));
    let id = coast.act("raid", false);
    let coup = Change::Detail { subject: coast.sele.into(), detail: Detail::Agency("the Guilds".into()) };
    assert!(coast.add(id, coup).warnings[0].starts_with("Orsa still reigns"));
}

#[test]
fn of_two_like_effects_the_secret_one_stays_secret_through_a_reopening() {
    let mut coast = Coast::new();
    let id = coast.act("intimidation", false);
    let step = |by| Consequence::from(Change::effect(coast.varn, "wealth".into(), by, Duration::Rounds(2)));
    let effects = coast.trial.run(Play::SetChanges(id, vec![step(1), step(-3)])).effects;
    coast.trial.run(Sheet::SetSecrecy(FactId::Effect(effects[1].id), Secrecy::GM));
    coast.trial.run(Play::Reopen(id));
    coast.trial.run(Play::Accept(id));
    let public = coast.public();
    assert_eq!(public.values(coast.varn).unwrap().coming.iter().map(|it| it.by).collect::<Vec<_>>(), [1]);
    assert_eq!(public.event(id).unwrap().change_list(), [step(1).change]);
}

#[test]
fn each_audience_sees_relations_move_from_the_level_that_it_knew() {
    let mut coast = Coast::new();
    let ada = coast.trial.find_player("Ada").unwrap();
    let step = |coast: &mut Coast, secret, by| {
        let id = coast.act("intimidation", secret);
        let change = Change::Relation { society: coast.varn, other: coast.sele, by };
        coast.trial.run(Play::SetChanges(id, vec![change.into()]));
        id
    };
    let levels = |coast: &Coast| {
        let level = |audience| coast.trial.world_for(audience, None).unwrap().relation(coast.varn, coast.sele).value();
        [Audience::Players, Audience::Player(ada), Audience::Gm].map(level)
    };
    let first = step(&mut coast, true, -2);
    let second = step(&mut coast, true, -1);
    step(&mut coast, false, 1);
    assert_eq!(levels(&coast), [1, -2, -2]);
    coast.trial.run(telling::Command::SetSecrecy(second, Secrecy::PUBLIC));
    assert_eq!(levels(&coast), [0, -2, -2]);
    coast.trial.run(telling::Command::SetSecrecy(first, Secrecy::GM));
    assert_eq!(levels(&coast), [0, 0, -2]);
    coast.trial.run(Play::Void(first));
    assert_eq!(levels(&coast), [0, 0, 0]);
}

#[test]
fn a_cover_story_is_told_with_its_secret_outlasts_a_reopening_and_goes_with_a_void() {
    let mut coast = Coast::new();
    let order = Declaration { secret: Some(true), ..Declaration::new(coast.varn, "develop") };
    let id = coast.trial.run(Play::Declare(order)).events[0].id;
    let told = |coast: &Coast| coast.public().events.iter().map(|it| (it.prose.clone(), it.covers)).collect::<Vec<_>>();
    coast.trial.run(telling::Command::Write(telling::Text::Cover(id), "It rained.".into()));
    assert_eq!((told(&coast), coast.trial.world().unwrap().events.len()), (vec![], 1));
    coast.trial.run(Play::Settle(id, Settlement::default()));
    assert_eq!(told(&coast), [("It rained.".into(), None)]);
    coast.trial.run(Play::Reopen(id));
    assert_eq!(told(&coast).len(), 1);
    coast.trial.run(Play::Void(id));
    assert_eq!(told(&coast), []);
    assert_eq!(coast.trial.edition(Audience::Gm).unwrap().cover_story(id).unwrap(), "It rained.");
}

#[test]
fn a_secret_cannot_come_out_before_it_happens() {
    let mut coast = Coast::new();
    coast.trial.run(Play::CloseRound);
    let id = coast.act("raid", true);
    let out = |round| telling::Command::SetSecrecy(id, Secrecy { revealed: Some(Round(round)), ..Secrecy::GM });
    for round in [-5, 0, 1, i32::MAX] {
        assert!(coast.trial.refused(out(round)).contains("Give a round from 2"));
    }
    assert!(coast.trial.run(out(2)).warnings[0].contains("everybody knows this now"));
    assert_eq!(coast.trial.run(out(3)).warnings, Vec::<String>::new());
}

#[test]
fn revealing_a_prepared_draft_accepts_it() {
    let mut coast = Coast::new();
    coast.trial.run(setup::Command::Prepare(true));
    let id = coast.trial.run(Play::Strike(coast.sele, play::Blow::Happening("revolution".into()))).events[0].id;
    coast.trial.run(setup::Command::Reveal(setup::Piece::Everything));
    assert_eq!(coast.public().event(id).unwrap().status, Status::Accepted);
}

#[test]
fn a_death_stays_secret_when_its_secret_killer_is_removed() {
    let mut coast = Coast::new();
    let orsa = coast.trial.person("Orsa", coast.sele);
    let id = coast.act("espionage", true);
    coast.add(id, Change::Death { person: orsa });
    coast.trial.run(Sheet::Remove(FactId::Society(coast.varn)));
    assert!(coast.public().person(orsa).unwrap().alive && !coast.trial.world().unwrap().person(orsa).unwrap().alive);
}

#[test]
fn hiding_a_death_that_was_known_is_warned_of() {
    let mut coast = Coast::new();
    let person = coast.trial.person("Orsa", coast.sele);
    coast.trial.run(person::Command::Die { person, when: When::NOW, heir: None });
    let receipt = coast.trial.run(person::Command::Die { person, when: SECRETLY, heir: None });
    assert!(receipt.warnings[0].starts_with("The death of Orsa was known already."));
}

#[test]
fn a_public_war_is_proposed_beside_a_secret_one() {
    let mut coast = Coast::new();
    let war = relation::NewTreaty {
        when: SECRETLY,
        ..relation::NewTreaty::new(TreatyKind::War, coast.varn, Some(coast.sele))
    };
    coast.trial.run(relation::Command::Begin(war));
    coast.act("war", false);
    assert!(coast.public().treaty(TreatyKind::War, coast.varn, Some(coast.sele)).is_some());
}

#[test]
fn a_simulation_fills_in_secret_a_throne_that_was_emptied_in_secret() {
    let mut coast = Coast::new();
    let office = Some(("Doge".into(), true));
    let doge = person::NewPerson { name: "Orsa".into(), society: Some(coast.sele), office, ..Default::default() };
    let person = coast.trial.run(person::Command::Add(doge)).subject().unwrap().person().unwrap();
    coast.trial.run(person::Command::Die { person, when: SECRETLY, heir: None });
    coast.trial.simulate(1, &crate::progress::Progress::default()).unwrap();
    assert_ne!(coast.trial.world().unwrap().ruler(coast.sele).unwrap().id, person);
    assert_eq!(coast.public().members(coast.sele).map(|it| it.id).collect::<Vec<_>>(), [person]);
}

#[test]
fn a_new_result_keeps_the_edits_that_still_apply() {
    let mut coast = Coast::new();
    let id = coast.act("overtures", false);
    let mut edited = coast.event(id).consequences;
    edited.retain(|it| it.change.relations().is_none());
    let Change::Effect { attribute, duration, .. } = &mut edited[0].change else { panic!("{edited:?}") };
    *attribute = "resources".into();
    *duration = Duration::Rounds(9);
    coast.trial.run(Play::SetChanges(id, edited));
    let mut after = |outcome| {
        coast.trial.run(Play::Override(id, outcome));
        let is_own = |it: &Change| matches!(it, Change::Effect { attribute, duration: Duration::Rounds(9), .. } if *attribute == "resources".into());
        let event = coast.event(id);
        let world = coast.trial.world().unwrap();
        (event.changes().any(is_own), world.relation(coast.varn, coast.sele).value())
    };
    assert_eq!(after(Outcome::Success), (true, 0));
    // A failure proposes no gain to edit. The edits wait for one.
    assert_eq!(after(Outcome::Failure), (false, 0));
    assert_eq!(after(Outcome::SuperbSuccess), (true, 0));
}

#[test]
fn the_receipt_lists_each_of_hundreds_of_events_once() {
    let mut trial = Trial::new();
    let note = Event::new(Topic::Note, Round::FIRST, Phase::Events);
    let receipt = trial.transact(|tx| {
        let notes = (0..300).map(|_| tx.add_event(note.clone())).collect::<Result<Vec<_>>>()?;
        notes.iter().try_for_each(|note| tx.save(note))
    });
    assert_eq!(receipt.unwrap().events.len(), 300);
}
