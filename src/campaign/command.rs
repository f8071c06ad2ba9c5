//! Everything that can be done to a campaign, by area, and what comes back.

use super::{
    Effect, Event, Remedy, Result, Subject, Tx, article, duel, faith, forces, house, import, land, orders, own_field,
    person, picture, play, relation, scene, setup, simulate, society, telling, war, wiki,
};

macro_rules! commands {
    ($($variant:ident($area:ident)),+ $(,)?) => {
        #[derive(Clone, Debug)]
        pub enum Command {
            $($variant(Box<$area::Command>),)+
            /// Several commands as one undo step of this name. All go through, or none.
            Batch(String, Vec<Command>),
        }

        $(impl From<$area::Command> for Command {
            fn from(command: $area::Command) -> Self {
                Self::$variant(Box::new(command))
            }
        })+

        impl Command {
            pub(super) fn run(self, tx: &mut Tx) -> Result<()> {
                match self {
                    $(Self::$variant(command) => command.run(tx).and_then(|()| tx.follow_up()),)+
                    Self::Batch(name, commands) => {
                        commands.into_iter().try_for_each(|command| command.run(tx))?;
                        tx.name(name);
                        Ok(())
                    }
                }
            }
        }
    };
}

commands! {
    Article(article),
    Duel(duel),
    Faith(faith),
    Forces(forces),
    House(house),
    Import(import),
    Land(land),
    Orders(orders),
    OwnField(own_field),
    Person(person),
    Picture(picture),
    Play(play),
    Relation(relation),
    Scene(scene),
    Setup(setup),
    Simulate(simulate),
    Society(society),
    Telling(telling),
    War(war),
    Wiki(wiki),
}

#[derive(Clone, Debug, Default)]
pub struct Receipt {
    /// The undo step, in lower case, as in "close round 13".
    pub name: String,
    /// False if the campaign was that way already. No step is logged then.
    pub changed: bool,
    /// What the GM should know, though the command went through.
    pub warnings: Vec<String>,
    /// For those of the warnings that one command would answer.
    pub remedies: Vec<Remedy>,
    /// The events that it made or rolled, as they now stand.
    pub events: Vec<Event>,
    /// The effects that it made.
    pub effects: Vec<Effect>,
    /// The societies and persons that it made.
    pub subjects: Vec<Subject>,
    /// The rolls that used a value which it has changed. They stand as they fell.
    pub outdated: Vec<society::Outdated>,
}

impl Receipt {
    pub fn event(&self) -> Option<&Event> {
        self.events.first()
    }

    pub fn subject(&self) -> Option<Subject> {
        self.subjects.first().copied()
    }
}
