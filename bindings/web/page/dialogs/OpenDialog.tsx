import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Contents, Engine, type GameRecord } from "../hnefi";
import { Button } from "../parts/Button";
import { Dialog } from "../parts/Dialog";
import { Problem } from "../parts/Problem";
import { RulesField } from "../parts/RulesField";
import { openRecord } from "../state/analysis";
import { causeOf, count, recordedResult, recordTitle } from "../words";

const MAX_MEBIBYTES = 8;
const ERRORS_SHOWN = 3;
const NOTHING: Contents = { games: [], errors: [] };

export function OpenDialog() {
  const [text, setText] = useState("");
  const chooser = useRef<HTMLInputElement>(null);
  const [rules, setRules] = useState("");
  const [{ games, errors }, setContents] = useState(NOTHING);
  const [reading, setReading] = useState<{ source: Blob; rules: string } | null>(null);

  // A plain effect waits for a frame, in which an older reading could end and be taken for this one.
  useLayoutEffect(() => {
    if (!reading) return undefined;
    // The page's own engine may be deep in a search.
    const reader = new Engine();
    let isWanted = true;
    contentsOf(reading.source, reading.rules, reader).then((contents) => {
      if (!isWanted) return;
      const [only, ...others] = contents.games;
      setReading(null);
      if (only && others.length + contents.errors.length === 0) openRecord(only.record, only.warnings);
      else setContents(contents);
    });
    return () => {
      isWanted = false;
      reader.terminate();
    };
  }, [reading]);

  const read = (source: Blob) => {
    setContents(NOTHING);
    setReading({ source, rules });
  };
  const submit = (event: Event) => {
    event.preventDefault();
    read(chooser.current?.files?.[0] ?? new Blob([text]));
  };
  const forgetFile = () => {
    if (chooser.current) chooser.current.value = "";
  };
  const write = (written: string) => {
    setText(written);
    forgetFile();
  };
  const choose = (file: File | undefined) => file && read(file);

  return (
    <Dialog title="Open a game or a position">
      <form class="form" onSubmit={submit}>
        <label class="entry">
          Paste a record or a FEN
          <textarea
            rows={6}
            autofocus
            placeholder="PGN, an OpenTafl record, JSON, a list of moves, a FEN…"
            spellcheck={false}
            value={text}
            onInput={(event) => write(event.currentTarget.value)}
          />
        </label>
        <label class="entry">
          Or choose a file
          {/* A browser does not tell of a file that is chosen again, as after it has been mended. */}
          <input
            type="file"
            ref={chooser}
            onClick={forgetFile}
            onChange={(event) => choose(event.currentTarget.files?.[0])}
          />
        </label>
        <RulesField value={rules} onChange={setRules} unset="As the record says or shows" />
        <Problem text={summarised(errors)} />
        <footer>
          {reading && <p>Reading…</p>}
          {games.length > 0 && <p>Choose one of {count(games.length, "game")}:</p>}
          <Button look="primary" icon="open">
            Open
          </Button>
        </footer>
        <ol class="choices">
          {games.map(({ record, warnings }, index) => (
            <li key={index}>
              <button type="button" onClick={() => openRecord(record, warnings)}>
                Game {index + 1}: {line(record)}
              </button>
            </li>
          ))}
        </ol>
      </form>
    </Dialog>
  );
}

/** A file goes to the reader as bytes, since that knows the encodings. */
async function contentsOf(source: Blob, rules: string, reader: Engine): Promise<Contents> {
  try {
    if (source.size > MAX_MEBIBYTES << 20)
      throw new Error(`the page opens at most ${MAX_MEBIBYTES} MiB at a time`);
    const contents = await reader.readRecords(
      new Uint8Array(await source.arrayBuffer()),
      rules.trim() || undefined,
    );
    if (contents.games.length + contents.errors.length === 0)
      throw new Error("there is no game or position in it");
    return contents;
  } catch (error) {
    return { games: [], errors: [causeOf(error)] };
  }
}

function summarised(errors: string[]): string {
  const rest = errors.length > ERRORS_SHOWN ? [`and ${errors.length - ERRORS_SHOWN} more`] : [];
  return [...errors.slice(0, ERRORS_SHOWN), ...rest].join("\n");
}

function line(record: GameRecord): string {
  return [recordTitle(record), count(record.moves.length, "move"), recordedResult(record.tags)]
    .filter(Boolean)
    .join(", ");
}
