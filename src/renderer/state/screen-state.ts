import { createStore, useStore, type Store } from './store';

/** By name. They last until the project or the person changes. */
const screenStores = new Map<string, Store<unknown>>();

export function screenStore<Value>(name: string, initial: Value): Store<Value> {
  if (!screenStores.has(name)) screenStores.set(name, createStore(initial));
  return screenStores.get(name) as Store<Value>;
}

/** Like `useState`, but the value is still there on coming back from another screen. */
export function useScreenState<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const store = screenStore(name, initial);
  return [useStore(store), store.set];
}

/** The position of the tab that was open last, among the tabs that have this label. */
export function lastOpenTab(label: string): Store<number> {
  return screenStore(`${label} tab`, 0);
}

export function clearScreenState(): void {
  screenStores.clear();
}
