import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { closeDialog } from "../state/dialog";
import { Button } from "./Button";

export function Dialog({ title, children }: { title: string; children: ComponentChildren }) {
  const [element, id] = [useRef<HTMLDialogElement>(null), useId()];
  useLayoutEffect(() => {
    const shown = element.current;
    shown?.showModal();
    // Closing it gives the focus back to where it was.
    return () => shown?.close();
  }, []);
  // A file input whose chooser is dismissed sends up an event of the same name.
  const cancel = ({ target, currentTarget }: Event) => target === currentTarget && closeDialog();
  return (
    <dialog ref={element} aria-labelledby={id} onCancel={cancel} closedby="any">
      <header>
        <h2 id={id}>{title}</h2>
        <Button icon="close" label="Close" look="quiet" onClick={closeDialog} />
      </header>
      {children}
    </dialog>
  );
}
