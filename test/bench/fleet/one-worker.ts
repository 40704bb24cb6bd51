import { launchBare } from '../steps.ts'
import { interleave, median, timed } from '../measure.ts'
import { megabytesOfTree } from '../memory.ts'
import { serveForm } from './form.ts'
import { countOpenJobs, end, type Fleet, inLanes, until } from './processes.ts'

const CONCURRENCY = 3
const JOBS_A_ROUND = 30
const ROUNDS = 5
const SAMPLES = 20

async function startOneWorker({ postgres, startServer, startWorker }: Fleet) {
  const [form, database] = await Promise.all([serveForm(), postgres.newDatabase()])
  const server = await startServer(database)
  const worker = startWorker(server.url, CONCURRENCY)
  const submit = (count: number) => inLanes(count, 1, (index) => server.ask('POST /jobs', form.job(`${index}`)))
  async function work(count: number) {
    const due = form.sent.length + count
    await submit(count)
    await until(() => form.sent.length === due)
    await until(async () => (await countOpenJobs(database)) === 0)
  }
  return { form, worker, submit, work, close: () => end(worker).then(() => end(server.child)) }
}

/** Jobs a minute. The server and PostgreSQL share the worker's cores, and count against it. */
export async function measureThroughput(fleet: Fleet) {
  const { form, work, close } = await startOneWorker(fleet)
  const browser = await launchBare()
  const bare = (count: number) =>
    inLanes(count, CONCURRENCY, async (index) => {
      const context = await browser.newContext({ viewport: { width: 1280, height: 800 } })
      const page = await context.newPage()
      await page.goto(form.url)
      await page.fill('input', `${index}`)
      await page.click('button')
      await page.getByText('Thank you').waitFor()
      await context.close()
    })
  const rate = (run: typeof bare) => async () => (JOBS_A_ROUND * 60_000) / (await timed(() => run(JOBS_A_ROUND)))
  for (const warmUp of [work, bare]) await warmUp(2 * CONCURRENCY)
  const rates = await interleave({ ours: rate(work), bare: rate(bare) }, ROUNDS)
  await Promise.all([browser.close(), close()])
  return rates
}

/** Megabytes of the worker and its browser, at work: the median over the last jobs before each mark. */
export async function measureWorkerMemory(fleet: Fleet, early: number, late: number) {
  const { form, worker, submit, close } = await startOneWorker(fleet)
  await submit(late + CONCURRENCY)
  async function at(mark: number) {
    const samples = []
    for (let done = mark - SAMPLES; done < mark; done++) {
      await until(() => form.sent.length > done)
      samples.push(await megabytesOfTree(worker.pid!))
    }
    return median(samples)
  }
  const sizes = { early: await at(early), late: await at(late) }
  await close()
  return sizes
}
