import { createRoot } from 'react-dom/client'
import Select from 'react-select'
import AsyncSelect from 'react-select/async'

const find = async (text: string) =>
  (
    (await (await fetch(`/find?q=${encodeURIComponent(text)}`)).json()) as { results: { id: string; text: string }[] }
  ).results.map(({ id, text: label }) => ({ value: id, label }))
const tags = ['Red', 'Dark red', 'Green', 'Blue'].map((label) => ({ label, value: label }))

createRoot(document.getElementById('react')!).render(
  <>
    <div>
      <span>Supplier</span>
      <AsyncSelect name="supplier" className="supplier" loadOptions={find} />
    </div>
    <div>
      <label htmlFor="tags">Colours</label>
      <Select
        name="colour"
        className="colours"
        inputId="tags"
        isMulti
        options={tags}
        menuPortalTarget={document.body}
      />
    </div>
  </>,
)
