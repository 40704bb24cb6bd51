import { Changes } from '#main/base/changes'
import { ActionError } from '#main/browser/errors'
import type { ActionListing, ActionNews, ActionOffer } from '#shared/commands/actions'
import { WheelhouseError } from '#shared/errors'
import { quote } from '#shared/text/quote'
import type { ActionDefinition } from '../definition.ts'
import { listingOf } from '../listing.ts'
import { definitionOf } from '../parse.ts'
import { actions } from '../registry.ts'
import { type Answer, Call, callIsOver } from './call.ts'
import { fieldsOf } from './fields.ts'

/** A routine's own steps are journalled under these types. */
const STEP_TYPES = ['check', 'script']
const GONE: Answer = { ok: false, report: 'The program that registered it has gone.' }

function ownFields(action: Record<string, unknown>): Record<string, unknown> {
  const { type: _type, ref: _ref, selector: _selector, coordinates: _coordinates, ...fields } = action
  return fields
}

function sentenceOf(name: string, action: Record<string, unknown>, label: string | undefined): string {
  const values = Object.entries(ownFields(action)).map(
    ([field, value]) => `${field} ${quote(typeof value === 'string' ? value : JSON.stringify(value))}`,
  )
  return `Do ${quote(name)}${label ? ` on ${label}` : ''}${values.length > 0 ? ` with ${values.join(', ')}` : ''}`
}

/** The actions that programs have registered with one engine, each for as long as its program serves it. */
export class CustomActions {
  readonly #definitions = new Set<ActionDefinition>()
  readonly #calls = new Map<string, Call>()

  get all(): ActionDefinition[] {
    return [...this.#definitions]
  }

  list(): ActionListing[] {
    return [...actions, ...this.#definitions].map(listingOf)
  }

  async *serve(offer: ActionOffer, signal: AbortSignal): AsyncGenerator<ActionNews, void> {
    if (definitionOf(offer.name, this.all) || STEP_TYPES.includes(offer.name))
      throw new WheelhouseError('usage', `There is an action "${offer.name}" already.`)
    const changes = new Changes()
    const untold: ActionNews[] = [{ kind: 'registered' }]
    const definition = this.#define(offer, signal, (news) => {
      untold.push(news)
      changes.notify()
    })
    signal.throwIfAborted()
    this.#definitions.add(definition)
    signal.addEventListener('abort', () => this.#definitions.delete(definition))
    for (;;) {
      await changes.until(() => untold.length > 0, { signal })
      yield* untold.splice(0)
    }
  }

  call(id: string): Call {
    const call = this.#calls.get(id)
    if (!call) throw callIsOver()
    return call
  }

  answer(id: string, answer: Answer): void {
    this.#calls.get(id)?.end(answer)
  }

  #define(offer: ActionOffer, served: AbortSignal, tell: (news: ActionNews) => void): ActionDefinition {
    const { name, description, consequential } = offer
    return {
      type: name,
      description,
      fields: fieldsOf(offer),
      target: offer.target,
      changes: 'page',
      sentence: (action, target) => sentenceOf(name, action, target?.label),
      stakes: () =>
        consequential ? { consequence: 'The program that provides it says that it has consequences.' } : {},
      perform: async (turn, action, element, policy) => {
        const call = new Call(offer, turn, policy)
        const abandon = (): void => call.end(GONE)
        const target = element && { ref: element.ref, role: element.facts.role, name: element.facts.name }
        const about = turn.workspace.redactor.json({ fields: ownFields(action), target, url: turn.tab.url })
        this.#calls.set(call.id, call)
        served.addEventListener('abort', abandon)
        if (served.aborted) abandon()
        tell({ kind: 'call', callId: call.id, ...about })
        const answer = await call.ended()
        served.removeEventListener('abort', abandon)
        this.#calls.delete(call.id)
        if (!answer?.ok) tell({ kind: 'cut_short', callId: call.id })
        turn.signal.throwIfAborted()
        if (!answer?.ok) throw new ActionError(`The action ${name} failed. ${answer?.report}`)
        return answer.report
      },
    }
  }
}
