//! Times what the GM waits for in the window: the message, the reads that follow, the view, its layout and the painting
//! of the whole window. Jobs on other threads are left out.

use std::path::Path;
use std::time::{Duration, Instant};

use iced::advanced::graphics::Viewport;
use iced::mouse::{self, Button};
use iced::{Color, Event, Rectangle, Size, Task, Vector};
use tiny_skia::{Mask, Pixmap};

use super::Driver;
use crate::campaign::play::{Command as Play, Declaration};
use crate::gui::app::{App, Message};
use crate::gui::screen::{Action, Place, Tab};
use crate::words::Words;
use crate::world::{Audience, Phase};

/// One word fills a page of hits in all three campaigns and one finds nothing, so that like is compared with like.
const SOUGHT: [(&str, &str); 2] = [("Search, a page of hits", "famine"), ("Search, no hits", "zeppelin")];

/// Of each kind of frame of the map.
const FRAMES: usize = 40;

/// Time enough for the thread that decodes a large picture.
const DECODING: Duration = Duration::from_millis(60);

pub struct Stopwatch {
    driver: Driver,
    turn: usize,
    pixels: Pixmap,
    mask: Mask,
}

impl Stopwatch {
    pub fn on(path: &Path) -> Self {
        let mut driver = Driver::welcome();
        driver.start(Some(path.into()));
        let (width, height) = (driver.size.width as u32, driver.size.height as u32);
        let (pixels, mask) = Pixmap::new(width, height).zip(Mask::new(width, height)).expect("the window has an area");
        Self { driver, turn: 0, pixels, mask }
    }

    /// Does each piece of work once, and leaves the campaign as it was.
    pub fn lap(&mut self) -> Vec<(String, Duration)> {
        self.turn += 1;
        let path = self.driver.campaign().path().to_owned();
        let mut times = vec![("Opening".into(), self.time(|app| app.perform(Action::open(path))))];
        let world = self.driver.campaign().world().expect("the campaign reads");
        let played: Vec<_> = world.living().filter(|society| society.player.is_some()).map(|it| it.id).collect();
        let [first, society] =
            [0, 1].map(|next| *played.get((self.turn + next) % played.len().max(1)).expect("a played society lives"));
        // The first map after opening has its coasts, rivers and mountains to work out.
        times.push(("Showing the first society".into(), self.send(Message::Go(Place::Society(first)))));
        times.push(("Showing another".into(), self.send(Message::Go(Place::Society(society)))));

        self.driver.run(Play::GoTo(Phase::Resolution));
        let action = self.driver.run(Play::Declare(Declaration::new(society, "taxation"))).events[0].id;
        self.driver.go(Place::Event(action));
        times.push(("Rolling an action".into(), self.send(Message::Key("Enter".into()))));
        self.driver.press("w");
        let start = Instant::now();
        self.driver.type_text("a").draw(&[]);
        self.paint(Rectangle::with_size(self.driver.size));
        times.push(("A keystroke in prose".into(), start.elapsed()));
        self.driver.pause();
        times.push(("Accepting an action".into(), self.send(Message::Key("Ctrl+Enter".into()))));
        times.push(("Closing a round".into(), self.time(|app| app.perform(Action::run(Play::CloseRound)))));
        times.push(("Undo".into(), self.send(Message::Undo)));
        while self.driver.campaign().world().is_ok_and(|now| now.phase != world.phase) {
            self.driver.send(Message::Undo);
        }

        for (name, word) in SOUGHT {
            // Up to the first hits on view. The search then goes on between paintings, and is called off here.
            let (elapsed, reading_on) = self.clock(|app| app.update(Message::Go(Place::Search(word.into()))));
            self.driver.go(Place::Search(String::new())).finish(reading_on);
            times.push((name.into(), elapsed));
        }
        for &tab in Tab::ALL[..10].iter().chain(&[Tab::Faiths]) {
            times.push((format!("Switching to {tab}"), self.send(Message::Go(tab.into()))));
        }
        // Its terrain is painted at the first visit after opening, and kept.
        times.push(("Switching to Map again".into(), self.send(Message::Go(Tab::Map.into()))));
        times
    }

