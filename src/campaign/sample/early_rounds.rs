//! The sample's first three rounds: a weir is built, and broken.

use super::cast::{Cast, person};
use super::pictures;
use super::script::{Script, order};
use crate::campaign::Result;
use crate::campaign::person::NewPerson;
use crate::campaign::society::{self, When};
use crate::campaign::telling;
use crate::fudge::Outcome::*;
use crate::world::{EventId, PersonId, Pronoun, Secrecy, Source, Year};

/// What the later rounds take up.
pub struct Legacy {
    pub sabotage: EventId,
    pub ferrant: PersonId,
    pub corin: PersonId,
}

pub fn play(table: &mut Script, cast: &Cast) -> Result<Legacy> {
    table.session(
        9,
        12,
        "First night. Drew the river on the back of a menu. Ada asked at once whether it could be dammed.",
    )?;
    table.age("The Age of the Weir")?;
    building(table, cast)?;
    let sabotage = low_water(table, cast)?;
    table.session(
        10,
        3,
        "Ravi kept a straight face all evening. Noor asked to see the weather for 719: does she know?",
    )?;
    mourning(table, cast, sabotage)
}

fn building(t: &mut Script, c: &Cast) -> Result<()> {
    let weir = t.act(order(c.halmark, "develop", "Build the Great Weir").improving("resources"), SuperbSuccess)?;
    t.write(
        weir,
        "King Orrin of Halmark had twice seen his barley washed away and three times seen it wither, and he took both \
         personally. In 703 he began a wall across the gorge at Stannow. It took seven years and the stone of two hills, \
         and when the sluices were first let down the king, who was not given to speeches, said, \"Now it will rain when \
         I say so.\"\n\nThe uplands had never known such harvests. It was some time before anyone there wondered what the \
         remark had sounded like downstream.",
    )?;
    t.locate(weir, "Stannow")?;
    t.picture(weir, &pictures::WEIR)?;
    t.lasting(weir, c.halmark, "wealth", 1)?;
    let ore = t.act(order(c.ilvane, "overtures", "Buy the copper of Karsk").on(c.karsk), GreatSuccess)?;
    t.adorn(ore, "He went up to sign in person, and was noticed to spend longer with the miners than with the duke.")?;
    t.act(order(c.ilvane, "invest", "").improving("craft"), Success)?;
    let ledger =
        t.act(order(c.senneth, "develop", "Begin the Rain Ledger").improving("scholastics.prevalence"), Success)?;
    t.write(
        ledger,
        "On Senneth, Abbess Maur had a copper bowl set on the roof of every priory along the river, and ordered that \
         what fell into it be measured each dawn and sent to her. The brothers asked what the *Rain Ledger* was for. She \
         said that she had no idea, and that this was the beauty of it.",
    )?;
    t.disaster(c.clans, "famine", PartialFailure)?;
    t.act(order(c.ourdai, "raid", "").on(c.karsk), Success)?;
    t.close(
        "The King Who Stopped the River",
        "The Aume rises in Halmark, parts round the isle of Senneth, and reaches the sea through the forty canals of \
         Ilvane. For as long as anyone could remember it had belonged to nobody, and so there had been nothing to fight \
         about.",
    )
}

