//! Reach, conquest, claims, settling and splits, on a map of squares:
//!
//! ```text
//! a b c d e ~ o     Varn holds a b f g, with its capital in a.
//! f g h i j ~ p     Sele holds c d e h i j, with its capital in h.
//! k l m n q ~ r     Dorn holds k, and Ombry the island o p. Nobody holds l m n q r, and Kharg has no land.
//! ```

use super::*;
use crate::chance::Seeded;
use crate::picture::Digest;
use crate::rules::land::{breakaway, claimed_stake, homecoming, is_overgrown, outpost, scope_step};
use crate::world::land::{Ground, Land};

const OMBRY: SocietyId = Id::new(4);
const KHARG: SocietyId = Id::new(5);

fn mapped() -> World {
    let map = Map {
        id: Id::NEW,
        terrain: Digest(String::new()),
        picture: None,
        first_round: Round::FIRST,
        secrecy: Secrecy::PUBLIC,
    };
    let ground = Ground::of_letters(&["abcde~o", "fghij~p", "klmnq~r"]);
    let mut world = World { land: Some(Land::new(map, Arc::new(ground), false)), ..world() };
    for (society, provinces) in [(VARN, "abfg"), (SELE, "hcdeij"), (DORN, "k"), (OMBRY, "op")] {
        provinces.chars().enumerate().for_each(|(at, name)| world.give(name, society, at == 0, Secrecy::PUBLIC));
    }
    world
}

impl World {
    fn place(&self, name: char) -> ProvinceId {
        self.land.as_ref().unwrap().find(&name.to_string()).unwrap().id
    }

    fn give(&mut self, name: char, society: SocietyId, capital: bool, secrecy: Secrecy) {
        let id = Id::NEW;
        let province = self.place(name);
        let society = Some(society);
        let first_round = self.round;
        let holding =
            Holding { id, province, society, capital, first_round, through: None, cause: Cause::NONE, secrecy };
        self.land.as_mut().unwrap().learn_holding(holding);
    }

    fn claim(&mut self, name: char, society: SocietyId) {
        let id = Id::NEW;
        let province = self.place(name);
        let first_round = self.round;
        let last_round = self.round + 10;
        let claim = Claim {
            id,
            province,
            society,
            first_round,
            last_round,
            through: None,
            cause: Cause::NONE,
            secrecy: Secrecy::PUBLIC,
        };
        self.land.as_mut().unwrap().learn_claim(claim);
    }

    fn letters(&self, provinces: &[ProvinceId]) -> String {
        provinces.iter().map(|id| self.place_name(*id)).collect()
    }
}

/// The armies are alike, so the dice are the total.
fn war(world: &World, attacker: SocietyId, defender: SocietyId, stake: Option<char>, total: i32) -> Event {
    rolled(
        world,
        Event { place: stake.map(|name| world.place(name)), ..act(world, attacker, "war", Some(defender)) },
        total,
    )
}

/// As "Varn ch".
fn taken(world: &World, event: &Event) -> String {
    let tell = |change: &Change| match change {
        Change::Land { provinces, holder, .. } => {
            Some(format!("{} {}", world.name(holder.unwrap()), world.letters(provinces)))
        }
        _ => None,
    };
    event.changes().filter_map(tell).collect()
}

#[test]
fn a_war_wins_one_province_or_two_and_the_defender_wins_only_by_three() {
    let world = mapped();
    let counts = [-4, -3, -2, -1, 0, 1, 2, 3, 4].map(|total| {
        let taken = taken(&world, &war(&world, VARN, SELE, None, total));
        taken.split_once(' ').map(|(winner, provinces)| format!("{winner} {}", provinces.len())).unwrap_or_default()
    });
    assert_eq!(counts, ["Sele 2", "Sele 2", "", "", "", "Varn 1", "Varn 1", "Varn 2", "Varn 2"]);
}

