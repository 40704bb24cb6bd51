import { z } from 'zod'
import { Alert, Destination, DestinationName, DestinationSettings } from '../model/alerts.ts'
import { type Contract, done, nothing } from './contract.ts'

const named = z.object({ name: DestinationName })

export const alertCommands = {
  /** Sends nothing. A name that is taken is refused. */
  'alerts.add': { input: named.extend({ settings: DestinationSettings }), output: Destination, unredacted: true },
  /** Settings that are left out stay as they are, so a secret need not be given again. Null removes one. */
  'alerts.change': {
    input: named.extend({ settings: z.record(z.string(), z.unknown()) }),
    output: Destination,
    unredacted: true,
  },
  /** The alerts that wait for it are dropped. */
  'alerts.remove': { input: named, output: done },
  /** Sends it a test alert now. If that fails, the error says what to change. */
  'alerts.test': { input: named, output: done },
  /** The same before saving: with the settings of a new destination, or with changes to the one of that name. */
  'alerts.testSettings': {
    input: named.partial().extend({ settings: z.record(z.string(), z.unknown()) }),
    output: done,
  },
  /** The topic of an ntfy destination, to which a phone has to subscribe. */
  'alerts.topic': { input: named, output: z.object({ topic: z.string() }), unredacted: true },
  /** Shows a notification on the engine's computer. */
  'alerts.testDesktop': { input: nothing, output: done },
  'alerts.list': { input: nothing, output: z.array(Destination), unredacted: true },
} as const satisfies Record<string, Contract>

export const alertStreams = {
  'alerts.watchList': { input: nothing, output: z.array(Destination), unredacted: true },
  /** The alerts since the engine started, and then each new one. */
  'alerts.follow': { input: nothing, output: Alert },
} as const satisfies Record<string, Contract>