fn low_water(t: &mut Script, c: &Cast) -> Result<EventId> {
    let drought = t.disaster(c.ilvane, "drought", Failure)?;
    t.locate(drought, "Forty Canals")?;
    t.write( drought,
        "In the third dry summer Orrin shut the sluices and kept what was left of the river for his own fields. In Ilvane \
         the barges settled on the mud where they were moored. Children walked across the Grand Basin, and found in it \
         a great many things that their elders had thought were gone for good.",
    )?;
    let embassy = t.act(order(c.ilvane, "diplomacy", "Ask for the sluices to be opened").on(c.halmark), Failure)?;
    t.write(
        embassy,
        "Lucan Teal rode to Stannow, since he could not sail, and asked for one day's water in seven. The king showed him \
         over the works, explained every part of them with great kindness, and said no.",
    )?;
    let plot = order(c.ilvane, "espionage", "Undermine the Great Weir").on(c.halmark);
    let sabotage = t.act(plot.helped("Lucan Teal, Machiavelli", Source::Ability(c.lucan)), GreatSuccess)?;
    t.write(
        sabotage,
        "Lucan Teal had attended closely on his tour of the Great Weir. Eleven miners of Karsk were carried up the river \
         under a load of hides, and dug for a winter beneath the eastern footing. They had been told to make a leak. They \
         were better workmen than he knew.",
    )?;
    t.cover(
        sabotage,
        "On the ninth night of the thaw in 719 the Great Weir of Halmark gave way. A cloudburst in the hills was the \
         cause, as everyone agreed; no wall could have stood it. The water reached Dunmere before the news did.",
    )?;
    t.locate(sabotage, "Stannow")?;
    t.lasting(sabotage, c.ilvane, "resources", 1)?;
    let threat = t.act(order(c.halmark, "intimidation", "").on(c.clans), Success)?;
    let flood = t.disaster(c.dunmere, "flood", Catastrophe)?;
    t.write(flood, "Dunmere lay below the gorge, and had always thought itself lucky in its situation. It had two market towns and eleven villages, and at the end of that decade it had a lake.")?;
    t.lasting(flood, c.halmark, "resources", -1)?;
    let cisterns = t.tell(
        order(c.senneth, "negotiations", "Share the abbey's cisterns with the laity"),
        GreatSuccess,
        "Senneth had cisterns. Maur opened them to all comers, and put the monks on the same ration as the pilgrims' mules.",
    )?;
    t.lasting(cisterns, c.senneth, "consent", 1)?;
    t.run(telling::Command::TellInOrder(vec![drought, embassy, threat, cisterns, flood]))?;
    t.bury(
        c.edric,
        719,
        "He was the king's only son, and had the watch at Stannow that night. He could have run along the wall to the \
         west, and ran east instead, to ring the bell for the villages.",
    )?;
    t.note(c.vael, Secrecy::GM, "A survey ship of Vael, lying off the delta, saw the sea turn brown and a church roof float past. Her captain marked the river as worth a second visit.")?;
    t.close("Low Water", "")?;
    Ok(sabotage)
}

fn mourning(t: &mut Script, c: &Cast, sabotage: EventId) -> Result<Legacy> {
    t.bury(c.orrin, 724, "He never went to look at the breach. He had the plans brought to his bed, and was still searching them for his mistake on the day he died.")?;
    t.appoint(c.hesper, c.halmark, "Queen", 724)?;
    t.picture(c.hesper, &pictures::HESPER)?;
    t.act(order(c.halmark, "negotiations", "Win over the upland barons"), Success)?;
    let corin = t.birth(person("Corin", Pronoun::He, c.halmark, 727), &[c.hesper])?;
    let gift = t.act(order(c.ilvane, "diplomacy", "Send relief to Halmark").on(c.halmark), GreatSuccess)?;
    t.write(
        gift,
        "Nobody was kinder than Ilvane. It sent grain, blankets and masons, and would not hear of payment; Lucan Teal \
         raised a marble tomb for Edric out of his own purse, and was seen to weep at it. The young queen called him \
         uncle.",
    )?;
    t.act(order(c.ilvane, "develop", "Dredge the forty canals").improving("trade"), Success)?;
    t.act(order(c.ferrymen, "exile", "Ship the eleven miners overseas").secret(), PartialFailure)
        .and_then(|id| t.write(id, "The Ferrymen found berths on outbound ships for ten of the miners. The eleventh had taken vows, and nobody could say where."))?;
    let ferrant = t.add(NewPerson { style: "the Counter".into(), ..person("Ferrant", Pronoun::He, c.senneth, 704) })?;
    t.act(order(c.senneth, "develop", "Make a fair copy of the Rain Ledger").improving("technology"), Success)?;
    t.note(
        c.senneth,
        t.secret_of(c.senneth)?,
        "Ferrant, a novice set to copying the *Rain Ledger* as a punishment, came to the thaw of 719 and stopped. Nine \
         priories stand above Stannow. On the night of the great cloudburst all nine bowls were dry. Maur read the page \
         twice, and told him that he had a gift for figures and should cultivate one for silence.",
    )?;
    let fall = t.event(society::Command::Fall(c.dunmere, When::in_year(Year(726))))?;
    t.write(
        fall,
        "Dunmere was not rebuilt. Its elders met for the last time in 726, in a barn belonging to someone else, voted \
         their thanks to the clerk, and went their ways. In dry summers the weathercock can still be seen.",
    )?;
    t.befall(c.karsk, "depression", &[])?;
    t.act(order(c.ourdai, "raid", "").on(c.clans), Failure)?;
    t.thread(c.hesper, Secrecy::PUBLIC, "The queen has sworn to learn why her father's wall fell")?;
    t.close("The Kindness of Neighbours", "Halmark had lost its weir, its heir and its good opinion of itself, and within five years it lost its king. The crown came to Hesper, who had been brought up to marry somebody and had spent the time reading her father's drawings.").map(|()| Legacy { sabotage, ferrant, corin })
}
