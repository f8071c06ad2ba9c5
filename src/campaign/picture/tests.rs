//! Pictures as facts: dated, secret, undone, removed with their owners, and kept byte for byte.

use super::{Command, NewPicture};
use crate::campaign::safety::Occasion;
use crate::campaign::setup::{self, Piece};
use crate::campaign::testing::Trial;
use crate::campaign::{self, Campaign, society, telling};
use crate::picture::Rendition;
use crate::picture::tests::shaded;
use crate::world::{Audience, EventId, FactId, Pictured, Round, Secrecy};

fn set(of: impl Into<Pictured>, shade: u8, secrecy: Secrecy) -> Command {
    Command::Set(NewPicture { secrecy, ..NewPicture::new(of, shaded(shade)) })
}

fn bytes(campaign: &Campaign, audience: Audience, of: impl Into<Pictured>) -> Option<Vec<u8>> {
    let edition = campaign.edition(audience).unwrap();
    Some(edition.exhibit(of, edition.today(), Rendition::Full).unwrap()?.image.bytes().into())
}

fn of_shade(shade: u8) -> Option<Vec<u8>> {
    Some(shaded(shade).full.bytes().into())
}

fn note(trial: &mut Trial, secrecy: Secrecy) -> EventId {
    trial.run(telling::Command::AddNote { text: "A comet.".into(), about: None, round: None, secrecy }).events[0].id
}

#[test]
fn an_emblem_is_borne_from_its_round_by_those_who_know_it() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", Some("Ada"), &[]);
    trial.simulate(1, &Default::default()).unwrap();
    trial.run(set(varn, 1, Secrecy::PUBLIC));
    trial.run(set(varn, 2, Secrecy::GM));
    let emblem = |audience, round| {
        let world = trial.world_for(audience, Some(Round(round))).unwrap();
        world.society(varn).unwrap().record.arms.emblem.clone()
    };
    assert_eq!(emblem(Audience::Gm, 1), None);
    assert_eq!(emblem(Audience::Gm, 2), Some(shaded(2).small));
    assert_eq!(emblem(Audience::Players, 2), Some(shaded(1).small));
}

#[test]
fn a_picture_comes_through_undo_a_backup_and_a_dump_byte_for_byte() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", None, &[]);
    trial.run(set(varn, 1, Secrecy::PUBLIC));
    assert!(!trial.run(set(varn, 1, Secrecy::PUBLIC)).changed);
    let backup = trial.backup(Occasion::Request).take().unwrap();
    let both = [2, 3].map(|shade| set(varn, shade, Secrecy::PUBLIC).into());
    trial.run(campaign::Command::Batch("replace it twice".into(), both.into()));
    assert_eq!(trial.edition(Audience::Gm).unwrap().pictures().unwrap().len(), 1);

    let dump = trial.dump().unwrap();
    assert_eq!(dump["tables"]["blob"].as_array().unwrap().len(), 1);
    let loaded = Campaign::load(&trial.folder.path().join("loaded.annals"), &dump).unwrap();
    assert_eq!(bytes(&loaded, Audience::Gm, varn), of_shade(3));
    trial.undo().unwrap();
    assert_eq!(bytes(&trial, Audience::Gm, varn), of_shade(1));
    trial.redo().unwrap();
    assert_eq!(bytes(&trial, Audience::Gm, varn), of_shade(3));
    trial.restore(&backup).unwrap();
    assert_eq!(bytes(&trial, Audience::Gm, varn), of_shade(1));
    assert_eq!(trial.damage().unwrap(), [""; 0]);
}

#[test]
fn a_picture_is_as_secret_as_its_owner_and_goes_with_it() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", None, &[]);
    let maro = trial.person("Maro", varn);
    let plot = note(&mut trial, Secrecy::GM);
    trial.run(society::Command::SetSecrecy(FactId::Person(maro), Secrecy::GM));
    for of in [Pictured::Person(maro), plot.into()] {
        trial.run(set(of, 1, Secrecy::PUBLIC));
        assert_eq!([Audience::Gm, Audience::Players].map(|it| bytes(&trial, it, of)), [of_shade(1), None]);
    }
    trial.run(society::Command::Remove(FactId::Person(maro)));
    trial.run(society::Command::Remove(FactId::Event(plot)));
    assert_eq!(trial.edition(Audience::Gm).unwrap().pictures().unwrap(), []);
    assert_eq!(trial.damage().unwrap(), [""; 0]);
    trial.undo().unwrap();
    assert_eq!(bytes(&trial, Audience::Gm, plot), of_shade(1));
}

#[test]
fn a_picture_prepared_for_a_known_event_is_revealed_as_that_event() {
    let mut trial = Trial::new();
    let comet = note(&mut trial, Secrecy::PUBLIC);
    trial.run(setup::Command::Prepare(true));
    trial.run(set(comet, 1, Secrecy::PUBLIC));
    assert_eq!(bytes(&trial, Audience::Players, comet), None);
    assert_eq!(trial.prepared().unwrap(), [(Round(1), Piece::Event(comet))]);
    trial.run(setup::Command::Reveal(Piece::Event(comet)));
    assert_eq!(bytes(&trial, Audience::Players, comet), of_shade(1));
}

#[test]
fn a_light_copy_has_all_but_the_pictures_and_reads_those_from_the_file() {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", None, &[]);
    trial.run(set(varn, 1, Secrecy::PUBLIC));
    let mut light = Campaign::of(trial.store.copy_as(true).unwrap()).copy().unwrap();
    let (whole, mut copied) = (trial.dump().unwrap(), light.dump().unwrap());
    assert_eq!(copied["tables"]["blob"][0]["bytes"]["base64"], "");
    copied["tables"]["blob"] = whole["tables"]["blob"].clone();
    assert_eq!(copied, whole);
    assert_eq!(bytes(&light, Audience::Gm, varn), of_shade(1));
    light.execute(society::Command::Add(society::NewSociety::named("Varnholt"))).unwrap();
    assert_eq!(light.edition(Audience::Gm).unwrap().search("varn", 9).unwrap().len(), 2);
}
