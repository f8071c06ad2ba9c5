//! A scene on screen: what has been typed, and what each click and key does.

use std::sync::Arc;

use super::dialogs::{self, Dialog};
use super::{ending, turn};
use crate::campaign::scene::{Command as Do, Ending, Entrant, Sitting};
use crate::campaign::telling::{self, Text};
use crate::campaign::{Campaign, Command, Result};
use crate::chronicle;
use crate::clamp::{Ability, Cards, Check, Rank, Stage, Step};
use crate::gui::screen::sheet::event_fields;
use crate::gui::screen::{Action, Fields, Place, Shortcut, Survey};
use crate::gui::widget::{Edit, Field, Prose};
use crate::words::Words;
use crate::world::{EventId, PersonId, Secrecy, World};

pub(super) const INTENT: &str = "scene-intent";
pub(super) const TELLING: &str = "scene-telling";
pub(super) const CARDS: &str = "scene-cards";

/// The words of one turn, which save themselves.
#[derive(Default)]
pub struct Wording {
    pub turn: usize,
    pub intent: Field,
    pub telling: Prose,
}

impl Wording {
    pub fn load(&mut self, sitting: &Sitting, turn: usize) {
        let words = sitting.scene.turns.get(turn).unwrap_or(&sitting.scene.turn);
        self.turn = turn.min(sitting.turn_number());
        self.intent.load((self.turn, words.seat), &words.intent);
        self.telling.load((self.turn, words.seat), &words.telling);
    }

    pub fn survey(&mut self, fields: &mut Fields) {
        fields.saving_line("Meant to", &mut self.intent).saving_prose("What happened", &mut self.telling);
    }

    pub fn drafts(&self, scene: EventId) -> impl Iterator<Item = Command> + use<> {
        let intent = self.intent.draft().map(|words| Do::Declare(scene, self.turn, words));
        let telling = self.telling.draft().map(|words| Do::Tell(scene, self.turn, words));
        intent.into_iter().chain(telling).map(Into::into)
    }
}

pub struct Play {
    pub sitting: Sitting,
    pub world: Arc<World>,
    pub story: Vec<String>,
    pub words: Wording,
    pub title: Field,
    pub prose: Prose,
    /// The prose has been typed in, so its editor stays even while it is empty.
    pub writing: bool,
    pub cards: String,
    /// The last cards were typed, so the next will be too.
    real_deck: bool,
    pub dialog: Option<Dialog>,
    /// Kept when its dialog is closed, so that nothing typed is lost.
    pub conclusion: Option<Ending>,
}

#[derive(Clone, Debug)]
pub enum Message {
    Intent(String),
    Telling(Edit),
    Title(String),
    Prose(Edit),
    Cards(String),
    /// Enter in the declaration.
    Declared,
    Step(Step),
    Stepped {
        drew: bool,
    },
    Join(PersonId),
    Secrecy(Secrecy),
    /// Copies the story into the GM's prose, or clears that again.
    OwnProse(bool),
    Resume,
    Dialog(dialogs::Message),
    Ending(ending::Message),
    Go(Place),
    Back,
}

impl Play {
    pub fn new(id: EventId, campaign: &Campaign) -> Result<Self> {
        let mut play = Self {
            sitting: campaign.sitting(id)?,
            world: campaign.world()?,
            story: Vec::new(),
            words: Wording::default(),
            title: Field::default(),
            prose: Prose::default(),
            writing: false,
            cards: String::new(),
            real_deck: false,
            dialog: None,
            conclusion: None,
        };
        play.load(campaign).map(|()| play)
    }

    pub fn arrive(id: EventId, campaign: &Campaign) -> Action<Message> {
        campaign.sitting(id).map_or_else(|_| Action::none(), |sitting| focus(&sitting, false))
    }

    pub fn load(&mut self, campaign: &Campaign) -> Result<()> {
        (self.sitting, self.world) = (campaign.sitting(self.sitting.id())?, campaign.world()?);
        self.story = chronicle::story(&self.sitting.scene);
        self.words.load(&self.sitting, self.sitting.turn_number());
        self.title.load((), &self.sitting.scene.event.title);
        self.prose.load((), &self.sitting.scene.event.prose);
        self.load_dialog(campaign)
    }

    pub fn update(&mut self, message: Message) -> Action<Message> {
        let id = self.sitting.id();
        match message {
            Message::Intent(typed) => self.words.intent.update(typed),
            Message::Telling(edit) => self.words.telling.update(edit),
            Message::Title(typed) => self.title.update(typed),
            Message::Prose(edit) => {
                self.prose.update(edit);
                self.writing = true;
            }
            Message::Cards(typed) => self.cards = typed,
            Message::Declared if self.real_deck && self.cards.is_empty() && self.usual_step().draws_cards() => {
                return Action::focus(CARDS);
            }
            Message::Declared => return self.play(self.usual_step()),
            Message::Step(step) => return self.play(step),
            Message::Stepped { drew } => {
                if drew {
                    self.real_deck = !std::mem::take(&mut self.cards).trim().is_empty();
                }
                self.dialog = None;
                return focus(&self.sitting, self.real_deck);
            }
            Message::Join(person) => {
                let entrant = Entrant::new(person, &self.sitting.game.turn.place, "");
                return Action::run(Do::Join(id, entrant));
            }
            Message::Secrecy(secrecy) => return Action::run(telling::Command::SetSecrecy(id, secrecy)),
            Message::OwnProse(own) => {
                self.writing = own;
                let prose = if own { self.story.join("\n\n") } else { String::new() };
                // A step of its own, so that one undo brings the GM's words back.
                let name = if own { "edit the vignette" } else { "go back to the record’s telling" };
                let write = telling::Command::Write(Text::Prose(id), prose);
                return Action::run(Command::Batch(name.into(), vec![write.into()]));
            }
            Message::Resume => {
                self.conclusion = Some(self.sitting.ending());
                return Action::run_then(Do::Resume(id), |_| Message::Stepped { drew: false });
            }
            Message::Dialog(message) => return self.update_dialog(message),
            Message::Ending(message) => return self.update_ending(message),
            Message::Go(place) => return Action::go(place),
            Message::Back => return Action::back(),
        }
        Action::none()
    }

