import { TriangleAlert } from 'lucide-react'
import { Component, type ReactNode } from 'react'
import { Button } from '#renderer/ui/controls/button.tsx'
import { Empty } from '#renderer/ui/feedback/empty.tsx'
import { Explained } from '#renderer/ui/feedback/explained.tsx'
import { messageOf } from '#shared/errors'

interface State {
  problem: string | null
}

/** Without it, a fault in one screen leaves the whole window blank. React offers this only to a class. */
export class ScreenGuard extends Component<{ children: ReactNode }, State> {
  override state: State = { problem: null }

  static getDerivedStateFromError(error: unknown): State {
    return { problem: messageOf(error) }
  }

  override render(): ReactNode {
    if (this.state.problem === null) return this.props.children
    return (
      <main>
        <Empty icon={<TriangleAlert />} title="This screen could not be shown">
          <p>
            Your runs and recordings go on. The cause was: <Explained>{this.state.problem}</Explained>
          </p>
          <Button onClick={() => this.setState({ problem: null })}>Show it again</Button>
        </Empty>
      </main>
    )
  }
}
