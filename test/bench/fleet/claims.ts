import { PgBoss } from 'pg-boss'
import { query } from '#test/support/postgres'
import { interleave, median, timed } from '../measure.ts'
import { end, type Fleet, inLanes, type Server } from './processes.ts'

const JOB = { url: 'https://example.com/', steps: [{ type: 'click', selector: 'button' }] }
const WORKERS = 200
const JOBS_A_ROUND = 3000
const ROUNDS = 5
const CLAIMS_A_ROUND = 20

const fill = ({ ask }: Server, count: number) => inLanes(count, 20, () => ask('POST /jobs', JOB))

async function claim({ ask }: Server, runner_id: string) {
  const { id } = await ask('POST /jobs/claim', { runner_id })
  if (!id) throw new Error('The queue gave no job.')
  return () => ask(`POST /jobs/${id}/finish`, { runner_id, status: 'succeeded' })
}

/** Claims a second. Each simulated worker claims one job, finishes it, and claims again. */
export async function measureClaimRate({ postgres, startServer }: Fleet) {
  const server = await startServer(await postgres.newDatabase())
  const boss = await new PgBoss(await postgres.newDatabase()).start()
  await boss.createQueue('jobs')
  const rate = async (work: (index: number, lane: number) => Promise<unknown>) =>
    (JOBS_A_ROUND * 1000) / (await timed(() => inLanes(JOBS_A_ROUND, WORKERS, work)))
  const rates = await interleave(
    {
      async ours() {
        await fill(server, JOBS_A_ROUND)
        return rate(async (_, lane) => (await claim(server, `worker-${lane}`))())
      },
      async boss() {
        await boss.insert(
          'jobs',
          Array.from({ length: JOBS_A_ROUND }, () => ({ data: JOB })),
        )
        return rate(async () => boss.complete('jobs', (await boss.fetch('jobs'))[0]!.id))
      },
    },
    ROUNDS,
  )
  await Promise.all([boss.stop({ graceful: false }), end(server.child)])
  return rates
}

/** The time of one claim, with so many jobs queued. They are sent through the API, and topped up after each round. */
export async function measureClaimTime({ postgres, startServer }: Fleet, few: number, many: number) {
  async function queueOf(depth: number) {
    const database = await postgres.newDatabase()
    const server = await startServer(database)
    await fill(server, depth)
    // As autovacuum does within a minute. It would otherwise do so in the middle of a round.
    await query(database, 'VACUUM ANALYZE')
    async function round() {
      const times = []
      for (let index = 0; index < CLAIMS_A_ROUND; index++) {
        const start = performance.now()
        const finish = await claim(server, 'worker')
        times.push(performance.now() - start)
        await finish()
      }
      await fill(server, CLAIMS_A_ROUND)
      return median(times)
    }
    return { server, round }
  }
  const queues = [await queueOf(few), await queueOf(many)] as const
  const times = await interleave({ few: queues[0].round, many: queues[1].round })
  await Promise.all(queues.map(({ server }) => end(server.child)))
  return times
}
