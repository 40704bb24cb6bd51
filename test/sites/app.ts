import type { Instance } from './instance.ts'
import type { Requirement } from './requirements.ts'

/** How to install one of the real apps, and how to start it with its sample data. */
export interface App {
  signInPath: string
  needs: { toInstall: Requirement[]; toStart: Requirement[] }
  /** Fills this empty folder, which is moved afterwards. */
  install(folder: string): Promise<void>
  /** Resolves once the app is serving and has all its data. */
  start(instance: Instance): Promise<void>
}

/** Every app has these users, all with the instance's password. The first is its administrator. */
export const ADMINISTRATOR = 'operator'
export const COLLEAGUES = ['alice', 'bob']

export const emailOf = (user: string) => `${user}@example.test`
