import { setTimeout as delay } from 'node:timers/promises'
import { lineTo } from '#test/support/line'
import { seeded } from '#test/support/random'
import { heading, row } from '../measure.ts'
import { serveForm } from './form.ts'
import { countOpenJobs, end, type Fleet, until } from './processes.ts'

const JOBS = 500
const LEASE_MS = 4000
const SEED = Number(process.env.BENCH_SEED ?? 1)

/** Two servers and three workers do the jobs, while one thing after another is killed or cut off. */
export async function measureChaos({ postgres, startServer, startWorker }: Fleet) {
  const random = seeded(SEED)
  const [form, database] = await Promise.all([serveForm(), postgres.newDatabase()])
  const servers = await Promise.all([0, 1].map(() => startServer(database, { leaseMs: LEASE_MS })))
  const line = await lineTo(servers[0]!)
  const urls = [servers[0]!.url, servers[1]!.url, line.url]
  const workers = urls.map((url) => startWorker(url, 2))
  const ids: string[] = []
  for (let index = 0; index < JOBS; index++) ids.push((await servers[0]!.ask('POST /jobs', form.job(`${index}`))).id)

  const faults = {
    async 'a worker killed'() {
      const index = random.between(0, workers.length - 1)
      await end(workers[index]!, 'SIGKILL')
      workers[index] = startWorker(urls[index]!, 2)
    },
    async 'a server killed'() {
      const index = random.between(0, servers.length - 1)
      await end(servers[index]!.child, 'SIGKILL')
      servers[index] = await startServer(database, { leaseMs: LEASE_MS, port: servers[index]!.port })
    },
    'PostgreSQL killed': () => postgres.kill().then(postgres.start),
    async 'a worker cut off'() {
      line.cut()
      await delay(2 * LEASE_MS)
      line.mend()
    },
  }
  const names = Object.keys(faults) as (keyof typeof faults)[]
  const dealt: string[] = []
  const isOver = async () => (await countOpenJobs(database)) === 0
  while (!(await isOver())) {
    for (const name of random.shuffle([...names, 'a worker killed', 'a worker killed'] as const)) {
      const due = form.sent.length + random.between(3, 15)
      await until(async () => form.sent.length >= due || isOver(), 250)
      await delay(random.between(0, 500))
      if (await isOver()) break
      await faults[name]()
      dealt.push(name)
    }
  }

  const jobs = []
  for (const [index, id] of ids.entries()) {
    const { status, attempts, error } = await servers[0]!.ask(`GET /jobs/${id}`)
    jobs.push({ status, attempts, error, times: form.sent.filter((name) => name === `${index}`).length })
  }
  await Promise.all([...workers, ...servers.map(({ child }) => child)].map((child) => end(child)))
  const lost = jobs.filter(({ status, times }) => status !== 'interrupted' && (status !== 'succeeded' || times === 0))
  for (const job of lost) console.error(job)
  heading(`${JOBS} jobs, seed ${SEED}`, 'Count')
  const counts = {
    ...Object.fromEntries(names.map((name) => [name, dealt.filter((each) => each === name)])),
    Done: jobs.filter(({ status, times }) => status === 'succeeded' && times > 0),
    'Done, by another worker than the first': jobs.filter((job) => job.status === 'succeeded' && job.attempts > 1),
    'Interrupted, and submitted': jobs.filter(({ status, times }) => status === 'interrupted' && times > 0),
    'Interrupted, and not submitted': jobs.filter(({ status, times }) => status === 'interrupted' && times === 0),
    'Lost or failed': lost,
    'Submitted twice': jobs.filter(({ times }) => times > 1),
  }
  for (const [label, { length }] of Object.entries(counts)) row(label, String(length))
}
