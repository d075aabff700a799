use super::adapter::Adapter;
use crate::app::protocol::fuzz::{lines, with_bot};
use crate::rules::Rules;
use crate::search::Signals;

pub(crate) fn messages(bytes: &[u8]) {
    let (mut adapter, signals) = (Adapter::new(Rules::default()), Signals::new());
    signals.stop();
    for line in lines(bytes) {
        let replies = with_bot(|bot| adapter.obey(&line, bot, &signals));
        assert!(replies.iter().all(|reply| !reply.contains(char::is_control)));
    }
}
