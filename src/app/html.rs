//! What the pages that the program writes share. None has a script, or loads anything.

pub(super) const END: &str = "</body>\n</html>\n";

/// All that comes before a page's content. `kind` and `version` mark it as ours.
pub(super) fn start(kind: &str, version: u64, style: &str) -> String {
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="hnefi-{kind}" content="{version}">
<title>Hnefi {kind}</title>
<style>
{style}</style>
</head>
<body>
"#
    )
}

/// For text between tags. No text of the user's goes into an attribute.
pub(super) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
