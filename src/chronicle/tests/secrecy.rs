//! Two campaigns with the same public history, one of them riddled with secrets, must print the same for outsiders.

use chrono::DateTime;

use super::*;
use crate::campaign::duel::{self, Figure, NewDuel};
use crate::campaign::person::Appointment;
use crate::campaign::scene::{self, Ending, Entrant, Line, Mark};
use crate::campaign::{Command, setup};
use crate::chance::{Chance, Seeded, pick};
use crate::fudge::Level;
use crate::{clio, press};

/// Every secret has this in its words, and nothing public has.
const TELLTALE: &str = "Qz";
const KINDS: u32 = 15;
const KEYS: [&str; 5] = ["wealth", "consent", "power", "trade", "scope"];

struct Twin {
    campaign: Campaign,
    societies: Vec<SocietyId>,
    persons: Vec<PersonId>,
    actions: Vec<EventId>,
    secrets: Vec<FactId>,
}

impl Twin {
    fn run(&mut self, command: impl Into<Command>) -> Receipt {
        self.campaign.execute(command).unwrap()
    }

    fn player(&self, name: &str) -> PlayerId {
        self.campaign.world().unwrap().players.iter().find(|player| player.name == name).unwrap().id
    }

    fn add_person(&mut self, new: NewPerson) -> PersonId {
        self.run(person::Command::Add(new)).subject().unwrap().person().unwrap()
    }

    fn add_society(&mut self, new: NewSociety) -> SocietyId {
        self.run(society::Command::Add(new)).subject().unwrap().society().unwrap()
    }

    fn two(&self, chance: &mut Seeded) -> (SocietyId, SocietyId) {
        let (count, first) = (self.societies.len(), chance.below(self.societies.len() as u32) as usize);
        (self.societies[first], self.societies[(first + 1 + chance.below(count as u32 - 1) as usize) % count])
    }

    /// The verdict and its changes are given, since those are public facts that a secret might otherwise sway.
    fn act(&mut self, order: Declaration, secrecy: Secrecy, chance: &mut Seeded) -> EventId {
        let effect = Change::effect(order.actor, key(chance), chance.below(2) as i32 * 2 - 1, Duration::Rounds(2));
        let pair = order.actor.society().zip(order.target);
        let shift = pair.map(|(society, other)| Change::Relation { society, other, by: -1 });
        let id = self.run(play::Command::Declare(order)).events[0].id;
        self.run(telling::Command::SetSecrecy(id, secrecy));
        self.run(play::Command::Override(id, Outcome::of(chance.below(9) as i32 - 4)));
        self.run(play::Command::SetChanges(id, shift.into_iter().chain([effect]).map(Consequence::from).collect()));
        self.run(play::Command::Accept(id));
        id
    }

    fn add_public(&mut self, step: u32, chance: &mut Seeded) {
        if self.societies.len() < 3 || step == 9 {
            let count = self.societies.len();
            let (name, player) =
                (["Elm", "Ash", "Yew", "Fir"][count], ["Ada", "Ben"].get(count).map(|name| name.to_string()));
            let society = self.add_society(NewSociety { player, ..NewSociety::named(name) });
            self.societies.push(society);
            let (name, office) = (format!("{name}ric"), Some(("King".into(), true)));
            let king = self.add_person(NewPerson {
                name,
                society: Some(society),
                born: Some(Year(380)),
                office,
                ..NewPerson::default()
            });
            return self.persons.push(king);
        }
        let (society, other) = self.two(chance);
        match step % 6 {
            0 => drop(self.run(play::Command::CloseRound)),
            1 => {
                let kind = *pick(chance, &[TreatyKind::War, TreatyKind::Alliance, TreatyKind::Pact]).unwrap();
                if self
                    .campaign
                    .world_for(Audience::Players, None)
                    .unwrap()
                    .treaty(kind, society, Some(other))
                    .is_none()
                {
                    self.run(relation::Command::Begin(NewTreaty::new(kind, society, Some(other))));
                }
            }
            2 => drop(self.run(relation::Command::Set(vec![(Pair::new(society, other), level(chance))], When::NOW))),
            _ => {
                let preset = pick(chance, &["raid", "diplomacy", "war", "overtures"]).unwrap();
                let id = self.act(
                    Declaration { target: Some(other), ..Declaration::new(society, preset) },
                    Secrecy::PUBLIC,
                    chance,
                );
                self.actions.push(id);
            }
        }
    }

