//! Carrying out a screen's actions: the only place in the window that writes to a campaign.

use std::path::Path;
use std::time::{Duration, Instant};

use iced::Task;
use iced::futures::channel::oneshot;

use super::view_as::READ_ONLY;
use super::{App, Message, Open, checklist, lending};
use crate::atlas::Scenery;
use crate::campaign::safety::{Occasion, PendingBackup};
use crate::campaign::{Campaign, Command, Error, Receipt, Remedy, Result};
use crate::gui::screen::{Action, Envelope, Place, Reply, Step, Tab, backups};
use crate::gui::welcome::Welcome;
use crate::words::Words;
use crate::world::{Audience, EventKind};

/// A file chooser that is gone this soon was never shown.
const NO_CHOOSER: Duration = Duration::from_millis(400);

impl App {
    pub(super) fn perform_for(&mut self, tab: Tab, action: Action<Envelope>) -> Task<Message> {
        let opening = self.opening;
        self.perform(action.map(move |envelope| Message::Screen(opening, tab, envelope)))
    }

    pub fn perform(&mut self, action: Action<Message>) -> Task<Message> {
        let mut tasks = Vec::new();
        let mut steps = action.0.into_iter();
        while let Some(step) = steps.next() {
            match step {
                Step::Run(..) | Step::Write(..) if self.is_shown_to_player() => {
                    self.notices.say_to_player(READ_ONLY);
                    break;
                }
                Step::ViewAs(audience) => tasks.push(self.view_as(audience)),
                // Older text goes first, or it would later be written over what follows it.
                Step::Run(..) if !self.write_unsaved() => break,
                Step::Run(command, reply) => {
                    let rest = Action(steps.collect());
                    tasks.push(self.run(*command, reply, rest));
                    break;
                }
                Step::Write(doing, write) => {
                    self.stop_waiting();
                    let rest = Action(steps.collect());
                    let then = |app: &mut Self, message| Task::batch([app.reply(message), app.perform(rest)]);
                    tasks.push(self.lend(doing, write, then));
                    break;
                }
                Step::Reload => tasks.push(self.reload()),
                Step::ReloadScreen => tasks.push(self.reload_screen()),
                Step::Table(order) => tasks.push(self.order_table(order)),
                Step::Go(place) => tasks.push(self.go(place)),
                Step::Back => {
                    let earlier = self.open.as_ref().map_or(Tab::Desk, |open| open.earlier);
                    tasks.push(self.go(earlier.into()));
                }
                Step::Notify(tone, words) => self.notices.show(tone, words),
                Step::OfferUndo(words) => {
                    self.notices.warn(&words);
                    self.notices.offer(words, "Undo".into(), Message::Undo);
                }
                Step::Hush => self.notices.clear(),
                Step::Sent => self.drafts.mark_sent(),
                Step::Job(work) => {
                    let (sender, receiver) = oneshot::channel();
                    self.jobs += 1;
                    self.set_patience();
                    std::thread::spawn(move || drop(sender.send(work())));
                    tasks.push(Task::perform(receiver, |done| Message::JobDone(done.ok().map(Box::new))));
                }
                Step::Browse(browse, chosen) => {
                    let asked = Instant::now();
                    tasks.push(Task::perform(browse.ask(), move |path| match path {
                        Some(path) => chosen(path),
                        None if asked.elapsed() < NO_CHOOSER => Message::NoChooser,
                        None => Message::Redraw,
                    }));
                }
                Step::Task(task) => tasks.push(task),
                Step::Open(path) if self.open.is_some() => tasks.push(self.leave(Message::Open(path))),
                Step::Open(path) => tasks.push(self.open_campaign(&path)),
                Step::Close => tasks.push(self.leave(Message::CloseCampaign)),
                Step::MoveTo(path) => tasks.push(self.move_to(&path)),
            }
        }
        Task::batch(tasks)
    }

