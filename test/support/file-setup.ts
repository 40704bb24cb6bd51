import { afterAll } from 'vitest'
import { browsers } from './browsers.ts'

afterAll(() => browsers.close())
