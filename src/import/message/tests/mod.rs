//! Messages of many styles, each against its right reading, and the blank form.

mod any_text;

use std::sync::Arc;

use super::*;
use crate::campaign::person::NewPerson;
use crate::campaign::play::{Command as Play, Declaration};
use crate::campaign::society::NewSociety;
use crate::campaign::testing::Trial;
use crate::campaign::{person, society};
use crate::world::{Asset, Benefit, Cause, Formation, Id, PersonKind, Round, Secrecy, Skill, Strength, Task};

fn coast() -> Trial {
    let mut trial = Trial::new();
    let tarsk = trial.society("Tarsk", Some("Ada"), &[("craft", 1)]);
    let lissom = trial.society("Lissom", Some("Ben"), &[]);
    for (name, player) in
        [("Dunmere", Some("Cleo")), ("Umber", Some("Cleo")), ("Gannet", None), ("The Reed Clans", None)]
    {
        trial.society(name, player, &[]);
    }
    trial.run(society::Command::Add(NewSociety { secrecy: Secrecy::GM, ..NewSociety::named("Nadir") }));
    let office = Some(("Marshal".into(), false));
    trial.run(person::Command::Add(NewPerson {
        name: "Orla Venn".into(),
        society: Some(tarsk),
        office,
        ..NewPerson::default()
    }));
    let guild = NewPerson { name: "Lamp Guild".into(), kind: PersonKind::Organisation, ..NewPerson::default() };
    trial.run(person::Command::Add(NewPerson { society: Some(tarsk), player: Some("Dev".into()), ..guild }));
    trial.run(Play::Declare(Declaration { title: "Dredge the river".into(), ..Declaration::new(lissom, "develop") }));
    trial
}

/// Tarsk has a fleet and a spy ring.
fn sender(trial: &Trial, name: &str) -> Sender {
    let mut sender = trial.sender(trial.find_player(name).unwrap()).unwrap();
    let society = trial.find_society("Tarsk").unwrap();
    let first_round = Round::FIRST;
    for world in [&mut sender.world, &mut sender.known].map(Arc::make_mut) {
        let cause = Cause::NONE;
        let secrecy = Secrecy::PUBLIC;
        let strength = Some(Strength::default());
        let name = "Grey Fleet".into();
        world.formations.push(Formation { id: Id::new(1), society, name, strength, first_round, cause, secrecy });
        let cause = Cause::NONE;
        let secrecy = Secrecy::PUBLIC;
        let benefit = Benefit::named("Spy ring");
        world.assets.push(Asset { id: Id::new(1), society, benefit, first_round, last_round: None, cause, secrecy });
    }
    sender
}

fn summary(order: &Order, reading: &Reading, world: &World) -> String {
    let name = |link: &Link| match *link {
        Link::Order(line) => (reading.orders.iter().position(|it| it.lines.start == line).unwrap() + 1).to_string(),
        Link::Event(id) => world.event(id).unwrap().title.clone(),
    };
    let mut parts = vec![world.name(order.actor).into(), order.preset.clone(), order.title.clone()];
    parts.extend(order.target.map(|id| format!("to {}", world.name(id))));
    parts.extend(order.army.as_ref().map(|name| format!("army {name}")));
    parts.extend(order.skill.as_ref().map(|skill| match skill {
        Skill::Attributes(keys) => format!("skill {}", text::list(keys.iter().map(|key| key.as_str()))),
        other => format!("skill {other:?}"),
    }));
    parts.extend(order.task.as_ref().map(|task| match task {
        Task::Level(level) => format!("task {}", level.value()),
        other => format!("task {other:?}"),
    }));
    parts.extend((order.slots != 1).then(|| format!("slots {}", order.slots)));
    parts.extend(order.modifiers.iter().map(|it| format!("{:+} {}", it.by, it.name)));
    parts.extend((order.over > 1).then(|| format!("part {}/{}", order.part, order.over)));
    parts.extend(order.secret.map(|secret| if secret { "secret" } else { "open" }.into()));
    parts.extend(order.secret_result.then(|| "secret result".into()));
    parts.extend(order.supports.as_ref().map(|link| format!("supports {}", name(link))));
    parts.extend(order.condition.as_ref().map(|wait| match wait {
        Wait::Succeeds(link) => format!("if {} succeeds", name(link)),
        Wait::Fails(link) => format!("if {} fails", name(link)),
        Wait::Words(words) => format!("if {words}"),
    }));
    parts.join(" | ")
}