    fn run(&mut self, command: Command, reply: Reply<Message>, rest: Action<Message>) -> Task<Message> {
        let Some(open) = &mut self.open else { return Task::none() };
        if let Some(doing) = lending::wait_for(&command) {
            return self.lend(doing, |campaign| campaign.execute(command), |app, result| app.ran(result, reply, rest));
        }
        let result = open.campaign.execute(command);
        self.ran(result, reply, rest)
    }

    /// The rest of the action follows only a command that went through.
    fn ran(&mut self, result: Result<Receipt>, reply: Reply<Message>, rest: Action<Message>) -> Task<Message> {
        let went_through = result.is_ok();
        let message = match (result, reply) {
            (Ok(receipt), reply) => {
                self.notices.written(&receipt.warnings);
                for Remedy { warning, label, command } in receipt.remedies.clone() {
                    self.notices.offer(warning, label, Message::Run(command));
                }
                self.drafts.mark_sent();
                match reply {
                    Reply::Nothing => None,
                    Reply::Receipt(done) => Some(done(receipt)),
                    Reply::Either(done) => Some(done(Ok(receipt))),
                }
            }
            (Err(Error::Refused(refusal)), Reply::Either(done)) => Some(done(Err(refusal))),
            (Err(error), _) => {
                self.notices.report(error);
                return self.look();
            }
        };
        let answered = match message {
            Some(message) => self.reply(message),
            None => self.reload(),
        };
        Task::batch([answered, if went_through { self.perform(rest) } else { Task::none() }])
    }

    /// The screen needs the new state to choose what to select, and then the data of what it selected.
    fn reply(&mut self, message: Message) -> Task<Message> {
        self.read();
        Task::batch([self.handle(message), self.reload()])
    }

    pub(super) fn step(&mut self, step: fn(&mut Campaign) -> Result<String>, done: &str) -> Task<Message> {
        if self.is_shown_to_player() {
            self.notices.say_to_player(READ_ONLY);
            return Task::none();
        }
        let Some(open) = self.write_unsaved().then_some(self.open.as_mut()).flatten() else { return Task::none() };
        match step(&mut open.campaign) {
            Ok(name) => {
                self.notices.written(&[]);
                self.notices.tell(format!("{done}: {name}"));
                self.reload()
            }
            Err(error) => {
                self.notices.report(error);
                self.look()
            }
        }
    }

    pub(super) fn go(&mut self, place: Place) -> Task<Message> {
        let Some(open) = &mut self.open else { return Task::none() };
        let place = open.resolve(place);
        let tab = place.tab();
        if tab != open.tab {
            open.earlier = std::mem::replace(&mut open.tab, tab);
        }
        let arrival = open.screens[tab as usize].arrive(&place, &open.campaign);
        Task::batch([self.reload(), self.perform_for(tab, arrival)])
    }

    /// Reads again whatever is on view, in both windows.
    pub(super) fn reload(&mut self) -> Task<Message> {
        let Some(open) = self.read() else { return Task::none() };
        let tab = open.tab;
        let action = open.screens[open.tab as usize].follow_up(&open.campaign);
        let loaded = self.perform_for(tab, action);
        let due = self.open.as_ref().and_then(|open| open.campaign.backup_after_round());
        Task::batch([loaded, due.map_or_else(Task::none, |due| self.back_up(due))])
    }

    fn reload_screen(&mut self) -> Task<Message> {
        let Some(open) = &mut self.open else { return Task::none() };
        // A full read reports the cause.
        if open.screens[open.tab as usize].reload(&open.campaign).is_ok() { Task::none() } else { self.reload() }
    }

    pub(super) fn reset_screen(&mut self) -> Task<Message> {
        let audience = self.audience();
        let Some(open) = &mut self.open else { return Task::none() };
        open.screens[open.tab as usize] = open.tab.screen(audience);
        // Its fields are gone, so that their drafts go back to the new ones.
        self.drafts.survey(None, |_| {});
        self.retry()
    }

