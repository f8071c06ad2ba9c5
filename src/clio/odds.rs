//! The protagonist's chance of winning, and the app's own play, on which an estimate rests.

use super::{Game, Move, Outcome, Seat, Setup, Solver, instinct};
use crate::chance::{Chance, Seeded};

/// The chance that the protagonist's is the last pool standing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    pub protagonist: f64,
    /// Half the width of an estimate's 95% interval. None when the chance is exact.
    pub margin: Option<f64>,
}

impl Odds {
    /// How many duels an estimate plays.
    pub const TRIALS: u32 = 10_000;

    fn exact(protagonist: f64) -> Self {
        Self { protagonist, margin: None }
    }

    /// `74.5%`, or `about 58%`. Never rounded to a certainty that it is not.
    pub fn figure(self) -> String {
        let percent = self.protagonist * 100.0;
        match self.margin {
            None if percent <= 0.0 || percent >= 100.0 => format!("{percent:.0}%"),
            None => format!("{:.1}%", percent.clamp(0.1, 99.9)),
            Some(_) if percent < 1.0 => "under 1%".into(),
            Some(_) if percent > 99.0 => "over 99%".into(),
            Some(_) => format!("about {percent:.0}%"),
        }
    }

    /// What kind of figure this is, and the play that it assumes.
    pub fn basis(self) -> String {
        match self.margin {
            None => "exact, with best play on both sides".into(),
            Some(margin) => format!(
                "an estimate, ±{:.1} points, from {},000 duels with the app in every seat",
                (margin * 100.0).max(0.1),
                Self::TRIALS / 1000
            ),
        }
    }
}

impl Solver {
    /// Before the opening roll, for a set-up that passes [`Setup::check`].
    pub fn odds_of(&mut self, setup: Setup) -> Odds {
        match self.opening(setup) {
            Some(chance) => Odds::exact(chance),
            None => self.estimate(Odds::TRIALS, |chance| setup.open(setup.roll(chance)).ok()),
        }
    }

    pub fn odds(&mut self, game: &Game) -> Odds {
        match self.settled(game) {
            Some(chance) => Odds::exact(chance),
            None => self.estimate(Odds::TRIALS, |_| Some(*game)),
        }
    }

    /// What the app would do now, if it holds the seats for which `plays` is true: its reroll as the antagonist
    /// comes before anybody's move. None when it is for somebody else to act, or the duel is over.
    pub fn next_move(&mut self, game: &Game, plays: impl Fn(Seat) -> bool) -> Option<Move> {
        if game.outcome().is_some() {
            return None;
        }
        let reroll = if plays(Seat::Antagonist) { self.reroll(game) } else { None };
        reroll.or_else(|| plays(game.to_act()).then(|| self.choose(game)))
    }

    fn choose(&mut self, game: &Game) -> Move {
        let best = (!game.stands(Seat::Nemesis)).then(|| self.best(game, false)).flatten();
        best.map_or_else(|| instinct::choose(game), |(play, _)| play)
    }

    fn reroll(&mut self, game: &Game) -> Option<Move> {
        if self.chance(game).is_none() {
            return instinct::reroll(game);
        }
        let (_, unspent) = self.best(game, false)?;
        self.best(game, true).filter(|(_, spent)| *spent < unspent).map(|(reroll, _)| reroll)
    }

    /// The best reroll, or the best of the other moves, with the protagonist's chance after it. A capture that
    /// leaves pools small enough to solve is chosen in this way too.
    fn best(&mut self, game: &Game, reroll: bool) -> Option<(Move, f64)> {
        let sign = if reroll || game.turn == Seat::Antagonist { -1.0 } else { 1.0 };
        let moves = game.moves().into_iter().filter(|play| matches!(play, Move::Reroll(_)) == reroll);
        let valued = moves.filter_map(|play| Some((play, self.chance_after(game, play)?)));
        valued.max_by(|a, b| (sign * a.1).total_cmp(&(sign * b.1)))
    }

    /// The chance, where it is known without playing on.
    fn settled(&mut self, game: &Game) -> Option<f64> {
        match game.outcome() {
            Some(Outcome::Victory) => Some(1.0),
            _ if !game.stands(Seat::Protagonist) => Some(0.0),
            _ => self.chance(game),
        }
    }

    /// Plays duels out until the rest of each can be solved. The seed is fixed, so one question has one answer.
    pub(super) fn estimate(&mut self, trials: u32, start: impl Fn(&mut dyn Chance) -> Option<Game>) -> Odds {
        let mut chance = Seeded::of_text("duel odds");
        let (mut sum, mut squares) = (0.0, 0.0);
        for _ in 0..trials {
            let won = start(&mut chance).map_or(0.0, |game| self.play_out(game, &mut chance));
            sum += won;
            squares += won * won;
        }
        let trials = f64::from(trials);
        let mean = sum / trials;
        Odds { protagonist: mean, margin: Some(1.96 * ((squares / trials - mean * mean).max(0.0) / trials).sqrt()) }
    }

    fn play_out(&mut self, mut game: Game, chance: &mut Seeded) -> f64 {
        loop {
            if let Some(won) = self.settled(&game) {
                return won;
            }
            let play = instinct::reroll(&game).unwrap_or_else(|| self.choose(&game));
            game = game.after(play, game.sides.roll(play.rolls(), chance));
        }
    }
}
