use serde::Serialize;

/// Goes up when a field is removed or changes its meaning. New fields and new types of record leave it alone.
const VERSION: u32 = 1;

/// An object of a subcommand's `--json` output, with its version and without a line ending.
pub(crate) fn json_line(fields: &impl Serialize) -> String {
    #[derive(Serialize)]
    struct Versioned<T> {
        #[serde(flatten)]
        fields: T,
        version: u32,
    }
    serde_json::to_string(&Versioned { fields, version: VERSION }).expect("a record is a plain object")
}
