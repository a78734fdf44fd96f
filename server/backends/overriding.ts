import type { Backend } from './backend.ts';

/** The same backend but for some members. A spread would not do: it loses the methods of a class. */
export function overriding(backend: Backend, overrides: Partial<Backend>): Backend {
  return new Proxy(backend, {
    get: (target, name: keyof Backend) => {
      const member = name in overrides ? overrides[name] : target[name];
      return typeof member === 'function' ? member.bind(target) : member;
    },
  });
}
