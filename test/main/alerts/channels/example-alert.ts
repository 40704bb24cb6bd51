import { randomUUID } from 'node:crypto'
import type { Alert } from '#shared/model/alerts'

export const exampleAlert = (fields: Partial<Alert> = {}): Alert => ({
  id: randomUUID(),
  at: '2026-03-02T09:00:00.000Z',
  event: 'failed',
  runId: null,
  routineId: null,
  routine: 'invoices',
  title: '“invoices” failed',
  text: 'There is no row for Ana Novak.',
  files: [],
  ...fields,
})
