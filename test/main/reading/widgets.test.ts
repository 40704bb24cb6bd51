import { expect, test } from 'vitest'
import { library, reading } from './lists.ts'

/** Rows 20 to 59 are all alike, so that nothing but its place tells one from the next. */
const data = (count: number, width: number) =>
  Array.from({ length: count }, (_, row) =>
    Object.fromEntries(
      Array.from({ length: width }, (_, column) => [`C${column}`, `${row >= 20 && row < 60 ? 20 : row}/${column}`]),
    ),
  )

const page = (rows: object[], script: string) =>
  `<script>const data = ${JSON.stringify(rows)}, fields = Object.keys(data[0] ?? { C0: 0, C1: 0 })</script>${script}`

test('AG Grid is read through its pages, its undrawn rows and columns and its pinned ones', async () => {
  const grid = (rows: object[], options: string) =>
    page(
      rows,
      `<div id=list style="height:600px"></div><script src=/grid.js></script><script>agGrid.createGrid($('list'), {
        columnDefs: fields.map((field, at) => ({ field, headerName: field, pinned: at === 0 ? 'left' : null })), ${options} })</script>`,
    )
  const { read } = await reading({
    '/grid.js': library('ag-grid-community/dist/ag-grid-community.min.js'),
    '/wide': grid(
      data(55, 10),
      `rowData: data, pagination: true, paginationPageSize: 50, pinnedBottomRowData: [{ C0: 'Sum' }]`,
    ),
    '/blocks': grid(
      data(60, 2),
      `rowModelType: 'infinite', cacheBlockSize: 40, datasource: { getRows: ({ startRow, endRow, successCallback }) =>
        setTimeout(() => successCallback(data.slice(startRow, endRow), endRow < data.length ? -1 : data.length), 100) }`,
    ),
  })
  expect(await read('/wide')).toMatchObject({
    rows: data(55, 10),
    report: 'It has 55 rows on 2 pages, as the page says.',
  })
  expect(await read('/blocks')).toMatchObject({ rows: data(60, 2), doubt: undefined })
})

test('Tabulator, which numbers neither rows nor columns, is read with its equal rows', async () => {
  const grid = (rows: object[], options: string) =>
    page(
      rows,
      `<link rel=stylesheet href=/grid.css><div id=list></div><script src=/grid.js></script><script>new Tabulator('#list', {
        data, columns: fields.map((field, at) => ({ field, title: field, width: 200, frozen: at === 0, bottomCalc: 'count' })), ${options} })</script>`,
    )
  const { read } = await reading({
    '/grid.js': library('tabulator-tables/dist/js/tabulator.min.js'),
    '/grid.css': library('tabulator-tables/dist/css/tabulator.min.css'),
    '/long': grid(data(80, 10), `height: 400, renderHorizontal: 'virtual'`),
    '/paged': grid(data(65, 2), `pagination: true, paginationSize: 20`),
  })
  expect(await read('/long')).toMatchObject({ rows: data(80, 10), doubt: undefined })
  expect((await read('/paged')).rows).toEqual(data(65, 2))
})

test('DataTables is read from its first page, wherever it was left', async () => {
  const { read, again, click, text } = await reading({
    '/grid.js': library('datatables.net/js/dataTables.min.js'),
    '/scrolled': page(
      data(65, 3),
      `<table id=list></table><script src=/grid.js></script><script>new DataTable('#list', {
        data, order: [], pageLength: 20, scrollY: 300, columns: fields.map((field) => ({ data: field, title: field })) })</script>`,
    ),
  })
  expect((await read('/scrolled', { onlyThisPage: true })).rows).toEqual(data(20, 3))
  await click('link "3"')
  expect(text()).toContain('Showing 41 to 60')
  expect(await again()).toMatchObject({ rows: data(65, 3), report: 'It has 65 rows on 4 pages, as the page says.' })
})
