//! The words that tell the GM that something is a secret, and who knows it.

use std::mem::discriminant;

use crate::world::{DatedDetail, Detail, Fact, KnownTo, Secrecy, Subject, World, text};

/// "Secret, GM only" or "Secret, known to Mara and Jun", with "until round 5" and "Prepared" where they apply.
/// None for what everybody knows.
pub fn secret_words(secrecy: &Secrecy, world: &World) -> Option<String> {
    words_about("", secrecy, world)
}

/// "Secret office, GM only", where the mark stands beside more than the secret.
pub fn words_about(noun: &str, secrecy: &Secrecy, world: &World) -> Option<String> {
    let named = |adjective: &str| format!("{adjective} {noun}").trim_end().to_owned();
    let who = match &secrecy.known_to {
        _ if !secrecy.is_secret(world.today) => return secrecy.prepared.then(|| named("Prepared")),
        KnownTo::Players(ids) => {
            let players = world.players.iter().filter(|player| ids.contains(&player.id));
            format!("known to {}", text::list(players.map(|player| &player.name)))
        }
        _ => "GM only".into(),
    };
    let until = secrecy.revealed.map(|round| format!(" until round {round}")).unwrap_or_default();
    Some(format!("{}, {who}{until}", named(if secrecy.prepared { "Prepared secret" } else { "Secret" })))
}

/// For a name that some do not know who do know what it stands in.
pub fn secret_name_words(
    within: &Secrecy,
    subjects: impl IntoIterator<Item = Subject>,
    world: &World,
) -> Option<String> {
    let mut names = subjects.into_iter().map(|subject| world.who_knows_name(subject));
    words_about("name", &names.find(|name| world.is_narrower(name, within))?, world)
}

/// For a line that is known as `secrecy` says, and names some subjects.
pub fn line_words(secrecy: &Secrecy, subjects: impl IntoIterator<Item = Subject>, world: &World) -> Option<String> {
    let subjects: Vec<_> = subjects.into_iter().collect();
    let known = world.who_knows_of(secrecy, subjects.iter().copied());
    let marks = [secret_words(&known, world), secret_name_words(&known, subjects, world)];
    marks.into_iter().flatten().reduce(|one, other| format!("{one} · {other}"))
}

pub fn fact_words(fact: &impl Fact, world: &World) -> Option<String> {
    let secrecy = world.who_knows_with_faith(fact.secrecy().clone(), fact.faith());
    and_result(line_words(&secrecy, fact.subjects().into_iter().flatten(), world), fact, world)
}

/// "Secret result, GM only", where fewer know how an event came out than know of it.
pub fn result_words(event: &impl Fact, world: &World) -> Option<String> {
    let result = event.result_secrecy().map(|_| world.who_knows_result(event))?;
    words_about("result", &Secrecy { prepared: false, ..result.clone() }, world)
        .filter(|_| world.is_narrower(&result, &world.who_knows(event)))
}

fn and_result(words: Option<String>, fact: &impl Fact, world: &World) -> Option<String> {
    words.into_iter().chain(result_words(fact, world)).reduce(|one, other| format!("{one} · {other}"))
}

/// The same for a passage of history, which has the names of its own time.
pub fn past_words(fact: &impl Fact, world: &World) -> Option<String> {
    and_result(line_words(&world.who_knows(fact), named_as_now(fact, world), world), fact, world)
}

/// Those of a fact's subjects that have not been renamed since.
pub fn named_as_now(fact: &impl Fact, world: &World) -> Vec<Subject> {
    let is_same = |subject: &Subject| world.renaming(*subject).is_none_or(|it| it.first_round <= fact.dated());
    fact.subjects().into_iter().flatten().filter(is_same).collect()
}

pub fn subject_words(subject: impl Into<Subject>, world: &World) -> Option<String> {
    line_words(&Secrecy::PUBLIC, [subject.into()], world)
}

/// For a list or a sentence, where a mark can only be text.
pub fn with_words(text: &str, mark: Option<String>) -> String {
    mark.map_or_else(|| text.into(), |mark| format!("{text} [{mark}]"))
}

pub fn marked_name(subject: impl Into<Subject>, world: &World) -> String {
    let subject = subject.into();
    with_words(world.name(subject), subject_words(subject, world))
}

/// Who knows the detail that a sheet shows, of the same kind as `like`.
pub fn who_knows_detail(details: &[DatedDetail], like: &Detail) -> Secrecy {
    details
        .iter()
        .rfind(|it| discriminant(&it.detail) == discriminant(like))
        .map_or(Secrecy::PUBLIC, |it| it.secrecy.clone())
}
