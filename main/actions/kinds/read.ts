import { z } from 'zod'
import * as lookups from '#main/browser/observation/lookups'
import { Target } from '#shared/model/actions'
import { defineAction } from '../definition.ts'

export const read = defineAction({
  type: 'read',
  description:
    'Get all the content of the page, or of the target, as Markdown in the next observation. Long content has pages, from 1.',
  fields: Target.extend({ page: z.int().min(1).optional() }),
  target: 'optional',
  changes: 'nothing',
  category: 'lookup',
  sentence: ({ page = 1 }, target) => `Read ${target?.label ?? 'the page'}${page > 1 ? `, part ${page}` : ''}`,
  perform: (turn, { page = 1 }, target) => lookups.read(turn, target, page),
})
