/** Converts a Llama-shaped model with SmolLM's tokenizer from safetensors to GGUF. */

import { open, readFile } from 'node:fs/promises'
import { join } from 'node:path'

export const SOURCE_FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json', 'model.safetensors']

const ALIGNMENT = 32
const BLOCK = 32
const VALUE_TYPES = { u32: 4, i32: 5, f32: 6, bool: 7, string: 8, array: 9 }
const TOKEN_TYPES = { normal: 1, control: 3 }
const TENSOR_NAMES = {
  'model.embed_tokens': 'token_embd',
  'model.norm': 'output_norm',
  'model.layers': 'blk',
  lm_head: 'output',
  input_layernorm: 'attn_norm',
  post_attention_layernorm: 'ffn_norm',
  'self_attn.q_proj': 'attn_q',
  'self_attn.k_proj': 'attn_k',
  'self_attn.v_proj': 'attn_v',
  'self_attn.o_proj': 'attn_output',
  'mlp.gate_proj': 'ffn_gate',
  'mlp.up_proj': 'ffn_up',
  'mlp.down_proj': 'ffn_down',
}

interface Stored {
  dtype: string
  shape: number[]
  data_offsets: [number, number]
}

const u32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer)
const u64 = (value: number) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer)
const text = (value: string) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)])
const padded = (bytes: number) => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT

const whole = (value: number) => [u32(VALUE_TYPES.u32), u32(value)]
const real = (value: number) => [u32(VALUE_TYPES.f32), Buffer.from(Float32Array.of(value).buffer)]
const string = (value: string) => [u32(VALUE_TYPES.string), text(value)]
const list = (type: number, items: Buffer[]) => [u32(VALUE_TYPES.array), u32(type), u64(items.length), ...items]

async function readSettings(folder: string, contextTokens?: number) {
  const [config, tokenizer, chat] = await Promise.all(
    SOURCE_FILES.slice(0, 3).map(async (name) => JSON.parse(await readFile(join(folder, name), 'utf8'))),
  )
  const tokens = Object.entries<number>(tokenizer.model.vocab).sort(([, a], [, b]) => a - b)
  const special = new Set(tokenizer.added_tokens.map(({ id }: { id: number }) => id))
  const headSize = config.hidden_size / config.num_attention_heads
  const metadata = {
    'general.architecture': string('llama'),
    'llama.context_length': whole(contextTokens ?? config.max_position_embeddings),
    'llama.embedding_length': whole(config.hidden_size),
    'llama.block_count': whole(config.num_hidden_layers),
    'llama.feed_forward_length': whole(config.intermediate_size),
    'llama.attention.head_count': whole(config.num_attention_heads),
    'llama.attention.head_count_kv': whole(config.num_key_value_heads),
    'llama.attention.layer_norm_rms_epsilon': real(config.rms_norm_eps),
    'llama.rope.freq_base': real(config.rope_theta),
    'llama.rope.dimension_count': whole(headSize),
    'tokenizer.chat_template': string(chat.chat_template),
    'tokenizer.ggml.model': string('gpt2'),
    'tokenizer.ggml.pre': string('smollm'),
    'tokenizer.ggml.bos_token_id': whole(config.bos_token_id),
    'tokenizer.ggml.eos_token_id': whole(config.eos_token_id),
    'tokenizer.ggml.add_bos_token': [u32(VALUE_TYPES.bool), Buffer.of(0)],
    'tokenizer.ggml.tokens': list(
      VALUE_TYPES.string,
      tokens.map(([token]) => text(token)),
    ),
    'tokenizer.ggml.token_type': list(
      VALUE_TYPES.i32,
      tokens.map(([, id]) => u32(special.has(id) ? TOKEN_TYPES.control : TOKEN_TYPES.normal)),
    ),
    'tokenizer.ggml.merges': list(
      VALUE_TYPES.string,
      tokenizer.model.merges.map((merge: string | string[]) => text([merge].flat().join(' '))),
    ),
  }
  return { metadata: Object.entries(metadata), headSize }
}

/** A bfloat16 is the upper half of a float32. */
function widen(halves: Uint16Array) {
  const bits = new Uint32Array(halves.length)
  for (let index = 0; index < halves.length; index++) bits[index] = halves[index]! << 16
  return new Float32Array(bits.buffer)
}

/** Transformers rotates the two halves of a head against each other, and llama.cpp rotates neighbours. */
function interleave(values: Float32Array, width: number, headSize: number) {
  const result = new Float32Array(values.length)
  for (let row = 0; row < values.length / width; row++) {
    const within = row % headSize
    const from = row - within + (within % 2) * (headSize / 2) + (within >> 1)
    result.set(values.subarray(from * width, (from + 1) * width), row * width)
  }
  return result
}

