/** The values of `data-tone`, which styles/tokens.css turns into colours. */
export type Tone = 'agent' | 'waiting' | 'person' | 'recording' | 'good' | 'bad' | 'plain'
