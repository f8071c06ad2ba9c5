//! The sample's later rounds: a secret comes out, a war is fought and ended, and play stops with the dice in hand.

use super::cast::{Cast, person, traits};
use super::early_rounds::Legacy;
use super::pictures;
use super::script::{Script, order};
use crate::campaign::duel::{self, Figure, NewDuel};
use crate::campaign::person::NewPerson;
use crate::campaign::scene::{self, Ending, Entrant, Line, Mark};
use crate::campaign::society::When;
use crate::campaign::telling::{self, Text};
use crate::campaign::{Result, land, play, relation};
use crate::clamp::{self, Ability, Rank};
use crate::clio;
use crate::fudge::Level;
use crate::fudge::Outcome::*;
use crate::world::{
    Benefit, Change, Detail, Duration, KinKind, Milestone, Orientation, Pair, PersonId, PersonKind, Phase, Pronoun,
    Refusal, Round, Secrecy, Serves, Source, Status, TraitKind, TreatyKind,
};

pub fn play(table: &mut Script, cast: &Cast, legacy: Legacy) -> Result<()> {
    table.age("The Age of Reckoning")?;
    let sabine = truth(table, cast, &legacy)?;
    table.session(10, 24, "The duel took an hour and nobody minded. Ravi took Nemesis's die with his eyes open.")?;
    let isaude = war(table, cast)?;
    peace(table, cast, &legacy, sabine, isaude)?;
    table.session(11, 14, "Stopped with the orders in and the dice unrolled. Start with Halmark's canal; Vael's sails are due next round.")?;
    today(table, cast, &legacy, isaude)
}

fn truth(t: &mut Script, c: &Cast, legacy: &Legacy) -> Result<PersonId> {
    let inquiry = t.declare(order(c.halmark, "observation", "Search the archives of Senneth").on(c.senneth))?;
    let cast = vec![
        Entrant::new(c.hesper, "in the abbey library", "learn why the weir fell"),
        Entrant::new(c.maur, "at the door of the muniment room", "keep the peace of the river"),
        Entrant::new(legacy.ferrant, "up a ladder", "stay out of it"),
    ];
    let wits = Some(clamp::Check { ability: Ability::Intelligence, difficulty: Rank::D });
    let lines = [
        Line::new(
            "ask for the weather of 719",
            "7H",
            "Hesper asked, as one asks about an old friend, how much rain had fallen on the night her brother died.",
        ),
        Line {
            check: wits,
            ..Line::new(
                "mislay the volume",
                "4D, QC",
                "Maur regretted that the volume had been eaten by mice. She had not told a lie for sixty years, and it showed.",
            )
        },
        Line::new(
            "say nothing",
            "5C, AH 9H KS",
            "Ferrant, who had meant to hold his tongue, could not bear to hear the library slandered. \"There are no mice,\" he said. \"And there was no rain.\"",
        ),
        Line {
            check: wits,
            ..Line::new(
                "read the page herself",
                "9D, 3S",
                "Hesper read the nine noughts, and then asked to see the lay brother with the miner's hands who had just dropped his broom.",
            )
        },
    ];
    let marks = vec![Mark::new(legacy.ferrant, TraitKind::Trait, "Cannot let an error stand")];
    let setup = scene::Setup { title: "Nine Dry Bowls".into(), cast, action: Some(inquiry), ..scene::Setup::default() };
    let scene = t.0.script_scene(setup, &lines, Some(Ending { marks, modifier: 1, ..Ending::default() }))?;
    t.settle(inquiry, GreatSuccess)?;
    t.write(inquiry, "In 733 Queen Hesper, having questioned every mason in Halmark, went on pilgrimage to Senneth. She brought no offering, and four clerks.")?;
    let out = Secrecy { revealed: Some(Round(4)), ..t.secret_of(c.ilvane)? };
    t.run(telling::Command::SetSecrecy(legacy.sabotage, out))?;
    t.tie_off(c.hesper)?;

    let world = t.0.world()?;
    let pact = world.treaty(TreatyKind::Pact, c.halmark, Some(c.ilvane)).map(|pact| pact.id).unwrap_or_default();
    let end = t.event(relation::Command::End(pact, When::NOW))?;
    t.write(end, "Hesper went home by way of her brother's tomb, had the marble taken down, and sent it back to Ilvane with the Towpath Compact nailed to the first block.")?;
    let invasion = t.act(
        order(c.halmark, "war", "").on(c.ilvane).helped("Hesper, Strategist", Source::Ability(c.hesper)),
        GreatSuccess,
    )?;
    t.locate(invasion, "Eightlocks")?;
    t.lasting(invasion, c.ilvane, "trade", -1)?;
    t.christen(TreatyKind::War, c.halmark, c.ilvane, "The War of the Weir")?;
    t.write(invasion, "Her horsemen followed it down the towpath that the city had paid to have mended, and so began the War of the Weir. Within the year she was mistress of Eightlocks.")?;
    t.run(relation::Command::Set(vec![(Pair::new(c.halmark, c.ilvane), Level::clamped(-3))], When::NOW))?;

    t.bury(c.lucan, 736, "The Council offered to give him up, and he saved it the trouble. His will left everything to the survivors of Dunmere, of whom he had kept a list.")?;
    let sabine = t.add(person("Sabine Orlo", Pronoun::She, c.ilvane, 701))?;
    t.appoint(sabine, c.ilvane, "Provost", 736)?;
    let league = t.act(order(c.ilvane, "alliance", "").on(c.clans), Success)?;
    t.christen(TreatyKind::Alliance, c.ilvane, c.clans, "The Eel-Pie League")?;
    t.bury(c.maur, 738, "Her last words are said to have been an inquiry about the rainfall.")?;
    t.appoint(legacy.ferrant, c.senneth, "Abbot", 738)?;
    t.befall(
        c.karsk,
        "revolution",
        &[Change::Detail { subject: c.karsk.into(), detail: Detail::Agency("the Miners' Commune".into()) }],
    )?;
    // The two accessions, Ilvane's first.
    let world = t.0.world()?;
    let mut crowned =
        world.events.iter().filter(|event| event.milestone() == Some(Milestone::Accession)).map(|event| event.id);
    let story = [inquiry, scene, legacy.sabotage, end, invasion].into_iter().chain(crowned.next()).chain([league]);
    t.run(telling::Command::TellInOrder(story.chain(crowned).collect()))?;
    t.close("What the Ledger Said", "It is a rule of history that whatever is written down will one day be read.")?;
    Ok(sabine)
}

