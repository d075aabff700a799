/** Why what the user has given cannot be used, beside where they gave it. */
export function Problem({ text }: { text: string | null | undefined }) {
  return (
    <p class="problem" role="alert">
      {text}
    </p>
  );
}
