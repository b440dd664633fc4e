/** Bad input or a request that cannot be met. The message is for the user: what happened, where, and what to do. */
export class Refusal extends Error {
  override name = 'Refusal';
}

/** Something went wrong that was not the user's doing. The message is for them, and the original is its `cause`. */
export class ExplainedFailure extends Error {
  override name = 'ExplainedFailure';
}

/** One wrong value in the input of a call. */
export interface FieldFault {
  /** Where it lies in the input, as in `traits.0.name`. */
  readonly field: string;
  /** A whole sentence, which also makes sense away from the field. */
  readonly text: string;
}

/** A form shows each of its faults beside the field that is wrong. */
export class InputRefusal extends Refusal {
  readonly faults: readonly FieldFault[];

  constructor(faults: readonly FieldFault[]) {
    super([...new Set(faults.map(({ text }) => text))].join('\n'));
    this.faults = faults;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function refusalAt(file: string, line: number, cause: string): Refusal {
  return new Refusal(`${file}, line ${line}: ${cause}`);
}
