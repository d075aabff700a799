import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface Props<T> {
  legend: string;
  options: readonly T[];
  value: T | undefined;
  onChange(value: NoInfer<T>): void;
  label(value: NoInfer<T>): ComponentChildren;
  look?: "segments" | "cards";
}

/** One of a few, as radio buttons that look like a row of buttons or like cards. */
export function Choice<T>({ legend, options, value, onChange, label, look = "segments" }: Props<T>) {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend>{legend}</legend>
      <div class={look}>
        {options.map((option, index) => (
          <label key={index}>
            <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
            {label(option)}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