fn war(t: &mut Script, c: &Cast) -> Result<PersonId> {
    let isaude = t.add(NewPerson {
        kind: PersonKind::Hero,
        style: "the Lock-Keeper".into(),
        traits: traits(&[(TraitKind::Virtue, "Stubbornness", 2), (TraitKind::Skill, "Waterworks", 2)]),
        ..person("Isaude", Pronoun::She, c.ilvane, 722)
    })?;
    t.picture(isaude, &pictures::ISAUDE)?;
    let brandt =
        t.add(NewPerson { office: Some(("Marshal".into(), false)), ..person("Brandt", Pronoun::He, c.halmark, 690) })?;
    let assault = t.declare(order(c.halmark, "war", "Storm the locks of Ilvane").on(c.ilvane))?;
    t.locate(assault, "Forty Canals")?;
    let duel = t.event(NewDuel {
        title: "Isaude at the Ninth Lock".into(),
        stakes: "If she holds the lock, the city has time to flood the approaches.".into(),
        opening: "The hired soldiers had gone, and there was nobody at the Ninth Lock but the keeper's daughter, when Marshal Brandt came along the towpath with two thousand horse.".into(),
        linked: Some(assault),
        rolled: ["6 4 2 2", "5 4 3", "5 3 2"].map(|pool| pool.parse().ok()),
        ..NewDuel::new(Figure::Person(isaude), Figure::Person(brandt), clio::Setup::usual(4, true))
    })?;
    for (typed, dice, detail) in [
        ("take 5 with 6 from antagonist", "5", "Isaude swung the footbridge away and dropped its pin in the water."),
        (
            "take 4 with 4 from protagonist",
            "4",
            "Brandt had doors torn from the cottages, and began a bridge of his own.",
        ),
        ("offer 2", "", ""),
        (
            "accept",
            "",
            "She could open the great paddles, but her father's house stood below them, and he would not leave it.",
        ),
        ("take 4 with 2+2", "6 1", "She opened them."),
        (
            "take 2 with 3 from protagonist",
            "5",
            "Forty riders got across ahead of the water, and an arrow pinned her left hand to the beam.",
        ),
        (
            "take 5 with 5 from antagonist",
            "2",
            "Then the fog came in off the fen, and the forty could not find each other.",
        ),
        (
            "take 3 with 5",
            "4",
            "She called out orders to regiments that did not exist, until the marshal sounded the retreat.",
        ),
        ("take 1 with 2", "1", "All night the water rose, and she could not get free to climb above it."),
        ("take 1 with 4", "3", "At dawn it stood at her chin, and there the tide turned."),
    ] {
        let play = t.0.duel(duel)?.duel.game.read_move(typed).map_err(Refusal::because)?;
        t.run(duel::Command::Play { duel, play, rolled: dice.parse().ok(), detail: detail.into() })?;
    }
    t.run(duel::Command::Mark(duel, "Lost the use of her left hand at the Ninth Lock".into()))?;
    t.settle(assault, Failure)?;
    t.write(assault, "The war went on for so long that the children of Ilvane learned their geography from the retreats. By 744 Hesper held eight of the nine locks that guard the city, and Sabine Orlo had run out of money to pay for the defence of the last.")?;
    let province = Some(t.0.find_province("Forty Canals")?);
    let benefit =
        Benefit { name: "The flooded approaches".into(), by: 1, helps: Vec::new(), serves: Serves::Defence, province };
    t.add_change(assault, Change::Asset { society: c.ilvane, benefit, duration: Duration::Permanent })?;
    t.disaster(c.halmark, "epidemic", SeriousFailure).and_then(|id| {
        t.adorn(id, "It had come home with the army, out of the flooded camps, and was called the Ilvane ague.")
    })?;
    t.act(order(c.halmark, "taxation", ""), Failure)?;
    t.act(order(c.ilvane, "taxation", "Melt down the guild plate"), Success)?;
    let hospital = t.act(
        order(c.senneth, "develop", "Open a hospital to both armies").improving("religion.prevalence"),
        SuperbSuccess,
    )?;
    t.adorn(hospital, "The wounded were laid in order of arrival, so that enemies shared a blanket, and some of them wrote to each other afterwards.")?;
    t.lasting(hospital, c.senneth, "authority", 1)?;
    t.act(order(c.clans, "raid", "").on(c.halmark), Success)?;
    t.befall(
        c.ourdai,
        "orientation",
        &[Change::Detail { subject: c.ourdai.into(), detail: Detail::Orientation(Orientation::Conquest) }],
    )?;
    t.bury(brandt, 748, "")?;
    t.close("The Ninth Lock", "")?;
    Ok(isaude)
}

