import { z } from 'zod'

const NO_PORT = 'A port is a number up to 65535. Most mail servers use 587, and some 465'

/** Most mail servers take 20 MB, and encoding adds a third. */
export const MOST_ATTACHED_MB = 10

const mailbox = (whose: string): z.ZodType<string, string> =>
  z
    .string()
    .trim()
    .max(254)
    .regex(z.regexes.html5Email, {
      error: ({ input }) => (input ? `“${input}” is no e-mail address` : `Enter ${whose}`),
    })

export const EmailSettings = z.object({
  kind: z.literal('email'),
  to: z.array(mailbox('who gets the e-mail')).min(1, 'Enter who gets the e-mail').max(20, 'Enter at most 20 addresses'),
  from: mailbox('the address that the e-mail is sent from'),
  host: z
    .string()
    .trim()
    .toLowerCase()
    .max(253)
    .regex(
      /^(?:[\p{L}\p{N}._-]+|[\da-f]*:[\da-f]*:[\da-f:]+)$/u,
      'Enter only the name of the mail server, such as smtp.example.com',
    ),
  port: z.int(NO_PORT).min(1, NO_PORT).max(65_535, NO_PORT).default(587),
  /** `auto`: TLS on port 465, and elsewhere STARTTLS if it is offered. A password for another computer always needs one of them. */
  encryption: z.enum(['auto', 'tls', 'none']).default('auto'),
  /** Without one, it is the sender's address. */
  username: z.string().trim().max(320).optional(),
  password: z.string().max(1000).optional(),
  attachesResults: z.boolean().default(false),
})
export type EmailSettings = z.infer<typeof EmailSettings>
