type Items = { name: string; value: string }[]

function itemsOf(storage: Storage): Items {
  const names = Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? '')
  return names.map((name) => ({ name, value: storage.getItem(name) ?? '' }))
}

export function webStorage(): { origin: string; localStorage: Items; sessionStorage: Items } {
  return { origin: location.origin, localStorage: itemsOf(localStorage), sessionStorage: itemsOf(sessionStorage) }
}
