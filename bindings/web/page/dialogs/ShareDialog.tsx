import { useRef, useState } from "preact/hooks";
import { type RecordFormat, writeRecord } from "../hnefi";
import { Button } from "../parts/Button";
import { Dialog } from "../parts/Dialog";
import { linkTo } from "../state/links";
import * as play from "../state/play";
import { shownSheet } from "../state/shown";

export function ShareDialog() {
  const sheet = shownSheet.value;
  const record = sheet === play.sheet ? play.record() : sheet.record;
  return (
    <Dialog title="Share and export">
      <div class="form">
        <Export name="Link" text={linkTo(record, sheet.tree.value.root, sheet.node.value)} />
        <Export name="FEN" text={sheet.position.value.fen} />
        <Export name="PGN" text={writeRecord(record, "pgn")} format="pgn" />
        <Export name="OpenTafl record" text={writeRecord(record, "otg")} format="otg" />
      </div>
    </Dialog>
  );
}

/** With a `format`, it can be saved as a file too. */
function Export({ name, text, format }: { name: string; text: string; format?: RecordFormat }) {
  const field = useRef<HTMLTextAreaElement>(null);
  const [remark, setRemark] = useState("");
  const copy = async () => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      setRemark("Copied");
    } catch {
      setRemark("The browser does not let the page copy it, so it is selected for you");
    }
  };
  return (
    <div class="export">
      <label class="entry">
        {name}
        <textarea ref={field} readOnly rows={format ? 4 : 1} wrap={format ? "soft" : "off"} value={text} />
      </label>
      <div>
        <small role="status">{remark}</small>
        <Button label={`Copy the ${name}`} onClick={copy}>
          Copy
        </Button>
        {format && (
          <Button label={`Download the ${name}`} onClick={() => download(text, `hnefi.${format}`)}>
            Download
          </Button>
        )}
      </div>
    </div>
  );
}

function download(text: string, name: string): void {
  const href = `data:application/octet-stream,${encodeURIComponent(text)}`;
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
