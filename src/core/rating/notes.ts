/** A comment that a rater has pinned to a moment. */
export interface PinnedNote {
  /** In seconds. */
  readonly time: number;
  readonly text: string;
  /** Which response it is on, while its form may cover several. A stored rating's notes are on its own response. */
  readonly token?: string;
}

export function isNoteOn(note: PinnedNote, token: string): boolean {
  return note.token === undefined || note.token === token;
}
