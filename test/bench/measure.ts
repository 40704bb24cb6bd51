import { setTimeout as delay } from 'node:timers/promises'

export const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 15)
/** Stands for a model's thinking, and keeps what one contender does after its step out of the next one's time. */
const PAUSE_MS = 400

export const whole = (value: number) => Math.round(value).toLocaleString('en-US')
export const row = (...cells: string[]) => console.log(`| ${cells.join(' | ')} |`)

export function heading(...cells: string[]) {
  console.log()
  row(...cells)
  row(...cells.map(() => '---'))
}

export function median(values: number[]) {
  const sorted = values.toSorted((a, b) => a - b)
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2
}

export async function timed(work: () => Promise<unknown>) {
  const start = performance.now()
  await work()
  return performance.now() - start
}

/** Contenders take turns, in an order that rotates each round. Returns the median of what each reports. */
export async function interleave<Name extends string>(
  contenders: Record<Name, (round: number) => Promise<number>>,
  rounds = ROUNDS,
) {
  const names = Object.keys(contenders) as Name[]
  const samples = new Map(names.map((name) => [name, [] as number[]]))
  for (let round = 0; round < rounds; round++) {
    for (const offset of names.keys()) {
      const name = names[(round + offset) % names.length]!
      // The extra spreads the rounds over one frame, so that none of the contenders is always lucky with its timing.
      await delay(PAUSE_MS + ((round * 7) % 17))
      samples.get(name)!.push(await contenders[name](round))
    }
  }
  return Object.fromEntries(names.map((name) => [name, median(samples.get(name)!)])) as Record<Name, number>
}
