use super::Contest;
use super::command::PlayCommand;

pub(crate) fn save(text: &str) {
    _ = PlayCommand::parse(text);
    if let Ok(contest) = Contest::from_save(text) {
        let saved = contest.to_save().expect("a contest is plain data");
        assert_eq!(Contest::from_save(&saved).and_then(|again| again.to_save()).ok(), Some(saved));
    }
}