    /// Draws the sheet of each society and person, and the page of each article that has a picture. A picture is decoded
    /// only when it is drawn, and a lap draws few.
    pub fn look_at_everything(&mut self) {
        let campaign = self.driver.campaign();
        let world = campaign.world().expect("it reads");
        let edition = campaign.edition(Audience::Gm).expect("it reads");
        let mut places: Vec<_> = world.societies.iter().map(|it| Place::Society(it.id)).collect();
        places.extend(world.persons.iter().map(|it| Place::Person(it.id)));
        for head in edition.directory(world.round).expect("it reads").written() {
            places
                .extend(edition.page_picture(head, world.round).expect("it reads").map(|_| Place::Page(head.id, None)));
        }
        drop(edition);
        for place in Tab::ALL[..10].iter().map(|tab| Place::from(*tab)).chain(places) {
            self.driver.go(place).draw(&[]);
            std::thread::sleep(DECODING);
        }
    }

    /// Each frame of a drag across the zoomed map, from the pointer's move to the pixels. The campaign must have a map.
    pub fn pan_frames(&mut self) -> Vec<Duration> {
        self.driver.go(Tab::Map).press("f").press("=").press("=");
        let (bounds, _) = self.driver.map().expect("the campaign has a map");
        let start = bounds.center() + Vector::new(3.0, 2.0) * FRAMES as f32;
        self.driver.move_to(start).mouse(mouse::Event::ButtonPressed(Button::Left));
        // No message is sent, so the renderer repaints the map alone.
        self.frames(bounds, |driver, frame| {
            let position = start - Vector::new(6.0, 4.0) * (frame + 1) as f32;
            driver.cursor = mouse::Cursor::Available(position);
            driver.draw(&[Event::Mouse(mouse::Event::CursorMoved { position })]);
        })
    }

    /// The same for a drag along the slider under the whole map, each frame of which repaints the whole window.
    pub fn slide_frames(&mut self) -> Vec<Duration> {
        self.driver.go(Tab::Map).press("f");
        let [start, end] = [0.0, 0.999].map(|share| self.driver.along_slider(share));
        self.driver.move_to(start).mouse(mouse::Event::ButtonPressed(Button::Left));
        self.frames(Rectangle::with_size(self.driver.size), |driver, frame| {
            driver.move_to(start + (end - start) * ((frame + 1) as f32 / FRAMES as f32)).draw(&[]);
        })
    }

    /// Times the frames of a drag that has begun, and ends it.
    fn frames(&mut self, repainted: Rectangle, draw: impl Fn(&mut Driver, usize)) -> Vec<Duration> {
        self.driver.draw(&[]);
        let frame = |number| {
            let start = Instant::now();
            draw(&mut self.driver, number);
            self.paint(repainted);
            start.elapsed()
        };
        let times = (0..FRAMES).map(frame).collect();
        self.driver.mouse(mouse::Event::ButtonReleased(Button::Left));
        times
    }

    fn paint(&mut self, area: Rectangle) {
        let window = Viewport::with_physical_size(Size::new(self.pixels.width(), self.pixels.height()), 1.0);
        self.driver.renderer.draw(&mut self.pixels.as_mut(), &mut self.mask, &window, &[area], Color::WHITE);
    }

    fn send(&mut self, message: Message) -> Duration {
        self.time(|app| app.update(message))
    }

    fn time(&mut self, work: impl FnOnce(&mut App) -> Task<Message>) -> Duration {
        let (elapsed, task) = self.clock(work);
        self.driver.finish(task);
        elapsed
    }

    fn clock(&mut self, work: impl FnOnce(&mut App) -> Task<Message>) -> (Duration, Task<Message>) {
        let start = Instant::now();
        let task = work(&mut self.driver.app);
        self.driver.draw(&[]);
        self.paint(Rectangle::with_size(self.driver.size));
        (start.elapsed(), task)
    }
}
