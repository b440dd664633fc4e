import 'vite/client';
import type { Bridge } from '../main/desktop/protocol';

declare global {
  interface Window {
    readonly earmark: Bridge;
  }
}
