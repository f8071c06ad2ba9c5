//! Moving from phase to phase and round to round. Nothing is rolled, and nothing left undone stops it.

use crate::campaign::{Campaign, Result, Tx, refuse};
use crate::edition::marks::{fact_words, marked_name, with_words};
use crate::rules;
use crate::words::Words;
use crate::world::{Event, EventKind, Header, Phase, Round, Status, text};

impl Tx<'_> {
    pub(super) fn go_to(&mut self, phase: Phase) -> Result<()> {
        let header = self.header()?;
        self.campaign.left_undone(Some(phase))?.into_iter().for_each(|line| self.warn(line));
        self.name(format!("go {}to the {} phase", if phase < header.phase { "back " } else { "" }, phase.key()));
        Ok(self.store.update(&Header { phase, ..header })?)
    }

    pub(super) fn close_round(&mut self) -> Result<()> {
        let header = self.header()?;
        header.calendar.check_year(header.calendar.last_year(header.round + 1))?;
        self.campaign.left_undone(None)?.into_iter().for_each(|line| self.warn(line));
        self.name(format!("close round {}", header.round));
        self.store.update(&Header { round: header.round + 1, phase: Phase::Events, ..header })?;
        self.carry_projects()
    }

    pub(super) fn reopen_round(&mut self) -> Result<()> {
        let header = self.header()?;
        if header.round == Round::FIRST {
            return refuse("This is the first round.", "");
        }
        self.carry_projects_back(&*self.world()?)?;
        if !self.world()?.events.is_empty() {
            self.warn(format!("What round {} holds is kept, and waits until you come to it again.", header.round));
        }
        self.name(format!("reopen round {}", header.round - 1));
        Ok(self.store.update(&Header { round: header.round - 1, phase: Phase::Resolution, ..header })?)
    }
}

impl Campaign {
    /// What would be left behind by going on to a phase, or with None by closing the round.
    pub fn left_undone(&self, next: Option<Phase>) -> Result<Vec<String>> {
        let (header, world) = (self.header()?, self.world()?);
        let behind = |phase: Phase| next.is_none_or(|next| phase < next && phase >= header.phase);
        let mut lines = Vec::new();
        if behind(Phase::Events) && header.drafted < Some(header.round) && world.living().next().is_some() {
            lines.push("This round’s events have not been rolled.".into());
        }
        let due = rules::junctures_due(&world);
        let whose = |event: &Event| {
            with_words(&text::list(event.subjects().map(|subject| world.name(subject))), fact_words(event, &world))
        };
        lines.extend(
            due.iter().filter(|due| behind(due.phase)).map(|due| format!("A juncture is due for {}.", whose(due))),
        );
        if behind(Phase::External) && header.phase != Phase::Resolution {
            let played = world.living().filter(|society| society.player.is_some());
            let left = played
                .map(|society| (marked_name(society.id, &world), rules::allowance(&world, society.id.into()).left()));
            let left: Vec<_> =
                left.filter(|(_, left)| *left > 0).map(|(name, left)| format!("{name} {left}")).collect();
            lines.extend((!left.is_empty()).then(|| format!("Actions unspent: {}.", left.join(", "))));
        }
        let waits = |event: &&Event| match (event.status, event.kind()) {
            (Status::Draft, _) => behind(Phase::Events),
            (_, EventKind::Disaster | EventKind::Juncture) => event.is_pending() && behind(event.phase),
            _ => event.is_pending() && next.is_none(),
        };
        let (drafts, open): (Vec<_>, Vec<_>) =
            world.events.iter().filter(waits).partition(|it| it.status == Status::Draft);
        if !drafts.is_empty() {
            lines.push(format!("Neither accepted nor vetoed: {}.", text::count(drafts.len(), "drafted event")));
        }
        if !open.is_empty() {
            let named = open.iter().take(4).map(|event| match event.actor() {
                Some(actor) => format!("{} ({})", world.headline(event), world.name(actor)),
                None => world.headline(event),
            });
            let more = (open.len() > 4).then(|| format!("{} more", open.len() - 4));
            lines.push(format!(
                "Unresolved: {}.",
                text::list(
                    named.zip(&open).map(|(name, event)| with_words(&name, fact_words(*event, &world))).chain(more)
                )
            ));
        }
        let hidden = world.events.iter().filter(|event| event.secrecy.prepared && event.status != Status::Void).count();
        if hidden > 0 && next.is_none() {
            lines.push(format!("Prepared and not revealed to the players: {}.", text::count(hidden, "event")));
        }
        Ok(lines)
    }
}