    pub(super) fn read(&mut self) -> Option<&mut Open> {
        let open = self.open.as_mut()?;
        let read = open.read(self.table.is_some(), self.settings.guides(open.campaign.path()));
        // The Backups screen is the way out of a file that cannot be read, and needs nothing from it.
        open.is_unread = read.is_err()
            && (open.tab != Tab::Backups || open.screens[Tab::Backups as usize].reload(&open.campaign).is_err());
        read.map_err(|error| self.notices.report(error)).ok()?;
        Some(open)
    }

    fn back_up(&mut self, backup: PendingBackup) -> Task<Message> {
        self.perform_for(Tab::Backups, backups::take(backup).map(Envelope::new))
    }

    pub(super) fn open_campaign(&mut self, path: &Path) -> Task<Message> {
        match Campaign::open(path).and_then(Open::new) {
            Ok(open) => {
                let backup = open.campaign.backup(Occasion::Opened);
                for land in open.campaign.world().iter().flat_map(|world| &world.land) {
                    open.campaign.read_land_ahead();
                    Scenery::prepare(land);
                }
                self.open = Some(open);
                self.opening += 1;
                self.notices = Default::default();
                self.change_drafts();
                self.change_settings(|settings| settings.remember(path));
                self.welcome = Welcome::new(&self.folders, &self.settings);
                Task::batch([self.go(Tab::Desk.into()), self.back_up(backup)])
            }
            Err(error) if self.open.is_some() => self.perform(Action::refuse(error)),
            Err(error) => {
                self.welcome.failed(path, &error);
                Task::none()
            }
        }
    }

    fn move_to(&mut self, path: &Path) -> Task<Message> {
        match (Campaign::open(path), &mut self.open) {
            (Ok(campaign), Some(open)) => {
                let is_same_path = open.campaign.path() == path;
                open.campaign = campaign;
                if is_same_path {
                    self.stop_waiting();
                }
                let reloaded = self.reload();
                self.drafts.move_to(self.drafts_path());
                self.change_settings(|settings| settings.remember(path));
                Task::batch([reloaded, self.retry()])
            }
            (Err(error), _) => self.perform(Action::refuse(error)),
            (_, None) => self.open_campaign(path),
        }
    }
}

impl Open {
    fn new(campaign: Campaign) -> Result<Self> {
        let header = campaign.header()?;
        Ok(Self {
            screens: Tab::ALL.iter().map(|tab| tab.screen(Audience::Gm)).collect(),
            is_unread: false,
            is_behind: false,
            tab: Tab::Desk,
            earlier: Tab::Desk,
            players_view: None,
            players: Vec::new(),
            header,
            steps: campaign.steps()?,
            waiting: Vec::new(),
            table: None,
            has_map: false,
            checklist: Vec::new(),
            campaign,
        })
    }

    fn read(&mut self, with_table: bool, with_checklist: bool) -> Result<()> {
        (self.header, self.steps) = (self.campaign.header()?, self.campaign.steps()?);
        self.read_table(with_table)?;
        let edition = self.campaign.edition(Audience::Gm)?;
        self.players = edition.players()?;
        self.checklist = if with_checklist { checklist::read(&self.campaign)? } else { Vec::new() };
        self.has_map = edition.map()?.is_some();
        self.screens[self.tab as usize].reload(&self.campaign)
    }

    /// A duel or a scene has a screen of its own. An event that cannot be read is the Round screen's to report.
    fn resolve(&self, place: Place) -> Place {
        let Place::Event(id) = place else { return place };
        let event = self.campaign.edition(Audience::Gm).ok().and_then(|edition| edition.event(id).ok()?);
        match event.map(|event| event.kind()) {
            Some(EventKind::Duel) => Place::Duel(id),
            Some(EventKind::Scene) => Place::Scene(id),
            _ => place,
        }
    }
}
