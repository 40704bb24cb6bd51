import { WheelhouseError } from '#shared/errors'
import type { Environment, Procedure } from '#shared/model/routines'
import { completeAddress } from '#shared/text/address'
import { findNamed, foldName } from '#shared/text/names'
import { hasPlaceholder, piecesOf } from '#shared/text/templates'
import { everyText, rewrite } from './rewrite.ts'
import { replaceTemplates, valueNamed } from './templates.ts'

/** An address, split so that the templates in its `rest` stay as they are written. */
interface Address {
  origin: string
  rest: string
}

/** One address of an environment. */
interface Base extends Address {
  key: string
  environment: Environment
}

/** Undefined for one that is relative, or whose site is a template. */
function split(address: string): Address | undefined {
  if (/^[/?#.{]/.test(address)) return undefined
  const [, origin = '', rest = ''] = /^(https?:\/\/[^/?#]+)(.*)$/is.exec(completeAddress(address)) ?? []
  return URL.canParse(origin) && !hasPlaceholder(origin) ? { origin: new URL(origin).origin, rest } : undefined
}

function basesOf(environment: Environment): Base[] {
  return Object.entries(environment.urls).map(([key, url]) => {
    const { origin, pathname } = new URL(url)
    return { origin, rest: pathname.replace(/\/+$/, ''), key, environment }
  })
}

function isUnder({ rest }: Address, base: Address): boolean {
  return rest.startsWith(base.rest) && /^(?:[/?#]|$)/.test(rest.slice(base.rest.length))
}

/** Also changes the default of a parameter that an address starts with. */
function moveAddresses(procedure: Procedure, move: (address: Address) => string | undefined): Procedure {
  const moved = (text: string): string => {
    const address = split(text)
    return (address && move(address)) ?? text
  }
  const leading: { name: string }[] = []
  const result = rewrite(procedure, {
    address(text) {
      const [first] = piecesOf(text)
      if (typeof first === 'object') leading.push(first)
      return moved(text)
    },
  })
  const parameters = procedure.parameters.map((each) =>
    each.default && findNamed(leading, each.name) ? { ...each, default: moved(each.default) } : each,
  )
  return { ...result, parameters }
}

function startOf({ url, parameters }: Procedure): Address | undefined {
  const [first] = piecesOf(url)
  return split(typeof first === 'object' ? (findNamed(parameters, first.name)?.default ?? url) : url)
}

/** Moves each address that belongs to another environment to this one, and refuses rather than leave one behind. */
export function inEnvironment(
  procedure: Procedure,
  chosen: Environment,
  all: Environment[],
  { needsStart }: { needsStart: boolean },
): Procedure {
  const own = basesOf(chosen)
  const only = own.length === 1 ? own[0] : undefined
  const counterpart = ({ key }: Base): Base | undefined => own.find((base) => foldName(base.key) === foldName(key))
  // The longest comes first. Of equals, this environment's own does, and then one whose key it has too.
  const others = all.filter((each) => each !== chosen).flatMap(basesOf)
  const bases = [...own, ...others.filter(counterpart), ...others].sort((a, b) => b.rest.length - a.rest.length)
  const start = startOf(procedure)

  return moveAddresses(procedure, (address) => {
    const { origin, rest } = address
    const onSite = bases.filter((base) => base.origin === origin)
    const from = onSite.find((base) => isUnder(address, base))
    if (from?.environment === chosen || (!from && own.some((base) => base.origin === origin))) return undefined
    const home = from ?? onSite[0]
    const isStartSite = origin === start?.origin
    const to = (home && counterpart(home)) ?? (isStartSite ? only : undefined)
    if (to && from) return to.origin + to.rest + rest.slice(from.rest.length)
    if (to) return to.origin + (home || isUnder(address, to) ? '' : to.rest) + rest
    if (isStartSite ? !needsStart : !home) return undefined
    throw new WheelhouseError(
      'usage',
      home
        ? `The routine goes to ${origin}, which is "${home.key}" in "${home.environment.name}". Give "${chosen.name}" an address for "${home.key}" too.`
        : `The routine starts at ${origin}, and no address of "${chosen.name}" is known to stand for that. Put it into another environment, under the key that it has in "${chosen.name}".`,
    )
  })
}

/** Moves the addresses on the site of the start page of `first` to the site of `url`. */
export function movedWithStart(procedure: Procedure, first: Procedure, url: string): Procedure {
  const [from, to] = [startOf(first), split(url)]
  return moveAddresses(procedure, ({ origin, rest }) => (to && origin === from?.origin ? to.origin + rest : undefined))
}

/** The other addresses on the old start page's site move with it. */
export function startingAt(procedure: Procedure, url: string): Procedure {
  return { ...movedWithStart(procedure, procedure, url), url }
}

export function withEnvironmentFilled(procedure: Procedure, environment: Environment | null): Procedure {
  function addressFor(key: string): string {
    if (!environment) throw new WheelhouseError('usage', `The routine uses {{env.${key}}}. Choose an environment.`)
    const url = valueNamed(environment.urls, key)
    if (url) return url.replace(/\/+$/, '')
    throw new WheelhouseError(
      'usage',
      `The routine uses {{env.${key}}}, and "${environment.name}" has no such address.`,
    )
  }
  const fill = (text: string): string =>
    replaceTemplates(text, ({ name, isEscaped }) =>
      /^env\./i.test(name) && !isEscaped ? addressFor(name.slice('env.'.length)) : undefined,
    )
  return rewrite(procedure, everyText(fill))
}
