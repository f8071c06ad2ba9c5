//! The Relations screen: the matrix, the web around one society, and the treaties and wars.

mod matrix;
mod side;
mod web;

use std::collections::BTreeSet;

use iced::Element;
use iced::widget::{column, row, space};

use super::sheet::{self as shared, Ask, Lens};
use super::{Action, Place, Screen, Shortcut, Survey};
use crate::campaign::{Campaign, Result};
use crate::gui::theme::{GAP, GUTTER};
use crate::gui::widget::{empty, header, page, panel, primary, scroll, tabs, title};
use crate::world::*;

#[derive(Default)]
pub struct Relations {
    lens: Lens,
    pane: Pane,
    /// The society in the middle of the web, whose past treaties are listed.
    centre: Option<SocietyId>,
    selected: BTreeSet<Pair>,
    /// The selection has been dealt with, so the next click starts a new one.
    settled: bool,
    /// Who is to know the next change.
    secrecy: Secrecy,
    /// What the names of the rows and of the columns must hold, and the page of each.
    words: [String; 2],
    pages: [usize; 2],
    treaty_page: usize,
    /// Newest first: the centre's ended treaties, and the changes of the one pair selected.
    ended: Vec<Treaty>,
    changes: Vec<Relation>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Pane {
    #[default]
    Matrix,
    Web,
    Treaties,
}

#[derive(Clone, Debug)]
pub enum Own {
    Pane(Pane),
    Centre(SocietyId),
    /// Selects these pairs too, or drops them if all are selected.
    Toggle(Vec<Pair>),
    Clear,
    Secrecy(Secrecy),
    Find(usize, String),
    Page(usize, usize),
    TreatyPage(usize),
}

type Message = shared::Message<Own>;

impl Relations {
    fn only_pair(&self) -> Option<Pair> {
        self.selected.first().copied().filter(|_| self.selected.len() == 1)
    }
}

impl Screen for Relations {
    type Message = Message;

    fn go(&mut self, place: &Place, campaign: &Campaign) -> Action<Message> {
        if let Place::Relation(one, other) = *place {
            self.lens.seek(one.into(), campaign);
            (self.centre, self.pane, self.settled) = (Some(one), Pane::Web, true);
            self.selected = other.map(|other| Pair::new(one, other)).into_iter().collect();
        }
        Action::none()
    }

    fn load(&mut self, campaign: &Campaign) -> Result<()> {
        let world = self.lens.load(campaign)?;
        let edition = campaign.edition(self.lens.audience)?;
        self.selected.retain(|pair| pair.both().iter().all(|id| world.society(*id).is_some()));
        let played = world.living().min_by_key(|society| society.player.is_none()).map(|society| society.id);
        self.centre = self.centre.filter(|id| world.society(*id).is_some()).or(played);
        self.ended = self.centre.map(|id| edition.treaties_of(id)).transpose()?.unwrap_or_default();
        self.ended.retain(|treaty| treaty.first_round <= world.round && !treaty.is_open(world.round));
        self.changes = self.only_pair().map(|pair| edition.relations_of(pair)).transpose()?.unwrap_or_default();
        self.changes.retain(|change| change.first_round <= world.round);
        self.ended.reverse();
        self.changes.reverse();
        Ok(())
    }

    fn update(&mut self, message: Message, campaign: &Campaign) -> Action<Message> {
        let Message::Own(own) = message else {
            self.settled |= matches!(message, Message::Done(..));
            return self.lens.update(message, campaign);
        };
        match own {
            Own::Pane(pane) => self.pane = pane,
            Own::Centre(id) => (self.centre, self.treaty_page) = (Some(id), 0),
            Own::Toggle(pairs) if self.settled => (self.selected, self.settled) = (pairs.into_iter().collect(), false),
            Own::Toggle(pairs) if pairs.iter().all(|pair| self.selected.contains(pair)) => {
                self.selected.retain(|pair| !pairs.contains(pair));
            }
            Own::Toggle(pairs) => self.selected.extend(pairs),
            Own::Clear => self.selected.clear(),
            Own::Secrecy(secrecy) => self.secrecy = secrecy,
            Own::Find(axis, words) => (self.words[axis], self.pages[axis]) = (words, 0),
            Own::Page(axis, page) => self.pages[axis] = page,
            Own::TreatyPage(page) => self.treaty_page = page,
        }
        Action::reload()
    }

    fn view(&self) -> Element<'_, Message> {
        let Some(world) = self.lens.world.as_deref() else { return space().into() };
        let panes = [(Pane::Matrix, "Matrix"), (Pane::Web, "Web"), (Pane::Treaties, "Treaties and wars")];
        let panels: Element<'_, Message> = match self.centre.and_then(|id| world.society(id)) {
            Some(centre) => {
                let content = match self.pane {
                    Pane::Matrix => self.matrix(world),
                    Pane::Web => self.web(world, centre),
                    Pane::Treaties => self.treaties(world, centre),
                };
                let main = column![tabs(panes, self.pane, |pane| Message::Own(Own::Pane(pane))), content].spacing(10);
                row![panel(main), panel(scroll(self.side(world))).width(250)].spacing(GUTTER).into()
            }
            None => {
                let add = self.lens.is_gm().then(|| primary("Add a society", Message::Go(Place::NewSociety)).into());
                panel(empty("Relations need societies", "Every pair starts Fair.", add)).into()
            }
        };
        page(
            header(title("Relations"), self.lens.controls(world)),
            column![self.lens.banner(world), panels].spacing(GAP),
        )
    }

    fn dialog(&self) -> Option<Element<'_, Message>> {
        self.lens.dialog()
    }

    fn survey(&mut self, survey: &mut Survey) {
        self.lens.forms.survey(survey);
    }

    fn viewer(&mut self) -> Option<&mut Audience> {
        Some(&mut self.lens.audience)
    }

    fn shortcuts(&self) -> Vec<Shortcut<Message>> {
        let begin = |kind| Ask::NewTreaty(kind, self.centre, None);
        let mut keys = self
            .lens
            .shortcuts(vec![(begin(TreatyKind::Alliance), "Make a treaty"), (begin(TreatyKind::War), "Begin a war")]);
        keys.push(Shortcut::new("Escape", "Select nothing", Message::Own(Own::Clear)));
        keys
    }
}
