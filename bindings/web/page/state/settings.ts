import { effect, type Signal, signal } from "@preact/signals";
import { attempt } from "./notices";
import { lasting, pack, thisTab, unpack } from "./storage";

/** A value that survives a reload. Each has its own key, so a tab stores only what it has changed. */
export function stored<T>(
  area: typeof lasting,
  key: string,
  first: T,
  check: (value: T) => unknown,
): Signal<T> {
  const read = (text: string) => {
    const value = unpack<T>(text);
    if (!check(value)) throw new Error(`${JSON.stringify(value)} is not one of its values`);
    return value;
  };
  const text = area.get(key);
  const setting = signal(
    (text === null ? null : attempt(`The stored ${key} is passed over`, () => read(text))) ?? first,
  );
  let last = setting.peek();
  effect(() => {
    if (setting.value !== last) area.set(key, pack(setting.value));
    last = setting.value;
  });
  return setting;
}

export function choice<const T>(area: typeof lasting, key: string, values: [T, ...T[]]): Signal<T> {
  return stored(area, key, values[0], (value) => values.includes(value));
}

export const theme = choice(lasting, "theme", ["system", "light", "dark"]);
export const hasSound = choice(lasting, "sound", [true, false]);
export const showsEvaluation = choice(lasting, "evaluation", [true, false]);
export const mode = choice(thisTab, "mode", ["play", "analysis", "editor"]);

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});
