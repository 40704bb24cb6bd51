import { z } from 'zod'
import { MouseButton } from './actions.ts'
import { DeclinedPrompt } from './declined-prompts.ts'
import { Box, Point, Size } from './geometry.ts'

/** One picture of the live view. Its size is the viewport's, which need not be the JPEG's. */
export const ViewFrame = z.object({ base64: z.string(), ...Size.shape })
export type ViewFrame = z.infer<typeof ViewFrame>

export const Tab = z.object({ title: z.string(), url: z.string(), current: z.boolean() })
export type Tab = z.infer<typeof Tab>

/** Browser UI that a screencast does not paint, and that the view therefore draws itself. */
export const Prompt = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('dialog'),
    type: z.enum(['alert', 'confirm', 'prompt', 'beforeunload']),
    message: z.string(),
    defaultText: z.string(),
  }),
  z.object({ kind: z.literal('auth'), origin: z.string(), realm: z.string() }),
  z.object({ kind: z.literal('certificate'), origin: z.string() }),
  z.object({ kind: z.literal('files'), multiple: z.boolean(), accept: z.string() }),
  z.object({
    kind: z.literal('select'),
    box: Box,
    options: z.array(z.object({ label: z.string(), group: z.string(), selected: z.boolean(), disabled: z.boolean() })),
  }),
  z.object({
    kind: z.literal('picker'),
    box: Box,
    type: z.enum(['date', 'time', 'datetime-local', 'month', 'week', 'color']),
    value: z.string(),
    min: z.string(),
    max: z.string(),
    step: z.string(),
  }),
])
export type Prompt = z.infer<typeof Prompt>

export const MAX_UPLOAD_BYTES = 50 * 2 ** 20

export const PromptAnswer = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('cancel') }),
  z.object({ kind: z.literal('dialog'), text: z.string().optional() }),
  z.object({ kind: z.literal('auth'), username: z.string(), password: z.string() }),
  z.object({
    kind: z.literal('files'),
    files: z.array(z.object({ name: z.string(), mimeType: z.string(), base64: z.string() })),
  }),
  /** One of the run's own downloads, for a page that asks for files. */
  z.object({ kind: z.literal('download'), name: z.string() }),
  z.object({ kind: z.literal('select'), index: z.int().min(0) }),
  z.object({ kind: z.literal('picker'), value: z.string() }),
])
export type PromptAnswer = z.infer<typeof PromptAnswer>

export const ViewState = z.object({
  tabs: z.array(Tab),
  loading: z.boolean(),
  prompt: Prompt.nullable(),
  /** What the page has just asked of the hidden browser in vain. */
  declined: DeclinedPrompt.optional(),
  /** A CSS cursor keyword. */
  cursor: z.string(),
  /** What the page itself has last copied in this takeover, for the person's own clipboard. */
  copied: z.object({ text: z.string(), at: z.number() }).nullable(),
  /** The latest downloads, oldest first. `problem` is why one has failed. */
  downloads: z.array(z.object({ name: z.string(), isWhole: z.boolean(), problem: z.string().optional() })).optional(),
  /** Whether the page is in a browser window that the person can reach directly. */
  realWindow: z.boolean(),
})
export type ViewState = z.infer<typeof ViewState>

const modifiers = z.array(z.enum(['Alt', 'Control', 'Meta', 'Shift']))
const text = z.string().max(1_000_000)

/** What the person does in the live view. It is refused unless they drive, and it is never kept. */
export const PersonInput = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('move'), ...Point.shape, modifiers }),
  z.object({
    kind: z.literal('button'),
    ...Point.shape,
    modifiers,
    button: MouseButton,
    down: z.boolean(),
    /** 2 for the second press of a double click. */
    clicks: z.int().min(1),
  }),
  z.object({ kind: z.literal('wheel'), ...Point.shape, modifiers, deltaX: z.number(), deltaY: z.number() }),
  /** `key`, `code` and `keyCode` are those of the view's own KeyboardEvent. */
  z.object({
    kind: z.literal('key'),
    modifiers,
    down: z.boolean(),
    key: z.string().max(32),
    code: z.string().max(32),
    keyCode: z.int(),
  }),
  /** An input method's unfinished text. Empty text cancels it. */
  z.object({ kind: z.literal('compose'), text }),
  /** Text that comes without keys: what an input method commits, or an emoji from a picker. */
  z.object({ kind: z.literal('insert'), text }),
  z.object({ kind: z.literal('paste'), text }),
  z.object({ kind: z.literal('navigate'), url: z.string().max(8192) }),
  z.object({ kind: z.literal('history'), go: z.enum(['back', 'forward', 'reload']) }),
  z.object({ kind: z.literal('tab'), index: z.int().min(0), close: z.boolean() }),
  z.object({ kind: z.literal('new_tab') }),
  z.object({ kind: z.literal('answer'), answer: PromptAnswer }),
])
export type PersonInput = z.infer<typeof PersonInput>
