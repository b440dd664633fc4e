import { useSyncExternalStore } from 'react';

export interface Store<Value> {
  get(): Value;
  set(value: Value): void;
  subscribe(listener: () => void): () => void;
}

/** State that lives outside components. With `savedAs`, it outlasts the window. */
export function createStore<Value>(initial: Value, savedAs?: string): Store<Value> {
  const listeners = new Set<() => void>();
  let current: Value = JSON.parse((savedAs && localStorage.getItem(savedAs)) ?? 'null') ?? initial;
  return {
    get: () => current,
    set(value) {
      if (value === current) return;
      current = value;
      if (savedAs) localStorage.setItem(savedAs, JSON.stringify(value));
      for (const listener of listeners) listener();
    },
    subscribe: (listener) => (listeners.add(listener), () => void listeners.delete(listener)),
  };
}

export function useStore<Value>(store: Store<Value>): Value {
  return useSyncExternalStore(store.subscribe, store.get);
}

const keptStores = new Map<string, Store<unknown>>();

/** A screen's state by name, which is still there on coming back from another screen. */
export function kept<Value>(name: string, initial: Value): Store<Value> {
  if (!keptStores.has(name)) keptStores.set(name, createStore(initial));
  return keptStores.get(name) as Store<Value>;
}

export function useKept<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const store = kept(name, initial);
  return [useStore(store), store.set];
}

export function forgetKept(): void {
  keptStores.clear();
}
