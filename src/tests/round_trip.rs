//! Importing an export changes nothing, for every kind of table, whatever the campaign holds.

use proptest::prelude::*;
use proptest::sample::select;

use super::{seeded, text};
use crate::campaign::person::{self, NewPerson};
use crate::campaign::play::{self, Declaration};
use crate::campaign::society::{self, NewSociety, When};
use crate::campaign::testing::Trial;
use crate::campaign::{Campaign, Command};
use crate::import::{Choices, ImportTable, Kind, Source};
use crate::progress::Progress;
use crate::words::Words;
use crate::world::{Detail, Modifier, Secrecy, SocietyId, Subject, TraitKind, Year};

/// Texts that an import would take for something else, were they not marked.
const TRAPS: &str = "NPC|no|?|-|none|Unknown|Total|#N/A|'?| '=1|-1|Name|Power|Notes|Kingdom|Odo|Odo|Odo[1]|Horse and bow|\
                     a;b;c|x\r\ny|Born: 1|raid|Source: me|*";

fn words() -> impl Strategy<Value = String> {
    prop_oneof![3 => select(TRAPS.split('|').collect::<Vec<_>>()).prop_map(String::from), 1 => text("a|,|;|\t|\n| |=|'")]
}

/// A society, a person and an order, from five texts, two years and whether they are secret.
type Seed = ([String; 5], [Option<i32>; 2], bool);

fn seed() -> impl Strategy<Value = Seed> {
    let year = || prop::option::of(select(vec![-20_000, -63, 380, 380, 405, 18_597]));
    ([words(), words(), words(), words(), words()], [year(), year()], any::<bool>())
}

/// Many of these commands are refused, as they would be for a GM. The campaign is what the rest leave.
fn grow(trial: &mut Trial, ([name, other, player, line, prose], [born, died], secret): Seed) {
    let mut attempt = |command: Command| trial.execute(command).ok();
    let secrecy = if secret { Secrecy::GM } else { Secrecy::PUBLIC };
    let new = NewSociety {
        player: Some(player.clone()),
        details: vec![Detail::Style(line.clone()), Detail::Agency(other.clone())],
        notes: prose.clone(),
        secrecy: secrecy.clone(),
        ..NewSociety::named(&name)
    };
    let society = attempt(society::Command::Add(new).into()).and_then(|receipt| receipt.subject()?.society());
    let new = NewPerson {
        name: other,
        society,
        player: Some(player),
        born: born.map(Year),
        died: died.map(Year),
        style: line.clone(),
        traits: vec![(TraitKind::Ability, line.clone(), 0)],
        notes: prose,
        secrecy,
        ..NewPerson::default()
    };
    let persons = [(); 2].map(|()| attempt(person::Command::Add(new.clone()).into()).and_then(|it| it.subject()));
    for actor in society.map(Subject::from).into_iter().chain(persons.into_iter().flatten()) {
        let order = Declaration {
            title: line.clone(),
            target: Some(SocietyId::new(1)).filter(|target| Some(*target) != society),
            modifiers: vec![Modifier { name: "Omens".into(), by: 30, source: crate::world::Source::Gm }],
            slots: if secret { 50 } else { 1 },
            ..Declaration::new(actor, "taxation")
        };
        attempt(play::Command::Declare(order).into());
    }
    if let Some(society) = society.filter(|_| born == Some(405)) {
        attempt(society::Command::Fall(society, When::NOW).into());
    }
}

fn assert_nothing_changes(campaign: &mut Campaign) {
    for &kind in Kind::ALL {
        let csv = campaign.export(kind).unwrap();
        let choices = Choices { kind: Some(kind), ..Choices::default() };
        let table = ImportTable::find(&Source::read(csv.as_bytes()).unwrap(), choices, &campaign.world().unwrap());
        let (receipt, tally) = campaign.import(&table).unwrap_or_else(|refusal| panic!("{csv}\n{refusal}"));
        assert!(
            !receipt.changed && receipt.warnings.len() <= usize::from(table.entries.is_empty()),
            "{csv}\n{tally:?}\n{:?}",
            receipt.warnings
        );
        assert!(kind == Kind::Relations || tally.unchanged.len() == table.entries.len(), "{csv}\n{tally:?}");
    }
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn an_export_of_awkward_names_and_texts_changes_nothing(seeds in prop::collection::vec(seed(), 0..5), rounds in 0..2u32) {
        let mut trial = Trial::new();
        let mut seeds = seeds.into_iter();
        seeds.by_ref().take(2).for_each(|seed| grow(&mut trial, seed));
        assert_nothing_changes(&mut trial);
        // A campaign with no society cannot be simulated.
        trial.simulate(rounds, &Progress::default()).ok();
        seeds.for_each(|seed| grow(&mut trial, seed));
        assert_nothing_changes(&mut trial);
    }
}

#[test]
fn an_export_of_a_played_campaign_changes_nothing() {
    let mut campaign = Campaign::sample().unwrap();
    assert_nothing_changes(&mut campaign);
    campaign.simulate(10, &Progress::default()).unwrap();
    assert_nothing_changes(&mut campaign);
}
