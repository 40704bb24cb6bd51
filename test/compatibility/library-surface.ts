import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { type ESTree, parseSync } from 'vite'
import * as library from '../../app/library/main.ts'
import { leaves, merged, named, type Parts } from './parts.ts'

const DECLARATIONS = join(import.meta.dirname, '../../out/main/library.d.cts')
/** The interfaces that a caller fills in. It only reads the others. */
const GIVEN = /Options$|Action$/

function partsOfType(type: ESTree.TSType | undefined, isGiven: boolean): Parts {
  switch (type?.type) {
    case 'TSTypeLiteral':
      return partsOfMembers(type.members, isGiven)
    case 'TSParenthesizedType':
      return partsOfType(type.typeAnnotation, isGiven)
    case 'TSUnionType':
    case 'TSIntersectionType':
      // A field of one variant is not required of the union.
      return type.types.map((each) => partsOfType(each, false)).reduce(joined)
    case 'TSLiteralType':
      return 'value' in type.literal ? leaves([`=${String(type.literal.value)}`]) : {}
    default:
      return {}
  }
}

const joined = (one: Parts, other: Parts): Parts =>
  merged([one, ...Object.entries(other).map(([name, inner]) => ({ [name]: joined(one[name] ?? {}, inner ?? {}) }))])

function partsOfParameters(parameters: ESTree.ParamPattern[]): Parts {
  return merged(
    parameters.map((each, index) => {
      const { optional, typeAnnotation } = each as ESTree.FormalParameter
      return { [named(`argument ${index + 1}`, !optional)]: partsOfType(typeAnnotation?.typeAnnotation, true) }
    }),
  )
}

function partsOfMembers(members: ESTree.TSSignature[], isGiven: boolean): Parts {
  return merged(
    members.map((member) => {
      if (!('key' in member) || member.key.type !== 'Identifier') return {}
      const inner =
        member.type === 'TSMethodSignature'
          ? partsOfParameters(member.params)
          : partsOfType(member.typeAnnotation?.typeAnnotation, isGiven)
      return { [named(member.key.name, isGiven && !member.optional)]: inner }
    }),
  )
}

/** What the package exports: its values, and the declarations that are published with it. */
export async function librarySurface(): Promise<Parts> {
  const declarations = parseSync('library.ts', await readFile(DECLARATIONS, 'utf8')).program.body.flatMap(
    (node) => (node.type === 'ExportNamedDeclaration' && node.declaration) || [],
  )

  function partsOf(node: ESTree.Declaration): Parts {
    if (node.type === 'TSTypeAliasDeclaration') return partsOfType(node.typeAnnotation, false)
    if (node.type !== 'TSInterfaceDeclaration') return 'params' in node ? partsOfParameters(node.params) : {}
    const bases = declarations.filter((each) =>
      node.extends.some(({ expression }) => nameOf(expression) === nameOf(idOf(each))),
    )
    return merged([...bases.map(partsOf), partsOfMembers(node.body.body, GIVEN.test(node.id.name))])
  }
  const idOf = (node: ESTree.Declaration) => ('id' in node ? node.id : null)
  const nameOf = (node: object | null) => (node && 'name' in node ? String(node.name) : '')

  return {
    values: leaves(Object.keys(library)),
    types: merged(declarations.map((node) => ({ [nameOf(idOf(node))]: partsOf(node) }))),
  }
}
