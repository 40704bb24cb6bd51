import { text } from 'node:stream/consumers'
import { listen } from '../pages.ts'

const FORM =
  '<!doctype html><title>Form</title><form method=post><label>Name <input name=name></label><button>Submit</button></form>'

/** A form, and every name that it has been sent. */
export async function serveForm() {
  const sent: string[] = []
  const { origin: url } = await listen((request, response) => {
    response.setHeader('content-type', 'text/html')
    if (request.method !== 'POST') return void response.end(FORM)
    void text(request).then(
      (body) => {
        sent.push(new URLSearchParams(body).get('name')!)
        response.end('<!doctype html><title>Sent</title><h1>Thank you</h1>')
      },
      () => {},
    )
  })
  const job = (name: string) => ({
    url,
    steps: [
      { type: 'type', selector: 'input', text: name },
      { type: 'click', selector: 'button' },
    ],
  })
  return { url, sent, job }
}
