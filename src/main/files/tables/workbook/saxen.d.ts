declare module 'saxen' {
  export class Parser {
    on(event: 'openTag', listener: (name: string, attributes: () => Record<string, string>) => void): this;
    on(event: 'closeTag' | 'text' | 'cdata', listener: (nameOrText: string) => void): this;
    /** Throws if the text is not well formed. */
    parse(xml: string): void;
  }
}