fn peace(t: &mut Script, c: &Cast, legacy: &Legacy, sabine: PersonId, isaude: PersonId) -> Result<()> {
    let peace =
        t.act(order(c.ilvane, "peace", "").on(c.halmark).helped("Senneth's good offices", Source::Gm), GreatSuccess)?;
    t.write(
        peace,
        "The War of the Weir was ended in 753, in the refectory on Senneth, by two tired women and an abbot with an \
         abacus. Sabine Orlo read aloud the names of the drowned of Dunmere, which took until evening. Hesper then said \
         that she did not forgive it and never would, and asked where she should sign.\n\nEightlocks was given back. The weir was to be rebuilt at \
         the cost of Ilvane, and its sluices worked by neither party, but by monks, according to tables drawn from the \
         *Rain Ledger*. So Maur's question was answered, fifteen years after her death.",
    )?;
    let provinces = vec![t.0.find_province("Eightlocks")?];
    t.add_change(peace, Change::Land { provinces, holder: Some(c.ilvane), claims: false })?;
    t.reply(peace, "She signs. You get Eightlocks back, and you will be paying for it for the rest of the campaign.")?;
    t.lasting(peace, c.ilvane, "wealth", -1)?;
    t.lasting(peace, c.senneth, "power", 1)?;
    t.tie_off(isaude)?;
    t.run(relation::Command::Set(vec![(Pair::new(c.halmark, c.ilvane), Level::clamped(-1))], When::NOW))?;
    let charter = relation::NewTreaty {
        name: "The Charter of Waters".into(),
        standing: true,
        ..relation::NewTreaty::new(TreatyKind::Pact, c.halmark, Some(c.ilvane))
    };
    t.run(relation::Command::Begin(charter))?;
    let weir = order(c.halmark, "develop", "Raise the second weir").improving("resources");
    let weir = t.declare(weir.saying(
        "Build it again from my father's drawings. Hesper checks every footing herself, the eastern one twice.",
    ))?;
    let masons = order(c.ilvane, "invest", "Pay for the second weir").supporting(weir);
    let masons =
        t.act(masons.saying("We pay, as agreed. Send our best masons, and let everyone see us doing it."), Success)?;
    t.reply(masons, "Everyone saw. Halmark's foremen counted your masons in each morning, and out again each night.")?;
    t.settle(weir, Success)?;
    t.reply(weir, "It stands, and the barley is back. The monks have the keys to the sluices, as you agreed.")?;
    t.lasting(weir, c.halmark, "resources", 1)?;
    let refuge = t.declare(
        order(c.halmark, "settle", "Find land for the people of Dunmere")
            .saying("They have waited long enough. Westwold is empty, so give them that."),
    )?;
    t.reply(refuge, "They have founded a town, and named no street after anybody.")?;
    t.locate(refuge, "Westwold").and_then(|id| t.settle(id, GreatSuccess))?;
    t.write(refuge, "The survivors of Dunmere, who had been other people's lodgers for thirty years, were given Westwold. They asked only whether it lay above the weir or below.")?;
    let linnet = t.add(person("Linnet Orlo", Pronoun::She, c.ilvane, 731))?;
    t.kin(linnet, KinKind::Parent, sabine)?;
    t.kin(legacy.corin, KinKind::Spouse, linnet)?;
    t.note(c.halmark, Secrecy::PUBLIC, "Her son Corin, sent to Ilvane as a hostage for the treaty, came home married to Linnet Orlo, the provost's daughter. It had been in nobody's instructions.")?;
    let edrin = t.birth(person("Edrin", Pronoun::She, c.halmark, 756), &[legacy.corin, linnet])?;
    t.kin(legacy.corin, KinKind::Heir, edrin)?;
    t.bury(c.hesper, 758, "She was buried at Stannow, on the east side.")?;
    t.appoint(legacy.corin, c.halmark, "King", 758)?;
    t.tell(order(c.ilvane, "elections", ""), Success, "Ilvane, poorer and somewhat ashamed, held its first election in twenty years. Isaude did not stand, and got two votes in three.")?;
    t.appoint(isaude, c.ilvane, "Provost", 759)?;
    let tables = t.act(order(c.senneth, "intrigue", "Shade the water tables").improving("wealth").secret(), Success)?;
    t.write(tables, "The cellarer, who makes the fair copy, rounds every fraction in favour of the abbey's mills. It comes to one day's water in forty. Ferrant's eyes are not what they were.")?;
    t.cover(
        tables,
        "The mills of Senneth did uncommonly well after the peace, which was put down to the prayers of the grateful.",
    )?;
    t.thread(legacy.ferrant, t.secret_of(c.senneth)?, "What will Ferrant do when he checks the cellarer's sums?")?;
    let survey = order(c.senneth, "develop", "Chart the whole river").improving("technology").over(3);
    let survey = t.act(
        survey.saying("Every ford, shoal and spring, from Aumehead to the bar. I don't mind if it takes thirty years."),
        GreatSuccess,
    )?;
    t.reply(survey, "A fine start: the uplands are done. Two more rounds to go.")?;
    t.act(order(c.senneth, "diplomacy", "").on(c.karsk), Success)?;
    t.act(order(c.ourdai, "war", "").on(c.karsk), Success).and_then(|id| t.locate(id, "Marl"))?;
    t.thread(c.karsk, Secrecy::PUBLIC, "Karsk has asked the river for help against Ourdai, and has had no answer")?;
    t.close("The Charter of Waters", "")
}

