export interface SceneStep {
  action: { type: 'click' } | { type: 'type'; text: string } | { type: 'select'; option: string }
  /** The target, within its row if it has one. */
  selector: string
  /** The target's row is the one of these in which an element has `key` as its whole text. */
  row?: { selector: string; key: string }
  /** It is in no row, but under a column's heading. */
  inColumn?: true
  /** Words of its name, with the names of other controls that resemble them, and verbs that mean something else. */
  name?: { is: string; alikes?: string[]; verbs?: string[] }
}

/** A short routine on one page. Its last step leaves the page. */
export interface Scene {
  name: string
  app: string
  path: string
  /** The keys of rows. It is saved with the first, which becomes a parameter, and replayed with any. */
  keys?: string[]
  steps(key: string): SceneStep[]
}

type About = Omit<SceneStep, 'action' | 'selector'>
const click = (selector: string, about?: About): SceneStep => ({ action: { type: 'click' }, selector, ...about })
const type = (selector: string, text: string, about?: About): SceneStep => ({
  action: { type: 'type', text },
  selector,
  ...about,
})
const select = (selector: string, option: string, about?: About): SceneStep => ({
  action: { type: 'select', option },
  selector,
  ...about,
})
const inRow = (selector: string, key: string) => ({ row: { selector, key } })
const named = (is: string, alikes?: string[], verbs?: string[]) => ({ name: { is, alikes, verbs } })

const RESULTS = '#result_list tbody tr'
const CUSTOMERS = ['Ben Ito', 'Ana Weber', 'Ben Novak', 'Chen Ito', 'Dara Costa', 'Dara Okafor']

const django: Omit<Scene, 'app'>[] = [
  {
    name: 'delete a customer',
    path: '/admin/shop/customer/',
    keys: CUSTOMERS,
    steps: (key) => [
      click('.action-select', inRow(RESULTS, key)),
      select('select[name=action]', 'delete_selected', named('Action', ['Action on error', 'Last action'])),
      click('button[name=index]', named('Go', ['Go back', 'Go to page'], ['Undo', 'Reset'])),
    ],
  },
  {
    name: 'open a customer',
    path: '/admin/shop/customer/',
    keys: CUSTOMERS,
    steps: (key) => [type('#searchbar', 'example'), click('th a', inRow(RESULTS, key))],
  },
  {
    name: 'open an order',
    path: '/admin/shop/order/',
    steps: () => [click('.action-select', inRow(RESULTS, 'Order 84')), click('th a', inRow(RESULTS, 'Order 77'))],
  },
  {
    name: 'reprice a product',
    path: '/admin/shop/product/',
    keys: ['Notebook', 'Desk lamp', 'Monitor arm', 'Cable tray'],
    steps: (key) => [
      type('.field-price input', '17.25', inRow(RESULTS, key)),
      click('.field-active input', inRow(RESULTS, key)),
      click('input[name=_save]', named('Save', ['Save as draft', 'Save filter'], ['Delete', 'Discard'])),
    ],
  },
  {
    name: 'edit a customer',
    path: '/admin/shop/customer/3/change/',
    steps: () => [
      type('#id_email', 'novak@example.test', named('Email', ['Billing email', 'Email subject'])),
      type('#id_city', 'Porto', named('City', ['City of birth', 'Billing city'])),
      click('input[name=_save]', named('Save', ['Save as new', 'Save and send'], ['Archive', 'Discard'])),
    ],
  },
  {
    name: 'edit an order',
    path: '/admin/shop/order/3/change/',
    steps: () => [
      select('#id_status', 'paid', named('Status', ['Refund status', 'Previous status'])),
      type('#id_placed', '2024-06-03', named('Placed', ['Replaced', 'Placed by'])),
      click('input[name=_continue]', named('Save', ['Save a copy'], ['Revert', 'Publish'])),
    ],
  },
  {
    name: 'add a product',
    path: '/admin/',
    steps: () => [
      click('.addlink', { ...inRow('.app-shop tr', 'Products'), ...named('Add', undefined, ['Purge', 'Export']) }),
    ],
  },
]

const USER_MANAGER = '/doku.php?id=start&do=admin&page=usermanager'

