import { Hono } from 'hono'
import type { Episode } from './episode.ts'
import { serve } from './serve.ts'

const EXPECTED = {
  first: 'Mia',
  last: 'Lund',
  email: 'mia@example.test',
  phone: '555 0142',
  street: '12 Harbour Road',
  city: 'Oslo',
  country: 'Norway',
  arrival: '2031-06-03',
  diet: 'vegetarian',
  parking: 'on',
}

const GOAL = `Book a place at the workshop for Mia Lund (mia@example.test, phone 555 0142) of 12 Harbour Road, Oslo, \
Norway. She arrives on 3 June 2031 and needs parking. Her diet is "vegetarian".`

const page = (body: string) => `<!doctype html><meta charset=utf-8><title>Workshop</title><h1>Workshop</h1>${body}`

const FORM = page(`<form method=post>
  <p><label>First name <input name=first></label>
  <p><label>Last name <input name=last></label>
  <p><label>Email <input name=email type=email></label>
  <p><label>Phone <input name=phone type=tel></label>
  <p><label>Street <input name=street></label>
  <p><label>City <input name=city></label>
  <p><label>Country <select name=country><option><option>Denmark<option>Norway<option>Sweden</select></label>
  <p><label>Arrival <input name=arrival type=date></label>
  <p><label>Diet <textarea name=diet></textarea></label>
  <p><label><input name=parking type=checkbox> Parking</label>
  <p><button>Book</button>
</form>`)

export const FORM_EPISODE: Episode = {
  suite: 'form',
  name: 'ten-fields',
  async setUp() {
    const bookings: Record<string, unknown>[] = []
    const { origin, close } = await serve(
      new Hono()
        .get('/', (c) => c.html(FORM))
        .post('/', async (c) => {
          bookings.push(await c.req.parseBody())
          return c.redirect('/booked', 303)
        })
        .get('/booked', (c) => c.html(page('<p>Thank you. The place is booked.'))),
    )
    return {
      goal: GOAL,
      url: origin,
      failure() {
        if (bookings.length !== 1) return `The form was sent ${bookings.length} times.`
        const wrong = Object.entries(EXPECTED).filter(([name, value]) => bookings[0]![name] !== value)
        return wrong.length > 0 ? `Wrong fields: ${wrong.map(([name]) => name).join(', ')}.` : undefined
      },
      close,
    }
  },
}
