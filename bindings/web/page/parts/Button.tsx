import type { ComponentChildren } from "preact";

const ICONS = {
  first: "M6 5v14M18 6l-7 6 7 6",
  back: "M15 6l-7 6 7 6",
  forward: "M9 6l7 6-7 6",
  last: "M18 5v14M6 6l7 6-7 6",
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  hint: "M9.5 21h5M9 17.5v-2a6.5 6.5 0 1 1 6 0v2z",
  add: "M12 5v14M5 12h14",
  analyse: "M10.5 4a6.5 6.5 0 1 0 .01 0M15.5 15.5 21 21",
  review: "M3 4v16h18M7 15l4-6 4 4 5-7",
  open: "M3 19V5h6l2 3h10v11z",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  play: "M7 4l13 8-13 8z",
  promote: "M12 20V5M6 11l6-6 6 6",
  remove: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  close: "M6 6l12 12M18 6 6 18",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  sound: "M4 9v6h4l5 4V5L8 9zM16.5 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12",
  silence: "M4 9v6h4l5 4V5L8 9zM17 9.5l5 5M22 9.5l-5 5",
  system: "M12 4a8 8 0 1 0 .01 0M12 4v16M12 9l6-2M12 13l8-2.5M12 17l7.5-2.5",
  light:
    "M12 8a4 4 0 1 0 .01 0M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5M17.5 17.5 19 19M5 19l1.5-1.5M17.5 6.5 19 5",
  dark: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z",
};

export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

interface Props {
  icon?: IconName;
  /** For a button that shows only its icon. */
  label?: string;
  look?: "primary" | "quiet";
  disabled?: boolean;
  /** Without it, the button submits its form. */
  onClick?(): void;
  children?: ComponentChildren;
}

export function Button({ icon, label, look, disabled, onClick, children }: Props) {
  // A button that was really disabled would drop the keyboard's focus.
  const press = (event: Event) => (disabled ? event.preventDefault() : onClick?.());
  return (
    <button
      type={onClick ? "button" : "submit"}
      class={`button ${look ?? ""}`}
      aria-label={label}
      title={label}
      aria-disabled={disabled}
      onClick={press}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
