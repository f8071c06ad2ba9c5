//! Answering a round, through the widgets.

use std::fs;

use crate::campaign::person::{self, NewPerson};
use crate::campaign::play::{Command as Play, Declaration, Settlement};
use crate::campaign::telling::{Command as Telling, Text};
use crate::campaign::testing::Trial;
use crate::gui::driver::Driver;
use crate::world::Secrecy;

/// Ada has one order answered and one unanswered, and Ben one that is not resolved.
fn played() -> Driver {
    let mut trial = Trial::new();
    let [varn, sele] = [("Varn", "Ada"), ("Sele", "Ben")].map(|(name, player)| trial.society(name, Some(player), &[]));
    let [tax, canal, _] = [(varn, "Hearth tax"), (varn, "A canal"), (sele, "Salt duty")].map(|(actor, title)| {
        trial.run(Play::Declare(Declaration { title: title.into(), ..Declaration::new(actor, "taxation") })).events[0]
            .id
    });
    trial.run(Play::Settle(tax, Settlement::default()));
    trial.run(Play::Settle(canal, Settlement::default()));
    trial.run(Telling::Write(Text::Reply(tax), "The millers grumble.".into()));
    Driver::on(&trial)
}

#[test]
fn the_gm_sees_what_is_loose_and_copies_each_letter_with_one_key() {
    let mut driver = played();
    driver.press("Ctrl+L").sees("1 unanswered").sees("1 unresolved").shot("letters").press("c");
    assert!(driver.clipboard.0.contains("TO ADA") && driver.clipboard.0.contains("The millers grumble."));
    driver.sees("To Ben").press("c");
    assert!(driver.clipboard.0.contains("Not resolved yet.") && !driver.clipboard.0.contains("millers"));
    driver.click("Salt duty").sees("Roll");
}

#[test]
fn two_keys_write_every_letter() {
    let mut driver = played();
    driver.press("Ctrl+L").press("Ctrl+Enter").sees("Wrote 2 letters.");
    for player in ["Ada", "Ben"] {
        assert!(fs::read(driver.path(&format!("Trial - round 1 - {player}.pdf"))).unwrap().starts_with(b"%PDF"));
    }
}

#[test]
fn a_letter_that_has_a_secret_name_stays_in_view_when_it_is_first_copied() {
    let mut driver = played();
    driver.run(person::Command::Add(NewPerson { name: "Maro".into(), secrecy: Secrecy::GM, ..NewPerson::default() }));
    let tax = driver.campaign().world().unwrap().events[0].id;
    driver.run(Telling::Write(Text::Reply(tax), "Maro grumbles.".into()));
    driver.press("Ctrl+L").press("c").sees("To Ada").sees("“Maro” is a secret from Ada").shot("letters-slip");
    assert!(driver.clipboard.0.contains("Maro grumbles."));
    driver.press("c").sees("To Ben").never_sees("is a secret from");
}
