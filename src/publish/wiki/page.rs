//! One page: its front matter, its picture, its article, its deeds and what mentions it.

use super::markdown::{link, made_part, marked, picture_at, yaml, yaml_list};
use super::{Wiki, names};
use crate::campaign::Result;
use crate::edition::article::{ArticlePage, PageHead, PagePart};
use crate::edition::marks::secret_words;
use crate::press::paragraphs;
use crate::world::wiki::inert::{disarm, is_web, literal};
use crate::world::wiki::references::{self, Form, Piece, Reference};
use crate::world::wiki::{Origin, Seal, who_knows, who_knows_page};
use crate::world::{Audience, Illustration, KnownTo, Round, text};

impl Wiki<'_> {
    /// Its file, and all that the file holds.
    pub(super) fn page(&mut self, page: &ArticlePage) -> Result<(String, String)> {
        let head = &page.head;
        let world = self.world;
        let stem = self.stems.get(&head.id).cloned().unwrap_or_default();
        let file = format!("{}/{stem}.md", names::FOLDERS[names::rank(head.id)]);
        let picture = self.edition.page_picture(head, world.round)?;
        let mut front_matter = self.front_matter(page);
        // Front matter cannot say who knows a picture, so it names none that could come out by being read in.
        if let Some(picture) = picture.as_ref().filter(|it| it.secrecy.is_public(world.today)) {
            front_matter += &format!("picture: {}\n", yaml(&self.address(&stem, picture)?));
        }
        let figure = picture.map(|picture| self.figure(&stem, &picture)).transpose()?.unwrap_or_default();
        let top = made_part([disarm(&self.standfirst(page)), figure, disarm(&self.standing(head)?)]);
        let pictures = self.edition.text_pictures(page, world.round)?;
        let text = page.parts.iter().map(|part| self.part(page, part, &pictures)).collect::<Result<Vec<_>>>()?;
        let foot = made_part([self.history(page)?, disarm(&self.mentions(head)?)]);
        let body = paragraphs([disarm(&format!("# {}", literal(&head.title))), top, paragraphs(text), foot]) + "\n";
        let origin = (world.audience == Audience::Gm).then(|| Origin {
            page: Origin::of_page(&world.title, head.id),
            text: Origin::of_text(&page.manuscript(&world.players)),
        });
        let whole = Seal::close(&file, &front_matter, &body, origin);
        Ok((file, whole))
    }

    fn front_matter(&self, page: &ArticlePage) -> String {
        let head = &page.head;
        let world = self.world;
        let mut lines = format!("title: {}\n{}", yaml(&head.title), yaml_list("aliases", head.other_names()));
        lines.extend((head.kind() != "other").then(|| format!("kind: {}\n", yaml(head.kind()))));
        // The GM has the names as they were typed, and gets them back so.
        let about: Vec<String> = match head.article.as_ref().filter(|_| world.audience == Audience::Gm) {
            Some(it) => {
                it.particulars.about.iter().map(|name| self.named_link(name, "", name, it.first_round, false)).collect()
            }
            None => page.about.iter().map(|it| self.link(it.id, None)).collect(),
        };
        lines += &yaml_list("about", about);
        if let Some(who) = who_knows_page(&head.secrecy, &world.players, world.today) {
            lines += &format!("secret: {}\n", if who.is_empty() { "true".into() } else { yaml(&who) });
        }
        if world.audience == Audience::Gm && head.article.is_some() && !head.in_gazetteer() {
            lines += "gazetteer: false\n";
        }
        lines
    }

    /// "Faith, also called Old Salt".
    fn standfirst(&self, page: &ArticlePage) -> String {
        let head = &page.head;
        let mut words = literal(&text::capitalised(if head.kind() == "other" { "article" } else { head.kind() }));
        let others = text::list(head.other_names().iter().map(|name| literal(&text::running(name))));
        words.extend((!others.is_empty()).then(|| format!(", also called {others}")));
        let about = text::list(page.about.iter().map(|it| self.link(it.id, Some(&text::running(&it.title)))));
        let about = if about.is_empty() { about } else { format!(" · About {about}") };
        marked(&format!("*{words}*{about}"), secret_words(&head.secrecy, self.world))
    }

    /// A secret section is a callout, which Obsidian frames.
    fn part(&mut self, page: &ArticlePage, part: &PagePart, pictures: &[Illustration]) -> Result<String> {
        let round = page.written.unwrap_or(self.world.round);
        let mut done = String::new();
        let mut pending = String::new();
        let mut is_in_table = false;
        for piece in references::pieces(&part.text) {
            match piece {
                Piece::Text(words) => {
                    let last_line = words.rsplit_once('\n');
                    is_in_table = last_line.map_or(is_in_table || words.contains('|'), |(_, line)| line.contains('|'));
                    pending += words;
                }
                Piece::Reference(it) => match it.form {
                    Form::Name => {
                        let (name, heading) = it.page_and_heading();
                        pending += &self.named_link(name, heading, &it.words, round, is_in_table);
                    }
                    Form::Path => pending += it.source,
                    Form::Picture => match pictures.iter().find(|picture| text::same_name(&picture.name, &it.target)) {
                        Some(picture) => {
                            // Its own name may be that of the GM's file, and say too much.
                            let shown = picture_at(&it.words, &self.address(&page.head.title, picture)?);
                            done.extend([disarm(&std::mem::take(&mut pending)), shown]);
                        }
                        None => pending += &without_picture(&it),
                    },
                },
            }
        }
        let text = done + &disarm(&pending);
        if part.secrecy.known_to == KnownTo::All {
            return Ok(text);
        }
        let title =
            disarm(format!("Secret, {}", who_knows(&part.secrecy, &self.world.players)).trim_end_matches([',', ' ']));
        let lines = text.lines().map(|line| if line.is_empty() { "\n>".into() } else { format!("\n> {line}") });
        Ok(format!("> [!secret] {title}{}", lines.collect::<String>()))
    }

    /// The GM keeps a link to what is not written yet.
    fn named_link(&self, name: &str, heading: &str, words: &str, round: Round, is_in_table: bool) -> String {
        match self.directory.resolve(name, round).and_then(|id| self.stems.get(&id)) {
            Some(stem) => link(&format!("{stem}{}", heading.replace(['[', ']', '\n'], " ")), words, is_in_table),
            None if self.world.audience == Audience::Gm => link(&names::stem(name), words, is_in_table),
            None => literal(words),
        }
    }

    fn mentions(&self, head: &PageHead) -> Result<String> {
        let heads = self.edition.mentions(self.directory, head.id, usize::MAX)?;
        let lines: Vec<_> = heads.iter().map(|it| self.listed(it)).collect();
        Ok(if lines.is_empty() { String::new() } else { format!("## Mentioned in\n\n{}", lines.join("\n")) })
    }

    pub(super) fn listed(&self, head: &PageHead) -> String {
        let called = self.war_names.get(&head.id).map(|name| format!(": {}", literal(name))).unwrap_or_default();
        marked(&format!("- {}{called}", self.link(head.id, None)), secret_words(&head.secrecy, self.world))
    }
}

/// One on the web is a link to it, so that opening the page fetches nothing. Any other is its caption.
fn without_picture(it: &Reference) -> String {
    match is_web(&it.target) {
        true => format!(
            "[{}]({})",
            literal(if it.words.is_empty() { &it.target } else { &it.words }),
            it.target.replace(' ', "%20")
        ),
        false => literal(&it.words),
    }
}
