//! The forecast: the next rounds played many times on a copy, away from the window's thread.

use iced::widget::{column, container, row};
use iced::{Element, Fill, Right, Shrink};

use crate::campaign::simulate::{Forecast, Prospect};
use crate::campaign::{Campaign, Error, Revision};
use crate::gui::screen::{Action, Place};
use crate::gui::theme::Tone;
use crate::gui::view;
use crate::gui::widget::{
    body, caps, chip_button, flow, line, list_row, muted, progress, scroll, small, stepper, toned,
};
use crate::progress::Progress;
use crate::world::{SocietyId, World, text};

const MOST_ROUNDS: i32 = 20;
const COLUMNS: [(&str, f32); 3] = [("Juncture", 52.0), ("War", 44.0), ("Collapse", 56.0)];

pub struct Outlook {
    rounds: u32,
    running: Option<Progress>,
    /// The state of the campaign that the last forecast started from.
    from: Revision,
    out_of_date: bool,
    forecast: Option<Forecast>,
}

#[derive(Clone, Debug)]
pub enum Message {
    Rounds(i32),
    Start,
    Cancel,
    /// `None` if it was cancelled.
    Done(Option<Result<Forecast, String>>),
    Show(SocietyId),
}

impl Default for Outlook {
    fn default() -> Self {
        Self { rounds: Forecast::ROUNDS, running: None, from: Revision::default(), out_of_date: false, forecast: None }
    }
}

impl Outlook {
    pub fn load(&mut self, campaign: &Campaign) {
        self.out_of_date = campaign.revision() != self.from;
    }

    pub fn update(&mut self, message: Message, campaign: &Campaign) -> Action<Message> {
        match message {
            Message::Rounds(rounds) => self.rounds = rounds.unsigned_abs(),
            Message::Start if self.running.is_some() => {}
            Message::Start => return self.start(campaign),
            Message::Cancel => self.running.iter().for_each(Progress::cancel),
            Message::Done(result) => {
                self.running = None;
                match result {
                    Some(Ok(mut forecast)) => {
                        let risk = |prospect: &Prospect| 3.0 * prospect.collapse + prospect.war + prospect.juncture;
                        forecast.prospects.sort_by(|a, b| risk(b).total_cmp(&risk(a)));
                        self.forecast = Some(forecast);
                    }
                    Some(Err(cause)) => return Action::refuse(cause),
                    None => {}
                }
            }
            Message::Show(id) => return Action::go(Place::Society(id)),
        }
        Action::none()
    }

    fn start(&mut self, campaign: &Campaign) -> Action<Message> {
        let simulation = match campaign.simulation() {
            Ok(simulation) => simulation,
            Err(error) => return Action::refuse(error),
        };
        let rounds = self.rounds;
        let progress = Progress::default();
        self.running = Some(progress.clone());
        self.forecast = None;
        self.from = campaign.revision();
        self.out_of_date = false;
        Action::job(move || {
            Message::Done(match simulation.forecast(rounds, Forecast::RUNS, &progress) {
                Err(Error::Cancelled(_)) => None,
                result => Some(result.map_err(|error| error.to_string())),
            })
        })
    }

    pub fn view<'a>(&'a self, world: &'a World) -> Element<'a, Message> {
        let controls = match &self.running {
            Some(running) => progress("Playing ahead on a copy", running, Message::Cancel),
            None => {
                let rounds = stepper(
                    text::count(self.rounds as usize, "round"),
                    self.rounds as i32,
                    1..=MOST_ROUNDS,
                    Message::Rounds,
                );
                flow([rounds, chip_button("Look ahead", Tone::Accent, Message::Start).into()])
            }
        };
        let remark = match &self.forecast {
            None => muted("Each society’s chance of a juncture, war or collapse. Nothing in the campaign changes."),
            Some(_) if self.out_of_date => toned(small("The campaign has changed since this forecast."), Tone::Warn),
            Some(forecast) => {
                let Forecast { first_round, last_round, runs, .. } = forecast;
                let rounds = if first_round == last_round {
                    format!("Round {first_round}")
                } else {
                    format!("Rounds {first_round} to {last_round}")
                };
                small(format!("{rounds}, played {runs} times: ±{:.0} points.", forecast.margin() * 100.0))
            }
        };
        let head = container(column![caps("Forecast"), controls, remark].spacing(8)).padding([4, 8]);
        column![head, self.forecast.as_ref().map(|forecast| table(forecast, world))].into()
    }
}

fn table<'a>(forecast: &'a Forecast, world: &World) -> Element<'a, Message> {
    let prospect = |prospect: &'a Prospect| {
        let share = |(share, (_, width)): (f64, (&str, f32))| {
            let figure = format!("{:.0}%", share * 100.0);
            let figure = match share {
                0.5.. => toned(body(figure), Tone::Bad),
                0.1.. => body(figure),
                _ => muted(figure),
            };
            figure.width(width).align_x(Right).into()
        };
        let arms = world.society(prospect.society).map(|society| view::arms(&society.record.arms, 16.0));
        let name = container(view::starred_name(prospect.society, world)).width(Fill).clip(true);
        let shares = row([prospect.juncture, prospect.war, prospect.collapse].into_iter().zip(COLUMNS).map(share));
        list_row(line(row![arms, name, shares]).spacing(5), false, Message::Show(prospect.society))
            .padding([3, 8])
            .into()
    };
    let names = row(COLUMNS.map(|(name, width)| small(name).width(width).align_x(Right).into()));
    let rows =
        column![container(names).padding([0, 8]).align_right(Fill)].extend(forecast.prospects.iter().map(prospect));
    container(scroll(rows).height(Shrink)).max_height(240).into()
}
