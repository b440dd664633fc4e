import type { FieldFault } from '../../core/refusal';
import type { ConfirmableInputOf, HandlerName, OutputOf } from '../app/handlers';
import type { Progress } from '../jobs/control';
import type { DesktopCalls } from './calls';
import type { WindowCommand } from './commands';

/** All that the window may ask for: the handlers, and what only a desktop has. */
export type CallName = HandlerName | keyof DesktopCalls;
export type CallInput<Name extends CallName> = Name extends HandlerName
  ? ConfirmableInputOf<Name>
  : Name extends keyof DesktopCalls
    ? Parameters<DesktopCalls[Name]>[0]
    : never;
export type CallOutput<Name extends CallName> = Name extends HandlerName
  ? OutputOf<Name>
  : Name extends keyof DesktopCalls
    ? Awaited<ReturnType<DesktopCalls[Name]>>
    : never;

/** `notices` say what the call did besides. With `needsConfirmation`, `error` says what it would lose. */
export type Reply =
  | { readonly output: unknown; readonly notices: readonly string[] }
  | {
      readonly error: string;
      readonly faults?: readonly FieldFault[];
      readonly isCancelled: boolean;
      readonly needsConfirmation?: boolean;
    };

export interface Bridge {
  call(id: number, name: CallName, input: unknown): Promise<Reply>;
  cancel(id: number): void;
  onProgress(listener: (id: number, progress: Progress) => void): void;
  /** Returns a function that stops listening. */
  onCommand(listener: (command: WindowCommand) => void): () => void;
  pathOf(file: unknown): string;
}
