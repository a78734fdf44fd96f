import type { Store } from './store.ts';

/** The same store but for some members. A spread would not do: it loses the methods of a class. */
export function overriding(store: Store, overrides: Partial<Store>): Store {
  return new Proxy(store, {
    get: (target, name: keyof Store) => {
      const member = name in overrides ? overrides[name] : target[name];
      return typeof member === 'function' ? member.bind(target) : member;
    },
  });
}
