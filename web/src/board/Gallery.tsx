// Pictures to choose a board from.

import type { Picture } from "../../generated/hexcgt_web";
import { Board } from "./Board";

interface Props {
  items: { name: string; picture: Picture }[];
  onChoose: (board: string) => void;
}

export function Gallery({ items, onChoose }: Props) {
  return (
    <div class="gallery">
      {items.map(({ name, picture }) => (
        <button key={name} aria-label={name} onClick={() => onChoose(picture.board)}>
          <Board picture={picture} name={name} />
          {name}
        </button>
      ))}
    </div>
  );
}
