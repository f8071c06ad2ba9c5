//! The lists that incidentals, reactions and names are suggested from.

use iced::Element;
use iced::widget::column;

use super::section::WIDEST;
use crate::campaign::{Command, Result, house};
use crate::gui::screen::{Action, Survey};
use crate::gui::theme::PAD;
use crate::gui::widget::{self, Prose, heading, muted, pick, section, spread};
use crate::world::Ruleset;
use crate::world::ruleset::{Edit, WordGroup};

const ADVICE: &str = "One entry to a line, saved as you type. In a sentence, {society} and {target} stand for names. \
                      The lists are our own: the game leaves these words to you.";

#[derive(Default)]
pub struct Words {
    groups: Vec<WordGroup>,
    chosen: usize,
    lists: Vec<List>,
}

struct List {
    key: String,
    label: &'static str,
    prose: Prose,
}

impl List {
    fn edit(&self, value: String) -> Edit {
        Edit::Set { key: self.key.clone(), value }
    }
}

#[derive(Clone, Debug)]
pub enum Message {
    Choose(usize),
    Type(usize, widget::Edit),
}

impl Words {
    pub fn load(&mut self, rules: &Ruleset) -> Result<()> {
        self.groups = rules.word_groups();
        self.chosen = self.chosen.min(self.groups.len().saturating_sub(1));
        let mut old = std::mem::take(&mut self.lists);
        for (key, label) in self.groups.get(self.chosen).into_iter().flat_map(|group| &group.lists) {
            let kept = old.iter().position(|list| list.key == *key).map(|at| old.remove(at));
            let mut list = kept.unwrap_or_else(|| List { key: key.clone(), label, prose: Prose::new("") });
            // Lines are tidied as they are stored, which must not move the words under the cursor.
            let typed = list.prose.text().to_owned();
            let same = rules.edited(&list.edit(typed.clone())).is_ok_and(|edited| edited == *rules);
            list.prose.load(key, &if same { typed } else { rules.words(key)? });
            self.lists.push(list);
        }
        Ok(())
    }

    pub fn update(&mut self, message: Message) -> Action<Message> {
        match message {
            Message::Choose(chosen) => {
                self.chosen = chosen;
                Action::reload()
            }
            Message::Type(at, edit) => {
                if let Some(list) = self.lists.get_mut(at) {
                    list.prose.update(edit);
                }
                Action::none()
            }
        }
    }

    pub fn drafts(&self) -> Vec<Command> {
        self.lists.iter().filter_map(|list| Some(house::Command::Edit(list.edit(list.prose.draft()?)).into())).collect()
    }

    pub fn survey(&mut self, survey: &mut Survey) {
        for list in &mut self.lists {
            survey
                .fields(format!("words {}", list.key), "Incidentals and names")
                .saving_prose(list.label, &mut list.prose);
        }
    }

    pub fn view(&self) -> Element<'_, Message> {
        let groups = self.groups.iter().enumerate().map(|(at, group)| (at, group.label.as_str()));
        let head =
            spread(heading("Incidentals and names"), pick(groups, Some(self.chosen), Message::Choose).width(240));
        let lists = self.lists.iter().enumerate().map(|(at, list)| {
            section(list.label, list.prose.view("Nothing yet", move |edit| Message::Type(at, edit))).into()
        });
        column![head, muted(ADVICE)].extend(lists).spacing(PAD).max_width(WIDEST).into()
    }
}
