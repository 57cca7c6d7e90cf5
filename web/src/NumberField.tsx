// A whole number that counts once it is entered. What is being typed survives an answer that comes meanwhile.

import { useState } from "preact/hooks";

interface Props {
  title: string;
  value: number;
  most?: number;
  onEnter: (value: number) => void;
}

export function NumberField({ title, value, most, onEnter }: Props) {
  const [draft, setDraft] = useState<string>();
  return (
    <label>
      {title}
      <input
        type="number"
        min={1}
        max={most}
        value={draft ?? value}
        onInput={({ currentTarget }) => setDraft(currentTarget.value)}
        onChange={({ currentTarget }) => {
          setDraft(undefined);
          onEnter(Math.min(Math.max(Math.round(currentTarget.valueAsNumber) || value, 1), 9999));
        }}
      />
    </label>
  );
}