fn summaries(message: &str, sender: &Sender) -> Vec<String> {
    let reading = read(message, sender, None).unwrap();
    reading.orders.iter().map(|order| summary(order, &reading, &sender.world)).collect()
}

struct Example {
    name: String,
    player: String,
    message: String,
    orders: Vec<String>,
    warnings: Vec<String>,
}

fn examples() -> Vec<Example> {
    let all = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/messages.txt")).unwrap();
    let example = |text: &str| {
        let (name, rest) = text.split_once('\n').unwrap();
        let marked = |mark| rest.lines().filter_map(|line| line.strip_prefix(mark)).map(String::from).collect();
        let message: Vec<_> = rest.lines().take_while(|line| !line.starts_with("=>")).collect();
        let player = name.split(':').next().unwrap().into();
        Example {
            name: name.into(),
            player,
            message: message.join("\n"),
            orders: marked("=> "),
            warnings: marked("=! "),
        }
    };
    all.split("\n==== ").skip(1).map(example).collect()
}

#[test]
fn each_style_is_read_rightly_however_it_was_saved() {
    let trial = coast();
    let mut faults = Vec::new();
    for Example { name, player, message, orders, warnings } in examples() {
        let sender = sender(&trial, &player);
        let saved = [
            message.clone(),
            format!("\u{feff}{}\r\n", message.replace('\n', "\r\n")),
            message.replace(": ", ":\u{a0}").replace('\n', " \n"),
        ];
        let wrong = saved.iter().map(|it| summaries(it, &sender)).enumerate().find(|(_, found)| *found != orders);
        faults.extend(wrong.map(|(way, found)| format!("{name} (way {way})\n  {}", found.join("\n  "))));
        let given = read(&message, &sender, None).unwrap().all_warnings().join(" ");
        faults.extend(
            warnings.iter().filter(|it| !given.contains(*it)).map(|it| format!("{name}: no “{it}” in {given}")),
        );
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_sender_is_told_by_a_signature_a_chat_name_or_who_acts() {
    let trial = coast();
    let world = trial.world().unwrap();
    for (message, player) in [
        ("1. Tax salt\n\nCheers,\nBen", "Ben"),
        ("[10:02] cleo_9: 1. Tax salt", "Cleo"),
        ("**Umber, round 1**\n1. Raid Tarsk", "Cleo"),
        ("Title: Tax salt\nActor: Lamp Guild", "Dev"),
        ("1. Raid Tarsk\n2. Tax salt", "Ben"),
        ("from Cleo\nbuild a mint", "Cleo"),
        ("Dev again, sorry\n1. Tax salt", "Dev"),
        ("1. Tax salt\n\n> Thanks,\n> Ben", "Ada"),
    ] {
        assert_eq!(guess_sender(message, &world), trial.find_player(player).ok(), "{message}");
    }
}

#[test]
fn what_the_player_does_not_say_plainly_is_a_guess() {
    let ada = sender(&coast(), "Ada");
    let guesses = |message| Vec::from_iter(read(message, &ada, None).unwrap().orders.remove(0).guesses);
    assert_eq!(guesses("1. Quietly plunder Gannet"), [Label::Type, Label::Target, Label::Secrecy]);
    assert_eq!(guesses("Title: Night riders\nType: raid\nTarget: Gannet\nSecret: yes"), []);
    for sly in ["1. Hold a feast so nobody notices the troops", "1. Dig mines, only I should know the result"] {
        assert_eq!(read(sly, &ada, None).unwrap().orders[0].secret, Some(true), "{sly}");
    }
    assert_ne!(read("1. Don't attack Gannet, just trade with them", &ada, None).unwrap().orders[0].preset, "war");
    assert_eq!(
        guesses("Title: Night riders\nType: raid/war\nTarget: Ganet\nTask: 2"),
        [Label::Type, Label::Target, Label::Task]
    );
}

#[test]
fn a_title_leaves_out_the_chat_that_leads_up_to_it() {
    let message = "1. also can we build a big wall?\n2. Please, tax salt\n3. Canal works\n4. Will you stand with us?";
    let orders = read(message, &sender(&coast(), "Ada"), None).unwrap().orders;
    let titles: Vec<_> = orders.iter().map(|order| order.title.as_str()).collect();
    assert_eq!(titles, ["Build a big wall", "Tax salt", "Canal works", "Will you stand with us?"]);
}

#[test]
fn the_blank_form_has_no_orders_and_filled_in_reads_back_with_no_guess() {
    let trial = coast();
    let ada = sender(&trial, "Ada");
    let form = blank_form(&ada.known, ada.player, |_| 4).unwrap();
    assert!(!form.contains("Nadir") && summaries(&form, &ada).is_empty(), "{form}");
    let answers = [
        ("Title", "Peace, at a price"),
        ("Type", "Raid"),
        ("Target", "The Reed Clans"),
        ("Skill", "Power"),
        ("Task", "Very hard"),
        ("Slots", "2"),
        ("Secret", "result"),
        ("Modifiers", "+1 hired masons, -1 winter storms"),
        ("Project", "3 rounds"),
        ("Condition", "if 2 succeeds"),
        ("Army", "Grey Fleet"),
        ("Description", "Thus:\n1. land\n2. burn\n\nAnd go home."),
        ("Title", "Ears"),
        ("Type", "Espionage"),
        ("Supports", "Dredge the river"),
    ];
    let mut filled = String::new();
    let mut rest = form.as_str();
    for (label, answer) in answers {
        let (before, after) = rest.split_once(&format!("\n{label}:")).unwrap();
        filled = format!("{filled}{before}\n{label}: {answer}");
        rest = after;
    }
    let filled = format!("{filled}{rest}\nThanks,\nAda");
    let first = "Tarsk | raid | Peace, at a price | to The Reed Clans | army Grey Fleet | skill power | task 2 | slots 2 | \
                 +1 hired masons | -1 winter storms | part 1/3 | secret result | if 2 succeeds";
    assert_eq!(summaries(&filled, &ada), [first, "Tarsk | espionage | Ears | supports Dredge the river"]);
    let reading = read(&filled, &ada, None).unwrap();
    assert!(reading.orders.iter().all(|order| order.guesses.is_empty()), "{:#?}", reading.orders);
    assert_eq!(reading.all_warnings(), [""; 0]);
}

#[test]
fn a_message_past_a_limit_is_refused_in_plain_words() {
    let ada = sender(&coast(), "Ada");
    let refusal = |message: String| read(&message, &ada, None).unwrap_err().to_string();
    assert!(refusal("x".repeat(LONGEST_MESSAGE + 1)).contains("may have 100000 characters"));
    assert!(refusal("- tax salt\n".repeat(MOST_ORDERS + 1)).contains("may have 100 orders"));
    assert!(
        read_bytes(&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01"[..]).unwrap_err().to_string().contains("not plain text")
    );
}

#[test]
fn a_word_of_secrecy_may_stand_before_an_orders_number() {
    let ada = sender(&coast(), "Ada");
    for tag in ["(secret)", "[SECRET]", "Secret:", "secretly -", "(keep this secret)"] {
        let orders = read(&format!("1. Dig mines\n2. Build ships\n{tag} 3. Forge a will"), &ada, None).unwrap().orders;
        let read: Vec<_> = orders.iter().map(|it| (it.title.as_str(), it.secret == Some(true))).collect();
        assert_eq!(read, [("Dig mines", false), ("Build ships", false), ("Forge a will", true)], "{tag}");
    }
}

#[test]
fn the_aim_of_an_order_counts_for_more_than_its_means() {
    let orders = read("1. Send envoys to Gannet and offer an alliance", &sender(&coast(), "Ada"), None).unwrap().orders;
    assert_eq!(orders[0].preset, "alliance");
}

#[test]
fn a_slip_of_the_pen_neither_bares_a_secret_nor_calls_off_a_war() {
    let ada = sender(&coast(), "Ada");
    let order = |message| read(message, &ada, None).unwrap().orders.remove(0);
    for sly in ["1. Secertly forge a will", "1. Dig mines, covertyl", "1. Mine the harbour, on the down low"] {
        assert_eq!(order(sly).secret, Some(true), "{sly}");
    }
    for plain in ["1. Convert the mills to steam", "1. Quickly build covered markets", "1. Overtly dig mines"] {
        assert_ne!(order(plain).secret, Some(true), "{plain}");
    }
    assert_eq!(order("1. Atack Gannet").preset, "war");
    assert_eq!(order("1. Offer Gannet an aliance").preset, "alliance");
    assert_eq!(order("1. Asassinate the prince").preset, order("1. Assassinate the prince").preset);
}
