import { RunClient } from '#shared/model/runs'
import { withEngine } from '../cli/engine/with-engine.ts'
import { parse } from '../cli/runs/run-request.ts'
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
