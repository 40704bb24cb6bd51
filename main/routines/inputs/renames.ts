/** Which inputs only changed their names between two versions. It is read off the steps, so it holds for any editor. */

import type { Renames } from '#shared/model/dependents'
import type { Parameter, Procedure } from '#shared/model/routines'
import { allSteps, withBranches } from '#shared/model/steps'
import { findNamed, foldName } from '#shared/text/names'
import { definitionOfStep } from '../steps/registry.ts'
import { mapStrings, namesIn, replaceTemplates } from '../templates.ts'

function* textsIn(value: unknown, path = ''): Generator<[path: string, text: string]> {
  if (typeof value === 'string') yield [path, value]
  else if (value && typeof value === 'object')
    for (const [key, each] of Object.entries(value)) yield* textsIn(each, `${path}.${key}`)
}

/** Where the input is used. A step is known by its id, and also by its content, since a rewritten step gets a new id. */
function placesOf({ url, steps }: Procedure, { name }: Parameter): string[] {
  const holders = [
    { id: 'start', url },
    ...allSteps(steps).flatMap((step) => (definitionOfStep(step).rewrite ? withBranches(step, () => []) : [])),
  ]
  return holders.flatMap(({ id, ...holder }) => {
    const nameless = mapStrings(holder, (text) => replaceTemplates(text, () => '{{}}'))
    const content = [...textsIn(nameless)].filter(([path]) => !/^\.(?:writes|expects|name)\b/.test(path)).join()
    return [...textsIn(holder)].flatMap(([path, text]) =>
      namesIn(text).flatMap((used, index) =>
        foldName(used) === foldName(name) ? [`${id}${path} ${index}`, `${content}${path} ${index}`] : [],
      ),
    )
  })
}

/** It is certain when one that is gone and one that is new stand in the same place, and neither in another's. */
export function renamesBetween(before: Procedure, after: Procedure): Renames {
  const only = (own: Procedure, other: Procedure): Parameter[] =>
    own.parameters.filter(({ name }) => !findNamed(other.parameters, name))
  const [gone, added] = [only(before, after), only(after, before)]
  if (gone.length === 0 || added.length === 0) return {}
  const later = after.parameters.map((to) => ({ to, places: new Set(placesOf(after, to)) }))
  const pairs = before.parameters.flatMap((from) => {
    const earlier = placesOf(before, from)
    return later.filter(({ places }) => earlier.some((place) => places.has(place))).map(({ to }) => ({ from, to }))
  })
  const certain = pairs.filter(
    ({ from, to }) =>
      gone.includes(from) &&
      added.includes(to) &&
      pairs.filter((each) => each.from === from || each.to === to).length === 1,
  )
  return Object.fromEntries(certain.map(({ from, to }) => [from.name, to.name]))
}
