/** What `{{reference}}` stands for. `scopes` holds the routine's values, and then those of each item that it is at. */
export function valueAt(scopes, reference) {
  function partAt(value, path) {
    const fields = Array.isArray(value)
      ? [['count', value.length], ...value.map((item, index) => [`${index + 1}`, item])]
      : Object.entries(typeof value === 'object' ? (value ?? {}) : {})
    for (const [key, part] of fields) {
      const field = key.toLowerCase()
      if (path === field) return part
      if (path.startsWith(`${field}.`) && typeof part === 'object') return partAt(part, path.slice(field.length + 1))
    }
    throw new Error(`{{${reference}}} has no value.`)
  }
  const items = scopes.slice(1).map(({ as, item }) => [as, item])
  const all = [...scopes.flatMap(({ values }) => [...values.values()]), ...items].reverse()
  const [name, ...path] = reference.toLowerCase().split('.')
  const found = all.find(([key]) => key.toLowerCase() === name)
  const now = new Date().toLocaleString('sv')
  const [year, month, day] = now.split(/[- ]/)
  const ofClock = { now, today: path.length > 0 ? { year, month, day }[path[0]] : now.slice(0, 10) }
  if (!found && Object.hasOwn(ofClock, name)) return ofClock[name]
  if (!found) throw new Error(`{{${reference}}} has no value.`)
  return path.length > 0 ? partAt(found[1], path.join('.')) : found[1]
}

/** As a step types it. */
export function textAt(scopes, reference) {
  const value = valueAt(scopes, reference) ?? ''
  if (typeof value === 'object') throw new Error(`{{${reference}}} is a list or a record.`)
  return String(value)
}

/** Gives a value a name. One that is known outside the item is changed there. */
export function keep(scopes, name, value) {
  const { values } = scopes.findLast((scope) => scope.values.has(name.toLowerCase())) ?? scopes.at(-1)
  values.set(name.toLowerCase(), [name, value])
  return value
}

/** Keeps what was read for later steps, and for the outcome by the item that it was read for. */
export function extracted({ extracts }, scopes, name, value) {
  const labels = scopes.slice(1).map(({ label }) => label)
  const earlier = Object.getPrototypeOf(extracts[name] ?? []) === Object.prototype ? extracts[name] : {}
  extracts[name] = labels.length > 0 ? { ...earlier, [labels.join(' / ')]: value } : value
  return keep(scopes, name, value)
}

/** Takes the steps for each item. `start` is the address of the page on which each begins. */
export async function forEachItem(scopes, as, items, start, takeSteps) {
  if (!Array.isArray(items)) throw new Error('That is not a list.')
  const labelOf = (item) =>
    typeof item === 'object'
      ? (Object.values(item ?? {})
          .map(labelOf)
          .find(Boolean) ?? '')
      : String(item)
  const counts = new Map()
  for (const [index, item] of items.entries()) {
    const stem = labelOf(item) || `Item ${index + 1}`
    counts.set(stem, (counts.get(stem) ?? 0) + 1)
    const label = counts.get(stem) > 1 ? `${stem} (${counts.get(stem)})` : stem
    scopes.push({ as, item, label, values: new Map() })
    await takeSteps(label, start)
    scopes.pop()
  }
}

/** A text has an item on each line. */
export function listOf(value) {
  return Array.isArray(value)
    ? value
    : String(value)
        .split('\n')
        .flatMap((line) => line.trim() || [])
}

/** Letter case and spacing do not count, and numbers compare as numbers. */
export function compares(one, comparison, other) {
  const plain = (value) =>
    String(value ?? '')
      .replace(/\s+/g, ' ')
      .trim()
      .toLowerCase()
  const parts = (value) => (typeof value === 'object' && value ? Object.values(value) : undefined)
  const leaves = (value) => parts(value)?.flatMap(leaves) ?? [plain(value)]
  const figure = (value) => plain(value).replace(/\s?[\p{Sc}%]\s?/u, '')
  const number = (value) => (typeof value === 'number' ? value : Number(numberIn('.', figure(value))))
  if (comparison === 'is_empty') return (parts(one) ?? plain(one)).length === 0
  if (comparison === 'contains' && plain(other) === '') throw new Error('What it should contain is empty.')
  if (comparison === 'contains') return (parts(one) ? leaves(one) : plain(one)).includes(plain(other))
  if (comparison === 'more_than') return number(one) > number(other)
  if (comparison === 'less_than') return number(one) < number(other)
  const areNumbers = [one, other].every((each) => /^-?(?!0\d)\d{1,15}([,. ]\d{3})*([,.]\d+)?$/.test(figure(each)))
  return plain(one) === plain(other) || (areNumbers && number(one) === number(other))
}

/** Whether some frame shows this text, now or in a moment. */
export function pageShows(page, text) {
  return checkText(page, text, { waitMs: 1500 }).then(
    () => true,
    (error) => (page.isClosed() ? Promise.reject(error) : false),
  )
}
