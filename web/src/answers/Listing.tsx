// Text as the program prints it.

/** A browser takes seconds to lay out much more. */
const MOST_SHOWN = 50_000;
const MOST_LINES_OPEN = 14;

export function Listing({ text, title = "Show all", isOpen }: { text: string; title?: string; isOpen?: boolean }) {
  const lines = text.split("\n").length;
  const shown =
    text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}\n… and ${text.length - MOST_SHOWN} more letters` : text;
  const listing = <pre tabindex={0}>{shown}</pre>;
  return (isOpen ?? lines <= MOST_LINES_OPEN) ? (
    listing
  ) : (
    <details>
      <summary>
        {title} ({lines} lines)
      </summary>
      {listing}
    </details>
  );
}
