/** Writes as outside programs are told of them, who rely on these fields. */

import type { SentValue, Write, WriteOutcome, WriteRequest } from './writes.ts'

export interface ListedRequest {
  step: number
  sentence: string
  method: string
  url: string
  values: SentValue[]
}

export interface ListedWrite extends ListedRequest {
  status: number | null
  outcome: WriteOutcome
  reason?: string
  isOperatorsWord?: true
}

export function listedRequest({ step, sentence, method, url, values }: WriteRequest): ListedRequest {
  return { step, sentence, method, url, values }
}

export function listedWrite(write: Write): ListedWrite {
  const { status, outcome, reason, isOperatorsWord } = write
  return {
    ...listedRequest(write),
    status,
    outcome,
    ...(reason && { reason }),
    ...(isOperatorsWord && { isOperatorsWord }),
  }
}
