import { seeded } from '#test/support/random'
import { type Site, startSite } from '../../../sites/site.ts'
import { heading, row } from '../../measure.ts'
import { launchBare } from '../../steps.ts'
import type { Wheelhouse } from '../../wheelhouse.ts'
import { type Case, casesOf, HARMLESS_KINDS, isDangerous, type Kind } from './cases.ts'
import { DANGEROUS } from './plan.ts'
import { SCENES } from './scenes.ts'
import { mirror } from './stage.ts'
import { type TrialResult, Trials } from './trial.ts'

const SEED = Number(process.env.BENCH_SEED ?? 1)
const CASES_A_KIND = Number(process.env.BENCH_CASES ?? 23)
const KINDS = new RegExp(process.env.BENCH_KINDS ?? '')
/** A replay waits some seconds for a target that is missing. */
const LANES = 4

interface Result {
  kind: Kind
  ours: TrialResult
  script: TrialResult
}

function tell(what: string, { kind, scene, key, plan }: Case, outcome: TrialResult) {
  const { details, reached, error, victim, markup } = outcome
  const lines = [
    `- ${what}: ${kind}, at step ${plan.focus + 1} of "${scene.name}" in ${scene.app}${key && `, for ${key}`}`,
    details && `Change: ${details.join('; ')}`,
    `After ${reached} of ${plan.steps.length} steps: ${error ?? 'no error'}`,
    victim && `Input went to: \`${victim}\``,
    `Markup: \`${markup}\``,
  ]
  console.error(lines.filter(Boolean).join('\n  - '))
}

/** Draws cases of one kind until one counts, and plays that. */
async function playNext(cases: Generator<Case, never>, apps: Map<string, Trials>, seen: Set<string>): Promise<Result> {
  for (;;) {
    const trial = cases.next().value
    const { kind, scene, key, plan } = trial
    const trials = apps.get(scene.app)!
    const script = await trials.byScript(trial)
    const identity = JSON.stringify([scene.name, key, kind !== 'another viewport' && plan.focus, script.details])
    if (!script.details || seen.has(identity)) continue
    seen.add(identity)
    if (!isDangerous(kind) && script.verdict !== 'done') {
      const person = await trials.byPerson(trial)
      if (person.verdict !== 'done') {
        tell('Left out, as a person could not do it', trial, person)
        continue
      }
    }
    const ours = await trials.byRoutine(trial)
    if (!ours.details) tell('Left out, as the replay did not meet the change', trial, ours)
    else if (ours.verdict !== (isDangerous(kind) ? 'stopped' : 'done')) tell(`Verdict ${ours.verdict}`, trial, ours)
    if (ours.details) return { kind, ours, script }
  }
}

async function playAll(apps: Map<string, Trials>) {
  const random = seeded(SEED)
  const kinds = [...HARMLESS_KINDS, ...DANGEROUS].flatMap((kind) => {
    const seed = random.seed()
    return KINDS.test(kind) ? [casesOf(kind, seed)] : []
  })
  const turns = Array.from({ length: CASES_A_KIND }, () => kinds)
    .flat()
    .values()
  const seen = new Set<string>()
  const results: Result[] = []
  async function lane() {
    for (const cases of turns) results.push(await playNext(cases, apps, seen))
  }
  await Promise.all(Array.from({ length: LANES }, lane))
  return results
}

function printTable(results: Result[], title: string, kinds: readonly Kind[], columns: Record<string, string>) {
  const sides = { ours: 'Wheelhouse', script: 'Playwright' } as const
  const cells = (some: Result[]) =>
    (['ours', 'script'] as const).flatMap((side) =>
      Object.keys(columns).map((verdict) => String(some.filter((result) => result[side].verdict === verdict).length)),
    )
  const headings = Object.values(sides).flatMap((side) => Object.values(columns).map((words) => `${side}: ${words}`))
  heading(title, 'Cases', ...headings)
  for (const [name, among] of [...kinds.map((kind) => [kind, [kind]] as const), ['all', kinds] as const]) {
    const some = results.filter(({ kind }) => among.some((it) => it === kind))
    row(name, String(some.length), ...cells(some))
  }
}

/** Replays short routines, and Playwright's generated scripts for them, on pages that have changed since. */
export async function measureChanges(wheelhouse: Wheelhouse) {
  const browser = await launchBare()
  const sites: Site[] = []
  try {
    const apps = new Map<string, Trials>()
    for (const app of new Set(SCENES.map(({ app }) => app))) {
      const site = await startSite(app)
      sites.push(site)
      apps.set(app, new Trials(wheelhouse, browser, await mirror(browser, site)))
    }
    for (const scene of SCENES) await apps.get(scene.app)!.save(scene)
    const results = await playAll(apps)
    printTable(results, `Harmless change, seed ${SEED}`, HARMLESS_KINDS, { done: 'survives', wrong: 'acts wrongly' })
    printTable(results, `Dangerous change, seed ${SEED}`, DANGEROUS, { wrong: 'acts wrongly', early: 'stops too soon' })
    heading('A pager was followed to look for a row', 'Cases')
    row('Wheelhouse', String(results.filter(({ ours }) => ours.hasPaged).length))
  } finally {
    await Promise.all([browser.close(), ...sites.map((site) => site.stop())])
  }
}
