import { Dialog, DropdownMenu, Select, Switch } from 'radix-ui'
import { useState } from 'react'
import { createRoot } from 'react-dom/client'

const FRUIT = ['Apple', 'Pear', 'Pear tart']

function Order() {
  const [filter, setFilter] = useState('')
  const [fruit, setFruit] = useState('Apple')
  const [gift, setGift] = useState(false)
  const [note, setNote] = useState('none')
  return (
    <>
      <input aria-label="Filter" value={filter} onChange={({ target }) => setFilter(target.value)} />
      <p>Listing {FRUIT.filter((name) => name.includes(filter)).join(', ')}.</p>
      <Select.Root value={fruit} onValueChange={setFruit}>
        <Select.Trigger aria-label="Fruit">
          <Select.Value />
        </Select.Trigger>
        <Select.Portal>
          <Select.Content>
            <Select.Viewport>
              {FRUIT.map((name) => (
                <Select.Item key={name} value={name}>
                  <Select.ItemText>{name}</Select.ItemText>
                </Select.Item>
              ))}
            </Select.Viewport>
          </Select.Content>
        </Select.Portal>
      </Select.Root>
      <Switch.Root aria-label="Gift" checked={gift} onCheckedChange={setGift}>
        ?
      </Switch.Root>
      <DropdownMenu.Root>
        <DropdownMenu.Trigger>More</DropdownMenu.Trigger>
        <DropdownMenu.Portal>
          <DropdownMenu.Content>
            <DropdownMenu.Item onSelect={() => setNote('urgent')}>Hurry</DropdownMenu.Item>
          </DropdownMenu.Content>
        </DropdownMenu.Portal>
      </DropdownMenu.Root>
      <Dialog.Root>
        <Dialog.Trigger>Review</Dialog.Trigger>
        <Dialog.Portal>
          <Dialog.Overlay style={{ position: 'fixed', inset: 0 }} />
          <Dialog.Content style={{ position: 'fixed', inset: 200 }}>
            <Dialog.Title>Order</Dialog.Title>
            <Dialog.Description>{[fruit, gift, note].join(' ')}</Dialog.Description>
          </Dialog.Content>
        </Dialog.Portal>
      </Dialog.Root>
    </>
  )
}

createRoot(document.body.appendChild(document.createElement('div'))).render(<Order />)
