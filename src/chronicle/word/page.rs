//! Gathers sentences into paragraphs, and paragraphs into a chapter's blocks.

use super::prose;
use crate::chronicle::document::{Block, Span, Text};

/// A written passage up to this many bytes runs on with the sentences around it.
const RUNS_ON: usize = 240;
/// A paragraph of the narrator's ends at the next event once it is this long.
const LONG: usize = 620;

#[derive(Default)]
pub struct Page {
    blocks: Vec<Block>,
    text: Text,
    /// The run-in head of the paragraph being written.
    head: Option<String>,
    /// The next written passage starts within this paragraph, however long it is.
    continues: bool,
}

impl Page {
    pub fn is_blank(&self) -> bool {
        self.blocks.is_empty() && self.text.is_empty()
    }

    pub fn is_long(&self) -> bool {
        self.length() > LONG
    }

    pub fn is_short(&self) -> bool {
        self.length() < LONG * 2 / 3
    }

    fn length(&self) -> usize {
        self.text.iter().map(|span| span.text.len()).sum()
    }

    /// Adds whole sentences to the paragraph.
    pub fn say(&mut self, markup: &str) {
        self.run_on(prose::spans(markup));
    }

    /// Adds what somebody wrote, with its own paragraphs.
    pub fn quote(&mut self, typed: &str) {
        let paragraphs = prose::paragraphs(typed);
        let is_sentence = prose::sentence(typed).len() == typed.trim().len();
        if paragraphs.len() == 1 && typed.len() <= RUNS_ON && is_sentence {
            return paragraphs.into_iter().for_each(|text| self.run_on(text));
        }
        for text in paragraphs {
            if !std::mem::take(&mut self.continues) {
                self.end();
            }
            self.run_on(text);
        }
        self.end();
    }

    pub fn continues(&mut self) {
        self.continues = true;
    }

    pub fn end(&mut self) {
        self.continues = false;
        if self.text.is_empty() {
            return;
        }
        let text = std::mem::take(&mut self.text);
        self.blocks.push(match self.head.take() {
            Some(head) => Block::Passage { head, text },
            None => Block::Paragraph(text),
        });
    }

    /// Starts a new matter, under a run-in head.
    pub fn head(&mut self, head: String) {
        self.end();
        self.head = Some(head);
    }

    pub fn add(&mut self, block: Block) {
        self.end();
        self.blocks.push(block);
    }

    pub fn blocks(mut self) -> Vec<Block> {
        self.end();
        self.blocks
    }

    fn run_on(&mut self, text: Text) {
        if !self.text.is_empty() && !text.is_empty() {
            prose::append(&mut self.text, Span::plain(" "));
        }
        text.into_iter().for_each(|span| prose::append(&mut self.text, span));
    }
}
