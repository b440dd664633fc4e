import { Converter } from 'opencc-js/t2cn';
import { lazy } from '../lazy';

const converter = lazy(() => Converter({ from: 'tw', to: 'cn' }));

/** Traditional characters as simplified ones. All other text stays as it is. */
export function toSimplified(text: string): string {
  return converter()(text);
}
