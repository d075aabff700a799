import { PieceGlyph } from "../board/glyphs";
import { Button } from "../parts/Button";
import { showDialog } from "../state/dialog";
import { resumeAnalysis, resumePlay } from "../state/navigation";
import { hasSound, mode, theme } from "../state/settings";

const NEXT_THEME = { system: "light", light: "dark", dark: "system" } as const;

export function Header() {
  const isPlaying = mode.value === "play";
  const toggleSound = () => {
    hasSound.value = !hasSound.value;
  };
  const changeTheme = () => {
    theme.value = NEXT_THEME[theme.value];
  };
  return (
    <header class="top">
      <h1>
        <PieceGlyph piece={{ kind: "king", side: "defenders" }} />
        <span>Hnefi</span>
      </h1>
      <nav>
        <button type="button" aria-current={isPlaying} onClick={resumePlay}>
          Play
        </button>
        <button type="button" aria-current={!isPlaying} onClick={resumeAnalysis}>
          Analyse
        </button>
        <button type="button" onClick={() => showDialog({ name: "games" })}>
          Games
        </button>
      </nav>
      <Button
        icon={hasSound.value ? "sound" : "silence"}
        label={`Sound: ${hasSound.value ? "on" : "off"}`}
        look="quiet"
        onClick={toggleSound}
      />
      <Button icon={theme.value} label={`Theme: ${theme.value}`} look="quiet" onClick={changeTheme} />
    </header>
  );
}
