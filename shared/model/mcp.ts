import { z } from 'zod'

/** All that a coding agent's configuration is made from. */
export const McpSetup = z.object({
  url: z.string(),
  /** The token opens `url` and nothing else. */
  token: z.string(),
  /** The program and arguments that stand for `wheelhouse`. Null in the packaged app, which has no command line. */
  commandLine: z.array(z.string()).nullable(),
  dataFolder: z.string(),
  platform: z.string(),
})
export type McpSetup = z.infer<typeof McpSetup>
