//! Imported rows as commands: one step, and no duplicates the second time.

use super::*;
use crate::campaign::society;
use crate::campaign::testing::Trial;
use crate::import::{Choices, Source};
use crate::world::{Task, TreatyKind};

const SOCIETIES: &str =
    "Name,Player,Power,Colour,Motto,Secret\nOster,Ada,Great,#102030,Hold,\nDun,,-1,,,\n=Vale,Ben,,,,yes";
const PERSONS: &str =
    "Name,Society,Born,Died,Ability,Power\nOdo,Oster,63 BC,AD 14,strategist,\nOdo,Dun,380,,guru; Guru,Good";
const RELATIONS: &str = ",Oster,Dun,=Vale\nOster,x,Enemy,Suzerain\nDun,Enemy,x,Unknown\n=Vale,Vassal,Unknown,x";
const ORDERS: &str = "Actor,Type,Title,Target,Task,Modifier,Secret,Sent\nOster,raid,Burn the mills,Dun,,1,yes,Monday\n\
                      Dun,develop,,,hard,,,\nDun,develop,,,,,,";
const TABLES: [(Kind, &str); 4] =
    [(Kind::Societies, SOCIETIES), (Kind::Relations, RELATIONS), (Kind::Persons, PERSONS), (Kind::Orders, ORDERS)];

fn table(campaign: &Campaign, kind: Kind, text: &str) -> ImportTable {
    let choices = Choices { kind: Some(kind), ..Choices::default() };
    ImportTable::find(&Source::read(text.as_bytes()).unwrap(), choices, &campaign.world().unwrap())
}

fn import(trial: &mut Trial, kind: Kind, text: &str) -> (Receipt, Tally) {
    let table = table(trial, kind, text);
    trial.import(&table).unwrap()
}

fn filled() -> Trial {
    let mut trial = Trial::new();
    TABLES.into_iter().for_each(|(kind, text)| drop(import(&mut trial, kind, text)));
    trial
}

#[test]
fn each_table_is_one_undo_step_and_a_second_import_changes_nothing() {
    let mut trial = Trial::new();
    for ((kind, text), new) in TABLES.into_iter().zip([3, 2, 2, 3]) {
        let before = trial.dump().unwrap();
        assert_eq!(import(&mut trial, kind, text).1.added.len(), new, "{kind}");
        assert!(!import(&mut trial, kind, text).0.changed, "{kind}");
        assert_eq!(trial.undo().unwrap(), format!("import {}", kind.key()));
        assert_eq!(trial.dump().unwrap(), before);
        trial.redo().unwrap();
    }
}

#[test]
fn the_rows_reach_the_sheets() {
    let trial = filled();
    let world = trial.world().unwrap();
    let [oster, dun, vale] = ["Oster", "Dun", "=Vale"].map(|name| trial.find_society(name).unwrap());
    let record = &world.society(oster).unwrap().record;
    assert_eq!((trial.value(oster, "power", 1), record.arms.colour), (2, Some([16, 32, 48])));
    assert_eq!(record.notes, "Motto: Hold\nSent (round 1, Burn the mills): Monday");
    assert_eq!(world.relation(oster, dun).value(), -3);
    assert!(world.treaty(TreatyKind::War, oster, Some(dun)).is_some());
    assert_eq!(world.treaty(TreatyKind::Vassalage, oster, Some(vale)).unwrap().society, vale);

    let lives: Vec<_> =
        trial.everybody().unwrap().iter().map(|it| (it.record.born.unwrap().0, it.alive, it.traits.len())).collect();
    assert_eq!(lives, [(-62, false, 1), (380, true, 1)]);
    let checks: Vec<_> = world.events.iter().map(|action| action.check.as_ref().unwrap()).collect();
    assert_eq!((checks[0].modifiers[0].by, &checks[1].task), (1, &Task::Level(crate::fudge::Level::clamped(1))));

    let public = trial.world_for(Audience::Players, None).unwrap();
    assert_eq!((public.societies.len(), public.events.len()), (2, 2));
}