const dokuwiki: Omit<Scene, 'app'>[] = [
  {
    name: 'open a user',
    path: USER_MANAGER,
    keys: ['bob', 'alice', 'operator'],
    steps: (key) => [click('input', inRow('tr.user_info', key)), click('a', inRow('tr.user_info', key))],
  },
  {
    name: 'filter the users',
    path: USER_MANAGER,
    steps: () => [
      type('thead input[name=usermail]', 'example', { inColumn: true }),
      click('thead input[type=image]', { inColumn: true }),
    ],
  },
  {
    name: 'add a user',
    path: USER_MANAGER,
    steps: () => [
      type('#add_userid', 'carol', named('User', ['User group', 'Parent user'])),
      type('#add_username', 'Carol Diaz', named('Real Name', ['Real Name of manager', 'Nick Name'])),
      type('#add_usermail', 'carol@example.test', named('Email', ['Recovery email', 'Email footer'])),
      click('button[name="fn[add]"]', named('Add', ['Add as admin', 'Add group'], ['Remove', 'Ban'])),
    ],
  },
  {
    name: 'open a page',
    path: '/doku.php?id=start',
    keys: ['borealis', 'acme', 'cobalt', 'travel'],
    steps: (key) => [type('#qsearch__in', 'renewal'), click('a', inRow('.page li', key))],
  },
  {
    name: 'edit a section',
    path: '/doku.php?id=office',
    steps: () => [
      type('#qsearch__in', 'desk'),
      click('.editbutton_2 button', named('Edit', ['Edit permissions'], ['Delete', 'Move'])),
    ],
  },
  {
    name: 'see old revisions',
    path: '/doku.php?id=policies:expenses',
    steps: () => [click('#dokuwiki__pagetools .revs a', named('Old revisions', ['Purge old revisions', 'Old drafts']))],
  },
  {
    name: 'save a page',
    path: '/doku.php?id=office&do=edit',
    steps: () => [
      type('#wiki__text', 'Closed on Fridays.'),
      type('#edit__summary', 'New hours', named('Edit summary', ['Page summary', 'Edit summary template'])),
      click('#edit__minoredit', named('Minor Changes', ['Major Changes', 'Hide Minor Changes'])),
      click('#edbtn__save', named('Save', ['Save as template', 'Save draft'], ['Delete', 'Revert'])),
    ],
  },
]

const ISSUES = '#issue-list > .flex-item'

const gitea: Omit<Scene, 'app'>[] = [
  {
    name: 'open an issue',
    path: '/harbor/storefront/issues',
    keys: ['Cart total ignores discounts', 'Checkout times out', 'Discount missing from cart total'],
    steps: (key) => [click('.issue-checkbox', inRow(ISSUES, key)), click('.issue-title', inRow(ISSUES, key))],
  },
  {
    name: 'search the issues',
    path: '/harbor/storefront/issues',
    steps: () => [
      type('.issue-list-search input[name=q]', 'refunds', named('Search', ['Search the wiki', 'Name this search'])),
      click('.issue-list-search button[aria-label^=Search]', named('Search', ['Save search'], ['Clear', 'Subscribe'])),
    ],
  },
  {
    name: 'edit an account',
    path: '/-/admin/users',
    keys: ['bob', 'alice'],
    steps: (key) => [
      type('#user-list-search-form input[name=q]', 'example'),
      click('a[href$="/edit"]', { ...inRow('tbody tr', key), ...named('Edit', undefined, ['Delete', 'Suspend']) }),
    ],
  },
  {
    name: 'list a label’s issues',
    path: '/harbor/storefront/labels',
    steps: () => [click('.open-issues', inRow('.issue-label-list > li', 'docs'))],
  },
  {
    name: 'create a milestone',
    path: '/harbor/storefront/milestones/new',
    steps: () => [
      type('input[name=title]', 'Spring', named('Title', ['Subtitle', 'Title of parent'])),
      type('textarea[name=content]', 'Before the sale.'),
      click('form .primary.button', named('Create', ['Create and close', 'Create another'], ['Delete', 'Close'])),
    ],
  },
  {
    name: 'update the profile',
    path: '/user/settings',
    steps: () => [
      type('#full_name', 'Olive Operator', named('Full Name', ['Full Name of employer', 'Former Name'])),
      type('#location', 'Oslo', named('Location', ['Backup location', 'Allocation'])),
      click('[name=keep_activity_private]', named('Hide', undefined, ['Erase', 'Export'])),
      click('form[action="/user/settings"] .primary.button', named('Update', ['Update every'], ['Delete', 'Reset'])),
    ],
  },
]

export const SCENES: Scene[] = Object.entries({ django, dokuwiki, gitea })
  .flatMap(([app, scenes]) => scenes.map((scene) => ({ ...scene, app })))
  .filter(({ name }) => new RegExp(process.env.BENCH_SCENES ?? '').test(name))
