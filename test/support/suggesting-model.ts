/** A scripted model's side of saving a run. It knows the steps only as a real one would, from the request. */

/** The id of the nth step, from 1, whose sentence holds these words. */
type FindStep = (words: string, nth?: number) => string
export type Turn = (step: FindStep) => [tool: string, input: object]

/** The call that answers this request for a chat completion. After the last turn, it finishes. */
export function callFor(request: object, turn: Turn | undefined) {
  const { content } = (request as { messages: { content: string }[] }).messages.at(-1)!
  const steps = content.split('\n').flatMap((line) => (line.startsWith('{"id":') ? JSON.parse(line) : []))
  const [tool, input] = turn?.((words, nth = 1) => {
    const step = steps.filter(({ does }) => does.includes(words))[nth - 1]
    return step?.id ?? `no step for ${words}`
  }) ?? ['finish', { summary: 'As scripted.' }]
  return { tool, args: JSON.stringify(input) }
}
