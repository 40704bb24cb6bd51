import { type Command, InvalidArgumentError, Option } from 'commander'

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value]
export const example = (...lines: string[]): string => `\nExample:\n${lines.map((line) => `  ${line}`).join('\n')}`

export function number(text: string): number {
  if (!/^\d+(?:\.\d+)?$/.test(text)) throw new InvalidArgumentError('It must be a number.')
  return Number(text)
}

export function versionNumber(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('It must be a whole number, from 1.')
  return Number(text)
}

/** Collects each `NAME=VALUE`. The value may be empty, and may hold more equals signs. */
export function pairs(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value = ''] = /^\s*([^=]*[^=\s])\s*=(.*)$/s.exec(text) ?? []
  if (!name) throw new InvalidArgumentError('Write it as NAME=VALUE.')
  if (Object.hasOwn(earlier, name)) throw new InvalidArgumentError(`${name} is given twice.`)
  return { ...earlier, [name]: value }
}

export function approveOption(): Option {
  return new Option(
    '--approve <mode>',
    'wait before a change that you have not taught or allowed (ask, the default), before every step (step), or never (all)',
  ).choices(['ask', 'step', 'all'])
}

/** The flags that `optionsOf` reads, which every run takes. */
export function addRunOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--decider <base-url>', 'ask this decide endpoint for each step').conflicts(['model', 'baseUrl']),
    )
    .option(
      '--model <provider:name>',
      'anthropic, openai, google, openai-compatible or local (default: as in Settings)',
    )
    .option('--base-url <url>', "the model's server")
    .addOption(
      new Option('--vision <when>', 'when to send a picture (default: auto)').choices(['always', 'auto', 'off']),
    )
    .addOption(approveOption())
    .option('--rehearse', 'go as far as the first change, show what it would send, and send nothing')
    .option('--max-steps <n>', 'the limit on steps (default: as in Settings)', number)
    .option('--max-minutes <n>', 'the limit on the time that the agent drives (default: as in Settings)', number)
    .option('--max-cost <usd>', "the limit on the model's cost, in US dollars (default: as in Settings)", number)
    .addOption(
      new Option('--at-limit <what>', 'at a limit, fail (the default), or ask whether to go on').choices([
        'fail',
        'ask',
      ]),
    )
    .option('--allow-origin <origin>', 'keep the agent to these sites (repeatable)', collect)
    .option('--allow-file <path>', 'a file that the agent may upload (repeatable)', collect)
    .addOption(
      new Option('--login <name>', 'start signed in as this account, and keep its sign-in at the end').conflicts('cdp'),
    )
    .addOption(new Option('--window', 'use a real browser window').conflicts('cdp'))
    .addOption(
      new Option('--my-browser', 'use a new tab of your everyday browser, with its sign-ins').conflicts([
        'cdp',
        'window',
        'login',
      ]),
    )
    .option('--cdp <url>', 'attach to a running browser')
}

/** The flags of a command that follows one run. */
export function addOutputOptions(command: Command): Command {
  return command
    .option('--automation', "print an address at which Playwright can attach to the run's tabs")
    .option('--csv <file>', 'write the rows of the result to this file')
    .option('--json', 'print one JSON object a line')
    .addHelpText('after', '\nExit codes: 0 succeeded, 1 failed or stopped, 2 bad usage, 3 no browser or no model.')
}

/** The flags that `replayRequestOf` reads: those of every run, and those that only a routine takes. */
export function addReplayOptions(command: Command): Command {
  return addRunOptions(
    command
      .option('--param <name=value>', 'the value of an input (repeatable)', pairs)
      .option('--environment <name>', "use this environment's addresses")
      .option('--at-version <n>', 'use this version of the routine (default: the latest)', versionNumber)
      .option('--url <url>', "start on this page instead, and move the routine's other addresses on that site with it"),
  )
}
