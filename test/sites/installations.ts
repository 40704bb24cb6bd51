import { existsSync } from 'node:fs'
import { mkdir, mkdtempDisposable, rename } from 'node:fs/promises'
import { join } from 'node:path'
import envPaths from 'env-paths'
import type { App } from './app.ts'
import { django } from './apps/django.ts'
import { dokuwiki } from './apps/dokuwiki.ts'
import { gitea } from './apps/gitea.ts'
import { checkRequirements } from './requirements.ts'

const APPS = new Map<string, App>(Object.entries({ django, dokuwiki, gitea }))
const CACHE = join(envPaths('wheelhouse-tests', { suffix: '' }).cache, 'sites')

export const APP_NAMES = [...APPS.keys()]

function appNamed(name: string) {
  const app = APPS.get(name)
  if (!app) throw new Error(`There is no app "${name}". The apps are: ${APP_NAMES.join(', ')}.`)
  return { app, installation: join(CACHE, name) }
}

/** Returns the app's folder, which appears only once it is complete. */
export async function install(name: string) {
  const { app, installation } = appNamed(name)
  if (existsSync(installation)) return installation
  await checkRequirements(name, [...app.needs.toInstall, ...app.needs.toStart])
  await mkdir(CACHE, { recursive: true })
  await using unfinished = await mkdtempDisposable(`${installation}-unfinished-`)
  const folder = join(unfinished.path, name)
  await mkdir(folder)
  await app.install(folder)
  await rename(folder, installation)
  return installation
}

/** The app and its folder, if it has all that it needs to start. */
export async function findInstalled(name: string) {
  const { app, installation } = appNamed(name)
  if (!existsSync(installation)) throw new Error(`${name} is not installed. Run: npm run sites -- install ${name}`)
  await checkRequirements(name, app.needs.toStart)
  return { app, installation }
}
