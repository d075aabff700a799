use hnefi::records::{self, Record, RecordError, RecordFormat};
use hnefi::review::{Review, Reviewer, Scope, Workers};
use hnefi::{Engine, EngineError, Evaluation, Level, Limits, Line, Side};

use crate::{MOVES, moves, played, position, program};

fn lines_of(review: &Review) -> Vec<&[Line]> {
    review.appraisals().iter().map(|appraisal| &appraisal.lines[..]).collect()
}

#[test]
fn a_missed_win_is_found_at_any_level() {
    let (mut game, mut engine) = (position("7/7/7/k6/a6/7/1a5 d"), Engine::new());
    game.play(moves("a4b4")[0]).unwrap();
    engine.set_level(Level::Easy);
    let review = Review::of(&game, &mut engine, &Limits::default().depth(1)).unwrap();
    assert_eq!(review.judgements()[0].missed_win, Some(1));
    assert!(review.judgements()[0].fault().ends_with("missed a win in 1"));
    assert_eq!(review.appraisals()[0].lines[0].moves, moves("a4a7"));
    assert_eq!(review.summary(Side::Defenders).missed_wins, 1);
    assert_eq!(review.summary(Side::Attackers).to_string(), "no moves");
}

#[test]
fn an_appraisal_gives_the_report_of_its_search() {
    let (game, limits) = (played("copenhagen", ""), Limits::default().depth(2).lines(2));
    let mut report = Review::of(&game, &mut Engine::new(), &limits).unwrap().appraisals()[0].to_report();
    let expected = Engine::new().search(&game, &limits);
    report.elapsed = expected.elapsed;
    assert_eq!(report, expected);
}

#[test]
fn the_table_suits_the_limit_of_nodes() {
    let size = |nodes| Workers::hash_size_for(&Limits::default().nodes(nodes));
    assert_eq!([0, 1000, 1_000_000, u64::MAX].map(size), [1, 1, 16, 128]);
    assert_eq!(Workers::hash_size_for(&Limits::default().depth(3)), 16);
}

#[test]
fn a_record_is_annotated_as_by_the_program() {
    let text = Record::new(played("brandubh", MOVES)).write(RecordFormat::Pgn);
    let mut record = records::read(text.as_str(), None).unwrap().remove(0).record;
    let review = Review::of(record.game(), &mut Engine::new(), &Limits::default().depth(4)).unwrap();
    review.annotate(&mut record).unwrap();
    assert_eq!(record.write(RecordFormat::Pgn), program("analyze --depth 4 --to pgn", text));
    assert_eq!(review.annotate(&mut Record::new(played("brandubh", "d2e2"))), Err(RecordError::OtherGame));
}

#[test]
fn neither_stops_nor_threads_change_a_review() {
    let (game, limits, mut engine) =
        (played("brandubh", MOVES), Limits::default().nodes(10_000), Engine::new());
    let whole = Review::of(&game, &mut engine, &limits).unwrap();

    let mut reviewer = Reviewer::new(&game, Scope::WholeGame);
    let mut answers = [false, true].into_iter();
    assert!(reviewer.advance(&mut engine, &limits, || answers.next().unwrap()).is_none());
    assert_eq!(reviewer.remaining(), 10);
    while reviewer.advance(&mut engine, &limits, || false).is_some() {}
    assert_eq!(lines_of(reviewer.review()), lines_of(&whole));

    let (workers, mut done) = (Workers::start(3, 16, &Evaluation::BuiltIn, limits).unwrap(), 0);
    let [all, last] = [Scope::WholeGame, Scope::LastPosition].map(|scope| workers.submit(&game, scope));
    let all = all.wait(|| done += 1).unwrap();
    assert_eq!((lines_of(&all), all.judgements(), done), (lines_of(&whole), whole.judgements(), 10));
    assert_eq!(lines_of(&last.wait(|| {}).unwrap()), lines_of(&whole)[9..]);
}

#[test]
fn giving_up_on_a_review_frees_the_workers() {
    let workers = Workers::start(1, 1, &Evaluation::BuiltIn, Limits::default().depth(100)).unwrap();
    let endless = workers.submit(&played("copenhagen", "d1d3"), Scope::WholeGame);
    let finished = workers.submit(&position("k6/7/7/7/a6/7/7 a"), Scope::LastPosition);
    let (mut patience, mut deadline) = (0..3, 0..6000);
    assert!(endless.wait_until(|| patience.next().is_none(), || {}).unwrap().is_none());
    assert!(finished.wait_until(|| deadline.next().is_none(), || {}).unwrap().is_some());
}

#[test]
fn workers_refuse_what_an_engine_would() {
    let error = |threads, megabytes| {
        Workers::start(threads, megabytes, &Evaluation::BuiltIn, Limits::default().depth(100)).err()
    };
    assert_eq!(
        [error(0, 1), error(1, 0)],
        [Some(EngineError::ThreadsOutOfRange), Some(EngineError::HashOutOfRange)]
    );
}

#[test]
fn a_review_without_a_limit_is_refused() {
    let (game, limits) = (hnefi::Game::new(&"brandubh".parse().unwrap()), Limits::default());
    assert_eq!(Review::of(&game, &mut Engine::new(), &limits).err(), Some(hnefi::EngineError::NoLimit));
    assert_eq!(Workers::start(1, 1, &Evaluation::BuiltIn, limits).err(), Some(hnefi::EngineError::NoLimit));
}