    fn add_secret(&mut self, kind: u32, chance: &mut Seeded) {
        let secrecy = if chance.happens(1, 2) { Secrecy::GM } else { Secrecy::among([self.player("Ada")]) };
        let words = format!("{}{TELLTALE}{kind}x{}", ["A", "Z"][chance.below(2) as usize], self.secrets.len());
        let ((society, other), person) = (self.two(chance), *pick(chance, &self.persons).unwrap());
        let (subject, when) = (Subject::from(society), When { secrecy: secrecy.clone(), ..When::NOW });
        let event = |receipt: Receipt| FactId::Event(receipt.events[0].id);
        let item = match kind {
            0 => {
                let hidden = self.add_society(NewSociety { secrecy, ..NewSociety::named(&words) });
                self.act(
                    Declaration { target: Some(other), ..Declaration::new(hidden, "raid") },
                    Secrecy::PUBLIC,
                    chance,
                );
                self.run(relation::Command::Begin(NewTreaty::new(TreatyKind::Alliance, hidden, Some(society))));
                FactId::from(Subject::from(hidden))
            }
            1 => {
                let hidden =
                    self.add_person(NewPerson { name: words, society: Some(society), secrecy, ..NewPerson::default() });
                self.run(person::Command::AddKin {
                    person,
                    kind: KinKind::Spouse,
                    relative: hidden,
                    secrecy: Secrecy::PUBLIC,
                });
                FactId::from(Subject::from(hidden))
            }
            2 => FactId::Event(self.act(
                Declaration { title: words, target: Some(other), ..Declaration::new(society, "intrigue") },
                secrecy,
                chance,
            )),
            3 => {
                let (attribute, duration) =
                    (key(chance), *pick(chance, &[Duration::Permanent, Duration::Rounds(3)]).unwrap());
                FactId::Effect(
                    self.run(society::Command::Impose { subject, attribute, by: -3, duration, label: words, when })
                        .effects[0]
                        .id,
                )
            }
            4 => {
                let id = *pick(chance, &self.actions).unwrap();
                let old = self.campaign.edition(Audience::Gm).unwrap().event(id).unwrap().unwrap();
                let mut check = old.check.unwrap();
                check.modifiers.push(Modifier { name: words, by: 2, source: Source::Gm });
                return drop(self.run(play::Command::Amend { id, check, slots: old.slots, target: old.target }));
            }
            5 => event(self.run(relation::Command::Begin(NewTreaty {
                name: words,
                when,
                ..NewTreaty::new(TreatyKind::Sanctions, society, Some(other))
            }))),
            6 => event(self.run(telling::Command::AddNote { text: words, about: Some(subject), round: None, secrecy })),
            7 => {
                let new = NewDuel::new(
                    Figure::Person(person),
                    Figure::Named("the winter".into()),
                    clio::Setup::usual(3, true),
                );
                let id = self.run(NewDuel { title: words.clone(), secrecy, ..new }).events[0].id;
                self.run(duel::Command::PlayOut(id));
                self.run(duel::Command::Mark(id, words));
                FactId::Event(id)
            }
            8 => {
                let setup = scene::Setup {
                    title: words.clone(),
                    cast: vec![Entrant::new(person, "", "")],
                    secrecy: Some(secrecy),
                    ..scene::Setup::default()
                };
                let ending = Ending {
                    marks: vec![Mark::new(person, TraitKind::Wound, &words)],
                    scandal: Some(society),
                    ..Ending::default()
                };
                FactId::Event(self.campaign.script_scene(setup, &[Line::new("wait", "7H", "")], Some(ending)).unwrap())
            }
            9 => event(self.run(society::Command::Rename { subject, name: words, when })),
            10 => event(self.run(person::Command::Appoint(Appointment {
                person,
                society,
                title: words,
                rules: true,
                standing: false,
                when,
            }))),
            11 => {
                return drop(self.run(telling::Command::AddThread {
                    text: words,
                    about: Some(subject),
                    round: None,
                    secrecy,
                }));
            }
            12 => {
                self.run(setup::Command::Prepare(true));
                let note = self.run(telling::Command::AddNote {
                    text: words,
                    about: None,
                    round: None,
                    secrecy: Secrecy::PUBLIC,
                });
                self.run(setup::Command::Prepare(false));
                event(note)
            }
            13 => {
                self.run(relation::Command::Set(vec![(Pair::new(society, other), level(chance))], when.clone()));
                return drop(self.run(society::Command::Rate {
                    subject,
                    attribute: key(chance),
                    level: level(chance),
                    when,
                }));
            }
            _ => {
                let death = self.run(person::Command::Die { person, when, heir: None }).events[0].id;
                self.run(telling::Command::Write(Text::Prose(death), words));
                FactId::Event(death)
            }
        };
        self.secrets.push(item);
    }

