import { RunClient } from '#shared/runs'
import { parse } from '../cli/run-request.ts'
import { withEngine } from '../cli/with-engine.ts'
import type * as Api from './api.ts'
import { Connection } from './connection.ts'

export const connect: typeof Api.connect = ({ name = 'A program' } = {}) =>
  new Promise((resolve, reject) => {
    const identity = parse('connect', RunClient, { name })
    const held: Promise<void> = withEngine(
      (client) =>
        new Promise((letGo) => {
          function release(): Promise<void> {
            letGo()
            return held
          }
          resolve(new Connection(client, identity, release))
        }),
    )
    held.catch(reject)
  })
