import { useEffect, useRef } from "preact/hooks";

/** Why what the user has given cannot be used, beside where they gave it. */
export function Problem({ text }: { text: string | null | undefined }) {
  const element = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    // A dialog's footer may cover it. The page itself is not scrolled, which would move the board.
    if (text && element.current?.closest("dialog")) element.current.scrollIntoView({ block: "nearest" });
  }, [text]);
  return (
    <p class="problem" role="alert" ref={element}>
      {text}
    </p>
  );
}
