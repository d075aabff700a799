import { useEffect } from "preact/hooks";
import { dialog } from "../state/dialog";
import type { Sheet } from "../state/sheet";
import { endOf, type Node } from "../state/tree";
import { Button } from "./Button";

const KEYS: Record<string, (sheet: Sheet) => Node | null | undefined> = {
  Home: (sheet) => sheet.tree.value.root,
  ArrowLeft: (sheet) => sheet.node.value.parent,
  ArrowRight: (sheet) => sheet.node.value.children[0],
  End: (sheet) => endOf(sheet.node.value),
};

/** Steps through a game, by buttons and by keys. */
export function Stepper({ sheet }: { sheet: Sheet }) {
  const step = (key: string) => sheet.show(KEYS[key]?.(sheet));
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      const isTaken =
        event.defaultPrevented || dialog.value || (event.target as Element).matches("input[type=text]");
      if (isTaken || event.altKey || event.ctrlKey || event.metaKey || !Object.hasOwn(KEYS, event.key))
        return;
      event.preventDefault();
      sheet.show(KEYS[event.key]?.(sheet));
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [sheet]);

  const node = sheet.node.value;
  const [isFirst, isLast] = [node === sheet.tree.value.root, node.children.length === 0];
  return (
    <div class="stepper">
      <Button
        icon="first"
        label="First position"
        look="quiet"
        disabled={isFirst}
        onClick={() => step("Home")}
      />
      <Button
        icon="back"
        label="Previous move"
        look="quiet"
        disabled={isFirst}
        onClick={() => step("ArrowLeft")}
      />
      <Button
        icon="forward"
        label="Next move"
        look="quiet"
        disabled={isLast}
        onClick={() => step("ArrowRight")}
      />
      <Button icon="last" label="Last move" look="quiet" disabled={isLast} onClick={() => step("End")} />
    </div>
  );
}