    pub fn usual_step(&self) -> Step {
        self.sitting.game.turn.stage().usual_step()
    }

    pub(super) fn play(&self, step: Step) -> Action<Message> {
        let drew = step.draws_cards();
        match if drew { self.cards.parse() } else { Ok(Cards::default()) } {
            Ok(cards) => Action::run_then(Do::Play(self.sitting.id(), step, cards), move |_| Message::Stepped { drew }),
            Err(fault) => Action::refuse(fault),
        }
    }

    pub fn drafts(&self) -> Vec<Command> {
        let id = self.sitting.id();
        let texts = [(Text::Title(id), self.title.draft()), (Text::Prose(id), self.prose.draft())];
        let texts = texts.into_iter().filter_map(|(which, typed)| Some(telling::Command::Write(which, typed?).into()));
        texts.chain(self.words.drafts(id)).chain(self.dialog.iter().flat_map(|dialog| dialog.drafts(id))).collect()
    }

    pub fn survey(&mut self, survey: &mut Survey) {
        let scene = &self.sitting.scene;
        let world = &*self.world;
        event_fields(survey, "scene", world, &scene.event)
            .saving_line("Title", &mut self.title)
            .saving_prose("Vignette", &mut self.prose)
            .line("Real cards", &mut self.cards);
        self.writing |= self.prose.draft().is_some();
        let turn = format!("turn {} of {:?}", self.words.turn, scene.turn.seat);
        self.words.survey(event_fields(survey, &turn, world, &scene.event));
        self.survey_dialog(survey);
        self.survey_ending(survey);
    }

    pub fn shortcuts(&self) -> Vec<Shortcut<Message>> {
        let Sitting { scene, game, tables, .. } = &self.sitting;
        let end = Message::Ending(ending::Message::Open);
        let mut shortcuts = vec![
            Shortcut::new("Alt+E", if scene.is_in_play() { "End the scene" } else { "Change the ending" }, end),
            Shortcut::verb("Reword a turn of the scene", Message::Dialog(dialogs::Message::Reword(usize::MAX))),
            Shortcut::verb("Edit the keyword chart", Message::Go(Place::SceneTables)),
        ];
        shortcuts.extend(game.present().map(|seat| {
            let open = Message::Dialog(dialogs::Message::Character(seat));
            Shortcut::verb(format!("{}: move, leave or change the sheet", game[seat].name), open)
        }));
        if !scene.is_in_play() {
            shortcuts.push(Shortcut::verb("Play on", Message::Resume));
            return shortcuts;
        }
        for offer in game.offers(tables) {
            let (key, label) = (turn::key(&offer.step, game), turn::label(&offer.step, game));
            let message = match offer.step {
                Step::Together(_) if offer.barred.is_none() => Message::Dialog(dialogs::Message::Gather),
                step => Message::Step(step),
            };
            shortcuts.push(Shortcut { key, label, message: Some(message) });
        }
        shortcuts.push(Shortcut::verb("Shuffle the discards back in", Message::Step(Step::Shuffle)));
        if game.allows(&Step::Require(None), tables).is_ok() {
            let require = |check| Message::Step(Step::Require(check));
            let now = game.turn.check;
            let ability = Ability::ALL.get(now.map_or(0, |check| check.ability as usize + 1));
            let difficulty = now.map_or(Rank::D, |check| check.difficulty);
            let next = ability.map(|&ability| Check { ability, difficulty });
            shortcuts.push(Shortcut::new("Alt+C", "Check: the next ability, or none", require(next)));
            for (key, label, by) in [("Alt+Up", "A harder check", -1), ("Alt+Down", "An easier check", 1)] {
                let rank = (difficulty as usize).checked_add_signed(by).and_then(|at| Rank::ALL.get(at));
                let check = now.zip(rank).map(|(check, &difficulty)| Check { difficulty, ..check });
                shortcuts.extend(check.map(|check| Shortcut::new(key, label, require(Some(check)))));
            }
        }
        shortcuts
    }
}

/// Puts the cursor where the next words or cards go.
fn focus(sitting: &Sitting, real_deck: bool) -> Action<Message> {
    match sitting.game.turn.stage() {
        _ if !sitting.scene.is_in_play() => Action::unfocus(),
        Stage::Declaring => Action::focus(INTENT),
        Stage::Telling => Action::focus(TELLING),
        _ if real_deck => Action::focus(CARDS),
        _ => Action::unfocus(),
    }
}
