import { useLayoutEffect } from "preact/hooks";
import { dialog } from "../state/dialog";
import type { Sheet } from "../state/sheet";
import { alternative, endOf, type Node } from "../state/tree";
import { Button, type IconName } from "./Button";

interface Step {
  key: string;
  button?: { icon: IconName; label: string };
  target(node: Node, root: Node): Node;
}

const STEPS: Step[] = [
  { key: "Home", button: { icon: "first", label: "First position" }, target: (_, root) => root },
  {
    key: "ArrowLeft",
    button: { icon: "back", label: "Previous move" },
    target: (node) => node.parent ?? node,
  },
  {
    key: "ArrowRight",
    button: { icon: "forward", label: "Next move" },
    target: (node) => node.children[0] ?? node,
  },
  { key: "End", button: { icon: "last", label: "Last move" }, target: endOf },
  { key: "Shift+ArrowLeft", target: (node) => alternative(node, -1) },
  { key: "Shift+ArrowRight", target: (node) => alternative(node, 1) },
];

/** Steps through a game, by buttons and by keys. */
export function Stepper({ sheet }: { sheet: Sheet }) {
  const targetOf = ({ target }: Step) => target(sheet.node.value, sheet.tree.value.root);
  // A plain effect waits for a frame, in which a key would step through the sheet that was shown before.
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      const step = STEPS.find(({ key }) => key === `${event.shiftKey ? "Shift+" : ""}${event.key}`);
      const isTaken =
        event.defaultPrevented || dialog.value || (event.target as Element).matches("input[type=text]");
      if (!step || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      sheet.show(targetOf(step));
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [sheet]);

  return (
    <div class="stepper">
      {STEPS.map(
        (step) =>
          step.button && (
            <Button
              key={step.key}
              {...step.button}
              look="quiet"
              disabled={targetOf(step) === sheet.node.value}
              onClick={() => sheet.show(targetOf(step))}
            />
          ),
      )}
    </div>
  );
}
