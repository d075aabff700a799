import { GamesDialog } from "../dialogs/GamesDialog";
import { NewGameDialog } from "../dialogs/NewGameDialog";
import { OpenDialog } from "../dialogs/OpenDialog";
import { ShareDialog } from "../dialogs/ShareDialog";
import { Button } from "../parts/Button";
import { dialog } from "../state/dialog";
import { dismiss, notices } from "../state/notices";
import { mode } from "../state/settings";
import { shownRules } from "../state/shown";
import { AnalysisView } from "./AnalysisView";
import { EditorView } from "./EditorView";
import { Header } from "./Header";
import { PlayView } from "./PlayView";
import { ReviewPanel } from "./ReviewPanel";
import { RulesPanel } from "./RulesPanel";

const VIEWS = { play: PlayView, analysis: AnalysisView, editor: EditorView };

export function App() {
  const View = VIEWS[mode.value];
  return (
    <>
      <Header />
      <main class={mode.value}>
        <View />
        <div class="beside">
          {mode.value === "analysis" && <ReviewPanel />}
          <RulesPanel rules={shownRules.value} />
        </div>
      </main>
      <Dialogs />
      <Notices />
    </>
  );
}

function Dialogs() {
  const shown = dialog.value;
  switch (shown?.name) {
    case "new-game":
      return <NewGameDialog start={shown.start} />;
    case "open":
      return <OpenDialog />;
    case "share":
      return <ShareDialog />;
    case "games":
      return <GamesDialog />;
    default:
      return null;
  }
}

function Notices() {
  return (
    <div class="notices">
      {notices.value.map((notice) => (
        <div key={notice} class="notice" role="alert">
          <p>{notice}</p>
          <Button icon="close" label="Dismiss" look="quiet" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
