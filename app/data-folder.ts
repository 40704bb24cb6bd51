import { resolve } from 'node:path'
import envPaths from 'env-paths'

export function dataFolder(): string {
  return resolve(process.env.WHEELHOUSE_HOME || envPaths('wheelhouse', { suffix: '' }).data)
}
