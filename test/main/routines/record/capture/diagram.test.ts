import { expect, test } from 'vitest'
import { demonstrate, sentencesOf } from './demonstrate.ts'

const node = (name: string, x: number) =>
  `<g id=${name} transform="translate(${x} 50)"><rect width=100 height=60 fill=tan /><text x=10 y=20>${name}</text></g>`

/** Two nodes are groups. The third is a shape with a text laid over it, as some editors draw them. */
const editor = (first: number, second: number) => `<svg width=800 height=400><g>
    ${node('Order', first)}${node('Invoice', second)}
    <rect id=Archive x=600 y=250 width=100 height=60 fill=tan /><text x=610 y=280 pointer-events=none>Archive</text>
  </g></svg><script>
    let held
    const nodeOf = (element) => element.closest('[id]')
    ondblclick = ({ target }) => report('rename ' + nodeOf(target).id)
    onpointerdown = ({ target, x, y }) => (held = { node: nodeOf(target), x, y })
    onpointermove = ({ x, y }) => held && (held.node.style.translate = x - held.x + 'px ' + (y - held.y) + 'px')
    onpointerup = ({ x, y }) => {
      const under = document.elementsFromPoint(x, y).map(nodeOf).find((each) => each && each !== held.node)
      if (under) report(held.node.id + ' onto ' + under.id)
      held = null
    }
  </script>`

test('the nodes of a diagram are known by their names, wherever they lie', async () => {
  const pages = { '/': editor(20, 300) }
  const { person, finish, replaysAlike } = await demonstrate(pages)
  await person.click('#Order rect', { times: 2 })
  await person.click('#Archive', { times: 2 })
  await person.drag('#Invoice rect', '#Order rect')
  expect(sentencesOf(await finish())).toEqual([
    'Double-click the shape "Order"',
    'Double-click the shape "Archive"',
    'Drag the shape "Invoice" to the shape "Order"',
  ])
  pages['/'] = editor(400, 100)
  await replaysAlike()
})
