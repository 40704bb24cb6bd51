import { Kind, OperationTypeNode, parse } from 'graphql'
import type { Scene } from '#main/browser/network/scene'
import type { WriteKind } from '#shared/model/runs/writes'
import { isCommandParameter, pathWithoutIds } from './addresses.ts'
import type { Field } from './fields.ts'
import { operationReads } from './names.ts'

/** The field of a GraphQL query: at the top level, in a batch, or in the payload of a socket message. */
const GRAPHQL_QUERY = /^(\d+\.|payload\.)?query$/
const GRAPHQL_NAME = /^(\d+\.|payload\.)?operationName$/
/** A message on a socket has no path, and so always names what it is. */
const MESSAGE_NAME = /^(type|event|0|command|target)$/
const KEEP_ALIVE = /^(heartbeat|keepalive)$/i
const SOCKET_KEEP_ALIVE =
  /^(ping|pong|heartbeat|keepalive|connection_init|complete|subscribe|phx_join|phx_leave|[23])$/i
/** How ASP.NET's grids turn a page or sort. */
const GRID_ARGUMENT = /^(Page|Sort)\$/
const NAME = /^[a-z_][\w./:-]{0,60}$/i

export interface Operation {
  name: string | undefined
  /** The request declares that it only reads. */
  reads: boolean
}

/** Each top-level field of a mutation is a change of its own, whatever the page calls the whole operation. */
function graphqlOperation(sources: string[]): Operation | undefined {
  try {
    const operations = sources
      .flatMap((source) => parse(source, { noLocation: true }).definitions)
      .filter((definition) => definition.kind === Kind.OPERATION_DEFINITION)
    const mutations = operations.filter(({ operation }) => operation === OperationTypeNode.MUTATION)
    const mutationNames = mutations
      .flatMap(({ selectionSet }) => selectionSet.selections)
      .flatMap((selection) => ('name' in selection ? selection.name.value : []))
    return operations.length > 0
      ? { name: [...new Set(mutationNames)].join(' ') || undefined, reads: mutations.length === 0 }
      : undefined
  } catch {
    return undefined
  }
}

function commandsIn(fields: Field[], isMessage: boolean): string[] {
  return fields.flatMap(({ name, value }) => {
    const key = name.replace(/^\d+\./, '')
    if (!isCommandParameter(key) && !GRAPHQL_NAME.test(name) && !(isMessage && MESSAGE_NAME.test(name))) return []
    // In `do[save]=Speichern` the value is only what the button shows.
    const command = /\[(\w+)\]$/.exec(key)?.[1] ?? value
    return NAME.test(command) ? command : []
  })
}

export function operationOf(fields: Field[], scene: Scene | undefined, isMessage: boolean): Operation {
  const queries = fields.filter(({ name }) => GRAPHQL_QUERY.test(name)).map(({ value }) => value)
  const graphql = graphqlOperation(queries)
  if (graphql) return graphql
  // A form may post to the address of its own page, whose command is then only the one that showed the form.
  const inBody = commandsIn(
    fields.filter(({ isInQuery }) => !isInQuery),
    isMessage,
  )
  const commands = [...new Set(inBody.length > 0 ? inBody : commandsIn(fields, isMessage))]
  const { submitter } = scene ?? {}
  const isSent = submitter && fields.some(({ name }) => name === submitter.name)
  if (isSent && commands.length === 0) {
    const isCode = NAME.test(submitter.value) && submitter.value !== submitter.words
    return { name: isCode ? submitter.value : submitter.name.replace(/\d+/g, '*'), reads: false }
  }
  // A bare number or word on a socket is how its two ends keep it open.
  const [only, other] = fields.filter(({ isInQuery }) => !isInQuery)
  const isKeepAlive =
    isMessage && [...commands, other ? '' : (only?.value ?? '')].some((each) => SOCKET_KEEP_ALIVE.test(each))
  // A persisted GraphQL operation comes without its text, and by custom has its type at the end of its name.
  const isPersisted = fields.some(({ name }) => name.includes('persistedQuery'))
  const reads = (command: string): boolean =>
    operationReads(command) || KEEP_ALIVE.test(command) || (isPersisted && command.endsWith('Query'))
  const turnsPage = fields.some(({ name, value }) => name === '__EVENTARGUMENT' && GRID_ARGUMENT.test(value))
  return {
    name: commands.join(' ') || undefined,
    reads: isKeepAlive || turnsPage || (commands.length > 0 && commands.every(reads)),
  }
}

export function kindOf({ method, url }: { method: string; url: string }, operation: string | undefined): WriteKind {
  const origin = new URL(url).origin.replace(/^ws/, 'http')
  return { method, origin, path: pathWithoutIds(url), operation }
}
