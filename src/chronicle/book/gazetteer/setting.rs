//! One article as the document's blocks.

use crate::chronicle::Error;
use crate::chronicle::book::cast::{Cast, inverted};
use crate::chronicle::book::pictures::Illustrator;
use crate::chronicle::document::{Align, Article, Block, Column, Figure, Name, Span, Style, Table, Text};
use crate::chronicle::word::prose::{self, capitalised, curled};
use crate::chronicle::word::voice::Cues;
use crate::edition::article::{ArticlePage, Directory, PageHead};
use crate::picture::Rendition;
use crate::world::article::markup::{self, Link, Run};
use crate::world::{Illustration, PageId, text};

pub struct Setter<'s, 'a> {
    pub illustrator: &'s mut Illustrator<'a>,
    pub directory: &'s Directory,
    /// None for a handout, which has no index.
    pub cast: Option<&'s Cast>,
}

/// What an article's blocks have in common.
struct Context {
    pictures: Vec<Illustration>,
    /// The level of its highest headings, whichever the GM began with.
    top: u8,
}

impl Setter<'_, '_> {
    /// The names by which a text may mention a page that the book's cast does not know, each with its index heading.
    pub fn titles(&self, head: &PageHead) -> Vec<(String, Name)> {
        let own = head.id.subject().is_none().then_some(&head.title);
        own.into_iter().chain(head.other_names()).map(|title| (title.clone(), self.name(head))).collect()
    }

    pub fn article(&mut self, page: &ArticlePage) -> Result<Block, Error> {
        let head = &page.head;
        let world = self.illustrator.world;
        let level =
            |block: &markup::Block| if let markup::Block::Heading(level, _) = block { Some(*level) } else { None };
        let top = page.parts.iter().flat_map(|part| &part.blocks).filter_map(level).min().unwrap_or(1);
        let context = Context { pictures: self.illustrator.edition.text_pictures(page, world.round)?, top };
        let mut blocks = Vec::new();
        for part in &page.parts {
            let written = self.blocks(&part.blocks, &context)?;
            let is_apart = world.is_narrower(&part.secrecy, &head.secrecy) && !written.is_empty();
            match self.illustrator.secret_words(&part.secrecy).filter(|_| is_apart) {
                Some(label) => blocks.push(Block::Aside { label, blocks: written }),
                None => blocks.extend(written),
            }
        }
        blocks.extend(self.particulars(head)?);
        let society = head.id.subject().and_then(|subject| world.society(subject.society()?));
        let mut arms = society.map(|society| society.record.arms.clone());
        if let Some(picture) = self.illustrator.edition.page_picture(head, world.round)? {
            let small = self.illustrator.figure(&picture, &picture.secrecy, Rendition::Small)?;
            if society.is_some() && small.caption.is_empty() && small.credit.is_empty() {
                // It stands at the head, as any arms do.
            } else if society.is_some() || !small.image.is_wide() {
                arms = None;
                blocks = vec![Block::Beside { figure: small, blocks }];
            } else {
                let image = self.illustrator.edition.image(&picture, Rendition::Full)?;
                let after_first = usize::from(matches!(blocks.first(), Some(Block::Paragraph(_))));
                blocks.insert(after_first, Block::Figure(Figure { image, ..small }));
            }
        }
        Ok(Block::Article(Article {
            name: self.name(head),
            title: curled(&head.title),
            note: self.note(page),
            arms,
            blocks,
        }))
    }

    fn name(&self, head: &PageHead) -> Name {
        let indexed = self.cast.zip(head.id.subject()).map(|(cast, subject)| cast.heading(subject));
        indexed.filter(|name| !name.0.is_empty()).unwrap_or_else(|| Name(inverted(&curled(&head.title)).into()))
    }

