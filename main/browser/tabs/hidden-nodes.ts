/** Asks DevTools for what no script can see: closed shadow roots, and who listens for clicks. */

import type { CDPSession } from 'playwright-core'

const CLICK_EVENTS = new Set(['click', 'dblclick', 'mousedown', 'mouseup', 'pointerdown', 'pointerup'])
const SKIPPED_NODE_NAMES = /^(#|BUTTON$|INPUT$|SELECT$)/

interface DescribedNode {
  backendNodeId: number
  nodeName: string
  shadowRootType?: string
  children?: DescribedNode[]
  shadowRoots?: DescribedNode[]
  contentDocument?: unknown
}

export interface Probe {
  objectId: string
  objectGroup: string
  wholeSubtree: boolean
}

/** Every node but those of other documents and of the browser's own widgets. */
function* nodesOf(root: DescribedNode): Generator<DescribedNode> {
  const pending = [root]
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.shadowRootType === 'user-agent') continue
    yield node
    pending.push(...(node.children ?? []), ...(node.shadowRoots ?? []))
  }
}

async function listeningIn(
  cdp: CDPSession,
  root: DescribedNode,
  objectGroup: string,
  pierce: boolean,
): Promise<Set<unknown>> {
  // Asked from the page's own world, as DevTools does. Asking from an isolated one crashes the renderer a little later.
  const { object } = await cdp.send('DOM.resolveNode', { backendNodeId: root.backendNodeId, objectGroup })
  const { listeners } = await cdp.send('DOMDebugger.getEventListeners', {
    objectId: object.objectId ?? '',
    depth: -1,
    pierce,
  })
  return new Set(listeners.filter(({ type }) => CLICK_EVENTS.has(type)).map(({ backendNodeId }) => backendNodeId))
}

/** Returns backend node ids. */
export async function hiddenNodes(cdp: CDPSession, { objectId, objectGroup, wholeSubtree }: Probe): Promise<number[]> {
  // A tree nested too deeply for the protocol is an error, and then stays unprobed.
  const described = await cdp
    .send('DOM.describeNode', { objectId, depth: wholeSubtree ? -1 : 0, pierce: true })
    .catch(() => null)
  if (!described) return []
  const nodes = [...nodesOf(described.node)]
  // Piercing a frame would make its nodes objects of the wrong realm, where they fail the page's `instanceof`.
  const mayPierce = !nodes.some(({ contentDocument }) => contentDocument)
  const listening = wholeSubtree ? await listeningIn(cdp, described.node, objectGroup, mayPierce) : new Set()
  return nodes
    .filter(
      (node) =>
        node.shadowRootType === 'closed' ||
        (listening.has(node.backendNodeId) && !SKIPPED_NODE_NAMES.test(node.nodeName)),
    )
    .map(({ backendNodeId }) => backendNodeId)
}
