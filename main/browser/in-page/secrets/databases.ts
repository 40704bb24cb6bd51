/** Tells which IndexedDB databases a saved sign-in can hold. */

const COPYABLE =
  /^(Object|Array|Map|Set|Date|RegExp|Error|ArrayBuffer|(Big)?(Int|Uint)\d+(Clamped)?Array|Float(32|64)Array)$/

function isCopyable(value: unknown, seen: Set<unknown>): boolean {
  if (typeof value !== 'object' || value === null || seen.has(value)) return true
  seen.add(value)
  if (!COPYABLE.test(Object.prototype.toString.call(value).slice('[object '.length, -1))) return false
  if (ArrayBuffer.isView(value)) return true
  const parts: unknown[] = value instanceof Map || value instanceof Set ? [...value] : Object.values(value)
  return parts.every((part) => isCopyable(part, seen))
}

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.addEventListener('success', () => resolve(request.result))
    request.addEventListener('error', () => reject(request.error))
  })
}

/** False if it holds something like a `CryptoKey` or a `Blob`, or is not a database of `origin`. */
export async function isDatabaseCopyable(origin: string, name: string): Promise<boolean> {
  // Opening a database that is not there would make one.
  if (origin !== location.origin || !(await indexedDB.databases()).some((each) => each.name === name)) return false
  const database = await resultOf(indexedDB.open(name))
  try {
    const stores = [...database.objectStoreNames]
    const transaction = database.transaction(stores)
    const values = await Promise.all(stores.map((store) => resultOf(transaction.objectStore(store).getAll())))
    return isCopyable(values, new Set())
  } finally {
    database.close()
  }
}
