// Stand-ins for as much of Web Storage and IndexedDB as the page uses. Each keeps its contents in the Map it is given.

/** The stand-in refuses to grow past quota() characters, and calls onChange with what a storage event would hold. */
export function fakeStorage(items, quota = () => Number.POSITIVE_INFINITY, onChange = () => {}) {
  const methods = {
    getItem: (key) => items.get(key) ?? null,
    setItem(key, newValue) {
      if (items.get(key) === newValue) return;
      const size = [...new Map(items).set(key, newValue)].flat().join("").length;
      if (size > quota()) throw new DOMException("The storage is full.", "QuotaExceededError");
      items.set(key, newValue);
      onChange({ key, newValue });
    },
    removeItem(key) {
      if (items.delete(key)) onChange({ key, newValue: null });
    },
  };
  return new Proxy(methods, {
    ownKeys: () => [...items.keys()],
    getOwnPropertyDescriptor: () => ({ enumerable: true, configurable: true }),
  });
}

function request(result) {
  const pending = { result };
  queueMicrotask(() => pending.onsuccess());
  return pending;
}

/** The stand-in has one table. A write ends as ending() says: "complete", "abort", or "never". */
export function fakeIndexedDB(items, ending) {
  function objectStore() {
    const changes = [];
    const transaction = {
      commit: () =>
        queueMicrotask(() => {
          if (ending() === "abort") transaction.onabort();
          if (ending() !== "complete") return;
          for (const change of changes) change();
          transaction.oncomplete();
        }),
    };
    return {
      transaction,
      get: (key) => request(items.get(key)),
      put: (value, key) => changes.push(() => items.set(key, value)),
      delete: (key) => changes.push(() => items.delete(key)),
    };
  }
  return { open: () => request({ transaction: () => ({ objectStore }) }) };
}
