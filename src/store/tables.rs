//! Which record lies in which table.

use super::record::table;
use crate::world::{
    Age, Chapter, Consequence, DatedDetail, Effect, Event, Flag, Header, Kin, Office, Person, Player, Rating, Relation,
    Session, Society, Thread, Trait, Treaty,
};

table!(Header, "campaign", [title, subtitle, seed, round, phase, drafted, preparing, calendar, templates]);
table!(Player, "player", [name]);
table!(Session, "session", [date, round, notes]);
table!(Age, "age", [name, first_round]);
table!(Chapter, "chapter", [round, title, opening]);
table!(Society, "society", [name, first_round, arms, notes, cause, secrecy]);
table!(Person, "person", [name, kind, pronoun, society, first_round, born, died, last_round, ended_by, notes, secrecy]);
table!(
    Event,
    "event",
    [
        round,
        phase,
        position,
        year,
        topic,
        society,
        person,
        target, place, faith, status,
        slots,
        attempt,
        prominence,
        told_at,
        secrecy,
        title,
        prose,
        order,
        reply,
        sender,
        supports,
        condition,
        project,
        result_secrecy,
        reason,
        covers,
        incidentals,
        check,
        verdict
    ],
    consequences from read_consequences
);
table!(Consequence, "consequence", [event, position, change, proposed, added, secrecy, edits]);
table!(DatedDetail, "fact", [subject, first_round, detail, cause, secrecy]);
table!(Rating, "rating", [subject, attribute, first_round, level, cause, secrecy]);
table!(Effect, "effect", [subject, attribute, by, first_round, last_round, label, under_rating, cause, secrecy]);
table!(Relation, "relation", [pair, first_round, phase, level, step, echo, cause, secrecy]);
table!(Treaty, "treaty", [kind, society, other, name, grounds, first_round, last_round, term, cause, ended_by, secrecy], stances from read_stances);
table!(Flag, "flag", [kind, society, other, round, cause, secrecy]);
table!(
    Office,
    "office",
    [
        person,
        society,
        title,
        rules,
        beside,
        left_vacant,
        first_round,
        first_year,
        last_round,
        last_year,
        cause,
        ended_by,
        secrecy
    ]
);
table!(Kin, "kin", [person, kind, relative, first_round, secrecy]);
table!(Trait, "trait", [person, kind, name, dots, first_round, last_round, cause, secrecy]);
table!(Thread, "thread", [about, text, first_round, last_round, cause, secrecy]);