#[test]
fn a_later_table_changes_only_what_it_gives_and_reveals_nothing() {
    let mut trial = filled();
    let (receipt, tally) =
        import(&mut trial, Kind::Societies, "Name,Power,Wealth,Secret\nOSTER,,Good,\nDun,-1,,\n=Vale,,,no");
    assert_eq!((tally.changed, tally.unchanged), (vec!["Oster".into()], vec!["Dun".to_owned(), "=Vale".into()]));
    assert_eq!(receipt.warnings, ["Still secret, since an import never reveals anything: =Vale."]);
    let oster = trial.find_society("Oster").unwrap();
    assert_eq!([trial.value(oster, "power", 1), trial.value(oster, "wealth", 1)], [2, 1]);

    assert_eq!(import(&mut trial, Kind::Persons, "Name,Born\nOdo,381").1.summary(), "1 changed");
    assert_eq!(import(&mut trial, Kind::Persons, "Name,Born,Died\nOdo,100,150").1.summary(), "1 new");
}

#[test]
fn a_name_with_another_apostrophe_is_the_same_in_a_table_and_by_hand() {
    let mut trial = Trial::new();
    trial.society("King’s Reach", None, &[]);
    assert_eq!(import(&mut trial, Kind::Societies, "Name,Power\nKing's  Reach,Great").1.changed, ["King’s Reach"]);
    let again = society::Command::Add(society::NewSociety::named("King's Reach"));
    assert!(trial.refused(again).contains("called King’s Reach already"));
}

#[test]
fn a_society_that_only_secret_rows_name_is_added_in_secret() {
    let mut trial = Trial::new();
    let mut table = table(&trial, Kind::Persons, "Name,Society,Secret\nOdo,Oster,yes\nTam,oster,\nZed,The Veil,yes");
    assert!(trial.import(&table).is_err());
    table.adds_societies = true;
    let (receipt, _) = trial.import(&table).unwrap();
    assert_eq!(receipt.warnings, ["New societies, with a name and nothing else: Oster and The Veil (secret)."]);
    let public = trial.world_for(Audience::Players, None).unwrap();
    assert_eq!(public.societies.iter().map(|it| it.name.as_str()).collect::<Vec<_>>(), ["Oster"]);
    assert_eq!(public.persons[0].society, Some(public.societies[0].id));
}

#[test]
fn a_fault_leaves_no_added_society_behind() {
    let mut trial = Trial::new();
    let mut table = table(&trial, Kind::Persons, "Name,Society,Power\nOdo,Oster,Graet");
    table.adds_societies = true;
    assert!(trial.import(&table).is_err());
    assert!(trial.world().unwrap().societies.is_empty());
}

#[test]
fn many_rows_that_meet_one_objection_give_one_warning() {
    let mut trial = Trial::new();
    trial.society("Oster", None, &[]);
    let orders: String = (1..=40).map(|n| format!("\nOster,taxation,Tax {n}")).collect();
    let warnings = import(&mut trial, Kind::Orders, &format!("Actor,Type,Title{orders}")).0.warnings;
    let over: Vec<_> = warnings.iter().filter(|warning| warning.contains("over the allowance")).collect();
    assert!(over.len() == 1 && over[0].ends_with("this makes 40."), "{warnings:?}");
    let persons: String = (1..=40).map(|n| format!("\nOdo {n},Juggling {n}")).collect();
    let warnings = import(&mut trial, Kind::Persons, &format!("Name,Ability{persons}")).0.warnings;
    assert!(warnings.len() == 1 && warnings[0].ends_with("and 35 more."), "{warnings:?}");
}

#[test]
fn exported_tables_change_nothing_here_and_rebuild_the_world_elsewhere() {
    let mut trial = filled();
    let mut other = Trial::new();
    for &kind in Kind::ALL {
        let table = trial.export(kind).unwrap();
        assert!(!import(&mut trial, kind, &table).0.changed, "{table}");
        import(&mut other, kind, &table);
        assert_eq!(other.export(kind).unwrap(), table);
    }
}