fn today(t: &mut Script, c: &Cast, legacy: &Legacy, isaude: PersonId) -> Result<()> {
    t.run(play::Command::Draft)?;
    // The GM vetoed what the tables gave, and sent a storm instead.
    for draft in t.0.world()?.events.iter().filter(|event| event.status == Status::Draft) {
        t.run(play::Command::Void(draft.id))?;
    }
    let storm = t.disaster(c.ilvane, "hurricane", PartialFailure)?;
    t.adorn(storm, "Among the wreckage on the bar was the figurehead of a ship that no yard on the river had built.")?;
    t.run(play::Command::GoTo(Phase::Internal))?;
    t.declare(order(c.halmark, "develop", "Cut a canal round the weir").improving("trade"))?;
    t.declare(order(c.halmark, "taxation", "Tax the new mills"))?;
    t.declare(order(c.ilvane, "invest", "Rebuild the harbour mole").improving("trade"))?;
    let school = t.declare(order(c.senneth, "develop", "Found a school of surveyors").improving("technology"))?;
    t.declare(order(legacy.ferrant, "observation", "Check the cellarer's sums").secret())?;
    t.run(play::Command::GoTo(Phase::External))?;
    t.declare(order(c.halmark, "alliance", "Stand with Karsk").on(c.karsk))?;
    t.declare(order(isaude, "diplomacy", "Buy off the horde").on(c.ourdai))?;
    t.declare(order(c.ilvane, "espionage", "Read the abbey's mill accounts").on(c.senneth))?;
    t.run(play::Command::GoTo(Phase::Resolution))?;
    t.settle(school, GreatSuccess)?;
    t.run(telling::Command::Write(Text::ChapterTitle(Round(7)), "A Stranger's Figurehead".into()))?;
    let provinces = vec![t.0.find_province("Gull Rock")?];
    let holder = Some(c.vael);
    t.run(land::Command::Paint { provinces, holder, when: When::NOW })?;
    let text = "Thirty sails of Vael stand off the delta".into();
    t.run(telling::Command::AddThread { text, about: Some(c.vael.into()), round: Some(Round(8)), secrecy: Secrecy::GM })
        .map(drop)
}