#[test]
fn the_stake_goes_first_and_the_capital_last() {
    let world = mapped();
    // Only c and the capital h touch Varn. Once c is taken, d does too.
    assert_eq!(taken(&world, &war(&world, VARN, SELE, None, 3)), "Varn cd");
    assert_eq!(taken(&world, &war(&world, VARN, SELE, Some('h'), 1)), "Varn h");
    assert_eq!(taken(&world, &war(&world, VARN, SELE, Some('j'), 1)), "Varn j");
    assert_eq!(taken(&world, &war(&world, VARN, SELE, Some('l'), 1)), "Varn c", "nobody holds the stake");
}

#[test]
fn an_attack_over_the_sea_takes_the_coast() {
    let world = mapped();
    let taken = taken(&world, &war(&world, OMBRY, SELE, None, 1));
    assert!(["Ombry e", "Ombry j"].contains(&taken.as_str()), "{taken}");
}

#[test]
fn the_last_province_brings_a_fall_or_for_a_player_a_vassalage() {
    let mut world = mapped();
    let fall = Change::Detail { subject: DORN.into(), detail: Detail::Fallen(true) };
    let conquest = war(&world, VARN, DORN, None, 4);
    assert_eq!((taken(&world, &conquest).as_str(), conquest.changes().next_back()), ("Varn k", Some(&fall)));
    world.sheet(DORN).player = Some(Id::new(1));
    let vassalage = Change::Begin { kind: TreatyKind::Vassalage, society: DORN, other: Some(VARN) };
    assert_eq!(war(&world, VARN, DORN, None, 1).changes().next_back(), Some(&vassalage));
}

#[test]
fn a_raid_takes_no_land() {
    let world = mapped();
    assert_eq!(taken(&world, &rolled(&world, act(&world, VARN, "raid", Some(SELE)), 4)), "");
}

#[test]
fn the_gm_is_told_when_an_action_is_about_land_that_has_changed_hands_in_secret() {
    let mut world = mapped();
    world.phase = Phase::External;
    world.give('c', DORN, false, Secrecy::GM);
    let at = |name| Event { place: Some(world.place(name)), ..act(&world, VARN, "war", Some(SELE)) };
    assert_eq!(
        objections(&world, &at('c')),
        ["In secret Dorn holds c. This action goes by what is known, that Sele does."]
    );
    assert_eq!(objections(&world, &at('h')), [""; 0]);
}

#[test]
fn whoever_strikes_beyond_reach_is_warned_and_offered_a_penalty() {
    let mut world = mapped();
    world.phase = Phase::External;
    let far = |attacker, defender| {
        let attack = act(&world, attacker, "raid", Some(defender));
        (objections(&world, &attack).len(), offers(&world, &attack).iter().map(|offer| offer.by).sum::<i32>())
    };
    assert_eq!([far(VARN, OMBRY), far(DORN, SELE)], [(1, -1); 2]);
    assert_eq!([far(VARN, SELE), far(OMBRY, SELE), far(VARN, KHARG), far(KHARG, OMBRY)], [(0, 0); 4]);
}

#[test]
fn non_player_attacks_stay_in_reach_and_a_claim_doubles_the_chance_of_war() {
    let mut world = mapped();
    world.societies.pop();
    let share_of_dorn = |world: &World, is_war| {
        let chance = &mut Seeded::new(1);
        let foes: Vec<_> = (0..900).map(|_| foe(world, VARN, is_war, chance).unwrap()).collect();
        assert!(!foes.contains(&OMBRY));
        foes.iter().filter(|foe| **foe == DORN).count()
    };
    // Sele has 6 of the 18 provinces, which is not yet overgrown. So the chances are a half, and then two thirds.
    assert!((400..500).contains(&share_of_dorn(&world, true)));
    world.claim('k', VARN);
    assert!((550..650).contains(&share_of_dorn(&world, true)));
    assert!((400..500).contains(&share_of_dorn(&world, false)), "a raid is not about the claim");
    assert_eq!(claimed_stake(&world, &act(&world, VARN, "war", Some(DORN))), Some(world.place('k')));
}

