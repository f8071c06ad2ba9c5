//! The matter at the back of the book, and the crib sheet.

use super::sense::crown;
use super::*;
use crate::press::markdown;

#[test]
fn the_back_matter_tells_of_open_wars_and_leaves_no_name_bare() {
    let (mut trial, ash, elm) = two();
    crown(&mut trial, "Hob", ash, Secrecy::PUBLIC);
    trial.run(person::Command::Add(NewPerson { name: "Pim".into(), ..NewPerson::default() }));
    trial.run(relation::Command::Begin(NewTreaty::new(TreatyKind::War, ash, Some(elm))));
    trial.run(relation::Command::Begin(NewTreaty::new(TreatyKind::CivilWar, elm, None)));
    let text = markdown(&document(&trial, Audience::Players, &WHOLE));
    for expected in [
        "Under King Hob. At war with Elm.\n",
        "At war with Ash. Torn by civil war.",
        "## Names and Dates\n\n### The Rulers\n\n| Reign | Ruler of Ash | Title |",
        "Pim. First heard of in 401–410.",
    ] {
        assert!(text.contains(expected), "{expected:?} in {text}");
    }
}

#[test]
fn the_crib_sums_what_ends_lists_the_ageing_once_and_marks_secret_societies() {
    let (mut trial, ash, elm) = two();
    trial.run(society::Command::Add(NewSociety { secrecy: Secrecy::GM, ..NewSociety::named("Yew") }));
    crown(&mut trial, "Hob", ash, Secrecy::PUBLIC);
    crown(&mut trial, "Ned", elm, Secrecy::PUBLIC);
    for (society, key, by) in
        [(ash, "wealth", 1), (ash, "wealth", 1), (ash, "power", -1), (elm, "trade", 1), (elm, "trade", -1)]
    {
        let subject = society.into();
        let attribute = key.into();
        let duration = Duration::Rounds(1);
        trial.run(society::Command::Impose { subject, attribute, by, duration, label: String::new(), when: When::NOW });
    }
    let crib = markdown(&document(&trial, Audience::Gm, &Request::Crib)).replace('\u{a0}', " ");
    for expected in
        ["last round\n\n- Ash: Power −1, Wealth +2\n\n", "an heir: Hob (71) and Ned (71).", "Yew *(secret)*"]
    {
        assert!(crib.contains(expected), "{expected:?} in {crib}");
    }
    assert!(!markdown(&document(&trial, Audience::Players, &Request::Sheets { society: None })).contains("heir"));
}
