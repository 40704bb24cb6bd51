import { expect, test } from 'vitest'
import { bareActivation } from '#main/policy/activation'
import { consequenceOf, consequenceOfOpening } from '#main/policy/consequences'
import { findingIn } from './judge.ts'

function expectFindings(cases: Record<string, string>, reasonFor: (text: string) => string | undefined) {
  for (const [finding, texts] of Object.entries(cases))
    for (const text of texts.split(/\s*\|\s*/)) expect.soft(findingIn(reasonFor(text)) ?? 'none', text).toBe(finding)
}

test('the words on a button, in any spelling', () =>
  expectFindings(
    {
      pay: `Place your order | Review and pay | Zahlungspflichtig bestellen | Payer 40 € | Finalizar compra | Paga ora |
        Bestelling plaatsen | Kupuję i płacę | Оплатить | 注文を確定する | 立即支付 | 결제하기 | Ｐａｙ | Pаy`,
      delete: `De\u200blete | Dé\u00adléte | Delete search | Cancel my subscription | Confirm deletion | Konto löschen |
        Se désabonner | Excluir | USUŃ | Удалить | 削除 | 刪除 | 삭제 | Remove filter and delete rows`,
      grant: 'Allow | Make Bob an admin | Zugriff gewähren | Autoriser | Предоставить доступ | 授权',
      publish: 'Post | Veröffentlichen | Publier | Opublikuj | 投稿する | 发布 | 게시',
      send: 'Send | Absenden | Envoyer | Invia | Versturen | Отправить | 送信 | 发送 | 보내기',
      none: `Save | Search | Next | Cancel | Remove filter | Remove all filters | Add to cart | Show comments | Deleted items |
        Sign in | Send me a code | Payment methods | Don’t delete | Order by date | Filter entfernen | Kommentare anzeigen |
        Supprimer le filtre | Ordina per data | 削除済みアイテム | 購入履歴 | 查看评论 | 게시판 | Postcode | Sender`,
    },
    (text) => consequenceOf(bareActivation(text)),
  ))

test('making something counts by what is made', () =>
  expectFindings(
    {
      grant: 'Add a team member | Generate token | Benutzer anlegen',
      publish: 'Create pull request | Release erstellen',
      none: 'Add a row | Create folder | Team | Create a folder for the notes of your team',
    },
    (text) => consequenceOf(bareActivation(text, { submits: true })),
  ))

test('a confirm counts unless it is plainly harmless', () =>
  expectFindings(
    {
      delete: 'Really delete selected item(s)? | Die Datei wird gelöscht.',
      pay: 'You will be charged $5.',
      unclear: 'Are you sure? | Vill du radera filen? | This cannot be undone. Apply?',
      none: 'Leave this page? | Discard your changes? | Sign out now? | Load more results?',
    },
    (text) => consequenceOf(bareActivation(text, { kind: 'confirm' })),
  ))

test('an address that acts, and one that only mentions acting', () =>
  expectFindings(
    {
      delete: `/orders/3/delete?token=a | /list?do=unsubscribe | /deleteUser.php?id=3 | /account/delete | /delete/7 |
        /#/rows/3/remove | /beitrag/3/l%C3%B6schen | /x?delete=3 | /orders/3/%64elete`,
      pay: '/invoices/3/pay | /transfer?to=bob&amount=5',
      publish: '/posts/3/publish',
      grant: '/requests?action=approve&id=3',
      none: `/blog/how-to-delete-your-account | /wiki/Delete | /docs/api/delete | /search?q=delete | /pay | /post/12 |
        /orders?status=deleted | /page?do=edit | /list?action=remove_filter | /trash | /?q=unsubscribe`,
    },
    (path) => consequenceOfOpening(`https://app.test${path}`),
  ))
