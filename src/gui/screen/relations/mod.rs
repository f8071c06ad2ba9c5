//! The Relations screen: the matrix, the web around one society, and the treaties and wars.

mod matrix;
mod side;
mod war;
mod web;

use std::collections::BTreeSet;

use iced::Element;
use iced::widget::{column, row, space};

use super::sheet::{self as shared, Ask, SheetView};
use super::{Action, Place, SharedScreen, Shortcut};
use crate::campaign::Result;
use crate::edition::Edition;
use crate::edition::past::WarCourse;
use crate::gui::theme::{GAP, GUTTER};
use crate::gui::widget::{empty, header, page, panel, primary, scroll, tabs, title};
use crate::world::{Pair, Relation, Secrecy, SocietyId, Treaty, TreatyId, TreatyKind, WarKey};

#[derive(Default)]
pub struct Relations {
    view: SheetView,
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
    /// The treaties that some take to be in force, with who knows better.
    secret_ends: Vec<(Pair, TreatyKind, Secrecy)>,
    changes: Vec<Relation>,
    /// The war that is shown in place of the list of treaties.
    war: Option<TreatyId>,
    /// One that a link has named, until the next load.
    sought_war: Option<WarKey>,
    course: Option<WarCourse>,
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
    War(Option<TreatyId>),
}

type Message = shared::Message<Own>;

impl Relations {
    fn only_pair(&self) -> Option<Pair> {
        self.selected.first().copied().filter(|_| self.selected.len() == 1)
    }
}

impl SharedScreen for Relations {
    type Own = Own;

    fn shared_view(&mut self) -> &mut SheetView {
        &mut self.view
    }

    fn place(&self) -> Option<Place> {
        None
    }

    fn go(&mut self, place: &Place) -> Action<Message> {
        if let Place::Relation(one, other) = *place {
            self.view.seek(one.into());
            self.centre = Some(one);
            self.pane = Pane::Web;
            self.settled = true;
            self.selected = other.map(|other| Pair::new(one, other)).into_iter().collect();
        }
        if let Place::War(key) = *place {
            self.view.round = self.view.round.filter(|round| *round >= key.round);
            self.sought_war = Some(key);
            self.pane = Pane::Treaties;
            self.settled = true;
        }
        Action::none()
    }

    fn load(&mut self, edition: &Edition) -> Result<()> {
        let world = self.view.load(edition)?;
        self.selected.retain(|pair| pair.both().iter().all(|id| world.society(*id).is_some()));
        let played = world.living().min_by_key(|society| society.player.is_none()).map(|society| society.id);
        self.centre = self.centre.filter(|id| world.society(*id).is_some()).or(played);
        self.ended = self.centre.map(|id| edition.treaties_of(id)).transpose()?.unwrap_or_default();
        self.ended = std::mem::take(&mut self.ended).into_iter().map(|treaty| treaty.in_round(world.round)).collect();
        self.ended.retain(|treaty| treaty.first_round <= world.round && !treaty.is_open(world.round));
        self.changes = self.only_pair().map(|pair| edition.relations_of(pair)).transpose()?.unwrap_or_default();
        self.changes.retain(|change| change.first_round <= world.round);
        self.ended.reverse();
        self.view.load_ends(
            edition,
            self.ended.iter().take(side::PER_PAGE * (self.treaty_page + 1)).map(|it| it.ended_by),
        )?;
        self.changes.reverse();
        if let Some(key) = self.sought_war.take() {
            self.war = edition.war(key)?.map(|war| war.id);
        }
        let war = self.war.map(|id| edition.fact(id)).transpose()?.flatten();
        let war = war.filter(|war| war.war_key().is_some() && war.first_round <= world.round);
        self.course = war.map(|war| edition.war_course(war, &world)).transpose()?;
        self.view.load_ends(edition, self.course.iter().map(|course| course.war.ended_by))?;
        self.secret_ends = edition.secret_ends(world.round)?;
        Ok(())
    }

    fn update(&mut self, message: Message) -> Action<Message> {
        let Message::Own(own) = message else {
            self.settled |= matches!(message, Message::Done(..));
            return self.view.update(message);
        };
        match own {
            Own::Pane(pane) => {
                self.pane = pane;
                self.war = None;
            }
            Own::War(war) => {
                self.pane = Pane::Treaties;
                self.war = war;
            }
            Own::Centre(id) => {
                self.centre = Some(id);
                self.treaty_page = 0;
            }
            Own::Toggle(pairs) if self.settled => {
                self.selected = pairs.into_iter().collect();
                self.settled = false;
            }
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
        let Some(world) = self.view.world.as_deref() else { return space().into() };
        let panes = [(Pane::Matrix, "Matrix"), (Pane::Web, "Web"), (Pane::Treaties, "Treaties and wars")];
        let panels: Element<'_, Message> = match self.centre.and_then(|id| world.society(id)) {
            Some(centre) => {
                let content = match self.pane {
                    Pane::Matrix => self.matrix(world),
                    Pane::Web => self.web(world, centre),
                    Pane::Treaties => match &self.course {
                        Some(course) => self.war(world, course),
                        None => self.treaties(world, centre),
                    },
                };
                let main = column![tabs(panes, self.pane, |pane| Message::Own(Own::Pane(pane))), content].spacing(10);
                let shows_war = self.pane == Pane::Treaties && self.course.is_some();
                let side = (!shows_war).then(|| panel(scroll(self.side(world))).width(250));
                row![panel(main), side].spacing(GUTTER).into()
            }
            None => {
                let add = self.view.is_gm().then(|| primary("Add a society", Message::Go(Place::NewSociety)).into());
                panel(empty("Relations need societies", "Every pair starts Fair.", add)).into()
            }
        };
        page(
            header(title("Relations"), self.view.controls(world)),
            column![self.view.banner(world), panels].spacing(GAP),
        )
    }

    fn dialog(&self) -> Option<Element<'_, Message>> {
        self.view.dialog()
    }

    fn shortcuts(&self) -> Vec<Shortcut<Message>> {
        let begin = |kind| Ask::NewTreaty(kind, self.centre, None);
        let mut keys = self
            .view
            .shortcuts(vec![(begin(TreatyKind::Alliance), "Make a treaty"), (begin(TreatyKind::War), "Begin a war")]);
        keys.push(match self.course.as_ref().filter(|_| self.pane == Pane::Treaties) {
            Some(_) => Shortcut::new("Escape", "All treaties and wars", Message::Own(Own::War(None))),
            None => Shortcut::new("Escape", "Select nothing", Message::Own(Own::Clear)),
        });
        keys
    }
}
