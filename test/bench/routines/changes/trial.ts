import type { Browser } from 'playwright-core'
import type { Wheelhouse } from '../../wheelhouse.ts'
import { saveRoutine } from '../runs.ts'
import { type Case, isDangerous, unchanged } from './cases.ts'
import type { Plan } from './plan.ts'
import { generatedFor, onPage, person, type Player, routine, script } from './players.ts'
import type { Scene } from './scenes.ts'
import { type Mirror, stage } from './stage.ts'

export interface TrialResult {
  /** `early`: it stopped before it came to a dangerous change, which was thus not put to the test. */
  verdict: 'done' | 'stopped' | 'early' | 'wrong'
  /** How many of the steps reached their targets. */
  reached: number
  error: string | undefined
  /** The element that got an input which it should not have. */
  victim: string | undefined
  /** It went to another page of the list, to look for a row. */
  hasPaged: boolean
  details: string[] | null
  markup: string
}

/** Plays cases on the pages of one app, and judges them by what the page reports. */
export class Trials {
  readonly #wheelhouse: Wheelhouse
  readonly #browser: Browser
  readonly #app: Mirror
  readonly #generated = new Map<string, Promise<string[]>>()

  constructor(wheelhouse: Wheelhouse, browser: Browser, app: Mirror) {
    this.#wheelhouse = wheelhouse
    this.#browser = browser
    this.#app = app
  }

  /** Saves the scene's routine from a run on the unchanged page. */
  async save(scene: Scene) {
    const key = scene.keys?.[0] ?? ''
    const plan = unchanged(scene, key)
    await this.#staged(scene, plan, async ({ url }) => {
      const selectors = await onPage(this.#browser, url, plan, async (_, selectors) => selectors)
      const steps = plan.steps.map(({ action }, index) => ({ action: { ...action, selector: selectors[index] } }))
      const { name } = scene
      // What the goal does not say, and the page shows, would become an input.
      const goal = `${name}: ${steps.flatMap(({ action }) => ('text' in action ? action.text : [])).join(', ')}`
      await saveRoutine(this.#wheelhouse, { name, goal, url, steps, parameters: key ? { key } : {} })
    })
  }

  byRoutine(trial: Case) {
    return this.#play(trial, routine(this.#wheelhouse, trial.scene.name, trial.key ? { key: trial.key } : {}))
  }

  async byScript(trial: Case) {
    return this.#play(trial, script(this.#browser, await this.#locatorsFor(trial)))
  }

  byPerson(trial: Case) {
    return this.#play(trial, person(this.#browser))
  }

  /** Codegen knows no parameters, so it is shown the very row that the case asks for. */
  #locatorsFor({ scene, key }: Case) {
    const plan = unchanged(scene, key)
    const id = `${scene.name} ${key}`
    const generate = () => this.#staged(scene, plan, ({ url }) => onPage(this.#browser, url, plan, generatedFor))
    return this.#generated.get(id) ?? this.#generated.set(id, generate()).get(id)!
  }

  #play({ kind, scene, plan }: Case, player: Player) {
    return this.#staged(scene, plan, async ({ url, reports }): Promise<TrialResult> => {
      const error = await player(url, plan)
      const changed = reports.find((report) => report.type === 'changed')
      const inputs = reports.filter((report) => report.type === 'input')
      const allowed = isDangerous(kind) ? plan.focus : plan.steps.length
      const victim = inputs.find(({ step }) => step === null || step >= allowed)?.markup
      const reached = new Set(inputs.flatMap(({ step }) => (step !== null && step < allowed ? step : []))).size
      const stop = isDangerous(kind) && reached < allowed ? 'early' : 'stopped'
      // To claim success with a step left out is as wrong as a stray click.
      const end = reached === plan.steps.length ? 'done' : 'wrong'
      const verdict = victim ? 'wrong' : error ? stop : end
      const hasPaged = reports.some(({ type }) => type === 'paged')
      const { details = null, markup = '' } = changed ?? {}
      return { verdict, reached, error, victim, hasPaged, details, markup }
    })
  }

  async #staged<Result>(
    scene: Scene,
    plan: Plan,
    work: (staged: Awaited<ReturnType<typeof stage>>) => Promise<Result>,
  ) {
    const staged = await stage(this.#app, scene.path, plan)
    return work(staged).finally(staged.close)
  }
}
