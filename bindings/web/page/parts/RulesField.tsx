import { useState } from "preact/hooks";
import { presets, type Rules, readRules } from "../hnefi";
import { causeOf, presetTitle } from "../words";

const OTHER = "other";

export function tryRules(text: string): { rules?: Rules; problem?: string } {
  try {
    return { rules: readRules(text) };
  } catch (error) {
    return { problem: causeOf(error) };
  }
}

interface Props {
  /** A preset's name or a rules string, which may be unfinished. */
  value: string;
  onChange(text: string): void;
}

export function RulesString({ value, onChange }: Props) {
  return (
    <label class="entry">
      Rules string
      <input
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
        placeholder="brandubh ks:w"
        autocapitalize="none"
        autocomplete="off"
        spellcheck={false}
      />
    </label>
  );
}

/** `unset` names the choice of no rules, if there is to be one. */
export function RulesField({ value, onChange, unset }: Props & { unset?: string }) {
  const [wantsString, setWantsString] = useState(false);
  const isOther = wantsString || (value !== "" && !presets().includes(value));
  const choose = (choice: string) => {
    setWantsString(choice === OTHER);
    if (choice !== OTHER) onChange(choice);
  };
  return (
    <>
      <label class="entry">
        Rules
        <select value={isOther ? OTHER : value} onChange={(event) => choose(event.currentTarget.value)}>
          {unset && <option value="">{unset}</option>}
          {presets().map((name) => (
            <option key={name} value={name}>
              {presetTitle(name)}
            </option>
          ))}
          <option value={OTHER}>A rules string…</option>
        </select>
      </label>
      {isOther && (
        <RulesString
          value={value}
          onChange={(text) => {
            setWantsString(true);
            onChange(text);
          }}
        />
      )}
    </>
  );
}
