/** Reads the reason out of what a native library, or a dying process, has printed. */
import { messageOf, Refusal } from './refusal';

/** One of Earmark's own libraries does not load. No model and no recording is to blame. */
export class LibraryFailure extends Refusal {}

/** Signs that a library did not load, each with what to do about it. The first that fits is taken. */
const LOAD_FAILURES = [
  {
    sign: /.*version `(GLIBC|GLIBCXX|CXXABI)_[\d.]+' not found.*/,
    advice: 'It was built for a newer Linux. Install Earmark again on this computer, or update the system.',
  },
  {
    sign: /.*(specified (module|procedure) could not be found|DLL\) initialization routine failed).*/,
    advice: "Install Microsoft's latest Visual C++ Redistributable, and try again.",
  },
  {
    sign: /.*(Cannot find module '.*darwin\/x64.*|built for macOS [\d.]+ which is newer.*)/,
    advice: 'On a Mac, Earmark needs Apple silicon, and macOS 14 or later.',
  },
  {
    sign: /.*(Could not locate the bindings file|Could not find sherpa-onnx|Cannot find module '(.*\.node|.*node-av-.*)'|cannot open shared object file|dlopen\(|\.(node|so[.\d]*): (invalid ELF|file too short)|not a valid Win32 application).*/,
    advice: 'Install Earmark again.',
  },
];

/** What Node prints around an uncaught error: its stack, its properties and Node's own version. C++ indents its `what()`. */
const NOISE = /^(\s(?!\s*what\(\))|\}?$|Node\.js v\d)/;

/** Null if the text tells of no library that failed to load. */
export function libraryFailureIn(text: string): LibraryFailure | null {
  for (const { sign, advice } of LOAD_FAILURES) {
    const line = sign
      .exec(text)?.[0]
      .replace(/^\w*Error: /, '')
      .trim();
    if (line) {
      return new LibraryFailure(`A part of Earmark cannot be loaded on this computer. ${advice} (${line})`);
    }
  }
  return null;
}

/** The last line of a process's error output that says something. */
export function lastWordsIn(errorOutput: string): string | undefined {
  return errorOutput
    .split(/\r?\n/)
    .findLast((line) => !NOISE.test(line))
    ?.trim();
}

/** For the `catch` of an import that loads a native library. */
export function explainLoadFailure(error: unknown): never {
  throw libraryFailureIn(messageOf(error)) ?? error;
}