/** Each block is a float16 scale and 32 signed bytes. */
function eightBits(values: Float32Array) {
  const bytes = new Int8Array((values.length / BLOCK) * (BLOCK + 2))
  const view = new DataView(bytes.buffer)
  for (let start = 0, at = 0; start < values.length; start += BLOCK, at += BLOCK + 2) {
    let largest = 0
    for (let index = 0; index < BLOCK; index++) largest = Math.max(largest, Math.abs(values[start + index]!))
    view.setFloat16(at, largest / 127, true)
    const factor = largest && 127 / largest
    for (let index = 0; index < BLOCK; index++)
      bytes[at + 2 + index] = Math.floor(values[start + index]! * factor + 0.5)
  }
  return bytes
}

/** Each block is a float16 scale and 32 values that count from -8, its first half in the bytes' low bits. */
function fourBits(values: Float32Array) {
  const bytes = new Uint8Array((values.length / BLOCK) * (BLOCK / 2 + 2))
  const view = new DataView(bytes.buffer)
  for (let start = 0, at = 0; start < values.length; start += BLOCK, at += BLOCK / 2 + 2) {
    let extreme = 0
    for (let index = start; index < start + BLOCK; index++)
      if (Math.abs(values[index]!) > Math.abs(extreme)) extreme = values[index]!
    view.setFloat16(at, extreme / -8, true)
    const factor = extreme && -8 / extreme
    const level = (index: number) => Math.min(15, Math.floor(values[start + index]! * factor + 8.5))
    for (let index = 0; index < BLOCK / 2; index++)
      bytes[at + 2 + index] = level(index) | (level(index + BLOCK / 2) << 4)
  }
  return bytes
}

const FORMATS = {
  F32: { type: 0, blockBytes: BLOCK * 4, encode: (values: Float32Array) => values },
  Q4_0: { type: 2, blockBytes: BLOCK / 2 + 2, encode: fourBits },
  Q8_0: { type: 8, blockBytes: BLOCK + 2, encode: eightBits },
}

interface Options {
  /** Of the layers. The embeddings are always Q8_0. */
  quantisation?: 'Q4_0' | 'Q8_0'
  contextTokens?: number
}

export async function convertToGguf(folder: string, target: string, { quantisation, contextTokens }: Options = {}) {
  const { metadata, headSize } = await readSettings(folder, contextTokens)
  await using source = await open(join(folder, 'model.safetensors'))
  await using output = await open(target, 'w')
  const read = async (position: number, length: number) =>
    (await source.read(Buffer.alloc(length), 0, length, position)).buffer
  const indexBytes = Number((await read(0, 8)).readBigUInt64LE())
  const { __metadata__, ...index } = JSON.parse(String(await read(8, indexBytes))) as Record<string, Stored>

  let end = 0
  const tensors = Object.entries(index).map(([storedName, stored]) => {
    if (stored.dtype !== 'BF16') throw new Error(`${storedName} is ${stored.dtype}, and only BF16 is converted.`)
    const name = Object.entries(TENSOR_NAMES).reduce((each, [from, to]) => each.replace(from, to), storedName)
    const count = stored.shape.reduce((a, b) => a * b)
    const format = FORMATS[stored.shape.length === 1 ? 'F32' : (name.startsWith('blk') && quantisation) || 'Q8_0']
    const offset = end
    end += padded((count / BLOCK) * format.blockBytes)
    return { ...stored, name, format, offset }
  })
  const header = Buffer.concat([
    Buffer.from('GGUF'),
    u32(3),
    u64(tensors.length),
    u64(metadata.length),
    ...metadata.flatMap(([key, value]) => [text(key), Buffer.concat(value)]),
    ...tensors.flatMap(({ name, shape, format, offset }) => [
      text(name),
      u32(shape.length),
      ...shape.toReversed().map(u64),
      u32(format.type),
      u64(offset),
    ]),
  ])
  await output.write(header)
  for (const { name, shape, format, offset, data_offsets: range } of tensors) {
    const stored = widen(new Uint16Array((await read(8 + indexBytes + range[0], range[1] - range[0])).buffer))
    const values = /attn_[qk]\./.test(name) ? interleave(stored, shape[1]!, headSize) : stored
    const data = format.encode(values)
    await output.write(data, 0, data.byteLength, padded(header.length) + offset)
  }
}