#[test]
fn settlers_take_free_land_in_reach_and_a_great_success_founds_a_town() {
    let world = mapped();
    let settle = |society, place: Option<char>, dice| {
        rolled(
            &world,
            Event { place: place.map(|name| world.place(name)), ..act(&world, society, "settle", None) },
            dice,
        )
    };
    let has_town = |event: &Event| event.changes().any(|change| matches!(change, Change::Town { .. }));
    assert_eq!([-1, 0, 2].map(|dice| taken(&world, &settle(VARN, None, dice))), ["", "Varn l", "Varn l"]);
    assert_eq!([1, 2].map(|dice| has_town(&settle(VARN, None, dice))), [false, true]);
    assert_eq!(taken(&world, &settle(OMBRY, None, 0)), "Ombry r", "land that touches comes before land over the sea");
    assert_eq!(taken(&world, &settle(OMBRY, Some('q'), 0)), "Ombry q");
    assert_eq!(taken(&world, &settle(VARN, Some('c'), 4)), "");
}

#[test]
fn a_split_takes_two_fifths_in_one_piece_away_from_the_capital() {
    let world = mapped();
    let holders = world.holders().unwrap();
    let part = |society| world.letters(&holders.ids(&breakaway(&world.rules, &holders, society)));
    assert!(["ej", "ed"].contains(&part(SELE).as_str()), "{}", part(SELE));
    assert_eq!([part(OMBRY), part(DORN), part(KHARG)], ["p", "", ""]);
    let lost = rolled(&world, act(&world, DORN, "civil-war", None), -1);
    assert!(!lost.changes().any(|change| matches!(change, Change::Split { .. })), "one province cannot be divided");
}

#[test]
fn a_revival_takes_half_its_heartland_and_nobodys_capital() {
    let world = mapped();
    let holders = world.holders().unwrap();
    let heartland: Vec<_> = "hije".chars().map(|name| holders.region(world.place(name)).unwrap()).collect();
    assert_eq!(world.letters(&holders.ids(&homecoming(&holders, &heartland))), "ij");
}

#[test]
fn land_that_is_cut_off_is_an_outpost() {
    let mut world = mapped();
    world.give('e', VARN, false, Secrecy::PUBLIC);
    let holders = world.holders().unwrap();
    let (piece, neighbour) = outpost(&holders, VARN).unwrap();
    assert_eq!((world.letters(&holders.ids(&piece)).as_str(), neighbour), ("e", SELE));
    assert_eq!(outpost(&holders, SELE), None);
}

#[test]
fn scope_follows_land_that_doubles_or_halves() {
    let rules = Ruleset::standard();
    assert_eq!([1, 2, 3, 7, 8].map(|now| scope_step(rules, 4, now)), [-1, -1, 0, 0, 1]);
    assert_eq!([scope_step(rules, 0, 3), scope_step(rules, 3, 0)], [0, 0]);
}

#[test]
fn a_realm_with_two_fifths_of_the_land_is_overgrown() {
    let mut world = mapped();
    world.give('m', SELE, false, Secrecy::PUBLIC);
    assert!(!is_overgrown(&world.rules, &world.holders().unwrap(), SELE), "7 of 18, and twice an even share of 14");
    world.give('n', SELE, false, Secrecy::PUBLIC);
    assert!(is_overgrown(&world.rules, &world.holders().unwrap(), SELE));
}

#[test]
fn a_public_war_is_fought_over_the_map_that_everybody_knows() {
    let mut world = mapped();
    world.give('c', OMBRY, false, Secrecy::GM);
    let open = war(&world, VARN, SELE, None, 1);
    assert_eq!(taken(&world, &open), "Varn c");
    assert_eq!(warnings(&world, &open), ["c is held in secret by Ombry, who has no part in this and loses it."]);
    let hidden = Event { secrecy: Secrecy::GM, ..act(&world, VARN, "war", Some(SELE)) };
    assert_eq!(taken(&world, &rolled(&world, hidden, 1)), "Varn h");
}