    /// The Markdown of every kind of output, for all players and for the one who is in on nothing; then that one's book.
    fn output(&self) -> (Vec<String>, Document) {
        let (ben, ash) = (Audience::Player(self.player("Ben")), Some(self.societies[1]));
        let requests = [
            WHOLE,
            Request::Book { rounds: Some(Round(2)..=Round(3)), society: ash },
            Request::SinceLastSession,
            Request::Sheets { society: None },
        ];
        let documents =
            [Audience::Players, ben].into_iter().flat_map(|reader| requests.iter().map(move |it| (reader, it)));
        let texts = documents.map(|(reader, request)| press::markdown(&document(&self.campaign, reader, request)));
        (texts.collect(), document(&self.campaign, ben, &WHOLE))
    }
}

fn key(chance: &mut Seeded) -> AttrKey {
    (*pick(chance, &KEYS).unwrap()).into()
}

fn level(chance: &mut Seeded) -> Level {
    Level::clamped(chance.below(9) as i32 - 4)
}

/// Secrets go in between the public steps, so that they shift every later id and position.
fn played(seed: u64, with_secrets: bool) -> Twin {
    let campaign = Trial::seeded(seed).copy().unwrap();
    let mut twin =
        Twin { campaign, societies: Vec::new(), persons: Vec::new(), actions: Vec::new(), secrets: Vec::new() };
    let (mut public, mut private) = (Seeded::new(seed), Seeded::new(seed + 1000));
    for step in 0..=KINDS + 8 {
        twin.add_public(step, &mut public);
        // Death comes last, since the dead can hold no office.
        match step.checked_sub(4).filter(|at| with_secrets && *at < KINDS) {
            Some(at) if at < KINDS - 1 => twin.add_secret((at + seed as u32 * 5) % (KINDS - 1), &mut private),
            Some(at) => twin.add_secret(at, &mut private),
            None => {}
        }
    }
    twin
}

fn pdf(document: &Document) -> Vec<u8> {
    let pages = press::set(document, press::Paper::A5, &Progress::default()).unwrap();
    press::pdf(&pages, DateTime::UNIX_EPOCH, &Progress::default()).unwrap()
}

#[test]
fn adding_changing_or_removing_secrets_changes_nothing_for_those_who_do_not_know() {
    let seeds = std::env::var("SECRECY_SEEDS").map_or(4, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let (expected, mut twin) = (played(seed, false).output(), played(seed, true));
        let compare = |twin: &Twin, stage: &str| {
            let (texts, book) = twin.output();
            texts
                .iter()
                .zip(&expected.0)
                .for_each(|(text, expected)| assert_eq!(text, expected, "seed {seed}, {stage}"));
            assert_eq!(book, expected.1, "seed {seed}, {stage}");
            assert!(seed > 0 || pdf(&book) == pdf(&expected.1), "{stage}: the PDFs differ");
        };
        let gm = [WHOLE, Request::Sheets { society: None }, Request::Crib]
            .map(|it| press::markdown(&document(&twin.campaign, Audience::Gm, &it)));
        for kind in [0, 1, 2, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14] {
            assert!(
                gm.concat().contains(&format!("{TELLTALE}{kind}x")),
                "seed {seed}: the GM does not see secret {kind}"
            );
        }
        compare(&twin, "added");

        let ada = Secrecy::among([twin.player("Ada")]);
        for item in twin.secrets.clone() {
            match item {
                FactId::Event(id) => {
                    twin.run(telling::Command::Write(Text::Prose(id), format!("{TELLTALE} of Ash and Elmric.")));
                    twin.run(telling::Command::SetProminence(id, Prominence::Leading));
                }
                FactId::Effect(id) => drop(twin.run(society::Command::EditEffect {
                    id,
                    by: 4,
                    duration: Duration::Permanent,
                    label: TELLTALE.into(),
                })),
                _ => {}
            }
            twin.run(society::Command::SetSecrecy(item, Secrecy { revealed: Some(Round(50)), ..ada.clone() }));
        }
        compare(&twin, "changed");

        for item in twin.secrets.clone().into_iter().rev() {
            twin.run(society::Command::Remove(item));
        }
        compare(&twin, "removed");
    }
}
