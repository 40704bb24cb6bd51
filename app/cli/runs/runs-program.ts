import type { Command } from 'commander'
import { addOutputOptions, addRunOptions, example, number } from './options.ts'
import type { OutputFlags, RunFlags } from './run-request.ts'

export function addRunCommand(program: Command): void {
  const run = program
    .command('run')
    .description('work toward a goal in a browser')
    .requiredOption('--goal <text>', 'what the agent should do')
    .requiredOption('--url <url>', 'the page to start on')
    .addHelpText('after', example('wheelhouse run --goal "Find the price of the blue lamp" --url shop.example'))
  addOutputOptions(addRunOptions(run))
    .option('--result-schema <file>', 'a JSON Schema that the result must fit')
    .option('--keep-open [minutes]', 'keep the browser open afterwards, for runs follow-up (10 minutes)', number)
    .action(async (flags: RunFlags) => (await import('./run.ts')).run(flags))
}

export function addRunsCommands(program: Command): void {
  const runs = program.command('runs').description('list, watch, stop, resume and follow up runs')
  const ofRun = (name: string, description: string, rest = ''): Command =>
    runs
      .command(name)
      .description(description)
      .argument('<run-id>', 'as runs list shows it')
      .addHelpText('after', example(`wheelhouse runs ${name} RUN_ID${rest}`))

  runs
    .command('list')
    .description('list the runs, newest first')
    .option('--json', 'print one JSON array')
    .addHelpText('after', example('wheelhouse runs list --json'))
    .action(async (flags: { json?: true }) => (await import('./runs.ts')).list(flags))

  ofRun('view', "print the address of a run's live view, where you can take control and approve")
    .option('--json', 'print one JSON object, which also has an address that only watches')
    .action(async (runId: string, flags: { json?: true }) => (await import('./runs.ts')).view(runId, flags))

  ofRun('report', 'write a run as one HTML file, with its pictures')
    .option('--out <file>', 'its path')
    .action(async (runId: string, flags: { out?: string }) =>
      (await import('../upkeep/upkeep.ts')).report(runId, flags),
    )

  ofRun('stop', 'stop a run, or close the browser that it has kept open').action(async (runId: string) =>
    (await import('./runs.ts')).stop(runId),
  )

  addOutputOptions(
    ofRun('follow-up', 'give another goal to a run that was started with --keep-open', ' --goal "Now the red one"'),
  )
    .requiredOption('--goal <text>', 'what the agent should do next')
    .action(async (runId: string, flags: OutputFlags & { goal: string }) =>
      (await import('./run.ts')).followUp(runId, flags),
    )

  ofRun('resume', 'take up an interrupted run where it was cut off')
    .option('--csv <file>', 'write the rows of the result to this file')
    .option('--json', 'print one JSON object a line, as run does')
    .action(async (runId: string, flags: OutputFlags) => (await import('./run.ts')).resume(runId, flags))
}
