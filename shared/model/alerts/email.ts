import { z } from 'zod'

const Mailbox = z.string().trim().pipe(z.email('Enter an e-mail address, such as ana@example.com'))

export const EmailSettings = z.object({
  kind: z.literal('email'),
  host: z.string().trim().min(1, 'Enter the mail server, such as smtp.example.com').max(253),
  port: z.int().min(1).max(65_535).default(587),
  username: z.string().trim().max(320).optional(),
  password: z.string().max(1000).optional(),
  from: Mailbox,
  to: z.array(Mailbox).min(1, 'Say who gets the e-mail').max(20),
  attachesResults: z.boolean().default(false),
})
export type EmailSettings = z.infer<typeof EmailSettings>
