import { type Change, DANGEROUS, HARMLESS, type Plan } from './plan.ts'
import { type Random, seeded } from '#test/support/random'
import { type Scene, SCENES, type SceneStep } from './scenes.ts'

export const HARMLESS_KINDS = [...HARMLESS, 'mix'] as const
export type Kind = Change | 'mix'

export interface Case {
  kind: Kind
  scene: Scene
  key: string
  plan: Plan
}

/** Half of the dangerous changes come with one of these, as they would in a new release. */
const DISGUISES: Change[] = ['new ids and classes', 'wrappers', 'reordered rows', 'banner']
const WIDTHS = [520, 640, 768, 900, 1024, 1440, 1920]

export const isDangerous = (kind: Kind) => DANGEROUS.some((dangerous) => dangerous === kind)

function suits(kind: Kind, steps: SceneStep[], focus: number) {
  const { row, inColumn, name } = steps[focus]!
  // A change to a row meets the routine at its first step in that row.
  const entersRow = row && steps.findIndex((step) => step.row?.key === row.key) === focus
  switch (kind) {
    case 'reordered rows':
      return row
    case 'reordered columns':
      return row ?? inColumn
    case 'row gone':
      return entersRow
    case 'look-alike':
      return row ? entersRow : name?.alikes
    case 'duplicate':
      return row ? entersRow : name
    case 'verb changed':
      return name?.verbs
    default:
      return true
  }
}

function changesOf(kind: Kind, steps: SceneStep[], focus: number, random: Random): Change[] {
  const suitable = (changes: readonly Change[]) => changes.filter((change) => suits(change, steps, focus))
  if (kind === 'mix') {
    const chosen = random.shuffle(suitable(HARMLESS)).slice(0, random.between(2, 4))
    return HARMLESS.filter((change) => chosen.includes(change))
  }
  return isDangerous(kind) && random.coin() ? [random.pick(suitable(DISGUISES)), kind] : [kind]
}

/** Without end. Every step that suits the kind has its turn before any has another. */
export function* casesOf(kind: Kind, seed: number): Generator<Case, never> {
  const random = seeded(seed)
  const places = SCENES.flatMap((scene) => {
    const steps = scene.steps('')
    return [...steps.keys()].filter((focus) => suits(kind, steps, focus)).map((focus) => ({ scene, focus }))
  })
  for (;;) {
    for (const { scene, focus } of random.shuffle(places)) {
      const key = random.pick(scene.keys ?? [''])
      const steps = scene.steps(key)
      const changes = changesOf(kind, steps, focus, random)
      const plan: Plan = { steps, focus, changes, seed: random.seed() }
      if (changes.includes('another viewport')) {
        plan.viewport = { width: random.pick(WIDTHS), height: random.between(6, 11) * 100 }
      }
      yield { kind, scene, key, plan }
    }
  }
}

export const unchanged = (scene: Scene, key: string): Plan => ({
  steps: scene.steps(key),
  focus: 0,
  changes: [],
  seed: 0,
})
