import { showDialog } from "../state/dialog";
import { Button } from "./Button";

export function ShareButton() {
  return (
    <Button icon="share" look="quiet" onClick={() => showDialog({ name: "share" })}>
      Share
    </Button>
  );
}