    /// "Faith · also called the Old Law · of Senneth · known only to Ada".
    fn note(&mut self, page: &ArticlePage) -> Text {
        let head = &page.head;
        let mut named = |label, names: Vec<&str>| {
            let cues = Cues::default().naming("names", &text::list(names.into_iter().map(text::running)));
            self.illustrator.voice.attempt(&[label], &cues).map(|words| prose::plain(&words))
        };
        let parts = [
            (head.kind() != "other").then(|| curled(head.kind())),
            named("label.article.also", head.other_names().iter().map(String::as_str).collect()),
            named("label.article.about", page.about.iter().map(|about| about.title.as_str()).collect()),
            self.illustrator.secret_words(&head.secrecy),
        ];
        let words = capitalised(&parts.into_iter().flatten().collect::<Vec<_>>().join(" · "));
        (!words.is_empty()).then(|| Span::plain(words)).into_iter().collect()
    }

    fn blocks(&mut self, written: &[markup::Block], context: &Context) -> Result<Vec<Block>, Error> {
        written.iter().filter_map(|block| self.block(block, context).transpose()).collect()
    }

    fn block(&mut self, written: &markup::Block, context: &Context) -> Result<Option<Block>, Error> {
        Ok(Some(match written {
            markup::Block::Heading(level, runs) if *level <= context.top => Block::Subheading(self.text(runs)),
            markup::Block::Heading(_, runs) => Block::Crosshead(self.text(runs)),
            markup::Block::Paragraph(runs) => Block::Paragraph(self.text(runs)),
            markup::Block::Quotation(inner) => Block::Quotation(self.blocks(inner, context)?),
            markup::Block::List { first, items } => {
                let items = items.iter().map(|item| self.blocks(item, context)).collect::<Result<_, _>>()?;
                Block::Items { first: *first, items }
            }
            markup::Block::Table { columns, head, rows } => {
                let column = |(align, head): (&markup::Align, &Vec<Run>)| {
                    let align = match align {
                        markup::Align::Left => Align::Left,
                        markup::Align::Centre => Align::Centre,
                        markup::Align::Right => Align::Right,
                    };
                    Column { head: curled(&markup::words(head)), align }
                };
                let rows = rows.iter().map(|cells| cells.iter().map(|cell| self.text(cell)).collect()).collect();
                Block::Table(Table { columns: columns.iter().zip(head).map(column).collect(), rows })
            }
            markup::Block::Code(code) => Block::Quotation(vec![Block::Paragraph(vec![Span::plain(code.trim_end())])]),
            markup::Block::Rule => Block::Rule,
            markup::Block::Picture { name, caption } => return self.picture(name, caption, context),
        }))
    }

    /// One that is missing, or that the reader does not know, leaves no trace.
    fn picture(&mut self, name: &str, caption: &str, context: &Context) -> Result<Option<Block>, Error> {
        let Some(picture) = context.pictures.iter().find(|it| text::same_name(&it.name, name)) else { return Ok(None) };
        let picture = picture.captioned(caption);
        Ok(Some(Block::Figure(self.illustrator.figure(&picture, &picture.secrecy, Rendition::Full)?)))
    }

    fn text(&self, runs: &[Run]) -> Text {
        // Which way a quotation mark curls depends on the run before it. Curling changes no letter's place.
        let whole = curled(&runs.iter().map(|run| run.text.as_str()).collect::<String>());
        let mut letters = whole.chars();
        let span = |run: &Run| {
            let words: String = letters.by_ref().take(run.text.chars().count()).collect();
            let words = if run.style.code { run.text.clone() } else { words };
            // As an editor prints what a scribe has struck out.
            let words = if run.style.struck { format!("[{words}]") } else { words };
            let span = Span::styled(words, Style { bold: run.style.bold, italic: run.style.italic, ..Style::PLAIN });
            match &run.link {
                Some(Link::Page(id)) => Span { name: self.link(*id), ..span },
                Some(Link::Web(address)) => Span { address: Some(address.as_str().into()), ..span },
                Some(Link::Missing(_)) | None => span,
            }
        };
        runs.iter().map(span).collect()
    }

    fn link(&self, id: PageId) -> Option<Name> {
        self.directory.head(id).map(|head| self.name(head))
    }
}
